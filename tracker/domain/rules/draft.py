"""A command, and the draft of the entry that it becomes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import ClassVar, Self

from msgspec import Struct

from tracker.domain import ids
from tracker.domain.dice import Dice, Roll, Roller
from tracker.domain.errors import Refusal, RuleRefusal
from tracker.domain.events import Event
from tracker.domain.events.disputes import SideTaken
from tracker.domain.events.register import RuleWaived
from tracker.domain.events.rolls import ReadingApplied, RollLapsed, RollOwed
from tracker.domain.ids import NO_DISPUTE, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import BROKEN, Attack, Character, Dispute, Owed, OwedKind, Platform
from tracker.domain.rulebook import RULES, Rule
from tracker.domain.state import State
from tracker.domain.values import Text

EDITION = 4
"""The rules of this release. An entry is judged by the edition that it was recorded under."""


class Command(
    Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, tag_field="verb"
):
    """What the referee asked for, with ids in place of names.

    Deciding writes back the dice that the tool rolled and the entry that was answered, so
    deciding the stored command again gives the same result.

    Any command can say `why` it was given. `because` is for a value that is set by hand, and
    goes into the register of rulings.
    """

    takes_reason: ClassVar[bool] = False

    force: Text = ""
    because: Text = ""
    to: list[CharacterId] = []
    why: Text = ""

    def check(self) -> None:
        """Refuse fields that do not go together. Each has already been checked by itself."""

    def decide(self, draft: "Draft") -> None:
        raise NotImplementedError

    def holds_secret(self) -> bool:
        return bool(self.to or getattr(self, "secret", False))

    def characters(self) -> set[int]:
        """The ids in its character fields."""
        return set(ids.ids_in(self, CharacterId))

    def disputes(self) -> set[int]:
        """The ids in its dispute fields. It may also act on the current dispute."""
        return set(ids.ids_in(self, DisputeId))

    def recast(self, old: int, new: int) -> Self:
        """A copy with one character's id replaced by another's."""
        return ids.with_id_replaced(self, CharacterId, old, new)


class Draft:
    """Collects one entry's events, applying each at once so that later rules see it.

    An entry in the past has a `place` in the story: its number or, if a fix inserted it, that
    of the entry before. A draft without a roller decides an old entry again, and may not roll.
    """

    def __init__(
        self, state: State, number: int, place: int | None, roller: Roller | None, edition: int
    ) -> None:
        self.state = state
        self.number = number
        self.live = not place
        self.place = place or number
        self.roller = roller
        self.edition = edition
        self.force = ""
        self.events: list[Event] = []
        self._forbids = True

    def emit(self, event: Event) -> None:
        event.apply(self.state)
        self.events.append(event)

    def forbid(self, key: str, cause: str, hint: str = "", rule: Rule | None = None) -> None:
        """Refuse on the rules or, if the referee forced it, record the ruling and go on."""
        if not self._forbids:
            return
        rule = rule or RULES[key]
        waived = key.partition("/")[0]
        if self.force:
            self.emit(RuleWaived(waived, cause, self.force))
            return
        way_out = f"{hint}, or add" if hint else "Add"
        cited = f"Rule ({rule.source}): {rule.text}"
        raise RuleRefusal(cause, f"{cited} {way_out} --force REASON to go ahead.", waived)

    @contextmanager
    def forbidding_nothing(self) -> Iterator[None]:
        """Make `forbid` do nothing in the block, for what an earlier entry already allowed."""
        self._forbids = False
        try:
            yield
        finally:
            self._forbids = True

    @property
    def excuses_waiting(self) -> bool:
        """Whether a waiting attack lapses, where it would otherwise block the command.

        That is so in the past, since a fix can create an attack that nobody could answer.
        """
        return not (self.live or self.force)

    def forbid_while_waiting(self, attack: Attack) -> None:
        cause = f"The {attack.kind} in entry {attack.entry} is still waiting."
        self.forbid("waiting", cause, "Record `hit` or `drop`")

    def rule(self, key: str) -> str:
        return self.state.scene.rule(key)

    def cite(self, key: str) -> None:
        """Record that this house rule's setting decided the outcome."""
        self.emit(ReadingApplied(key, self.rule(key)))

    def throw(self, dice: Dice, given: Roll | None) -> Roll:
        if given:
            return dice.admit(given)
        if not self.roller:
            raise Refusal("It now needs dice that were never rolled.")
        return dice.roll(self.roller)

    def character(self, who: int) -> Character:
        if character := self.state.cast.find(who):
            return character
        raise Refusal(f"The character of entry {who} is not in the campaign at that point.")

    def in_play(self, who: int) -> Character:
        character = self.character(who)
        if character.eliminated:
            self.forbid("eliminated", f"{character.name} is eliminated.")
        if character.retired:
            self.forbid("retired", f"{character.name} is retired.", "Use `set NAME retired no`")
        return character

    def not_eliminated(self, who: int) -> Character:
        character = self.character(who)
        if character.eliminated and self.edition >= 3:
            self.forbid("eliminated/idle", f"{character.name} is eliminated.")
        return character

    def able(self, who: int) -> Character:
        character = self.in_play(who)
        if character.trouble >= BROKEN and not character.eliminated:
            self.forbid("broken", f"{character.name} is broken.", "Record `focus` first")
        return character

    def dispute(self, dispute: int = 0) -> Dispute:
        """The dispute with this id, or else the current one."""
        found = self.state.disputes.find(dispute) if dispute else self.state.current
        if found:
            return found
        if dispute:
            raise Refusal(f"The dispute of entry {dispute} is not in the campaign at that point.")
        raise no_dispute(self.state)

    def platform(self, dispute: Dispute, platform: int) -> Platform:
        if platform not in dispute.platforms:
            raise Refusal(f"That platform is not in {dispute.name}.")
        return dispute.platforms[platform]

    def present(self, dispute: Dispute, who: int) -> Character:
        """Someone who is in the dispute or, if the referee forces it, arrives to observe."""
        character = self.character(who)
        if who not in dispute.seats:
            cause = f"{character.name} is not present in {dispute.name}."
            self.forbid("presence", cause, "Use `join`")
            self.emit(SideTaken(dispute.id, character.id, arrived=True))
        return character

    def owe(
        self,
        kind: OwedKind,
        who: CharacterId | PlatformId,
        margin: int = 0,
        partner: CharacterId = NOBODY,
        dispute: DisputeId = NO_DISPUTE,
    ) -> None:
        self.emit(RollOwed(Owed(self.number, self.place, kind, who, margin, partner, dispute)))

    def lapse(self, rolls: Iterable[Owed]) -> None:
        for owed in list(rolls):
            self.emit(RollLapsed(owed))


def no_dispute(state: State) -> Refusal:
    waiting = "".join(f", or `resume` {dispute.name}" for dispute in state.unfinished()[-1:])
    return Refusal("No dispute is current.", f"Open one with `dispute`{waiting}.")


def answered(rolls: Iterable[Owed], answers: int) -> Owed | None:
    """The oldest of these rolls or, for an old entry, the very one that it answered."""
    owed = next((owed for owed in rolls if answers in (0, owed.entry)), None)
    if answers and not owed:
        raise Refusal(f"The roll that it answered, from entry {answers}, is not owed.")
    return owed

"""Checks and their modifiers, and the plain rolls that cover the rest of the game."""

from itertools import islice
from typing import Annotated

from msgspec import Struct

from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.dice import Roll, notation, parse_dice
from tracker.domain.errors import BadInput, quoted
from tracker.domain.events.rolls import CheckRolled, DiceRolled, RefereeRolled
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.names import as_word, normalise
from tracker.domain.records import HYSTERICAL, SCORES, SKILLS, Character, Modifier
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.state import State
from tracker.domain.values import Answered, Name, Score, Text

NO_SHARED_LANGUAGE = "no shared language"

BONUS = 1
PENALTY = -1
STEP = 2


class Checked(Command, kw_only=True):
    roll: Roll | None = None
    bonus: list[Text] = []
    penalty: list[Text] = []


class Attempt(Struct):
    """A check that is ready to be rolled. `score` names a score or a counter, or is a number."""

    purpose: str
    who: Character
    score: str | int
    against: Character | None = None
    situation: list[Modifier] = []
    needed: int = 0
    dispute: DisputeId = NO_DISPUTE
    platform: PlatformId = NO_PLATFORM
    text: str = ""

    @property
    def base(self) -> int:
        return self.score if isinstance(self.score, int) else self.who.score(self.score)

    def modifiers(self, edition: int = EDITION) -> list[Modifier]:
        modifiers = list(self.situation)
        if self.score == "influence" or self.score in SKILLS:
            modifiers += [Modifier(one.reason, one.sign) for one in self.who.modifiers]
            if self.against:
                modifiers += _between(self.who, self.against, edition)
        if self.who.trouble >= HYSTERICAL:
            reason = self.who.condition if edition >= 3 else "hysterical"
            modifiers.append(Modifier(reason, PENALTY))
        return modifiers

    def highest_roll(self, state: State) -> int:
        """The most that the dice may show, before any modifier that the referee adds."""
        return self.base + net(state, self.modifiers()) - self.needed


def net(state: State, modifiers: list[Modifier]) -> int:
    balance = sum(modifier.sign for modifier in modifiers)
    if state.scene.rule("modifiers") == "cancel":
        balance = max(PENALTY, min(BONUS, balance))
    return STEP * balance


def roll_check(draft: Draft, command: Checked, attempt: Attempt) -> CheckRolled:
    dice = draft.rule("check-dice")
    roll = draft.throw(parse_dice(dice), command.roll)
    command.roll = roll
    modifiers = attempt.modifiers(draft.edition)
    modifiers += [Modifier(reason, BONUS) for reason in command.bonus]
    modifiers += [Modifier(reason, PENALTY) for reason in command.penalty]
    target = attempt.base + net(draft.state, modifiers)
    margin = target - roll.total
    check = CheckRolled(
        entry=draft.number,
        who=attempt.who.id,
        purpose=attempt.purpose,
        score=attempt.score if isinstance(attempt.score, str) else "score",
        base=attempt.base,
        target=target,
        roll=roll,
        margin=margin,
        success=margin >= attempt.needed,
        dice=dice,
        modifiers=modifiers,
        needed=attempt.needed,
        other=attempt.against.id if attempt.against else NOBODY,
        dispute=attempt.dispute,
        platform=attempt.platform,
        text=attempt.text,
    )
    draft.emit(check)
    return check


def _between(who: Character, other: Character, edition: int) -> list[Modifier]:
    modifiers = [
        Modifier(reaction.reason, reaction.sign)
        for reaction in who.reactions
        if reaction.other == other.id and not (reaction.barred and edition >= 4)
    ]
    if set(map(normalise, who.languages)).isdisjoint(map(normalise, other.languages)):
        modifiers.append(Modifier(NO_SHARED_LANGUAGE, PENALTY))
    return modifiers


def score_called(state: State, who: Character, typed: str) -> str:
    """The score or counter that a word means, if the character has one."""
    return normalise(typed) if normalise(typed) in SCORES else state.cast.counter_called(who, typed)


class Check(Checked, tag="check"):
    who: CharacterId
    score: Name | Score
    against: CharacterId = NOBODY
    text: Text = ""
    secret: bool = False
    asked: Answered = 0

    def decide(self, draft: Draft) -> None:
        roll_check(draft, self, self.attempt(draft))

    def attempt(self, draft: Draft) -> Attempt:
        against = draft.character(self.against) if self.against else None
        who = draft.not_eliminated(self.who)
        score = self.score
        if isinstance(score, str):
            score = score_called(draft.state, who, score)
        if not score:
            raise self._unknown_score(who)
        return Attempt("check", who, score, against, text=self.text)

    def _unknown_score(self, who: Character) -> BadInput:
        """The error for an unknown score. Counters may be hidden, so only its hint lists them."""
        word = quoted(str(self.score))
        cause = f"{word} is not one of: {', '.join(SCORES)}, or a counter."
        name = "NAME" if self.holds_secret() else as_word(who.name)
        # One number after the word may well be the score, with no roll given.
        is_number = self.roll and not self.roll.faces
        score = quoted(str(self.roll.total)) if self.roll and is_number else "SCORE"
        secret = " --secret" if self.holds_secret() else ""
        hint = (
            f"Give the score itself, as in `check {name} {score} --for {word}{secret}`, "
            f"or keep it on the sheet with `counter {name} {word} {score}`."
        )
        counters = ", ".join(islice(who.counters, IN_THE_RECORD))
        return BadInput(cause, f"{hint} Their counters: {counters}." if counters else hint)


class RollDice(Command, tag="roll"):
    """Rolls any dice. With NOBODY for `who`, the roll is the referee's own."""

    who: CharacterId
    dice: Annotated[str, notation]
    roll: Roll | None = None
    text: Text = ""
    secret: bool = False
    asked: Answered = 0

    def decide(self, draft: Draft) -> None:
        if self.who:
            draft.not_eliminated(self.who)
        self.roll = draft.throw(parse_dice(self.dice), self.roll)
        rolled = DiceRolled if self.who else RefereeRolled
        draft.emit(rolled(self.who, self.dice, self.roll, self.text))

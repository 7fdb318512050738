"""Rolls, the rolls that are owed, and the attack that waits on them."""

from typing import Any, Self

from msgspec.structs import replace

from tracker.domain.dice import Effect, Roll
from tracker.domain.events.base import Event, Knowledge, Label, Public, Throw, Topic, Weight
from tracker.domain.events.redacted import CheckSeen, RollSeen, weight_of_check
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import Attack, AttackKind, Modifier, Owed
from tracker.domain.state import OwnRoster, Roster, State
from tracker.domain.values import Keyword


class CheckRolled(Event):
    tag = "check-rolled"
    rule = "check"
    public = Public.PART
    topic = Topic.ROLL
    entry: int
    who: CharacterId
    purpose: Keyword
    score: Label
    base: int
    target: int
    roll: Roll
    margin: int
    success: bool
    dice: Keyword = "3d6"
    modifiers: list[Modifier] = []
    needed: int = 0
    other: CharacterId = NOBODY
    dispute: DisputeId = NO_DISPUTE
    platform: PlatformId = NO_PLATFORM
    text: str = ""

    @property
    def weight(self) -> Weight:
        return weight_of_check(self.purpose, self.text)

    @property
    def can_be_secret(self) -> bool:
        return self.purpose == "check"

    def public_form(self, known: Knowledge) -> Event | None:
        if not known.scores_hidden(self.who):
            return self
        margins = (e.attack.margin for e in known.events if isinstance(e, AttackSucceeded))
        return self.without_dice(next(margins, None))

    def without_dice(self, margin: int | None) -> CheckSeen:
        return CheckSeen(
            self.who,
            self.purpose,
            self.success,
            margin,
            self.other,
            self.dispute,
            self.platform,
            self.text,
        )

    def throw(self) -> Throw:
        return Throw(self.roll, self.dice, self.who, self.purpose)

    def words(self) -> str:
        return " ".join([self.text, *[modifier.reason for modifier in self.modifiers]])


class DiceRolled(Event):
    tag = "dice-rolled"
    public = Public.PART
    weight = Weight.LOG
    topic = Topic.ROLL
    can_be_secret = True
    who: CharacterId
    dice: Keyword
    roll: Roll
    text: str = ""

    def public_form(self, known: Knowledge) -> Event | None:
        return RollSeen(self.who, self.text) if known.scores_hidden(self.who) else self

    def throw(self) -> Throw:
        return Throw(self.roll, self.dice, self.who, self.dice)


class RefereeRolled(DiceRolled):
    tag = "referee-rolled"
    public = Public.WHOLE
    weight = Weight.LOG

    def public_form(self, known: Knowledge) -> Event:
        return self


class OwedEvent(Event):
    rule = "owed"
    scores_in_line = False
    owed: Owed

    @property
    def who(self) -> CharacterId:
        return self.owed.character

    @property
    def dispute(self) -> DisputeId:
        return self.owed.dispute

    def concerns(self) -> list[int]:
        return [self.who, self.owed.asked.other if self.owed.asked else self.dispute]

    def public_form(self, known: Knowledge) -> Event | None:
        hidden = known.scores_hidden(self.owed.debtor)
        return replace(self, owed=self.owed.without_scores()) if hidden else self


class RollOwed(OwedEvent):
    tag = "roll-owed"
    public = Public.PART

    def apply(self, state: State) -> None:
        state.owed[self.owed.place].append(self.owed)
        state.rosters.mark(Roster.OWED, self.owed.place)
        if self.owed.asked:
            state.rosters.mark(Roster.ASKED, self.owed.place)
        state.rosters.mark(OwnRoster.OWED.of(self.owed.debtor), self.owed.place)

    @property
    def weight(self) -> Weight:
        return Weight.BOOKKEEPING if self.owed.kind == "resolve" else Weight.DETAIL


class RollPaid(OwedEvent):
    tag = "roll-paid"
    public = Public.PART
    weight = Weight.BOOKKEEPING

    def apply(self, state: State) -> None:
        place = self.owed.place
        debtor = self.owed.debtor
        rolls = state.owed[place]
        rolls.remove(self.owed)
        state.rosters.mark(Roster.OWED, place, bool(rolls))
        if self.owed.asked:
            state.rosters.mark(Roster.ASKED, place, any(owed.asked for owed in rolls))
        still_owes = any(owed.debtor == debtor for owed in rolls)
        state.rosters.mark(OwnRoster.OWED.of(debtor), place, still_owes)


class RollLapsed(RollPaid):
    tag = "roll-lapsed"
    public = Public.PART
    weight = Weight.DETAIL


class AttackSucceeded(Event):
    tag = "attack-succeeded"
    rule = "waiting"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING
    attack: Attack

    def apply(self, state: State) -> None:
        state.scene.attack = self.attack
        if self.attack.dispute:
            dispute = state.disputes[self.attack.dispute]
            dispute.attacking_side = dispute.side(self.attack.actor)


class DefenceFailed(Event):
    tag = "defence-failed"
    rule = "defences"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING
    answers: int

    def apply(self, state: State) -> None:
        if attack := state.scene.attack:
            state.scene.attack = replace(attack, defended=True)


class AttackAllowed(Event):
    """Nobody else defends against the attack that `who` made in entry `answers`."""

    tag = "attack-allowed"
    rule = "waiting"
    public = Public.WHOLE
    weight = Weight.LOG
    answers: int
    who: CharacterId
    dispute: DisputeId = NO_DISPUTE

    def apply(self, state: State) -> None:
        if attack := state.scene.attack:
            state.scene.attack = replace(attack, allowed=True)


class AttackEnded(Event):
    """The attack that `who` made in entry `answers` is no longer waiting."""

    answers: int
    kind: AttackKind
    who: CharacterId
    dispute: DisputeId = NO_DISPUTE

    @classmethod
    def of(cls, attack: Attack, **details: Any) -> Self:
        return cls(attack.entry, attack.kind, attack.actor, attack.dispute, **details)

    def apply(self, state: State) -> None:
        state.scene.attack = None


class AttackStopped(AttackEnded):
    tag = "attack-stopped"
    rule = "defences"
    public = Public.WHOLE
    decisive = True
    lie_revealed: bool = False

    @property
    def weight(self) -> Weight:
        return Weight.RECAP if self.lie_revealed or self.kind == "deceive" else Weight.LOG


class AttackLapsed(AttackEnded):
    tag = "attack-lapsed"
    rule = "waiting"
    public = Public.WHOLE
    weight = Weight.LOG


class AttackLanded(AttackEnded):
    tag = "attack-landed"
    rule = "effect"
    public = Public.WHOLE
    topic = Topic.HIT
    other: CharacterId = NOBODY
    effect: Effect | None = None

    @property
    def weight(self) -> Weight:
        return Weight.RECAP if self.kind in ("threaten", "deceive") else Weight.LOG

    def throw(self) -> Throw | None:
        return Throw(self.effect, "effect dice", self.who, "hit") if self.effect else None


class ReadingApplied(Event):
    """A house rule's setting decided the outcome: another would have gone the other way."""

    tag = "reading-applied"
    public = Public.PART
    weight = Weight.LOG
    decisive = True
    scores_in_line = False
    key: Keyword
    value: Keyword

    def public_form(self, known: Knowledge) -> Event | None:
        """Leave out "ties" and "focus", which would tell of a hidden roll or of the markers."""
        return None if self.key in ("ties", "focus") else self

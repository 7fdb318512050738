"""Rolls, the rolls that are owed, and the attack that waits on them."""

from msgspec.structs import replace

from tracker.domain.dice import Effect, Roll
from tracker.domain.events.base import Event
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import Attack, AttackKind, Modifier, Owed
from tracker.domain.rosters import OwnRoster, Roster
from tracker.domain.state import State


class CheckRolled(Event):
    tag = "check-rolled"
    rule = "check"
    entry: int
    who: CharacterId
    purpose: str
    score: str
    base: int
    target: int
    roll: Roll
    margin: int
    success: bool
    dice: str = "3d6"
    modifiers: list[Modifier] = []
    needed: int = 0
    other: CharacterId = NOBODY
    dispute: DisputeId = NO_DISPUTE
    platform: PlatformId = NO_PLATFORM
    text: str = ""

    def apply(self, state: State) -> None:
        state.scenes[0].last_check = self.entry


class DiceRolled(Event):
    tag = "dice-rolled"
    who: CharacterId
    dice: str
    roll: Roll
    text: str = ""


class OwedEvent(Event):
    rule = "owed"
    owed: Owed

    @property
    def who(self) -> CharacterId:
        return self.owed.character

    @property
    def dispute(self) -> DisputeId:
        return self.owed.dispute

    def concerns(self) -> list[int]:
        return [self.who, self.dispute]


class RollOwed(OwedEvent):
    tag = "roll-owed"

    def apply(self, state: State) -> None:
        state.owed[self.owed.place].append(self.owed)
        state.rosters.mark(Roster.OWED, self.owed.place)
        state.rosters.mark(OwnRoster.OWED.of(self.owed.debtor), self.owed.place)


class RollPaid(OwedEvent):
    tag = "roll-paid"

    def apply(self, state: State) -> None:
        place, debtor = self.owed.place, self.owed.debtor
        rolls = state.owed[place]
        rolls.remove(self.owed)
        state.rosters.mark(Roster.OWED, place, bool(rolls))
        state.rosters.mark(
            OwnRoster.OWED.of(debtor), place, debtor in [owed.debtor for owed in rolls]
        )


class RollLapsed(RollPaid):
    tag = "roll-lapsed"


class AttackSucceeded(Event):
    tag = "attack-succeeded"
    rule = "waiting"
    attack: Attack

    def apply(self, state: State) -> None:
        state.scenes[0].attack = self.attack


class DefenceFailed(Event):
    tag = "defence-failed"
    rule = "defences"
    answers: int

    def apply(self, state: State) -> None:
        scene = state.scenes[0]
        scene.attack = scene.attack and replace(scene.attack, defended=True)


class AttackEnded(Event):
    """`who` made the attack, in entry `answers`."""

    answers: int
    kind: AttackKind
    who: CharacterId
    dispute: DisputeId = NO_DISPUTE

    def apply(self, state: State) -> None:
        state.scenes[0].attack = None


class AttackStopped(AttackEnded):
    tag = "attack-stopped"
    rule = "defences"
    lie_revealed: bool = False


class AttackLapsed(AttackEnded):
    tag = "attack-lapsed"
    rule = "waiting"


class AttackLanded(AttackEnded):
    tag = "attack-landed"
    rule = "effect"
    other: CharacterId = NOBODY
    effect: Effect | None = None


class ReadingApplied(Event):
    """A house rule's setting decided the outcome: another would have gone the other way."""

    tag = "reading-applied"
    key: str
    value: str

"""What happens in a dispute."""

from typing import Literal

from msgspec.structs import replace

from tracker.domain.dice import Roll
from tracker.domain.events.base import Event
from tracker.domain.ids import (
    NO_DISPUTE,
    NO_PLATFORM,
    NOBODY,
    CharacterId,
    ClueId,
    DisputeId,
    PlatformId,
)
from tracker.domain.records import (
    COMMITMENT,
    AttackKind,
    Clue,
    DefenceKind,
    Dispute,
    Platform,
    PlatformFlag,
    Property,
    Seat,
    Stance,
    Terms,
)
from tracker.domain.rosters import OwnRoster, Roster
from tracker.domain.state import State

GuardsCause = Literal[DefenceKind, "attack", "defend", "argue", "pass", "round", "referee"]
PlatformCause = Literal[AttackKind, "argument", "backlash", "steal", "trial", "set"]
TensionCause = Literal["hit", "interference", "exchange", "referee", "adjournment", "set"]
StanceCause = Literal[
    "reckoning", "resolve", "choice", "oath", "waiver", "damage", "completion", "out of play"
]


class DisputeEvent(Event):
    dispute: DisputeId


class DisputeOpened(DisputeEvent):
    tag = "dispute-opened"
    name: str
    kind: str
    threshold: int
    terms: Terms | None = None
    intoxicants: bool = False

    def opened(self) -> Dispute:
        return Dispute(
            self.dispute, self.name, self.kind, self.threshold, self.terms, self.intoxicants
        )

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute] = self.opened()
        state.file(dispute)
        state.scenes[0].current = self.dispute


class DisputeRenamed(DisputeEvent):
    tag = "dispute-renamed"
    name: str
    was: str

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        state.file_name(dispute, listed=False)
        dispute.name = self.name
        state.file_name(dispute)


class DisputeHeld(DisputeEvent):
    tag = "dispute-held"

    def apply(self, state: State) -> None:
        state.scenes[0].current = NO_DISPUTE


class DisputeResumed(DisputeEvent):
    tag = "dispute-resumed"

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].state = "open"
        state.rosters.mark(Roster.UNFINISHED, self.dispute)
        state.scenes[0].current = self.dispute


class DisputeStarted(DisputeEvent):
    """The first attack or check: from here the target is fixed and new platforms are late."""

    tag = "dispute-started"
    rule = "target"
    target: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.started = dispute.target_fixed = True


class SideTaken(DisputeEvent):
    tag = "side-taken"
    rule = "presence"
    who: CharacterId
    platform: PlatformId = NO_PLATFORM
    arrived: bool = False

    def apply(self, state: State) -> None:
        seats = state.disputes[self.dispute].seats
        if self.arrived:
            seats[self.who] = Seat(self.platform)
        else:
            seats[self.who].platform = self.platform


class DisputeLeft(DisputeEvent):
    tag = "dispute-left"
    rule = "presence"
    who: CharacterId

    def apply(self, state: State) -> None:
        del state.disputes[self.dispute].seats[self.who]


class GuardsChanged(DisputeEvent):
    tag = "guards-changed"
    rule = "guards"
    who: CharacterId
    cause: GuardsCause
    guards: int
    screens: int = 0

    def apply(self, state: State) -> None:
        seat = state.disputes[self.dispute].seats[self.who]
        seat.guards, seat.screens = self.guards, self.screens


class PlatformStated(DisputeEvent):
    tag = "platform-stated"
    rule = "platforms"
    platform: PlatformId
    name: str
    intent: str = ""
    properties: list[Property] = []
    late: bool = False

    def apply(self, state: State) -> None:
        platform = Platform(self.platform, self.name, self.intent, 0, self.late, not self.late)
        for name in self.properties:
            setattr(platform, name, True)
        state.disputes[self.dispute].platforms[self.platform] = platform


class PlatformSwayChanged(DisputeEvent):
    tag = "platform-sway-changed"
    rule = "attacks"
    platform: PlatformId
    cause: PlatformCause
    change: int
    total: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].sway = self.total


class PlatformChanged(DisputeEvent):
    """A platform gained or lost a property, or came to count."""

    tag = "platform-changed"
    rule = "attacks"
    platform: PlatformId
    cause: PlatformCause
    field: PlatformFlag
    value: bool

    def apply(self, state: State) -> None:
        setattr(state.disputes[self.dispute].platforms[self.platform], self.field, self.value)


class TargetSet(DisputeEvent):
    tag = "target-set"
    rule = "target"
    target: int
    fixed: bool = False
    by_hand: bool = False

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.target, dispute.target_fixed = self.target, self.fixed


class ThresholdSet(DisputeEvent):
    tag = "threshold-set"
    rule = "referee"
    threshold: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].threshold = self.threshold


class IntoxicantsSet(DisputeEvent):
    tag = "intoxicants-set"
    rule = "referee"
    intoxicants: bool

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].intoxicants = self.intoxicants


class InterferenceGained(DisputeEvent):
    tag = "interference-gained"
    rule = "tension"
    who: CharacterId


class TensionCalled(DisputeEvent):
    tag = "tension-called"
    rule = "referee"
    points: int
    who: CharacterId = NOBODY
    text: str = ""


class TensionChanged(DisputeEvent):
    tag = "tension-changed"
    rule = "tension"
    cause: TensionCause
    change: int
    tension: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].tension = self.tension


class OrderDealt(DisputeEvent):
    """The order starts afresh. Whoever has acted this round still has."""

    tag = "order-dealt"
    rule = "order"

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order = []


class OrderJoined(DisputeEvent):
    tag = "order-joined"
    rule = "order"
    who: CharacterId
    by_acting: bool = False

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order.append(self.who)


class TurnTaken(DisputeEvent):
    tag = "turn-taken"
    rule = "turns"
    who: CharacterId
    passed: bool = False

    def apply(self, state: State) -> None:
        if self.who not in (acted := state.disputes[self.dispute].acted):
            acted.append(self.who)


class RoundEnded(DisputeEvent):
    """`rounds` have now passed in this exchange; 0 means that the exchange ended too."""

    tag = "round-ended"
    rule = "tension"
    rounds: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.rounds, dispute.acted = self.rounds, []
        for platform in dispute.platforms.values():
            platform.speaker, platform.spoken = NOBODY, False


class DisputeStopped(DisputeEvent):
    """Play in the dispute stops, for now or for good."""

    def stop(self, dispute: Dispute) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        self.stop(dispute)
        state.rosters.mark(Roster.UNFINISHED, self.dispute, dispute.unfinished)
        if (scene := state.scenes[0]).current == self.dispute:
            scene.current = NO_DISPUTE


class DisputeWon(DisputeStopped):
    tag = "dispute-won"
    rule = "reckoning"
    platform: PlatformId
    total: int
    rival: int
    close: bool = False
    reward: str = ""

    def stop(self, dispute: Dispute) -> None:
        dispute.state, dispute.winner = "won", self.platform

    def apply(self, state: State) -> None:
        super().apply(state)
        state.scenes[0].last_won = self.dispute
        for who in state.disputes[self.dispute].seats:
            state.cast[who].last_reckoning = self.dispute


class DisputeBroken(DisputeStopped):
    tag = "dispute-broken"
    rule = "tension"

    def stop(self, dispute: Dispute) -> None:
        dispute.state = "broken"


class DisputeClosed(DisputeStopped):
    tag = "dispute-closed"
    rule = "referee"

    def stop(self, dispute: Dispute) -> None:
        dispute.state = "closed"


class TrialAdjourned(DisputeStopped):
    tag = "trial-adjourned"
    rule = "trial"
    days: int

    def stop(self, dispute: Dispute) -> None:
        dispute.state, dispute.days_adjourned = "adjourned", self.days


class StanceTaken(DisputeEvent):
    tag = "stance-taken"
    rule = "stances"
    who: CharacterId
    stance: Stance
    cause: StanceCause

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        seat = dispute.seats.setdefault(self.who, Seat(dispute.winner))
        changed, seat.stance = (seat.stance, self.stance), self.stance
        mark = state.rosters.mark
        if "follows" in changed:
            bound = self.stance == "follows"
            mark(OwnRoster.BOUND.of(self.who), self.dispute, bound)
            mark(Roster.BINDING, self.dispute, bound or bool(dispute.bound()))
        if "chooses" in changed:
            chooses = self.stance == "chooses"
            mark(OwnRoster.CHOICES.of(self.who), self.dispute, chooses)
            mark(Roster.CHOOSING, self.dispute, chooses or bool(dispute.choosing()))


class CourseSet(DisputeEvent):
    """A course with no dispute behind it. Those who swear to it each take a stance."""

    tag = "course-set"
    rule = "commitment"
    name: str
    intent: str = ""

    def apply(self, state: State) -> None:
        course = Platform(self.dispute, self.name, self.intent)
        record = Dispute(self.dispute, self.name, COMMITMENT, 0, state="won", winner=course.side)
        record.platforms[course.id] = course
        state.disputes[self.dispute] = record
        state.file(record)


class CourseCompleted(DisputeEvent):
    tag = "course-completed"
    rule = "commitment"

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].completed = True


class SpeakerNamed(DisputeEvent):
    tag = "speaker-named"
    rule = "debate"
    who: CharacterId
    platform: PlatformId
    spoken: bool = False

    def apply(self, state: State) -> None:
        platform = state.disputes[self.dispute].platforms[self.platform]
        platform.speaker, platform.spoken = self.who, self.spoken


class BacklashRolled(DisputeEvent):
    """`platform` caused the tension."""

    tag = "backlash-rolled"
    rule = "debate"
    platform: PlatformId
    roll: Roll


class JurorSeated(DisputeEvent):
    tag = "juror-seated"
    rule = "trial"
    who: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        if dispute.terms and self.who not in dispute.jurors:
            dispute.terms = replace(dispute.terms, jurors=[*dispute.jurors, self.who])


class ClueEntered(DisputeEvent):
    tag = "clue-entered"
    rule = "trial"
    clue: ClueId
    platform: PlatformId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue] = Clue(self.name, self.platform)


class FraudExposed(DisputeEvent):
    tag = "fraud-exposed"
    rule = "trial"
    clue: ClueId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue].fraud = True

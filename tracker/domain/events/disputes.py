"""What happens in a dispute."""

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
from tracker.domain.records import Clue, Dispute, Platform, Seat, Stance, Terms
from tracker.domain.state import State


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
        state.rosters.mark("unfinished", self.dispute)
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
    cause: str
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
    properties: list[str] = []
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
    cause: str
    change: int
    total: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].sway = self.total


class PlatformChanged(DisputeEvent):
    """A platform gained or lost a property, or came to count."""

    tag = "platform-changed"
    rule = "attacks"
    platform: PlatformId
    cause: str
    field: str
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
    cause: str
    change: int
    tension: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].tension = self.tension


class RoundEnded(DisputeEvent):
    """`rounds` have now passed in this exchange; 0 means that the exchange ended too."""

    tag = "round-ended"
    rule = "tension"
    rounds: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.rounds = self.rounds
        for platform in dispute.platforms.values():
            platform.speaker, platform.spoken = NOBODY, False


class DisputeStopped(DisputeEvent):
    """Play in the dispute stops, for now or for good."""

    def stop(self, dispute: Dispute) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        self.stop(dispute)
        state.rosters.mark("unfinished", self.dispute, dispute.unfinished)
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
    cause: str

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        seat = dispute.seats[self.who]
        was_bound, bound = seat.stance == "follows", self.stance == "follows"
        seat.stance = self.stance
        if bound != was_bound:
            state.rosters.mark(f"bound {self.who}", self.dispute, bound)
            state.rosters.mark("binding", self.dispute, bound or bool(dispute.bound()))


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

"""A dispute opens, goes on hold or stops, or its target or tension changes."""

from typing import ClassVar, Literal

from tracker.domain import records
from tracker.domain.events.base import Label, Public, Topic, Weight
from tracker.domain.events.disputes.base import DisputeEvent
from tracker.domain.ids import NO_DISPUTE, NOBODY, CharacterId, PlatformId
from tracker.domain.records import Dispute, Terms
from tracker.domain.state import Roster, State
from tracker.domain.values import Keyword

TensionCause = Literal["hit", "interference", "exchange", "referee", "adjournment", "set"]


class DisputeOpened(DisputeEvent):
    tag = "dispute-opened"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.OPENING
    gives_name = True
    name: str
    kind: Keyword
    threshold: int
    terms: Terms | None = None
    intoxicants: bool = False

    def apply(self, state: State) -> None:
        dispute = Dispute(self.dispute, self.name, self.kind, self.threshold, self.terms)
        dispute.intoxicants = self.intoxicants
        dispute.session = state.scene.sessions
        state.disputes[self.dispute] = dispute
        state.file(dispute)
        state.scene.current = self.dispute

    def words(self) -> str:
        return f"{self.name} {self.terms.charge} {self.terms.reward}" if self.terms else self.name


class DisputeRenamed(DisputeEvent):
    tag = "dispute-renamed"
    public = Public.WHOLE
    weight = Weight.LOG
    is_play = False
    changes_the_past = True
    gives_name = True
    name: str
    was: Label

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        state.file_name(dispute, listed=False)
        dispute.name = self.name
        state.file_name(dispute)


class DisputeHeld(DisputeEvent):
    tag = "dispute-held"
    public = Public.WHOLE
    weight = Weight.LOG
    is_play = False

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].session = state.scene.sessions
        state.scene.current = NO_DISPUTE


class DisputeResumed(DisputeEvent):
    tag = "dispute-resumed"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.OPENING

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].state = "open"
        state.rosters.mark(Roster.UNFINISHED, self.dispute)
        state.scene.current = self.dispute


class DisputeStarted(DisputeEvent):
    """The first attack or check: from here the target is fixed and new platforms are late."""

    tag = "dispute-started"
    rule = "target/fixed"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING
    target: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.started = True
        dispute.target_fixed = True


class TargetSet(DisputeEvent):
    tag = "target-set"
    rule = "target"
    public = Public.WHOLE
    target: int
    fixed: bool = False
    by_hand: bool = False

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.target = self.target
        dispute.target_fixed = self.fixed

    @property
    def weight(self) -> Weight:
        return Weight.LOG if self.by_hand else Weight.BOOKKEEPING

    @property
    def hand_set(self) -> bool:
        return self.by_hand


class ThresholdSet(DisputeEvent):
    tag = "threshold-set"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.LOG
    hand_set = True
    threshold: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].threshold = self.threshold


class IntoxicantsSet(DisputeEvent):
    tag = "intoxicants-set"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.LOG
    hand_set = True
    intoxicants: bool

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].intoxicants = self.intoxicants


class InterferenceGained(DisputeEvent):
    tag = "interference-gained"
    rule = "tension"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId


class TensionCalled(DisputeEvent):
    tag = "tension-called"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.RECAP
    points: int
    who: CharacterId = NOBODY
    text: str = ""


class TensionChanged(DisputeEvent):
    tag = "tension-changed"
    rule = "tension"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    cause: TensionCause
    change: int
    tension: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].tension = self.tension

    @property
    def hand_set(self) -> bool:
        return self.cause == "set"


class DisputeStopped(DisputeEvent):
    """Play in the dispute stops, for now or for good."""

    decisive = True
    topic = Topic.RESULT
    outcome: ClassVar[records.DisputeState]

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.state = self.outcome
        dispute.session = state.scene.sessions
        state.rosters.mark(Roster.UNFINISHED, self.dispute, dispute.unfinished)
        if state.scene.current == self.dispute:
            state.scene.current = NO_DISPUTE


class DisputeWon(DisputeStopped):
    tag = "dispute-won"
    rule = "reckoning"
    outcome = "won"
    public = Public.WHOLE
    weight = Weight.RECAP
    platform: PlatformId
    total: int
    rival: int
    close: bool = False
    reward: str = ""

    def apply(self, state: State) -> None:
        super().apply(state)
        state.disputes[self.dispute].winner = self.platform
        state.scene.last_won = self.dispute
        for who in state.disputes[self.dispute].seats:
            state.cast[who].last_reckoning = self.dispute


class DisputeBroken(DisputeStopped):
    tag = "dispute-broken"
    rule = "tension"
    outcome = "broken"
    public = Public.WHOLE
    weight = Weight.RECAP


class DisputeClosed(DisputeStopped):
    tag = "dispute-closed"
    rule = "referee"
    outcome = "closed"
    public = Public.WHOLE
    weight = Weight.RECAP


class TrialAdjourned(DisputeStopped):
    tag = "trial-adjourned"
    rule = "trial"
    outcome = "adjourned"
    public = Public.WHOLE
    weight = Weight.RECAP
    days: int

    def apply(self, state: State) -> None:
        super().apply(state)
        state.disputes[self.dispute].days_adjourned = self.days

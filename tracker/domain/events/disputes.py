"""What happens in a dispute."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from tracker.domain import ids, records
from tracker.domain.dice import Roll
from tracker.domain.events.base import Event, Label, Public, Throw, Topic, Weight
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import Dispute, Platform, Seat, Stance, Terms
from tracker.domain.state import OwnRoster, Roster, State
from tracker.domain.values import Keyword

GuardsCause = Literal[records.DefenceKind, "attack", "defend", "argue", "pass", "round", "referee"]
PlatformCause = Literal[records.AttackKind, "argument", "backlash", "steal", "trial", "set"]
TensionCause = Literal["hit", "interference", "exchange", "referee", "adjournment", "set"]
StanceCause = Literal[
    "reckoning",
    "resolve",
    "choice",
    "oath",
    "waiver",
    "damage",
    "completion",
    "out of play",
    "promotion",
]


class DisputeEvent(Event):
    is_play: ClassVar[bool] = True
    """False if it may happen to a dispute that is not being played."""

    dispute: DisputeId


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


class SideTaken(DisputeEvent):
    tag = "side-taken"
    rule = "presence"
    public = Public.WHOLE
    weight = Weight.DETAIL
    who: CharacterId
    platform: PlatformId = NO_PLATFORM
    arrived: bool = False

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        if self.arrived:
            dispute.seats[self.who] = Seat(self.platform)
        else:
            dispute.seats[self.who].platform = self.platform
        if self.who in dispute.left:
            dispute.left.remove(self.who)


class DisputeLeft(DisputeEvent):
    tag = "dispute-left"
    rule = "presence"
    public = Public.WHOLE
    weight = Weight.RECAP
    is_play = False
    who: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        del dispute.seats[self.who]
        dispute.left.append(self.who)


class GuardsChanged(DisputeEvent):
    tag = "guards-changed"
    rule = "guards"
    public = Public.WHOLE
    who: CharacterId
    cause: GuardsCause
    guards: int
    screens: int = 0

    def apply(self, state: State) -> None:
        seat = state.disputes[self.dispute].seats[self.who]
        seat.guards = self.guards
        seat.screens = self.screens

    @property
    def weight(self) -> Weight:
        return Weight.BOOKKEEPING if self.cause == "attack" else Weight.SCOREBOARD

    @property
    def hand_set(self) -> bool:
        return self.cause == "referee"


class PlatformStated(DisputeEvent):
    tag = "platform-stated"
    rule = "platforms"
    public = Public.WHOLE
    platform: PlatformId
    name: str
    intent: str = ""
    properties: list[records.Property] = []
    late: bool = False

    def apply(self, state: State) -> None:
        platform = Platform(self.platform, self.name, self.intent, 0, self.late, not self.late)
        for name in self.properties:
            setattr(platform, name, True)
        state.disputes[self.dispute].platforms[self.platform] = platform

    @property
    def weight(self) -> Weight:
        return Weight.BOOKKEEPING if self.platform in records.VERDICTS else Weight.LOG


class PlatformSwayChanged(DisputeEvent):
    tag = "platform-sway-changed"
    rule = "attacks"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    platform: PlatformId
    cause: PlatformCause
    change: int
    total: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].sway = self.total

    @property
    def hand_set(self) -> bool:
        return self.cause == "set"


class PlatformChanged(DisputeEvent):
    """A platform gained or lost a property, or came to count."""

    tag = "platform-changed"
    rule = "attacks"
    public = Public.WHOLE
    weight = Weight.LOG
    platform: PlatformId
    cause: PlatformCause
    field: records.PlatformFlag
    value: bool

    def apply(self, state: State) -> None:
        setattr(state.disputes[self.dispute].platforms[self.platform], self.field, self.value)

    @property
    def hand_set(self) -> bool:
        return self.cause == "set"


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


class OrderDealt(DisputeEvent):
    """The turn order is emptied. Whoever has acted this round still counts as having acted."""

    tag = "order-dealt"
    rule = "order"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order = []


class OrderJoined(DisputeEvent):
    """Someone joins the end of the order.

    `by_acting` marks a latecomer, who acted or took a side.
    """

    tag = "order-joined"
    rule = "order"
    public = Public.WHOLE
    who: CharacterId
    by_acting: bool = False

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order.append(self.who)

    @property
    def weight(self) -> Weight:
        return Weight.LOG if self.by_acting else Weight.DETAIL


class TurnTaken(DisputeEvent):
    tag = "turn-taken"
    rule = "turns"
    public = Public.WHOLE
    who: CharacterId
    passed: bool = False

    def apply(self, state: State) -> None:
        acted = state.disputes[self.dispute].acted
        if self.who not in acted:
            acted.append(self.who)

    @property
    def weight(self) -> Weight:
        return Weight.SCOREBOARD if self.passed else Weight.BOOKKEEPING


class RoundEnded(DisputeEvent):
    """A round ends. `rounds` have now passed in this exchange, or 0 if the exchange ended too."""

    tag = "round-ended"
    rule = "tension"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    rounds: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.rounds = self.rounds
        dispute.acted = []
        for platform in dispute.platforms.values():
            platform.speaker = NOBODY
            platform.spoken = False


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


class StanceTaken(DisputeEvent):
    tag = "stance-taken"
    rule = "stances"
    public = Public.WHOLE
    weight = Weight.DETAIL
    is_play = False
    who: CharacterId
    stance: Stance
    cause: StanceCause

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        seat = dispute.seats.setdefault(self.who, Seat(dispute.winner))
        changed = (seat.stance, self.stance)
        seat.stance = self.stance
        mark = state.rosters.mark
        if "follows" in changed:
            roster = OwnRoster.BOUND if dispute.binds else OwnRoster.ACCEPTS
            mark(roster.of(self.who), self.dispute, self.stance == "follows")
            mark(Roster.BINDING, self.dispute, dispute.binds and dispute.anyone("follows"))
        if "chooses" in changed:
            mark(OwnRoster.CHOICES.of(self.who), self.dispute, self.stance == "chooses")
            mark(Roster.CHOOSING, self.dispute, dispute.anyone("chooses"))


class CommitmentInherited(StanceTaken):
    """A new personality is bound as their group, `other`, is, and takes its part in the win."""

    tag = "commitment-inherited"
    rule = "promotion/memory"
    public = Public.WHOLE
    weight = Weight.LOG
    other: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.seats[self.who] = Seat(dispute.side(self.other))
        if dispute.contested:
            state.cast[self.who].last_reckoning = self.dispute
        super().apply(state)


class CourseSet(DisputeEvent):
    """A course with no dispute behind it. Those who swear to it each take a stance."""

    tag = "course-set"
    rule = "commitment"
    public = Public.WHOLE
    weight = Weight.RECAP
    is_play = False
    gives_name = True
    name: str
    intent: str = ""

    def apply(self, state: State) -> None:
        course = Platform(self.dispute, self.name, self.intent)
        record = Dispute(self.dispute, self.name, records.COMMITMENT, 0, state="won")
        record.platforms[course.id] = course
        record.winner = course.side
        record.session = state.scene.sessions
        state.disputes[self.dispute] = record
        state.file(record)


class CourseCompleted(DisputeEvent):
    tag = "course-completed"
    rule = "commitment"
    public = Public.WHOLE
    weight = Weight.RECAP
    is_play = False

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].completed = True


class SpeakerNamed(DisputeEvent):
    tag = "speaker-named"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId
    platform: PlatformId
    spoken: bool = False

    def apply(self, state: State) -> None:
        platform = state.disputes[self.dispute].platforms[self.platform]
        platform.speaker = self.who
        platform.spoken = self.spoken


class SpeakerLapsed(DisputeEvent):
    """A named speaker left, changed sides or was broken before they had spoken."""

    tag = "speaker-lapsed"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    is_play = False
    who: CharacterId
    platform: PlatformId

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].speaker = NOBODY


class BacklashRolled(DisputeEvent):
    """The die of a backlash against `platform`, which caused the tension."""

    tag = "backlash-rolled"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.ROLL
    platform: PlatformId
    roll: Roll

    def throw(self) -> Throw:
        return Throw(self.roll, "1d6", self.platform, "backlash")


class JurorSeated(DisputeEvent):
    tag = "juror-seated"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        if dispute.terms and self.who not in dispute.jurors:
            dispute.terms = replace(dispute.terms, jurors=[*dispute.jurors, self.who])


class ClueEntered(DisputeEvent):
    tag = "clue-entered"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.RECAP
    clue: ids.ClueId
    platform: PlatformId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue] = records.Clue(self.name, self.platform)


class FraudExposed(DisputeEvent):
    tag = "fraud-exposed"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.RECAP
    clue: ids.ClueId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue].fraud = True

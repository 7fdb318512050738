"""Who follows a course, after a win or an oath, and until when."""

from typing import Literal

from tracker.domain import records
from tracker.domain.events.base import Public, Weight
from tracker.domain.events.disputes.base import DisputeEvent
from tracker.domain.ids import CharacterId
from tracker.domain.records import Dispute, Platform, Seat, Stance
from tracker.domain.state import OwnRoster, Roster, State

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

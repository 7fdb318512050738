"""Who is bound, by a win or an oath, and until when."""

from tracker.domain.errors import Refusal
from tracker.domain.events.characters import DamageSuffered
from tracker.domain.events.disputes import CourseCompleted, CourseSet, StanceTaken
from tracker.domain.ids import CharacterId, DisputeId
from tracker.domain.records import COMMITMENT, Character, Dispute, Stance
from tracker.domain.rulebook import RULES
from tracker.domain.rules.characters import claim_name
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.rules.kinds import Kind, register_kind
from tracker.domain.rules.leaving import release
from tracker.domain.state import OwnRoster, State
from tracker.domain.values import Characters, Name, Text


class Commitment(Kind):
    """What `bind` makes. It is stored as a dispute that is already won."""

    name = COMMITMENT
    rule = RULES["commitment"]
    can_be_opened = False
    builds_tension = False


register_kind(Commitment())


class Bind(Command, tag="bind"):
    course: Name
    who: Characters
    intent: Text = ""

    def decide(self, draft: Draft) -> None:
        claim_name(draft, self.course)
        course = DisputeId(draft.number)
        draft.emit(CourseSet(course, self.course, self.intent))
        for who in dict.fromkeys(self.who):
            draft.emit(StanceTaken(course, draft.in_play(who).id, "follows", "oath"))


def _lapse_resolve(draft: Draft, dispute: Dispute, who: CharacterId) -> None:
    draft.lapse(owed for owed in draft.state.owing("resolve", who) if owed.dispute == dispute.id)


def win_meant(state: State, who: Character, follow: bool, edition: int = EDITION) -> int:
    """The dispute that a plain choice is for: the latest won or, if that is settled, an older."""
    if latest := state.disputes.find(who.last_reckoning):
        seat = latest.seats[who.id]
        unchanged = seat.stance in ("free", "follows" if follow else "refuses")
        must_follow = seat.stance == "follows" and not (seat.platform and who.grit)
        settled = unchanged or must_follow or (latest.completed and edition >= 4)
        if settled and edition >= 2:
            return next(state.rosters.backwards(OwnRoster.CHOICES.of(who.id)), latest.id)
    return who.last_reckoning


class Choose(Command, tag="choose"):
    who: CharacterId
    follow: bool

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        dispute = self.win(draft, who)
        seat = dispute.seats[who.id]
        if seat.stance == "free":
            draft.forbid("commitment", f"{who.name} is already free of {dispute.name}.")
        elif dispute.completed and self.follow and draft.edition >= 4:
            draft.forbid("commitment", f"{dispute.name} is already completed.")
        elif seat.stance == "undecided":
            draft.forbid("stances", f"{who.name} still owes a resolve check.", "Record `resolve`")
            _lapse_resolve(draft, dispute, who.id)
        elif seat.stance == "follows" and not self.follow and not (seat.platform and who.grit):
            draft.forbid("stances", f"{who.name} is no participant with grit, so must follow.")
        stance: Stance = "follows" if self.follow else "refuses"
        draft.emit(StanceTaken(dispute.id, who.id, stance, "choice"))

    def win(self, draft: Draft, who: Character) -> Dispute:
        """The dispute that the choice is for."""
        if not who.last_reckoning:
            raise Refusal(f"No dispute has been won with {who.name} present.", "See `disputes`.")
        return draft.dispute(win_meant(draft.state, who, self.follow, draft.edition))


class ChooseAfter(Choose, tag="choose-after"):
    """A choice that names its dispute, for someone who has more than one to make."""

    after: DisputeId

    def win(self, draft: Draft, who: Character) -> Dispute:
        dispute = draft.dispute(self.after)
        if not (dispute.contested and dispute.winner and who.id in dispute.seats):
            raise Refusal(f"{dispute.name} was not won with {who.name} present.", "See `disputes`.")
        if dispute.id != who.last_reckoning and dispute.seats[who.id].stance != "chooses":
            draft.forbid("stances", f"{who.name} has no choice left to make after {dispute.name}.")
        return dispute


class Damage(Command, tag="damage"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        draft.emit(DamageSuffered(draft.character(self.who).id))
        release(draft, self.who, "damage")


class Complete(Command, tag="complete"):
    dispute: DisputeId

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        if dispute.state != "won" or dispute.completed:
            state = "already completed" if dispute.completed else dispute.state
            raise Refusal(f"{dispute.name} is {state}.", "Only a winning course is completed.")
        draft.emit(CourseCompleted(dispute.id))
        for who, seat in dispute.seated:
            if seat.stance == "undecided":
                _lapse_resolve(draft, dispute, who)
            if seat.stance not in ("free", "refuses"):
                draft.emit(StanceTaken(dispute.id, who, "free", "completion"))

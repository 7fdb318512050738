"""Who is bound, by a win or an oath, and until when."""

from tracker.domain.errors import Refusal
from tracker.domain.events.characters import DamageSuffered
from tracker.domain.events.disputes import CourseCompleted, CourseSet, StanceTaken
from tracker.domain.ids import CharacterId, DisputeId
from tracker.domain.records import COMMITMENT, Character, Dispute, Stance
from tracker.domain.rulebook import RULES
from tracker.domain.rules.characters import claim_name
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import Kind, register_kind
from tracker.domain.rules.leaving import release
from tracker.domain.state import OwnRoster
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


def _open_choice(draft: Draft, who: Character, follow: bool) -> Dispute:
    """The dispute that a choice is for: the latest won, or an older one if that is settled."""
    latest = draft.dispute(who.last_reckoning)
    seat = latest.seats[who.id]
    settled = ("free", "follows" if follow else "refuses")
    must_follow = seat.stance == "follows" and not (seat.platform and who.grit)
    if draft.edition >= 2 and (seat.stance in settled or must_follow):
        waiting = list(draft.state.rosters.each(OwnRoster.CHOICES.of(who.id)))
        return draft.dispute(waiting[-1]) if waiting else latest
    return latest


class Choose(Command, tag="choose"):
    who: CharacterId
    follow: bool

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if not who.last_reckoning:
            raise Refusal(f"No dispute has been won with {who.name} present.", "See `disputes`.")
        dispute = _open_choice(draft, who, self.follow)
        seat = dispute.seats[who.id]
        if seat.stance == "free":
            draft.forbid("commitment", f"{who.name} is already free of {dispute.name}.")
        elif seat.stance == "undecided":
            draft.forbid("stances", f"{who.name} still owes a resolve check.", "Record `resolve`")
            _lapse_resolve(draft, dispute, who.id)
        elif seat.stance == "follows" and not self.follow and not (seat.platform and who.grit):
            draft.forbid("stances", f"{who.name} is no participant with grit, so must follow.")
        stance: Stance = "follows" if self.follow else "refuses"
        draft.emit(StanceTaken(dispute.id, who.id, stance, "choice"))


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

"""The reckoning target, the win, and who is bound by it."""

from tracker.domain.errors import Refusal
from tracker.domain.events.characters import DamageSuffered
from tracker.domain.events.disputes import (
    CourseCompleted,
    DisputeStarted,
    DisputeWon,
    StanceTaken,
    TargetSet,
)
from tracker.domain.records import Dispute, Platform, Stance
from tracker.domain.rules.checks import Attempt, roll_check
from tracker.domain.rules.draft import Command, Turn, answered
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.leaving import release, stop
from tracker.domain.rules.scorn import Answer
from tracker.domain.state import State


def reckoning_target(state: State, dispute: Dispute) -> int:
    if dispute.target_fixed or not dispute.unfinished:
        return dispute.target
    return kind_of(dispute).target(state, dispute)


def follow_target(turn: Turn, dispute: Dispute) -> None:
    if (target := reckoning_target(turn.state, dispute)) != dispute.target:
        turn.emit(TargetSet(dispute.id, target))


def start(turn: Turn, dispute: Dispute) -> None:
    """Called at each attack or check, of which the first starts the dispute."""
    if dispute.started:
        return
    if sum(bool(dispute.supporters(platform)) for platform in dispute.platforms) < 2:
        hint = "Use `platform` or `join`"
        turn.forbid("platforms", f"{dispute.name} does not have two sides yet.", hint)
    follow_target(turn, dispute)
    turn.emit(DisputeStarted(dispute.id, dispute.target))


def leader(dispute: Dispute) -> Platform | None:
    """The platform that has reached the target. Level totals wait for one to pull ahead."""
    reached = [p for p in dispute.platforms.values() if p.counts and p.sway >= dispute.target]
    ahead = [p for p in reached if all(p is other or p.sway > other.sway for other in reached)]
    return ahead[0] if ahead else None


def reckon(turn: Turn, dispute: Dispute) -> None:
    follow_target(turn, dispute)
    winner = leader(dispute)
    if dispute.state != "open" or not winner:
        return
    totals = [platform.sway for platform in dispute.platforms.values() if platform is not winner]
    rivals = {"best": max(totals, default=0), "sum": sum(totals)}
    rival = rivals[turn.rule("rivals")]
    close = 2 * rival > winner.sway
    reward = dispute.terms.reward if dispute.terms else ""
    stop(turn, DisputeWon(dispute.id, winner.id, winner.sway, rival, close, reward))
    if 2 * rivals["best"] <= winner.sway < 2 * rivals["sum"]:
        turn.cite("rivals")
    for who, seat in dispute.seats.items():
        stance: Stance = "follows"
        if not seat.platform and close:
            stance = "undecided"
        elif seat.platform not in (0, winner.id) and turn.state.cast[who].grit:
            stance = "chooses"
        turn.emit(StanceTaken(dispute.id, who, stance, "reckoning"))
        if stance == "undecided":
            turn.owe("resolve", who, dispute=dispute.id)


def _spare_resolve(turn: Turn, dispute: Dispute, who: int) -> None:
    turn.lapse(owed for owed in turn.state.owing("resolve", who) if owed.dispute == dispute.id)


class ResetTarget(Command, tag="target"):
    """Sets the target or, with none given, counts it again from who is present."""

    target: int = 0
    dispute: int = 0

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        target = self.target or kind_of(dispute).target(turn.state, dispute)
        turn.emit(TargetSet(dispute.id, target, bool(self.target) or dispute.started, by_hand=True))
        reckon(turn, dispute)


class Resolve(Answer, tag="resolve"):
    who: int

    def decide(self, turn: Turn) -> None:
        who = turn.character(self.who)
        if owed := answered(turn.state.owing("resolve", self.who), self.answers):
            dispute, success = owed.dispute, self.pay(turn, owed)
        else:
            cause, hint = f"{who.name} owes no resolve check.", "Use `check NAME resolve`"
            if not (dispute := who.last_reckoning) or turn.dispute(dispute).completed:
                raise Refusal(cause, f"{hint}.")
            turn.forbid("stances", cause, hint)
            attempt = Attempt("resolve", who, "resolve", dispute=dispute)
            success = roll_check(turn, self, attempt).success
        turn.emit(StanceTaken(dispute, self.who, "chooses" if success else "follows", "resolve"))


class Choose(Command, tag="choose"):
    who: int
    follow: bool

    def decide(self, turn: Turn) -> None:
        who = turn.character(self.who)
        if not who.last_reckoning:
            raise Refusal(f"No dispute has been won with {who.name} present.", "See `disputes`.")
        dispute = turn.dispute(who.last_reckoning)
        seat = dispute.seats[who.id]
        if seat.stance == "free":
            turn.forbid("commitment", f"{who.name} is already free of {dispute.name}.")
        elif seat.stance == "undecided":
            turn.forbid("stances", f"{who.name} still owes a resolve check.", "Record `resolve`")
            _spare_resolve(turn, dispute, who.id)
        elif seat.stance == "follows" and not self.follow and not (seat.platform and who.grit):
            turn.forbid("stances", f"{who.name} is no participant with grit, so must follow.")
        turn.emit(
            StanceTaken(dispute.id, who.id, "follows" if self.follow else "refuses", "choice")
        )


class Damage(Command, tag="damage"):
    who: int

    def decide(self, turn: Turn) -> None:
        turn.emit(DamageSuffered(turn.character(self.who).id))
        release(turn, self.who, "damage")


class Complete(Command, tag="complete"):
    dispute: int

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        if dispute.state != "won" or dispute.completed:
            state = "already completed" if dispute.completed else dispute.state
            raise Refusal(f"{dispute.name} is {state}.", "Only a winning course is completed.")
        turn.emit(CourseCompleted(dispute.id))
        for who, seat in dispute.seats.items():
            if seat.stance == "undecided":
                _spare_resolve(turn, dispute, who)
            if seat.stance not in ("free", "refuses"):
                turn.emit(StanceTaken(dispute.id, who, "free", "completion"))

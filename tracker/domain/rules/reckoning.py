"""The reckoning target, the win, and the stances that follow from it."""

from tracker.domain.errors import Refusal
from tracker.domain.events.characters import SheetEvent
from tracker.domain.events.disputes import DisputeStarted, DisputeWon, StanceTaken, TargetSet
from tracker.domain.ids import NO_DISPUTE, CharacterId, DisputeId
from tracker.domain.records import Dispute, Platform, Stance
from tracker.domain.rules.asks import Askable, decide_roll
from tracker.domain.rules.checks import Attempt, roll_check
from tracker.domain.rules.debate import lapse_speakers
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.leaving import stop
from tracker.domain.rules.scorn import Answer
from tracker.domain.rules.turns import close_round
from tracker.domain.values import Positive


def follow_target(draft: Draft, dispute: Dispute) -> None:
    """Count the target again from who is present, unless it is fixed."""
    if dispute.unfinished and not dispute.target_fixed:
        target = kind_of(dispute).target(draft.state, dispute)
        if target != dispute.target:
            draft.emit(TargetSet(dispute.id, target))


def follow_held_targets(draft: Draft) -> None:
    """Count the targets of disputes on hold again, if this entry could have changed them."""
    by_sway = draft.rule("wits") == "sway"
    changes = (e.changes_targets or (by_sway and isinstance(e, SheetEvent)) for e in draft.events)
    if draft.edition >= 2 and any(changes):
        for dispute in draft.state.unfinished():
            follow_target(draft, dispute)


def start(draft: Draft, dispute: Dispute) -> None:
    """Start the dispute, if this is its first attack or check."""
    if dispute.started:
        return
    if sum(bool(dispute.supporters(platform)) for platform in dispute.platforms) < 2:
        hint = "Use `platform` or `join`"
        draft.forbid("platforms", f"{dispute.name} does not have two sides yet.", hint)
    follow_target(draft, dispute)
    draft.emit(DisputeStarted(dispute.id, dispute.target))


def leader(dispute: Dispute) -> Platform | None:
    """The platform that has reached the target, if any. Of two with equal totals, neither wins."""
    reached = [p for p in dispute.platforms.values() if p.counts and p.sway >= dispute.target]
    ahead = [p for p in reached if all(p is other or p.sway > other.sway for other in reached)]
    return ahead[0] if ahead else None


def reckon(draft: Draft, dispute: Dispute) -> None:
    follow_target(draft, dispute)
    winner = leader(dispute)
    if dispute.state != "open" or not winner:
        return
    totals = [platform.sway for platform in dispute.platforms.values() if platform is not winner]
    rivals = {"best": max(totals, default=0), "sum": sum(totals)}
    rival = rivals[draft.rule("rivals")]
    close = 2 * rival > winner.sway
    reward = dispute.terms.reward if dispute.terms else ""
    stop(draft, DisputeWon(dispute.id, winner.side, winner.sway, rival, close, reward))
    if 2 * rivals["best"] <= winner.sway < 2 * rivals["sum"]:
        draft.cite("rivals")
    for who, seat in dispute.seated:
        stance: Stance = "follows"
        if not seat.platform and close:
            stance = "undecided"
        elif seat.platform not in (0, winner.side) and draft.state.cast[who].grit:
            stance = "chooses"
        draft.emit(StanceTaken(dispute.id, who, stance, "reckoning"))
        if stance == "undecided":
            draft.owe("resolve", who, dispute=dispute.id)


def act(draft: Draft, command: Command) -> None:
    """Decide a command by itself. Only this part of an entry can be refused."""
    if isinstance(command, Askable):
        decide_roll(draft, command)
    else:
        command.decide(draft)


def play(draft: Draft, command: Command) -> None:
    """Decide a command, and then the reckoning or end of round that anything can bring about."""
    act(draft, command)
    lapse_speakers(draft)
    if current := draft.state.current:
        reckon(draft, current)
    close_round(draft)


class ResetTarget(Command, tag="target"):
    """Sets the target or, with none given, counts it again from who is present."""

    target: Positive = 0
    dispute: DisputeId = NO_DISPUTE

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        target = self.target or kind_of(dispute).target(draft.state, dispute)
        fixed = bool(self.target) or dispute.started
        draft.emit(TargetSet(dispute.id, target, fixed, by_hand=True))
        reckon(draft, dispute)


class Resolve(Answer, tag="resolve"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if owed := answered(draft.state.owing("resolve", self.who), self.answers):
            dispute = owed.dispute
            success = self.pay(draft, owed)
        else:
            cause = f"{who.name} owes no resolve check."
            hint = "Use `check NAME resolve`"
            dispute = who.last_reckoning
            if not dispute or draft.dispute(dispute).completed:
                raise Refusal(cause, f"{hint}.")
            draft.forbid("stances", cause, hint)
            attempt = Attempt("resolve", draft.not_eliminated(who.id), "resolve", dispute=dispute)
            success = roll_check(draft, self, attempt).success
        draft.emit(StanceTaken(dispute, self.who, "chooses" if success else "follows", "resolve"))

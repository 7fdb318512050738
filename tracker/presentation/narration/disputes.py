"""What happens in a dispute, in sentences. A pair is a label and a name to list under it."""

from tracker.domain.events import Event
from tracker.domain.events import disputes as e
from tracker.domain.events.turns import OrderInterrupted, TurnNotRepeated
from tracker.domain.records import Dispute, Terms
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import rolled
from tracker.presentation.page import count, plain, possessive

STANCES = {
    "follows": "Bound to follow",
    "chooses": "May choose",
    "refuses": "Refusing to take part",
    "undecided": "Owing a resolve check",
    "free": "Free",
}


def stance_labels(dispute: Dispute | None) -> dict[str, str]:
    """The label for each stance after a dispute.

    After one that binds nobody, such as a trial, they speak of accepting or rejecting the outcome.
    """
    if not dispute or dispute.binds:
        return STANCES
    outcome = "verdict" if dispute.kind == "trial" else "result"
    return STANCES | {"follows": f"Accepting the {outcome}", "refuses": f"Rejecting the {outcome}"}


def tell(event: Event, names: Names) -> str | tuple[str, str] | None:
    dispute_id = getattr(event, "dispute", 0)
    side = getattr(event, "platform", 0)
    dispute = names(dispute_id)
    platform = names.platform(dispute_id, side) if side else ""
    match event:
        case e.OrderDealt():
            return "Reflex is dealt."
        case e.OrderJoined(by_acting=True):
            return f"{names(event.who)} joins the end of the order."
        case e.OrderJoined():
            return "Order", names(event.who)
        case e.TurnTaken(passed=True):
            return f"{names(event.who)} passes."
        case e.TurnTaken():
            return f"{possessive(names(event.who))} turn."
        case TurnNotRepeated():
            return f"{names(event.who)} was named again, but each has one turn a round."
        case OrderInterrupted():
            return "The session ends in the middle of the action."
        case e.RoundEnded():
            return round_ends(event.rounds)
        case e.SideTaken():
            return f"For {platform}" if platform else "Observing", names(event.who)
        case e.TensionChanged():
            return f"Tension {event.change:+}: now {event.tension}."
        case e.PlatformSwayChanged():
            hand = " by the referee's hand" if event.cause == "set" else ""
            return f"Sway for {platform} {event.change:+}{hand}: now {event.total}."
        case e.StanceTaken():
            return _stance(event, names), names(event.who)
        case e.GuardsChanged():
            return _guards(event, names(event.who))
        case e.DisputeOpened():
            drink = ", with intoxicants about" if event.intoxicants else ""
            return f"{_titled(event.kind, event.name)} opens{drink}.{terms(event.terms, names)}"
        case e.JurorSeated():
            return "Jury", names(event.who)
        case e.CourseSet():
            return f"The course {event.name} is sworn to{intent_clause(event.intent)}."
        case e.PlatformStated():
            properties = f" ({plain(event.properties)})" if event.properties else ""
            late = " It counts once a convince adds sway to it." if event.late else ""
            return f"Platform {event.name}{properties}{intent_clause(event.intent)}.{late}"
        case e.PlatformChanged(field="counts"):
            return f"Platform {platform} {'now' if event.value else 'no longer'} counts."
        case e.PlatformChanged():
            return f"Platform {platform} is {'now' if event.value else 'no longer'} {event.field}."
        case e.TargetSet():
            return f"The reckoning target is {event.target}."
        case e.DisputeStarted():
            return f"The reckoning target is fixed at {event.target}."
        case e.DisputeWon():
            reward = f" Reward: {event.reward}." if event.reward else ""
            close = ", a close thing" if event.close else ""
            score = f"{event.total} to {event.rival}{close}"
            return f"Reckoning: {platform} wins {dispute}, {score}.{reward}"
        case e.DisputeBroken():
            return f"Tension breaks {dispute}, with no winner."
        case e.DisputeClosed():
            return f"The referee closes {dispute}, with no winner."
        case e.TrialAdjourned():
            return f"Tension adjourns {dispute} for a day ({count(event.days, 'day')} so far)."
        case e.DisputeHeld():
            return f"{dispute} goes on hold."
        case e.DisputeResumed():
            return f"{dispute} resumes."
        case e.DisputeRenamed():
            return f"{event.was} is now called {event.name}."
        case e.DisputeLeft():
            return f"{names(event.who)} leaves {dispute}."
        case e.ThresholdSet():
            return f"The referee sets the threshold of {dispute} to {event.threshold}."
        case e.IntoxicantsSet():
            return f"Intoxicants are {'now' if event.intoxicants else 'no longer'} about."
        case e.InterferenceGained():
            return f"{names(event.who)} gains interference."
        case e.TensionCalled():
            by = f" on {names(event.who)}" if event.who else ""
            why = f": {event.text.rstrip('.')}" if event.text else ""
            return f"The referee calls {event.points} tension{by}{why}."
        case e.CourseCompleted():
            record = names.view.state.disputes.find(event.dispute)
            won_in = "" if record and not record.contested else "won in "
            return f"The course {won_in}{dispute} is completed."
        case e.SpeakerNamed():
            return f"{names(event.who)} speaks for {platform} this round."
        case e.SpeakerLapsed():
            return f"{names(event.who)} no longer speaks for {platform}."
        case e.BacklashRolled():
            return f"Backlash against {platform}: {rolled(event.roll)}."
        case e.ClueEntered():
            return f"Clue for {platform}: {event.name}."
        case e.FraudExposed():
            return f"The clue {event.name} is exposed as a fraud."
    return None


def intent_clause(intent: str) -> str:
    return f": “{intent}”" if intent else ""


def round_ends(number: int) -> str:
    return f"Round {number} ends." if number else "The exchange ends."


def _stance(event: e.StanceTaken, names: Names) -> str:
    """The label for a stance. It names the dispute, unless the same entry has just done so."""
    label = stance_labels(names.view.state.disputes.find(event.dispute))[event.stance]
    if event.stance == "free":
        return f"Free of {names(event.dispute)}"
    if event.cause in ("reckoning", "oath"):
        return label
    return f"{label} after {names(event.dispute)}"


def _titled(kind: str, name: str) -> str:
    """Like "The debate Rations", but with no second "the" or kind if the name has one."""
    words = name.lower().split()
    if words[0] == "the":
        return name[0].upper() + name[1:]
    return f"The {name}" if kind in words else f"The {kind} {name}"


def terms(given: Terms | None, names: Names) -> str:
    """Sentences on what a special dispute is about, each after a space."""
    text = ""
    if given and given.defendant:
        jury = "a jury" if given.jurors else "a jury of the observers"
        judges = plain([names(judge) for judge in given.judges]) or jury
        text += f" {names(given.defendant)} is charged with {given.charge}, before {judges}."
    if given and given.reward:
        text += f" At stake: {given.reward}."
    return text


def _guards(event: e.GuardsChanged, who: str) -> str | tuple[str, str]:
    if event.cause == "round":
        return "Guard regained", who
    held = count(event.guards, "guard")
    if event.screens:
        held += f", {count(event.screens, 'screen')}"
    if event.cause in ("pass", "argue"):
        return f"{who} is back to {held}."
    return f"{who} defends: {held}." if event.cause == "defend" else f"{who} has {held} left."

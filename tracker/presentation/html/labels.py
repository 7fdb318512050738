"""Each move in the game's words, for a player who has never seen a command."""

from typing import NamedTuple

from tracker.domain.events.disputes import StanceTaken
from tracker.domain.records import Dispute
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.commitments import Choose
from tracker.domain.rules.disputes import Join
from tracker.domain.rules.turns import Pass
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import asked_roll, called
from tracker.presentation.reports.moves import Offer


class Label(NamedTuple):
    """Moves with the same `action` are shown together, and told apart by their `option`."""

    action: str
    does: str
    option: str = ""


_BY_VERB = {
    "taunt": Label("Taunt", "Takes sway from their platform."),
    "threaten": Label("Threaten", "Deals them scorn."),
    "defend": Label("Defend", "Spends the turn on two guards and a screen."),
    "retort": Label("Retort", "Spends a guard to stop the attack."),
    "insight": Label("Use insight", "Spends a screen or a guard to see through it."),
    "trouble": Label("Trouble check", "Falling short is a trouble marker."),
    "resolve": Label("Resolve check", "On a success, choose. On a failure, follow the winner."),
    "court": Label("Court", "A failure is 1 scorn."),
    "backlash": Label("Roll the backlash for", "That much sway goes to them."),
    "check": Label("Check", "When the referee calls for one."),
    "leave": Label("Leave the dispute", "Only the referee can allow a return."),
    "steal": Label("Steal", "Your platform gains it, and the others lose it."),
    "allow": Label("Allow the hit", "Nobody else defends."),
    "drop": Label("Drop the attack", "It comes to nothing."),
    "round": Label("End the round", "Whoever has not acted loses the turn."),
    "resume": Label("Resume", "It goes on from where it stopped."),
}


def label(offer: Offer, names: Names) -> Label:
    state = names.view.state
    dispute = state.current
    move = offer.move
    if roll := offer.asked:
        does = f"The referee asks for {asked_roll(roll, names)}{called(roll)}."
        return Label(f"{move.verb.capitalize()} {move.target}", does)
    match offer.command:
        case MakeAttack("convince", actor, target, side) if dispute:
            platform = names.platform(dispute.id, side or dispute.side(actor))
            action = f"For {platform}, convince" if side else "Convince"
            return Label(action, f"Adds sway to {platform}.", names(target))
        case MakeAttack("deceive"):
            return Label("Deceive about", "Turns questionable on or off.", move.target)
        case Argue(skill=skill):
            does = "A success adds sway to your platform. A failure is scorn."
            return Label("Argue with", does, skill)
        case Pass() if dispute:
            return Label("Pass", "Does nothing this turn.")
        case Pass():
            return Label("End the turn", "The next in the order is up.")
        case Hit():
            return _hit(offer, names)
        case Join() as join if dispute:
            return _join(join, dispute)
        case Choose():
            return _choice(offer, names)
    usual = _BY_VERB.get(move.verb, Label(move.verb.capitalize(), ""))
    return usual._replace(option=move.target)


def _hit(offer: Offer, names: Names) -> Label:
    scene = names.view.state.scene
    if not offer.move.effect:
        return Label("Land the lie", "Turns questionable on or off.")
    if scene.attack and scene.attack.aimed_at:
        faces = scene.rule("sway-faces").replace("+", " or ")
        return Label("Roll the hit", f"Each {faces} is 1 sway.")
    return Label("Roll the hit", "Each blue is 1 scorn.")


def _join(join: Join, dispute: Dispute) -> Label:
    own = dispute.platforms.get(dispute.side(join.who))
    leaving = f"Gives up supporting {own.name}." if own else ""
    if platform := dispute.platforms.get(join.platform):
        course = f"Its course: “{platform.intent}”" if platform.intent else ""
        does = f"{leaving} {course}".strip() or "Takes that side."
        return Label(f"Support {platform.name}", does)
    if own:
        return Label("Go back to observing", leaving)
    return Label("Arrive as an observer", f"Comes to {dispute.name}, and takes no side.")


def _choice(offer: Offer, names: Names) -> Label:
    taken = next(event for event in offer.events if isinstance(event, StanceTaken))
    won = names.view.state.disputes[taken.dispute]
    winner = won.platforms[won.winner]
    course = f"“{winner.intent}”" if winner.intent else f"the course that won {won.name}."
    if taken.stance == "follows":
        return Label(f"Follow {winner.name}", f"Be bound to {course}")
    return Label(f"Refuse {winner.name}", f"Stay free of {course}")

"""Turns and rounds, in a dispute or outside one, in sentences."""

from tracker.domain.events import Event, disputes
from tracker.domain.events import turns as outside
from tracker.presentation.narration.names import Names
from tracker.presentation.page import count
from tracker.presentation.text import joined, possessive


def tell(event: Event, names: Names) -> str | tuple[str, str] | None:
    match event:
        case disputes.OrderDealt():
            return "Reflex is dealt."
        case disputes.OrderJoined(by_acting=True):
            return f"{names(event.who)} joins the end of the order."
        case disputes.OrderJoined():
            return "Order", names(event.who)
        case disputes.TurnTaken(passed=True):
            return f"{names(event.who)} passes."
        case disputes.TurnTaken():
            return f"{possessive(names(event.who))} turn."
        case disputes.RoundEnded() | outside.RoundCounted():
            return f"Round {event.rounds} ends." if event.rounds else "The exchange ends."
        case outside.OrderGiven():
            verb = "act" if event.order[1:] else "acts"
            return f"{joined([names(who) for who in event.order])} {verb} in turn."
        case outside.TurnEnded(latecomer=True):
            return f"{names(event.who)} joins the end of the order, and has had a turn."
        case outside.TurnEnded():
            return f"{possessive(names(event.who))} turn ends."
        case outside.OrderEnded():
            return f"The turns end after {count(event.rounds, 'round')}."
    return None

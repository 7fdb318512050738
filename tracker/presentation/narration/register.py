"""Sessions, notes, rulings, corrections and turns outside a dispute, in sentences."""

from tracker.domain.events import Event, corrections, turns
from tracker.domain.events import register as e
from tracker.presentation.narration.disputes import round_ends
from tracker.presentation.narration.names import Names
from tracker.presentation.page import count, entries
from tracker.presentation.text import joined, possessive

_FIXES = {"replace": "Corrects", "strike": "Strikes", "insert": "Inserts an entry after"}


def tell(event: Event, names: Names) -> str | None:
    match event:
        case e.NoteTaken():
            return f"Note: {event.text}"
        case e.SessionStarted():
            return f"Session {event.number} starts, {event.date}{_closing(event.title)}"
        case e.SessionEnded():
            return f"Session {event.number} ends."
        case e.RulingMade():
            return f"Ruling on #{event.on}: {event.text}" if event.on else f"Ruling: {event.text}"
        case e.RuleWaived():
            return f"{event.refusal} The referee rules otherwise ({event.text})."
        case e.RulingUnneeded():
            return f"The referee's ruling ({event.text}) is no longer needed."
        case e.ReasonGiven():
            return f"Reason: {event.text}"
        case e.HouseRuleSet():
            return f"House rule: {event.key} is {event.value} from here on (was {event.was})."
        case e.EntryJudged():
            return f"Entry #{event.on} is {event.status}{_closing(event.text)}"
        case corrections.EntriesUndone():
            return f"Takes back {_span(event.entries)}."
        case corrections.EntriesRedone():
            return f"Brings back {_span(event.entries)}."
        case corrections.EntryFixed():
            return f"{_FIXES[event.action]} #{event.on}{_closing(event.text)}"
        case turns.RoundCounted():
            return round_ends(event.rounds)
        case turns.OrderGiven():
            return f"The action goes turn by turn: {joined([names(who) for who in event.order])}."
        case turns.TurnEnded(latecomer=True):
            return f"{names(event.who)} joins the end of the order, and has had a turn."
        case turns.TurnEnded():
            return f"{possessive(names(event.who))} turn ends."
        case turns.OrderEnded():
            return f"The action is over after {count(event.rounds, 'round')}."
    return None


def _closing(text: str) -> str:
    return f": {text}" if text else "."


def _span(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"#{numbers[0]}"
    return f"{entries(len(numbers))}, #{numbers[0]} to #{numbers[-1]}"

"""The events that rest on the referee's word alone."""

from tracker.domain.events import Event
from tracker.domain.events.register import RuleWaived


def on_trust(events: list[Event]) -> bool:
    """Whether any was forced or set by hand."""
    return any(event.hand_set or isinstance(event, RuleWaived) for event in events)

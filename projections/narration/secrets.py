"""What players are told, in sentences."""

from projections.narration.names import Names
from tracker.domain.events import Event
from tracker.domain.events import secrets as e


def tell(event: Event, names: Names) -> str:
    match event:
        case e.EntryRevealed():
            return f"Entry #{event.on} is revealed."
        case e.EntryConcealed():
            return f"Entry #{event.on} is made secret."
    raise NotImplementedError(event.tag)

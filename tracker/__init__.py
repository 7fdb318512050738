"""An event-sourced campaign tracker. docs/python.md shows how to use it from Python."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tracker.campaign import Campaign
    from tracker.domain.entry import Entry
    from tracker.domain.errors import TrackerError
    from tracker.presentation.reports.moves import Move
    from tracker.reading.changes import Change
    from tracker.reading.view import View
    from tracker.recording.moves import StaleMove
    from tracker.secrecy.audience import REFEREE, TABLE, Audience

__all__ = [
    "REFEREE",
    "TABLE",
    "Audience",
    "Campaign",
    "Change",
    "Entry",
    "Move",
    "StaleMove",
    "TrackerError",
    "View",
]

_HOMES = {
    "Campaign": "campaign",
    "Change": "reading.changes",
    "Entry": "domain.entry",
    "Move": "presentation.reports.moves",
    "StaleMove": "recording.moves",
    "TrackerError": "domain.errors",
    "View": "reading.view",
}


def __getattr__(name: str) -> Any:
    # Importing these at the top would be circular, since `projections` imports `tracker.domain`.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"tracker.{_HOMES.get(name, 'secrecy.audience')}"), name)

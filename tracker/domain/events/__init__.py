"""Every domain event, by family. Importing the package completes the set of stored tags."""

from tracker.domain.events import (  # noqa: F401
    asks,
    attendance,
    characters,
    disputes,
    entries,
    losses,
    notes,
    register,
    rolls,
    secrets,
    turns,
)
from tracker.domain.events.base import EVENTS, Event, Public, Topic, Weight, subjects

__all__ = ["EVENTS", "Event", "Public", "Topic", "Weight", "subjects"]

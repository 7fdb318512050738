"""The base class of the events in a dispute."""

from typing import ClassVar

from tracker.domain.events.base import Event
from tracker.domain.ids import DisputeId


class DisputeEvent(Event):
    is_play: ClassVar[bool] = True
    """False if it may happen to a dispute that is not being played."""

    dispute: DisputeId

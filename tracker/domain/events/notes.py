"""Why something happened, and what is still open. No rule reads any of these."""

from tracker.domain.events.base import Event, Public, Topic, Weight
from tracker.domain.events.register import NoteTaken, ReasonGiven
from tracker.domain.state import Roster, State


class ReasonNoted(Event):
    """Why the entry that holds it came about. Unlike a `ReasonGiven`, it is no ruling."""

    tag = "reason-noted"
    public = Public.WHOLE
    weight = Weight.LOG
    can_be_secret = True
    text: str


REASONS: tuple[type[Event], ...] = ReasonNoted, ReasonGiven
"""The events in which `--reason` is stored."""


class NoteAttached(NoteTaken):
    """A reason or remark for an earlier entry."""

    tag = "note-attached"
    public = Public.WHOLE
    weight = Weight.RECAP
    on: int


class NoteOpened(Event):
    """The note in the same entry is a promise, debt or lead, and is listed until completed."""

    tag = "note-opened"
    public = Public.WHOLE
    weight = Weight.LOG
    can_be_secret = True
    entry: int

    def apply(self, state: State) -> None:
        state.rosters.mark(Roster.OPEN_NOTES, self.entry)


class NoteCompleted(Event):
    tag = "note-completed"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.NOTE
    can_be_secret = True
    on: int

    def apply(self, state: State) -> None:
        state.rosters.mark(Roster.OPEN_NOTES, self.on, listed=False)

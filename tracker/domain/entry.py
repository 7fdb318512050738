"""An entry as it is read back."""

from msgspec import Struct

from tracker.domain.events import Event
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.state import State


class Entry(Struct, gc=False):
    """One command and its events, as first recorded or as a fix left it.

    `place` is where it stands in the story, and `written` the entry in which it was typed.
    It is `secret` if the table may not see it, and `hidden` if this reader may not either.
    It is `cut` if the table sees only a part, and only the referee is told so.
    """

    number: int
    head: EntryRecorded
    events: list[Event]
    place: int
    written: int
    fixed_by: int = 0
    undone: bool = False
    struck: str = ""
    withdrawn: bool = False
    secret: bool = False
    hidden: bool = False
    cut: bool = False

    @property
    def is_correction(self) -> bool:
        return any(type(e) in (EntriesUndone, EntriesRedone, EntryFixed) for e in self.events[:1])

    def apply(self, state: State) -> None:
        for event in self.events:
            event.apply(state)

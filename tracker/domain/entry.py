"""An entry as it is read back."""

from collections.abc import Iterable
from enum import IntFlag, auto
from typing import TypeVar

from msgspec import Struct

from tracker.domain.events import Event
from tracker.domain.events.entries import CorrectionEvent, EntryRecorded
from tracker.domain.state import State

E = TypeVar("E", bound=Event)


class Secrecy(IntFlag):
    """What the table does not see of something: the whole of it, or some parts."""

    NONE = 0
    NAME = auto()
    SCORES = auto()
    DICE = auto()
    REASON = auto()
    REMINDER = auto()
    WHOLE = auto()


class Entry(Struct, gc=False):
    """One command and its events, as first recorded or as a fix left it.

    `number` never changes. `place` is where it stands in the story. `written` is the entry in which
    this wording was typed, and `fixed_by` the fix that made this version, or 0. `struck` says why
    it no longer counts, and `withdrawn` that the referee struck it. docs/architecture.md has an
    example.

    Redaction sets the rest. It is `secret` if the table may not see it, and `hidden` if this reader
    may not either. Only the referee is told which parts of any other are `withheld` from the table.
    It is `taken_back` if this reader misses its words because it no longer counts. If it is then
    hidden, `discarded_roll` says whether the tool had rolled for it.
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
    withheld: Secrecy = Secrecy.NONE
    taken_back: bool = False
    discarded_roll: bool = False

    @property
    def partly_secret(self) -> bool:
        return bool(self.withheld)

    @property
    def is_unseen_secret(self) -> bool:
        """Whether it is hidden as a secret, and not for having been taken back."""
        return self.hidden and self.secret

    @property
    def secrecy(self) -> Secrecy:
        return self.withheld or (Secrecy.WHOLE if self.secret else Secrecy.NONE)

    @property
    def is_correction(self) -> bool:
        return bool(self.events) and isinstance(self.events[0], CorrectionEvent)

    @property
    def is_decided_again(self) -> bool:
        """Whether this version comes from a fix that did not give it new words."""
        return self.fixed_by not in (0, self.written)

    @property
    def concerned(self) -> list[int]:
        """The characters and disputes that it is about."""
        return [subject for subject in self.head.about if subject > 0]

    @property
    def refers_to(self) -> list[int]:
        """The entries that it rules on, challenges, corrects, reveals or conceals."""
        return [-subject for subject in self.head.about if subject < 0]

    def of(self, kind: type[E]) -> list[E]:
        """Its events of this kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def holds(self, *kinds: type[Event]) -> bool:
        for event in self.events:  # noqa: SIM110 (`any` is slower, and reports ask every entry)
            if isinstance(event, kinds):
                return True
        return False

    def apply(self, state: State) -> None:
        for event in self.events:
            event.apply(state)


def concerned_in(entries: Iterable[Entry]) -> list[int]:
    return sorted({subject for entry in entries for subject in entry.concerned})

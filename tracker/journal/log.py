"""Reading entries as they were recorded."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.entries import EntryRecorded, EntryRevised
from tracker.journal.mapper import (
    DECODERS,
    PAGE,
    SPAN,
    UNREADABLE,
    DamagedEntry,
    Row,
    read_row,
    unreadable,
)
from tracker.journal.store import Store

Progress = Callable[[int, int], None]
"""A callback that is given how many entries are done, and how many there are."""


def unwatched(done: int, total: int) -> None:
    pass


class Log:
    """Reads entries from a store, and from the `pending` rows that a writer has yet to store."""

    def __init__(self, store: Store, progress: Progress = unwatched) -> None:
        self.store = store
        self.progress = progress
        self.pending: list[Row] = []

    def _pending_between(self, start: int, stop: int) -> list[Row]:
        """The pending rows with versions in a range. A row sorts just after `(version,)`."""
        rows = self.pending
        return rows[bisect_left(rows, (start,)) : bisect_left(rows, (stop,))]

    def pages(self, first: int, last: int) -> Iterator[list[Row]]:
        pending = self._pending_between(first * SPAN, (last + 1) * SPAN)
        for page in self.store.pages(first, pending[0][0] // SPAN - 1 if pending else last):
            yield page
            if len(page) >= PAGE:  # a short read is part of some longer work
                self.progress(page[-1][0] // SPAN - first, last - first)
        if pending:
            yield pending

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        return read_entries(self.pages(first, last))

    def notified(self, after: int, last: int) -> Iterator[Entry]:
        """The stored entries after one, as the application's notification log gives them."""
        return takewhile(
            lambda entry: entry.number <= last, read_entries(self.store.notified(after))
        )

    def events(self, entry: int, first: int = 0, count: int = SPAN) -> Iterator[Event]:
        """An entry's events from slot `first` on.

        They are read in pages, as a fix may hold many.
        """
        start = entry * SPAN + first
        stop = min(start + count, (entry + 1) * SPAN)
        if pending := self._pending_between(start, stop):
            yield from map(read_row, pending)
            return
        while start < stop and (page := self.store.rows(start, stop, PAGE)):
            yield from map(read_row, page)
            start = page[-1][0] + 1 if len(page) == PAGE else stop

    def event(self, entry: int, slot: int) -> Event:
        for event in self.events(entry, slot, 1):
            return event
        raise DamagedEntry(entry, "is missing an event")

    def head(self, entry: int) -> EntryRecorded:
        head = self.event(entry, 0)
        if not isinstance(head, EntryRecorded):
            raise DamagedEntry(entry, "has lost its head")
        return head


def read_entries(pages: Iterable[list[Row]]) -> Iterator[Entry]:
    for page in pages:
        entries: list[Entry] = []
        for row in page:
            try:
                event = DECODERS[row[1]](row[2])
                if type(event) is EntryRecorded:
                    number = event.number
                    entries.append(Entry(number, event, [], number, number))
                else:
                    entries[-1].events.append(event)
            except UNREADABLE:
                raise unreadable(row) from None
        yield from entries


def revised_events(fix: int, revised: EntryRevised) -> list[Event]:
    """Decode the events that a fix stored for one entry."""
    return [read_row((fix * SPAN, tag, bytes(data))) for tag, data in revised.events]

"""An open campaign: its latest state, any earlier one, and the one way to append."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.events import Event
from tracker.domain.events.entries import CampaignStarted, EntryRecorded
from tracker.domain.shelves import decoder
from tracker.domain.state import State
from tracker.journal.fold import (
    CHECKPOINT,
    MENTIONS,
    Fold,
    Progress,
    SnapshotArchive,
    mentions_key,
    rebuild,
)
from tracker.journal.mapper import (
    DECODERS,
    FORMAT,
    SPAN,
    UNREADABLE,
    Damage,
    Row,
    check_format,
    read_row,
    unreadable,
    write_entry,
)
from tracker.journal.store import PAGE, StorageError, Store

_LATEST = 2**62


class _Rehearsed(Exception):
    """Rolls a transaction back."""


def begin_campaign(store: Store, name: str, author: str, time: str) -> None:
    rows, _ = write_entry(
        EntryRecorded(0, time, author, "init"), [CampaignStarted(FORMAT, name)], ""
    )
    store.append(rows)


def campaign_start(store: Store) -> CampaignStarted:
    """Entry 0, once it is known that this release can read what follows."""
    rows = store.rows(1, 2)
    if not rows or rows[0][1] != CampaignStarted.tag:
        raise BadInput(f"{store.label} is not a campaign.", "It lacks a campaign's first entry.")
    check_format(rows[0][2])
    started: CampaignStarted = read_row(rows[0])
    return started


class Journal:
    def __init__(self, store: Store, progress: Progress = lambda done, total: None) -> None:
        self.store = store
        self.progress = progress
        self.name = campaign_start(store).name
        self._pending: list[Row] = []
        self._writing = False
        self._stale = True
        self.refresh()
        if self._needs_rebuild():
            # A read-only campaign gets by on the fold that it has just made.
            with suppress(StorageError), self.writing():
                pass

    @property
    def state(self) -> State:
        return self._fold.state

    def refresh(self) -> None:
        """Catch up with other writers."""
        if not self._writing and (self._stale or not self._is_latest()):
            self._load()

    def _is_latest(self) -> bool:
        # The seal tells when the file was overwritten with another history of the same length.
        last = self.state.entry
        return self.store.last_entry() == last and self.seal_at(last) == self._seal

    def _rebuild(self) -> None:
        self._stale = True
        rebuild(self.store, self.progress)
        self._load()

    def _load(self) -> None:
        self._has_snapshots = self.store.has_snapshots_table()
        checkpoint, last = self._checkpoint(_LATEST), self.store.last_entry()
        # Snapshots of entries that are gone describe some other history.
        self._has_snapshots &= checkpoint <= last
        self._fold = self._fold_to(last)
        self._seal = self.seal_at(last)
        self._stale = False

    def _needs_rebuild(self) -> bool:
        return self._fold.full or not self._has_snapshots

    def _checkpoint(self, entry: int) -> int:
        found = self.store.snapshots_of(CHECKPOINT, entry, limit=1) if self._has_snapshots else []
        return found[0][0] if found else -1

    def _fold_from(self, checkpoint: int) -> Fold:
        if checkpoint < 0:
            return Fold()
        return Fold(State(SnapshotArchive(self.store, checkpoint), checkpoint))

    def _fold_to(self, entry: int) -> Fold:
        fold = self._fold_from(self._checkpoint(entry))
        for page in self._pages(fold.base + 1, entry):
            fold.take(page)
        return fold

    def state_at(self, entry: int) -> State:
        """A state of one's own: what the table saw just after that entry."""
        return self.state.fork() if entry == self.state.entry else self._fold_to(entry).state

    def caught_up(self, state: State) -> State:
        """A fork of an earlier state, folded on to the latest entry."""
        fold = Fold(state.fork())
        for page in self._pages(state.entry + 1, self.state.entry):
            fold.take(page)
        fold.state.keep()
        return fold.state

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the write lock on fresh state. All that is appended inside is stored, or none."""
        if self._writing:
            yield
            return
        before = None
        try:
            with self.store.locked():
                self.refresh()
                if self._needs_rebuild():
                    self._rebuild()
                else:
                    before = self.state.entry
                self._writing = True
                yield
                self.flush()
        except BaseException:
            self._pending.clear()
            self._stale |= before != self.state.entry
            raise
        finally:
            self._writing = False

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """As `writing`, but all that is appended inside is taken back."""
        assert not self._writing
        with suppress(_Rehearsed), self.writing():
            yield
            raise _Rehearsed
        self.refresh()

    def append(self, head: EntryRecorded, events: list[Event], applied: bool = False) -> None:
        """Add the next entry. `applied` says that deciding has already folded its events."""
        assert self._writing and head.number == self.state.entry + 1
        # Until it is whole, an interrupt leaves a state that matches nothing stored.
        self._stale = True
        rows, self._seal = write_entry(head, events, self._seal)
        self._pending += rows
        for event in [head] if applied else [head, *events]:
            event.apply(self.state)
        self._fold.events += len(rows)
        if self._fold.full:
            self.flush()
            if self._fold.base < 0:
                self.store.clear_snapshots()
            self.store.keep_snapshots(sorted(self._fold.checkpoint()))
            self._fold = self._fold_from(head.number)
        self._stale = False

    def flush(self) -> None:
        if self._pending:
            self.store.append(self._pending)
            self._pending = []

    def _pages(self, first: int, last: int) -> Iterator[list[Row]]:
        self.flush()
        for page in self.store.pages(first, last):
            yield page
            if len(page) >= PAGE:  # a short read is part of some longer work
                self.progress(page[-1][0] // SPAN - first, last - first)

    def entries(self, first: int, last: int) -> Iterator[Entry]:
        """The entries of a range, as they were recorded."""
        for page in self._pages(first, last):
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

    def event(self, entry: int, slot: int) -> Event:
        self.flush()
        for row in self.store.rows(entry * SPAN + slot, entry * SPAN + slot + 1):
            event: Event = read_row(row)
            return event
        raise Damage(entry, "is missing an event")

    def seal_at(self, entry: int) -> str:
        head = self.event(entry, 0)
        if not isinstance(head, EntryRecorded):
            raise Damage(entry, "has lost its head")
        return head.seal

    def mentions(self, subject: int, last: int) -> list[int]:
        """The entries about a character or dispute, or about the entry `-subject`."""
        numbers = set(self.state.mentions.get(subject, ()))
        if self._fold.base >= 0:
            for _, image in self.store.snapshots_of(mentions_key(subject), self._fold.base):
                numbers.update(decoder(list[int])(image))
        return sorted(number for number in numbers if number <= last)

    def referred_to(self, last: int) -> set[int]:
        prefix = f"{MENTIONS}-"
        indexed = (
            self.store.latest_snapshots(prefix, self._fold.base) if self._has_snapshots else {}
        )
        numbers = {int(key.removeprefix(prefix)) for key in indexed}
        return {n for n in numbers | {-subject for subject in self.state.mentions} if 0 < n <= last}

    def entries_with(self, tags: list[str], last: int) -> list[int]:
        self.flush()
        return self.store.entries_with(tags, last)

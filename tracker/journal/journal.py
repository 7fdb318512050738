"""An open campaign: its latest state, any earlier one, and the one way to append."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from threading import RLock

from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.events import Event
from tracker.domain.events.entries import CampaignStarted, EntryRecorded
from tracker.domain.ids import NOW
from tracker.domain.state import State
from tracker.journal.fold import Fold, Moment, checkpoint_at, rebuild
from tracker.journal.log import Log, Progress, unwatched
from tracker.journal.mapper import (
    FORMAT,
    DamagedEntry,
    check_format,
    read_row,
    write_entry,
)
from tracker.journal.store import NoCampaign, StorageError, Store

_LAG = 12
"""How many entries a spare fold is kept behind the last past entry that was asked for.

The next one asked for is likely to be near it.
"""


class _Rehearsed(Exception):
    """Rolls a transaction back."""


def begin_campaign(store: Store, name: str, author: str, time: str) -> None:
    rows, _ = write_entry(
        EntryRecorded(0, time, author, "init"), [CampaignStarted(FORMAT, name)], ""
    )
    store.append(rows)


def campaign_start(store: Store) -> CampaignStarted:
    """The event of entry 0. It raises if this release cannot read the campaign's format."""
    rows = store.rows(1, 2)
    if not rows or rows[0][1] != CampaignStarted.tag:
        raise NoCampaign(f"{store.label} is not a campaign.", "It lacks a campaign's first entry.")
    check_format(rows[0][2])
    started: CampaignStarted = read_row(rows[0])
    return started


class Journal:
    """Keeps the fold of a store up to date, and appends to it.

    Threads may share it. Each reader is given a `Moment` of its own.
    """

    def __init__(self, store: Store, progress: Progress = unwatched) -> None:
        self.store = store
        self.log = Log(store, progress)
        self.name = campaign_start(store).name
        self._lock = RLock()
        self._writing = False
        self._stale = True
        self.refresh()
        if self._needs_rebuild():
            # A read-only campaign keeps the fold that it has just made in memory.
            with suppress(StorageError), self.writing():
                pass

    @property
    def state(self) -> State:
        """The present state itself, and not a copy. It is for use inside `writing`."""
        return self._fold.state

    def live_state(self) -> Moment:
        """The present, for use inside `writing`."""
        return self._fold.live_state()

    def refresh(self) -> int:
        """Catch up with other writers, and give the latest entry's number."""
        with self._lock:
            if not self._writing:
                self._catch_up()
            return self.state.entry

    def _catch_up(self) -> None:
        known = -1 if self._stale else self.state.entry
        last = self.store.last_entry()
        # The seal tells when the file was overwritten with another history.
        if not 0 <= known <= last or self.log.head(known).seal != self._seal:
            self._load(last)
        elif known < last:
            self._load(last, self._fold)

    def _load(self, last: int, fold: Fold | None = None) -> None:
        self._stale = True
        if not fold:
            self._behind: Fold | None = None
            self._has_snapshots = self.store.has_snapshots_table()
            # Snapshots of entries that are gone describe some other history.
            self._has_snapshots &= self._checkpoint(NOW) <= self.store.last_entry()
        self._fold = self._fold_to(last, fold)
        self._seal = self.log.head(last).seal
        self._stale = False

    def _needs_rebuild(self) -> bool:
        return self._fold.full or not self._has_snapshots

    def _checkpoint(self, entry: int) -> int:
        return checkpoint_at(self.store, entry) if self._has_snapshots else -1

    def _fold_to(self, entry: int, fold: Fold | None = None) -> Fold:
        """A fold up to an entry. A given one is reused if it is in that chapter and not past it."""
        base = self._checkpoint(entry)
        if not fold or fold.base != base or fold.state.entry > entry:
            fold = Fold(self.log, base)
        for page in self.log.pages(fold.state.entry + 1, entry):
            with self.store.reading():
                fold.take(page)
        if fold.state.entry != entry:
            raise DamagedEntry(fold.state.entry + 1, "is missing")
        return fold

    def at(self, entry: int | None = None) -> Moment:
        """An unredacted copy of the campaign just after that entry, or else the latest."""
        with self._lock:
            if self._stale:  # Another thread's transaction has just been rolled back.
                self.refresh()
            if entry is None or entry == self.state.entry:
                # Copying commits the records, and an interrupt could leave that half done.
                was_stale = self._stale
                self._stale = True
                moment = self._fold.moment()
                self._stale = was_stale
                return moment
            behind = self._behind
            self._behind = None
            if not (behind and 0 <= entry - behind.state.entry <= 2 * _LAG):
                behind = self._fold_to(max(entry - _LAG, self._checkpoint(entry), 0), behind)
            self._behind = behind
            return self._fold_to(entry, behind.fork()).moment()

    def writing(self) -> AbstractContextManager[None]:
        """Hold the write lock on fresh state. All that is appended inside is stored, or none."""
        with self._lock:  # Other threads wait here, so whoever is writing is the caller.
            return nullcontext() if self._writing else self._transaction()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock:
            before = None
            try:
                with self.store.locked():
                    self._catch_up()
                    if self._needs_rebuild():
                        self._stale = True
                        self._load(rebuild(self.store, self.log.progress)[0])
                    else:
                        before = self.state.entry
                    self._writing = True
                    yield
                    self.flush()
            except BaseException as error:
                self.log.pending = []
                if before != self.state.entry or not isinstance(error, TrackerError):
                    self._stale = True
                raise
            finally:
                self._writing = False

    @contextmanager
    def rehearsing(self) -> Iterator[None]:
        """As `writing`, but all that is appended inside is taken back."""
        with self._lock:
            if self._writing:
                raise Refusal("A rehearsal cannot be part of a script.", "Give it by itself.")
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
        self.log.pending += rows
        for event in [head] if applied else [head, *events]:
            event.apply(self.state)
        self._fold.note(head, events)
        if self._fold.full:
            self.flush()
            if self._fold.base < 0:
                self.store.clear_snapshots()
            self.store.keep_snapshots(sorted(self._fold.checkpoint()))
            self._fold = self._fold.following()
        self._stale = False

    def flush(self) -> None:
        with self._lock:
            if self.log.pending:
                self.store.append(self.log.pending)
                self.log.pending = []

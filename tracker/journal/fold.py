"""Folding events into state and projections, and the checkpoints that spare most of that work.

A checkpoint closes each chapter of the journal. It stores the records that changed in the
chapter and what each projection made of it, with their position, in one transaction.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from projections.indexes.chapter import ByTag, Chapter
from projections.indexes.index import Index
from tracker.domain.events import Event
from tracker.domain.events.corrections import EntryRevised
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.state import State
from tracker.journal.log import Log, Progress, revised_events
from tracker.journal.mapper import DECODERS, SPAN, UNREADABLE, DamagedEntry, Row, unreadable
from tracker.journal.store import Snapshot, Store
from tracker.journal.story import Story

if TYPE_CHECKING:
    from projections.indexes.tallies import Tallies

CHAPTER = 2000
"""Events from one checkpoint to the next, and so the most that a command has to fold."""

CHECKPOINT = "checkpoint v3"
"""Raise this when a record, a projection or CHAPTER changes: older snapshots are then rebuilt."""


class Snapshots:
    """What was stored up to one checkpoint. Before the first, at -1, there is nothing."""

    def __init__(self, store: Store, entry: int) -> None:
        self.store = store
        self.entry = entry
        self._scanned: dict[str, dict[str, bytes]] = {}

    def get(self, key: str) -> bytes:
        return next(self.versions(key), (0, b""))[1]

    def scan(self, prefix: str) -> dict[str, bytes]:
        if self.entry >= 0 and prefix not in self._scanned:
            self._scanned[prefix] = self.store.latest_snapshots(prefix, self.entry)
        return self._scanned.get(prefix, {})

    def versions(self, key: str) -> Iterator[tuple[int, bytes]]:
        last, limit = self.entry, 1
        while last >= 0:
            page = self.store.snapshots_of(key, last, limit)
            yield from page
            last, limit = page[-1][0] - 1 if len(page) == limit else -1, min(limit * 8, 512)


class Moment:
    """The campaign just after one entry: its records, its story and its projections."""

    def __init__(self, log: Log, state: State, stored: Snapshots, recorded: ByTag) -> None:
        self.state = state
        self.story = Story(log, state)
        self._stored = stored
        self._recorded = recorded

    def supposing(self, events: Iterable[Event]) -> "Moment":
        """A copy with these applied to its records. They are in no entry, and so in no index."""
        state = self.state.fork()
        for event in events:
            event.apply(state)
        return Moment(self.story.log, state, self._stored, self._recorded)

    def count(self, kinds: Iterable[type[Event]]) -> int:
        """How many such events the chapter has so far."""
        return sum(len(self._recorded.get(kind.tag, ())) for kind in kinds)

    @cached_property
    def chapter(self) -> Chapter:
        revised: ByTag = defaultdict(list)
        for fix, revision in self._recorded.get(EntryRevised.tag, ()):
            for event in [revision.head, *revised_events(fix, revision)]:
                revised[event.tag].append((revision.head.number, event))
        return Chapter(self._stored.entry, self.story.last, self._recorded, revised)

    @cached_property
    def index(self) -> Index:
        return Index(self._stored, self.chapter)

    def tallies(self, earlier: "Tallies | None" = None) -> "Tallies":
        """`earlier` are those of the chapter's start, where they are at hand."""
        from projections.indexes.tallies import Tallies
        from tracker.journal.corrections import Corrections

        tallies = earlier or Tallies(self._stored)
        corrections = Corrections(self.story, self.chapter)
        tallies.fold(self.chapter, self.state, corrections.entries, corrections.versions())
        return tallies


class Fold:
    """Goes on from a checkpoint, or from the start. It may read earlier entries from the store."""

    def __init__(self, source: Log | Store, base: int = -1) -> None:
        self._log = source if isinstance(source, Log) else Log(source)
        self._stored = Snapshots(self._log.store, base)
        self.state = State(self._stored, base)
        self._tallies: Tallies | None = None
        self._begin_chapter()

    def _begin_chapter(self) -> None:
        self.base, self.events = self.state.entry, 0
        self._recorded: ByTag = defaultdict(list)

    @property
    def full(self) -> bool:
        return self.events >= CHAPTER

    def take(
        self, rows: Iterable[Row], keep: Callable[[list[Snapshot]], None] | None = None
    ) -> None:
        """Apply whole entries, handing `keep` a checkpoint at the end of each chapter."""
        state, decoders, events, recorded = self.state, DECODERS, self.events, self._recorded
        number = state.entry
        for row in rows:
            version, tag, data = row
            if not version % SPAN:
                number = state.entry + 1
                if version != number * SPAN:
                    raise DamagedEntry(number, "is missing")
                if events >= CHAPTER and keep:
                    keep(self.checkpoint())
                    events, recorded = 0, self._recorded
            try:
                event = decoders[tag](data)
                event.apply(state)
            except UNREADABLE:
                raise unreadable(row) from None
            recorded[tag].append((number, event))
            events += 1
        self.events = events
        if keep and self.full:
            keep(self.checkpoint())

    def note(self, head: EntryRecorded, events: list[Event]) -> None:
        """Take in an entry whose events the writer has applied."""
        for event in (head, *events):
            self._recorded[event.tag].append((head.number, event))
        self.events += 1 + len(events)

    def live_state(self) -> Moment:
        """The present, for the writer alone. It holds only until the fold moves on."""
        return Moment(self._log, self.state, Snapshots(self._log.store, self.base), self._recorded)

    def fork(self) -> "Fold":
        """A copy that goes on by itself, within this chapter."""
        fork = copy(self)
        fork.state = self.state.fork()
        fork._recorded = defaultdict(list, {tag: e.copy() for tag, e in self._recorded.items()})
        return fork

    def moment(self) -> Moment:
        """The present, as a copy that nothing changes."""
        return self.fork().live_state()

    def checkpoint(self) -> list[Snapshot]:
        moment, entry = self.live_state(), self.state.entry
        rows = [(CHECKPOINT, b""), *moment.index.rows()]
        self._tallies = moment.tallies(self._tallies)
        for table in [*self._tallies.tables, *self.state.tables]:
            table.commit()
            rows += [(f"{table.name}:{key}", encoded) for key, encoded in table.changes().items()]
            table.earlier.clear()
        self._begin_chapter()
        return [(key, entry, encoded) for key, encoded in rows]


class SnapshotBatch:
    """Saves many checkpoints together and in key order, which a B-tree takes much faster."""

    SIZE = 100_000

    def __init__(self, store: Store) -> None:
        self.store = store
        self.snapshots: list[Snapshot] = []

    def add(self, snapshots: list[Snapshot]) -> None:
        self.snapshots += snapshots
        if len(self.snapshots) >= self.SIZE:
            self.save()

    def save(self) -> None:
        self.snapshots.sort(key=lambda snapshot: snapshot[0])
        self.store.keep_snapshots(self.snapshots)
        self.snapshots = []


def rebuild(store: Store, progress: Progress) -> tuple[int, int]:
    """Make every snapshot and projection anew, in a locked store. Counts entries and events."""
    store.clear_snapshots()
    fold, batch, last, events = Fold(store), SnapshotBatch(store), store.last_entry(), 0
    for page in store.pages(0, last):
        fold.take(page, batch.add)
        events += len(page)
        progress(fold.state.entry, last)
    batch.save()
    return last, events

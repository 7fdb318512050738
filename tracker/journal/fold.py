"""Folding events into state, and the checkpoints that spare most of that work.

A checkpoint closes each chapter of the journal. It snapshots only the records that changed
in the chapter, and indexes which entries were about whom.
"""

from collections.abc import Callable, Iterable

from tracker.domain.shelves import encode
from tracker.domain.state import State
from tracker.journal.mapper import DECODERS, SPAN, UNREADABLE, Damage, Row, unreadable
from tracker.journal.store import Snapshot, Store

CHAPTER = 2000
"""Events from one checkpoint to the next, and so the most that a command has to fold."""

CHECKPOINT = "checkpoint v2"
"""Raise this when a record, a look-up or CHAPTER changes: older snapshots are then rebuilt."""

Progress = Callable[[int, int], None]
"""Told how many entries are done, and of how many."""


MENTIONS = "mentions:"


def mentions_key(subject: int) -> str:
    return f"{MENTIONS}{subject}"


class SnapshotArchive:
    """The records as they stood at one checkpoint."""

    def __init__(self, store: Store, entry: int) -> None:
        self.store = store
        self.entry = entry

    def get(self, key: str) -> bytes:
        found = self.store.snapshots_of(key, self.entry, limit=1)
        return found[0][1] if found else b""

    def scan(self, prefix: str) -> dict[str, bytes]:
        return self.store.latest_snapshots(prefix, self.entry)


class Fold:
    def __init__(self, state: State | None = None) -> None:
        self.state = state or State(entry=-1)
        self.base = self.state.entry
        self.events = 0

    @property
    def full(self) -> bool:
        return self.events >= CHAPTER

    def take(
        self, rows: Iterable[Row], keep: Callable[[list[Snapshot]], None] | None = None
    ) -> None:
        """Apply whole entries, handing `keep` a checkpoint at the end of each chapter."""
        state, decoders, events = self.state, DECODERS, self.events
        for row in rows:
            version, tag, data = row
            if not version % SPAN:
                if version // SPAN != state.entry + 1:
                    raise Damage(state.entry + 1, "is missing")
                if events >= CHAPTER and keep:
                    keep(self.checkpoint())
                    events = 0
            try:
                decoders[tag](data).apply(state)
            except UNREADABLE:
                raise unreadable(row) from None
            events += 1
        self.events = events
        if keep and self.full:
            keep(self.checkpoint())

    def checkpoint(self) -> list[Snapshot]:
        state, entry = self.state, self.state.entry
        state.keep()
        snapshots = [(CHECKPOINT, entry, b"")]
        for shelf in state.shelves:
            name = shelf.name
            snapshots += [(f"{name}:{key}", entry, im) for key, im in shelf.changes().items()]
            shelf.earlier.clear()
        snapshots += [(mentions_key(s), entry, encode(ns)) for s, ns in state.mentions.items()]
        state.mentions.clear()
        self.base, self.events = entry, 0
        return snapshots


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
    """Make every snapshot and index anew, in a locked store. Counts the entries and events."""
    store.clear_snapshots()
    fold, batch, last, events = Fold(), SnapshotBatch(store), store.last_entry(), 0
    for page in store.pages(0, last):
        fold.take(page, batch.add)
        events += len(page)
        progress(fold.state.entry, last)
    batch.save()
    return last, events

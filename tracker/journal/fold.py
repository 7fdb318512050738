"""Folds events into state and projections, starting from the latest checkpoint.

A checkpoint stores the records that changed since the last one, and what each projection made of
those entries, in one transaction. All of it is a cache, which `rebuild` makes anew.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from operator import itemgetter

from projections.indexes.index import ByTag, Chapter, Index, Listed
from projections.indexes.tallies import Tallies
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.entries import (
    EntriesRedone,
    EntriesUndone,
    EntryFixed,
    EntryRecorded,
    EntryRevised,
)
from tracker.domain.state import State
from tracker.journal.log import Log, Progress, revised_events
from tracker.journal.mapper import (
    DECODERS,
    SPAN,
    UNREADABLE,
    DamagedEntry,
    Row,
    read_row,
    unreadable,
)
from tracker.journal.savepoints import Savepoints
from tracker.journal.store import Snapshot, Store
from tracker.journal.story import Corrections, Story

CHAPTER = 1024
"""The most entries between two checkpoints, and so the most that a command has to fold."""

CHECKPOINT = "checkpoint v10"
"""Raise this when a record, a projection or CHAPTER changes: older snapshots are then rebuilt."""

_LARGE = 128
"""An entry with so many events gets a checkpoint at once."""

_FAR = 32
"""A correction gets a checkpoint if it reaches back so many entries, or past the last one."""

_SAVEPOINTS = 32
"""A writer leaves a savepoint after so many entries, and so an undo refolds no more than these."""

_CARRIED = 5000
"""A table that has loaded fewer records than these keeps them past a checkpoint."""

_BULK = 16_384
"""A rebuild reads so many rows at a time."""

_BATCH = 100_000
"""Snapshots are stored so many at a time and in key order, which a B-tree takes much faster."""

_STEPS = EntriesUndone, EntriesRedone
_CORRECTIONS = {EntriesUndone.tag, EntriesRedone.tag, EntryFixed.tag}


class Snapshots:
    """Reads the snapshots that were stored up to one checkpoint. For entry -1 there are none."""

    def __init__(self, store: Store, entry: int) -> None:
        self.store = store
        self.entry = entry
        self._scanned: dict[str, dict[str, bytes]] = {}

    def get(self, key: str) -> bytes:
        found = self.store.snapshots_of(key, self.entry, 1) if self.entry >= 0 else []
        return found[0][1] if found else b""

    def scan(self, prefix: str) -> dict[str, bytes]:
        if self.entry >= 0 and prefix not in self._scanned:
            self._scanned[prefix] = self.store.latest_snapshots(prefix, self.entry)
        return self._scanned.get(prefix, {})

    def versions(self, key: str) -> Iterator[tuple[int, bytes]]:
        last = self.entry
        limit = 1
        while last >= 0:
            page = self.store.snapshots_of(key, last, limit)
            yield from page
            last = page[-1][0] - 1 if len(page) == limit else -1
            limit = min(limit * 8, 512)


class Moment:
    """The campaign just after one entry: its records, its story and its projections."""

    def __init__(
        self, log: Log, savepoints: Savepoints, stored: Snapshots, recorded: ByTag
    ) -> None:
        self.state = savepoints.state
        self.story = Story(log, self.state)
        self._savepoints = savepoints
        self._stored = stored
        self._recorded = recorded

    def supposing(self, events: Iterable[Event]) -> "Moment":
        """A copy with these applied to its records. They are in no entry, and so in no index."""
        savepoints = self._savepoints.fork()
        for event in events:
            event.apply(savepoints.state)
        return Moment(self.story.log, savepoints, self._stored, self._recorded)

    def state_before(self, entry: Entry) -> State:
        """A new state of the corrected campaign, just before an entry of the story."""
        savepoints = self._savepoints.fork()
        state = savepoints.state
        start = entry.place - entry.place % CHAPTER
        if entry.place <= self._stored.entry and savepoints.is_uncorrected_before(start):
            for table in state.story_tables:
                table.read_from(Snapshots(self._stored.store, start - 1))
        else:
            start = savepoints.rewind(entry.place)
        story_only = state.story_only()
        for earlier in self.story.corrected(start, entry.place):
            if earlier.number == entry.number:
                break
            earlier.apply(story_only)
        state.entry = entry.place - 1 if entry.place == entry.number else entry.place
        return state

    def state_after(self, place: int) -> State:
        """A new state of the corrected campaign, after every entry that stands at a place."""
        following = next(self.story.corrected(place + 1, self.story.last), None)
        return self.state_before(following) if following else self.state.fork()

    def version(self, kinds: Iterable[type[Event]]) -> object:
        """A cache key for the writer, which stays equal only while no such event is recorded.

        Within a chapter the counts only rise, and a fold that starts afresh has another state.
        """
        counts = [
            len(self._recorded[kind.tag].events) for kind in kinds if kind.tag in self._recorded
        ]
        return self.state, self._stored.entry, counts

    @cached_property
    def chapter(self) -> Chapter:
        revised: ByTag = defaultdict(Listed)
        for fix, revision in self._recorded.get(EntryRevised.tag, ()):
            for event in [revision.head, *revised_events(fix, revision)]:
                revised[event.tag].add(revision.head.number, event)
        return Chapter(self._stored.entry, self.story.last, self._recorded, revised)

    @cached_property
    def index(self) -> Index:
        return Index(self._stored, self.chapter)

    def tallies(self, earlier: Tallies | None = None) -> Tallies:
        """The tallies up to here. `earlier` are those of the chapter's start, if at hand."""
        tallies = earlier or Tallies(self._stored)
        corrections = Corrections(self.story, self.chapter)
        tallies.fold(self.chapter, self.state, corrections.entries, corrections.versions())
        return tallies


class Fold:
    """Applies entries to a state, from the checkpoint at `base` or else from the start.

    At an undo, redo or fix it rewinds the records, and reads earlier entries from the store to
    apply again.
    """

    def __init__(self, source: Log | Store, base: int = -1) -> None:
        self._log = source if isinstance(source, Log) else Log(source)
        self._stored = Snapshots(self._log.store, base)
        self.state = State(self._stored, base)
        self._savepoints = Savepoints(self.state, CHAPTER)
        self._tallies: Tallies | None = None
        self._begin_chapter()

    def _begin_chapter(self) -> None:
        self.base = self.state.entry
        self._recorded: ByTag = defaultdict(Listed)
        self.full = False
        """Whether a checkpoint is due."""

    def take(
        self, rows: Sequence[Row], keep: Callable[[list[Snapshot]], None] | None = None
    ) -> None:
        """Apply the rows of whole entries, and call `keep` with each checkpoint that falls due."""
        if not rows:
            return
        unusual = [row for row in rows if row[1] in _CORRECTIONS or row[0] % SPAN == _LARGE]
        corrections = {row[0] // SPAN: read_row(row) for row in unusual if row[1] in _CORRECTIONS}
        large = {row[0] // SPAN for row in unusual if row[1] not in _CORRECTIONS}
        first = self.state.entry + 1
        after = rows[-1][0] // SPAN + 1
        wanted = {*map(_first_named, corrections.values()), after}
        self._savepoints.wanted = wanted
        # A stop is an entry before which a correction, savepoint or checkpoint is dealt with.
        stops = {*wanted, *(number + 1 for number in (*corrections, *large))}
        stops.update(range(first - first % CHAPTER, after, CHAPTER))
        done = 0
        for stop in sorted(stop for stop in stops if first < stop <= after):
            start = done
            done = bisect_left(rows, (stop * SPAN,), done)
            self._apply(rows[start:done])
            if self.state.entry != stop - 1:
                raise DamagedEntry(self.state.entry + 1, "is missing")
            self._end_entry(corrections.get(stop - 1), stop - 1 in large)
            if self.full and keep:
                keep(self.checkpoint())

    def _apply(self, rows: Sequence[Row]) -> None:
        state = self.state
        decoders = DECODERS
        recorded = self._recorded
        number = state.entry
        for version, tag, data in rows:
            if not version % SPAN:
                number += 1
                if version != number * SPAN:
                    raise DamagedEntry(number, "is missing")
            try:
                event = decoders[tag](data)
                event.apply(state)
            except UNREADABLE:
                raise unreadable((version, tag, data)) from None
            recorded[tag].add(number, event)

    def note(self, head: EntryRecorded, events: list[Event]) -> None:
        """Take in an entry whose events the writer has already applied."""
        for event in (head, *events):
            self._recorded[event.tag].add(head.number, event)
        self.state.keep([head, *events])
        is_due = not head.command or head.number % _SAVEPOINTS == 0
        self._savepoints.wanted = {head.number + 1} if is_due else set()
        self._end_entry(None if head.command else events[0], len(events) >= _LARGE)

    def _end_entry(self, correction: Event | None, is_large: bool) -> None:
        """Fold the entry's correction, if any, and leave the savepoint that is due after it."""
        following = self.state.entry + 1
        if is_large:
            self.full = True
        if correction:
            self._refold(correction)
        if not following % CHAPTER:
            self._savepoints.store(self.state.entry)
            self.full = True
        elif following in self._savepoints.wanted:
            self._savepoints.add(following)

    def _refold(self, correction: Event) -> None:
        """Make the records match the story, after an undo, redo or fix has set its marks."""
        story = Story(self._log, self.state)
        named = correction.entries if isinstance(correction, _STEPS) else [story.last]
        try:
            place = min(map(story.place, named))
            self._savepoints.refold(story, named)
        except UNREADABLE:
            raise DamagedEntry(story.last, "corrects what the story cannot do without") from None
        # Without a checkpoint, every later command would have to fold that far back again.
        if place <= max(self.base, story.last - _FAR):
            self.full = True

    def live_state(self) -> Moment:
        """The present itself, for the writer alone. It is valid only until the fold moves on."""
        stored = Snapshots(self._log.store, self.base)
        return Moment(self._log, self._savepoints, stored, self._recorded)

    def fork(self) -> "Fold":
        """A copy that goes on by itself, within this chapter."""
        fork = copy(self)
        fork._savepoints = self._savepoints.fork()
        fork.state = fork._savepoints.state
        fork._recorded = defaultdict(Listed, {tag: e.copy() for tag, e in self._recorded.items()})
        return fork

    def moment(self) -> Moment:
        """The present, as a copy that nothing changes."""
        return self.fork().live_state()

    def checkpoint(self) -> list[Snapshot]:
        """End the chapter here, and return the snapshots to store for it."""
        moment = self.live_state()
        entry = self.state.entry
        self._savepoints.store(entry)
        self._tallies = moment.tallies(self._tallies)
        rows = [(CHECKPOINT, b""), *moment.index.rows()]
        for table in [*self._tallies.tables, *self.state.tables]:
            rows += table.checkpoint()
        self._begin_chapter()
        return [(key, entry, encoded) for key, encoded in rows]

    def following(self) -> "Fold":
        """A new fold from the checkpoint just stored. It keeps the records that are loaded."""
        fold = Fold(self._log, self.base)
        for table, twin in zip(self.state.tables, fold.state.tables, strict=True):
            if len(table.loaded) < _CARRIED:
                twin.loaded = table.loaded | table.committed
        return fold


def _first_named(correction: EntriesUndone | EntriesRedone | EntryFixed) -> int:
    if isinstance(correction, EntryFixed):
        return correction.place
    return min(correction.entries, default=0)


def checkpoint_at(store: Store, entry: int) -> int:
    """The latest checkpoint up to an entry, or -1 if there is none."""
    found = store.snapshots_of(CHECKPOINT, entry, limit=1)
    return found[0][0] if found else -1


def rebuild(store: Store, progress: Progress) -> tuple[int, int]:
    """Make every snapshot and projection anew, in a locked store. Counts entries and events."""
    last = store.last_entry()
    return last, fold_anew(store, store.pages(0, last, _BULK), progress, last)


def fold_anew(store: Store, pages: Iterable[list[Row]], progress: Progress, last: int) -> int:
    """Replace all snapshots by folding these pages, and return the number of events.

    Each page must be in the store by the time that it is given.
    """
    store.clear_snapshots()
    fold = Fold(store)
    batch = list[Snapshot]()
    events = 0
    for page in pages:
        fold.take(page, batch.extend)
        events += len(page)
        progress(fold.state.entry, last)
        if len(batch) >= _BATCH:
            store.keep_snapshots(sorted(batch, key=itemgetter(0)))
            batch.clear()
    store.keep_snapshots(sorted(batch, key=itemgetter(0)))
    return events


def fold_onward(store: Store, base: int, progress: Progress) -> None:
    """Store the checkpoints that fall due after the latest one, `base`, in a locked store."""
    last = store.last_entry()
    fold = Fold(store, base)
    for page in store.pages(base + 1, last, _BULK):
        fold.take(page, lambda snapshots: store.keep_snapshots(sorted(snapshots)))
        progress(fold.state.entry - base, last - base)

"""The journal read as a story: undone entries left out, and each fix in its place."""

from collections.abc import Callable, Iterable, Iterator

from tracker.domain.entry import Entry
from tracker.domain.events.entries import EntryFixed, EntryRecorded, EntryRevised
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.journal.mapper import read_row

TARGET_SLOT = 2
"""Where a fix keeps the entry that it names: after its own head and its EntryFixed."""

_NEAR = 8
"""Entries this close are cheaper read in one query, with those between."""

_MANY = 100
"""Fewer reads than this are part of some longer work, which reports its own progress."""


class Story:
    """The story as it stood when `state` was the latest. Later corrections are unknown to it."""

    def __init__(self, journal: Journal, state: State) -> None:
        self.journal = journal
        self.state = state
        self.last = state.entry
        self.marks = state.marks

    def recorded(self, first: int, last: int) -> Iterator[Entry]:
        """Every entry of the range as it was written, corrections included."""
        first, last = max(first, 1), min(last, self.last)
        undone = set(self.marks.each("undone", first, last))
        for entry in self.journal.entries(first, last):
            entry.undone = entry.number in undone
            yield entry

    def corrected(self, first: int, last: int) -> Iterator[Entry]:
        """The entries placed in the range, corrected. Struck ones come without events."""
        first, last = max(first, 1), min(last, self.last)
        marked = (self.marks.each(mark, first, last) for mark in ("undone", "step", "fix"))
        untold = set[int]().union(*marked)
        revised = set(self.marks.each("revised", first, last))
        for entry in self.journal.entries(first, last):
            if entry.number not in untold:
                yield from self._retold(entry) if entry.number in revised else (entry,)

    def recorded_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return self._among(self.recorded, set(numbers), numbers)

    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        wanted = set(numbers)
        return self._among(self.corrected, wanted, map(self.place, wanted))

    def _retold(self, entry: Entry) -> Iterator[Entry]:
        pending = [self._in_force(entry.number) or entry]
        while pending:
            entry = pending.pop()
            yield entry
            # The latest insertion comes first: each was put straight after this entry.
            inserted = map(self._in_force, self.state.insertions[entry.number])
            pending += filter(None, inserted)

    def _in_force(self, number: int) -> Entry | None:
        for revision in reversed(self.state.revisions[number]):
            if not self.marks.has("undone", revision.fix):
                return self.revision(revision.fix, revision.slot)
        return None

    def revision(self, fix: int, slot: int) -> Entry:
        revised = self.journal.event(fix, slot)
        assert isinstance(revised, EntryRevised)
        return self.unpack(fix, revised)

    def unpack(self, fix: int, revised: EntryRevised) -> Entry:
        number = revised.head.number
        events = [read_row((fix, tag, bytes(data))) for tag, data in revised.events]
        undone = self.marks.has("undone", fix)
        details = fix, undone, revised.struck, revised.withdrawn
        return Entry(number, revised.head, events, self.place(number), revised.written, *details)

    def entry(self, number: int) -> Entry:
        """The version in force, or the recorded one if no fix stands."""
        return self._in_force(number) or next(self.recorded(number, number))

    def versions(self, number: int) -> list[Entry]:
        """The recorded entry, then what each fix made of it."""
        revisions = [self.revision(r.fix, r.slot) for r in self.state.revisions[number]]
        return [*self.recorded(number, number), *revisions]

    def place(self, number: int) -> int:
        return self.state.fix_places.find(number) or number if self.is_fix(number) else number

    def is_fix(self, number: int) -> bool:
        return self.marks.has("fix", number)

    def fix(self, number: int) -> EntryFixed:
        fixed = self.journal.event(number, 1)
        assert isinstance(fixed, EntryFixed)
        return fixed

    def fix_opening(self, number: int) -> Entry:
        """A fix as far as the entry that it names. What follows may be as long as the journal."""
        head = self.journal.event(number, 0)
        assert isinstance(head, EntryRecorded)
        events = [self.fix(number), self.journal.event(number, TARGET_SLOT)]
        return Entry(number, head, events, number, number, undone=self.marks.has("undone", number))

    def uncorrected_before(self, place: int) -> int:
        """The latest entry before `place` up to which no later fix has changed anything."""
        start, stop = place, self.last + 1
        while start < stop:
            fixes, stop = self.marks.each("fix", start, stop - 1), start
            standing = (fix for fix in fixes if not self.marks.has("undone", fix))
            start = min([start, *(self.state.fix_places[fix] for fix in standing)])
        return start - 1

    def state_before(self, entry: Entry) -> State:
        """The corrected campaign just before an entry of the story."""
        sound = self.uncorrected_before(entry.place)
        state = self.journal.state_at(sound)
        for earlier in self.corrected(sound + 1, entry.place):
            if earlier.number == entry.number:
                break
            earlier.apply(state)
        return state

    def _among(
        self, read: Callable[[int, int], Iterator[Entry]], wanted: set[int], places: Iterable[int]
    ) -> Iterator[Entry]:
        ranges: list[list[int]] = []
        for place in sorted(places):
            if ranges and place - ranges[-1][1] <= _NEAR:
                ranges[-1][1] = place
            else:
                ranges.append([place, place])
        for first, last in ranges:
            yield from (entry for entry in read(first, last) if entry.number in wanted)
            if len(ranges) >= _MANY:
                self.journal.progress(last, ranges[-1][1])

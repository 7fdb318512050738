"""Reads the journal as the story: without undone entries, and with each fix applied.

docs/architecture.md has a glossary of the terms used here.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile

from projections.indexes.index import Chapter
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.entries import (
    EntriesRedone,
    EntriesUndone,
    EntryFixed,
    EntryRecorded,
    EntryRevised,
)
from tracker.domain.ids import NOW
from tracker.domain.state import Mark, Revision, State
from tracker.journal.log import Log, revised_events
from tracker.journal.mapper import DamagedEntry

TARGET_SLOT = 2
"""The slot in which a fix keeps the entry that it names: after its head and its EntryFixed."""

_NEAR = 8
"""Entries this close together are read in one query, with those between them."""

_MANY = 100
"""Progress is reported only from this many reads on. Fewer are part of some longer work."""


class Story:
    """The story as it stood when `state` was the latest. Later corrections are unknown to it."""

    def __init__(self, log: Log, state: State) -> None:
        self.log = log
        self.state = state
        self.last = state.entry
        self.marks = state.marks
        # To redact an entry that a fix touched, the same few events are asked for many times.
        self._read_before: dict[tuple[int, int, int], list[Event]] = {}

    def _events_of_fix(self, fix: int, first: int, count: int) -> list[Event]:
        """So many events of a fix, from slot `first` on."""
        key = fix, first, count
        if key not in self._read_before:
            self._read_before[key] = list(self.log.events(fix, first, count))
        return self._read_before[key]

    def is_undone(self, number: int) -> bool:
        return self.marks.has(Mark.UNDONE, number)

    def is_fix(self, number: int) -> bool:
        return self.marks.has(Mark.FIX, number)

    def is_merge(self, fix: int) -> bool:
        if self.marks.has(Mark.MERGE, fix):
            return True
        # Before the third edition, only its line told a merge from any other fix.
        head = self.log.head(fix)
        return head.edition < 3 and head.line.startswith("merge")

    def undoable(self, after: int = 0) -> Iterator[int]:
        """The entries that an undo could take, from the latest back."""
        number = self.last
        while number > after:
            if self.marks.has(Mark.STEP, number):
                step = self.log.event(number, 1)
                if isinstance(step, EntriesUndone) and self.is_undone(step.entries[0]):
                    number = step.entries[0]  # Nothing stands from there to here.
            elif not (self.is_undone(number) or self.log.head(number).is_page_challenge):
                yield number
            number -= 1

    def place(self, number: int) -> int:
        """Where an entry stands in the story: at its number or, for a fix, with its target."""
        if self.is_fix(number):
            return self.state.fix_places.find(number) or number
        return number

    def order(self, number: int) -> tuple[int, int]:
        """The key that sorts entries in story order.

        Of the entries inserted at one place, the latest comes first.
        """
        place = self.place(number)
        return place, 0 if place == number else self.last + 1 - number

    def recorded(self, first: int, last: int) -> Iterator[Entry]:
        """Every entry of the range as it was written. Of a fix, only the opening is read."""
        first = max(first, 1)
        last = min(last, self.last)
        undone = set(self.marks.each(Mark.UNDONE, first, last))
        for start, stop in _between(first, last, self.marks.each(Mark.FIX, first, last)):
            for entry in self.log.entries(start, stop - 1):
                entry.undone = entry.number in undone
                yield entry
            if stop <= last:
                yield self.fix_opening(stop)

    def corrected(self, first: int, last: int) -> Iterator[Entry]:
        """The story between two places, each entry in the version in force.

        A struck entry is included, without the events that it had.
        """
        first = max(first, 1)
        last = min(last, self.last)
        fixes, undone, steps, revised = (
            set(self.marks.each(mark, first, last))
            for mark in (Mark.FIX, Mark.UNDONE, Mark.STEP, Mark.REVISED)
        )
        gone = fixes | undone | steps
        # To skip an entry takes a query, so a few short ones are read with the rest.
        skipped = gone if 2 * len(gone) > last - first else fixes
        for start, stop in _between(first, last, sorted(skipped)):
            if start >= stop:
                continue
            for entry in self.log.entries(start, stop - 1):
                if entry.number in gone:
                    continue
                if entry.number in revised:
                    yield from self._with_revisions(entry)
                else:
                    yield entry

    def recorded_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        wanted = set(numbers)
        return self._among(self.recorded, wanted, wanted)

    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        wanted = set(numbers)
        return self._among(self.corrected, wanted, map(self.place, wanted))

    def _with_revisions(self, entry: Entry) -> Iterator[Entry]:
        """The version in force of an entry, and then the entries inserted after it."""
        pending = [self.latest_revision(entry.number) or entry]
        while pending:
            entry = pending.pop()
            yield entry
            # The latest insertion comes first: each was put straight after this entry.
            inserted = map(self.latest_revision, self.state.insertions[entry.number])
            pending += filter(None, inserted)

    def latest_revision(self, number: int, at: int = NOW) -> Entry | None:
        """An entry as the latest standing fix left it, or None if no fix of it stands.

        With `at`, only the fixes count that stood just before that entry.
        """
        return self._first_standing(self.state.revisions(number), at)

    def _first_standing(self, revisions: Iterable[Revision], at: int) -> Entry | None:
        for revision in revisions:
            if revision.fix < at and self._stood(revision.fix, at):
                return self.revision(revision.fix, revision.slot)
        return None

    def _stood(self, fix: int, at: int) -> bool:
        """Whether a fix stood just before an entry: each undo of it by then had been redone."""
        return bisect_left(self.state.fix_steps[fix], at) % 2 == 0

    def revision(self, fix: int, slot: int) -> Entry:
        match self._events_of_fix(fix, slot, 1):
            case [EntryRevised() as revised]:
                return self.unpack(fix, revised)
        raise DamagedEntry(fix, "is missing an event")

    def unpack(self, fix: int, revised: EntryRevised) -> Entry:
        """The version of an entry that a fix stored in this event."""
        number = revised.head.number
        return Entry(
            number,
            revised.head,
            revised_events(fix, revised),
            place=self.place(number),
            written=revised.written,
            fixed_by=fix,
            undone=self.is_undone(fix),
            struck=revised.struck,
            withdrawn=revised.withdrawn,
        )

    def revised_by(self, fix: int) -> Iterator[Entry]:
        """The entries as a fix left them, the one that it names first."""
        events = self.log.events(fix, TARGET_SLOT)
        for event in takewhile(lambda event: type(event) is EntryRevised, events):
            assert isinstance(event, EntryRevised)
            yield self.unpack(fix, event)

    def original(self, number: int) -> Entry:
        for entry in self.recorded(number, number):
            return entry
        raise DamagedEntry(number, "is missing")

    def entry(self, number: int) -> Entry:
        """The version in force, or the recorded one if no fix stands."""
        return self.latest_revision(number) or self.original(number)

    def earlier_version(self, entry: Entry) -> Entry | None:
        """The version that a fix replaced with this one."""
        revisions = self.state.revisions(entry.number, entry.fixed_by)
        if earlier := self._first_standing(revisions, entry.fixed_by):
            return earlier
        return None if self.is_fix(entry.number) else self.original(entry.number)

    def before_strike(self, entry: Entry) -> Entry:
        """The last version of an entry before it was struck, or the entry itself if it is not.

        A struck version has lost its events, so secrecy is judged by this one.
        """
        version: Entry | None = entry
        while version and version.struck:
            version = self.earlier_version(version)
        return version or entry

    def versions(self, number: int) -> list[Entry]:
        """The recorded entry, then what each fix made of it."""
        revisions = [self.revision(one.fix, one.slot) for one in self.state.revisions(number)]
        return [self.original(number), *reversed(revisions)]

    def openings(self, subject: int) -> list[Entry]:
        """The versions of the entry that may have brought in a character or dispute."""
        if self.marks.has(Mark.REVISED_OPENING, subject):
            return self.versions(subject)
        return [self.original(subject)] if 0 < subject <= self.last else []

    def fix(self, number: int) -> EntryFixed:
        fixed = self.fix_opening(number).events[0]
        assert isinstance(fixed, EntryFixed)
        return fixed

    def fix_opening(self, number: int) -> Entry:
        """A fix with only its first two events. The rest may be as long as the journal."""
        match self._events_of_fix(number, 0, TARGET_SLOT + 1):
            case [EntryRecorded() as head, EntryFixed() as fixed, EntryRevised() as revised]:
                undone = self.is_undone(number)
                return Entry(number, head, [fixed, revised], number, number, undone=undone)
        raise DamagedEntry(number, "is missing an event")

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
                self.log.progress(last, ranges[-1][1])


def _between(first: int, last: int, passed_over: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Split a range at the entries passed over, into pairs of a start and an exclusive stop."""
    for stop in passed_over:
        yield first, stop
        first = stop + 1
    yield first, last + 1


class Corrections:
    """What a chapter's undos, redos and fixes did. `story` is as the chapter left it."""

    def __init__(self, story: Story, chapter: Chapter) -> None:
        self._story = story
        self._start = chapter.start
        self._flipped: set[int] = set()
        for _, undo in chapter.of(EntriesUndone):
            self._flipped.symmetric_difference_update(undo.entries)
        for _, redo in chapter.of(EntriesRedone):
            self._flipped.symmetric_difference_update(redo.entries)
        self.entries = self._flipped | {new.head.number for _, new in chapter.of(EntryRevised)}
        for number in self._flipped:
            if number <= self._start and story.is_fix(number):
                self.entries.update(entry.number for entry in story.revised_by(number))

    def versions(self) -> Iterator[tuple[Entry, int]]:
        """Each changed entry as it stood before the chapter, with -1, and as it is now, with 1."""
        story = self._story
        stood = {n for n in self.entries if n <= self._start and not self._was_undone(n)}
        for number in list(stood):
            for revision in story.state.revisions(number):
                if revision.fix <= self._start and not self._was_undone(revision.fix):
                    stood.remove(number)
                    yield story.revision(revision.fix, revision.slot), -1
                    break
        yield from ((entry, -1) for entry in story.recorded_among(stood))
        standing = (number for number in self.entries if not story.is_undone(number))
        yield from ((entry, 1) for entry in story.corrected_among(standing))

    def _was_undone(self, number: int) -> bool:
        return self._story.is_undone(number) != (number in self._flipped)

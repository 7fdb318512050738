"""Rewinds the records to an earlier place in the story, so that a correction can be folded.

A savepoint holds the old value of each record that changed since the savepoint before. Those of the
open chapter are in memory. At a checkpoint they are merged into one for the whole chapter, which is
stored in `State.before_images`.

A fix of an earlier chapter also stores the old values that it changed, in `State.fix_images`. Its
undo puts those back, and so need not fold the earlier chapters again.
"""

from typing import Any

from msgspec import Struct

from tracker.domain.records import Character
from tracker.domain.state import Mark, State
from tracker.domain.tables import RecordTable, decoder
from tracker.domain.visibility import EVERY_DENIZEN
from tracker.journal.story import Story

Tables = list[RecordTable[Any, Any]]

BeforeImages = list[dict[Any, bytes]]
"""For each table, the old value of each record that changed."""


class Savepoint(Struct):
    """The state just before `place`. `before` leads from there back to the savepoint before."""

    place: int
    before: BeforeImages


class Savepoints:
    """The savepoints of one state. `wanted` are the places that are known to need one."""

    def __init__(self, state: State, chapter: int) -> None:
        self.state = state
        self.wanted: set[int] = set()
        self._chapter = chapter
        self._stack: list[Savepoint] = []

    def fork(self) -> "Savepoints":
        """A copy, with a copy of the state."""
        fork = Savepoints(self.state.fork(), self._chapter)
        fork._stack = self._stack.copy()
        for table, twin in zip(self.state.story_tables, fork.state.story_tables, strict=True):
            twin.at_savepoint = table.at_savepoint.copy()
        return fork

    def add(self, place: int) -> None:
        self._stack.append(Savepoint(place, self._take_changes()))

    def store(self, place: int) -> None:
        """Merge the savepoints in memory into that of the chapter which holds this place."""
        tables = self.state.story_tables
        chapter = place // self._chapter
        oldest = self._take_changes()
        stored = _unpacked(tables, self.state.before_images[chapter])
        for before in (*(savepoint.before for savepoint in reversed(self._stack)), stored):
            for merged, older in zip(oldest, before, strict=True):
                merged |= older
        self._stack.clear()
        self.state.before_images[chapter] = _packed(tables, oldest)

    def rewind(self, place: int) -> int:
        """Restore the records to the last savepoint up to a place, and return its place."""
        tables = self.state.story_tables
        images = self.state.before_images
        _restore(tables, self._take_changes())
        while self._stack and self._stack[-1].place > place:
            _restore(tables, self._stack.pop().before)
        if self._stack:
            return self._stack[-1].place
        for chapter in range(self.state.entry // self._chapter, place // self._chapter - 1, -1):
            _restore(tables, _unpacked(tables, images[chapter]))
            images[chapter] = {}
        return self._start_of(place)

    def refold(self, story: Story, changed: list[int]) -> None:
        """Rewind the records, and apply the corrected story from there to its end.

        `changed` are the entries that an undo or redo names or, for a fix, the fix itself.
        """
        self.state.cast.commit()
        cast = self.state.cast.committed.copy()
        # Only a fix among them can stand at an earlier place than the first.
        reaching = {changed[0], *filter(story.is_fix, changed)}
        starts = []
        for number in sorted(reaching, reverse=True):
            starts.append(self._rewind_for(story, number))
        self._fold(story, min(starts), story.last + 1)
        self._keep_scores_hidden(cast)

    def _rewind_for(self, story: Story, number: int) -> int:
        """Rewind for a change to this entry, and return the place from which to fold again."""
        place = story.place(number)
        chapter_start = self._start_of(number)
        is_redone = number < story.last and not story.is_undone(number)
        if place >= chapter_start or is_redone:
            return self.rewind(place)
        # It is a fix of an earlier chapter, which has just been made or undone.
        tables = [*self.state.story_tables, self.state.before_images]
        self.rewind(chapter_start)
        self.state.commit()
        if story.is_undone(number):
            _restore(tables, _unpacked(tables, self.state.fix_images[number]))
            return chapter_start
        unfixed = [table.committed.copy() for table in tables]
        self._fold(story, self.rewind(place), chapter_start)
        self.state.commit()
        before = [table.at_checkpoint | old for table, old in zip(tables, unfixed, strict=True)]
        self.state.fix_images[number] = _packed(tables, before)
        return chapter_start

    def _fold(self, story: Story, start: int, end: int) -> None:
        """Apply the entries placed before `end`, and leave the savepoints that belong there."""
        story_only = self.state.story_only()
        last = min(end, story.last)
        boundaries = range(self._start_of(start) + self._chapter, last + 1, self._chapter)
        for stop in sorted({*boundaries, *(one for one in self.wanted if start < one < end), end}):
            for entry in story.corrected(start, stop - 1):
                entry.apply(story_only)
            if stop in boundaries:
                self.store(stop - 1)
                self.state.marks.mark(Mark.CROSSED, stop)
            elif stop < end:
                self.add(stop)
            start = stop

    def _start_of(self, place: int) -> int:
        return place - place % self._chapter

    def is_uncorrected_before(self, start: int) -> bool:
        """Whether the checkpoint before this start of a chapter still fits the story."""
        return not self.state.marks.has(Mark.CROSSED, start)

    def _keep_scores_hidden(self, committed: dict[int, bytes]) -> None:
        """Keep `conceal --scores` in force for a denizen whom the correction made a player."""
        cast = self.state.cast
        cast.commit()
        if not self.state.visibility.changes[EVERY_DENIZEN]:
            return
        for who, oldest in cast.at_checkpoint.items():
            if (was := committed.get(who, oldest)) and was != cast.committed[who]:
                self.state.visibility.note_kind(who, decoder(Character)(was).kind)

    def _take_changes(self) -> BeforeImages:
        self.state.commit()
        changes = [table.at_savepoint for table in self.state.story_tables]
        for table in self.state.story_tables:
            table.at_savepoint = {}
        return changes


def _restore(tables: Tables, before: BeforeImages) -> None:
    for table, records in zip(tables, before, strict=True):
        for key, encoded in records.items():
            table.put_encoded(key, encoded)
        table.at_savepoint = {}


def _packed(tables: Tables, before: BeforeImages) -> dict[str, dict[str, str]]:
    """Before-images in the form in which they are stored.

    Keys are sorted and unchanged records left out, so that every fold stores the same bytes.
    """
    packed = {}
    for table, records in zip(tables, before, strict=True):
        if changed := sorted(key for key, was in records.items() if was != table.encoded(key)):
            packed[table.name] = {str(key): records[key].decode() for key in changed}
    return packed


def _unpacked(tables: Tables, packed: dict[str, dict[str, str]]) -> BeforeImages:
    return [
        {table.key(key): was.encode() for key, was in packed.get(table.name, {}).items()}
        for table in tables
    ]

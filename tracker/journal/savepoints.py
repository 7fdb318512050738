"""Taking the records back to an earlier place in the story, so that a correction can be folded.

A savepoint holds the old value of each record that changed before it. Those of the open chapter
are in memory. They are merged into one for the whole chapter, which checkpoints store.
"""

from typing import Any, NamedTuple

from tracker.domain.records import Character
from tracker.domain.state import Mark, State
from tracker.domain.tables import decoder
from tracker.journal.story import Story

BeforeImages = list[dict[Any, bytes]]
"""For each of the story's tables, the old value of each record that changed."""


class Savepoint(NamedTuple):
    """The state just before `place`. `before` leads from there back to the savepoint before."""

    place: int
    before: BeforeImages


class Savepoints:
    """Those of one state. `wanted` are the places that are known to need one."""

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
        changes = [*(savepoint.before for savepoint in self._stack), self._take_changes()]
        stored = self.state.before_images[place // self._chapter]
        self._stack.clear()
        for table, *befores in zip(self.state.story_tables, *changes, strict=True):
            oldest: dict[Any, bytes] = {}
            for before in reversed(befores):
                oldest |= before
            oldest |= {table.key(k): was.encode() for k, was in stored.pop(table.name, {}).items()}
            # In order, and without what changed back, so that every fold stores the same bytes.
            if changed := sorted(key for key, was in oldest.items() if was != table.encoded(key)):
                stored[table.name] = {str(key): oldest[key].decode() for key in changed}

    def rewind(self, place: int) -> int:
        """Go back to the latest savepoint that is not after a place, and give its own."""
        self._restore(self._take_changes())
        while self._stack and self._stack[-1].place > place:
            self._restore(self._stack.pop().before)
        if self._stack:
            return self._stack[-1].place
        for chapter in range(self.state.entry // self._chapter, place // self._chapter - 1, -1):
            stored, self.state.before_images[chapter] = self.state.before_images[chapter], {}
            self._restore(
                [
                    {table.key(k): was.encode() for k, was in stored.get(table.name, {}).items()}
                    for table in self.state.story_tables
                ]
            )
        return place - place % self._chapter

    def refold(self, story: Story, place: int) -> None:
        """Make the records the fold of the story, which has changed from this place on."""
        state, chapter = self.state, self._chapter
        state.cast.commit()
        cast = state.cast.committed.copy()
        start, story_only = self.rewind(place), state.story_only()
        boundaries = range(start - start % chapter + chapter, story.last + 1, chapter)
        wanted = (one for one in self.wanted if start < one <= story.last)
        for stop in sorted({*boundaries, *wanted, story.last + 1}):
            for entry in story.corrected(start, stop - 1):
                entry.apply(story_only)
            if stop in boundaries:
                self.store(stop - 1)
                state.marks.mark(Mark.CROSSED, stop)
            elif stop <= story.last:
                self.add(stop)
            start = stop
        self._keep_scores_hidden(cast)

    def is_uncorrected_before(self, start: int) -> bool:
        """Whether the checkpoint before this start of a chapter still fits the story."""
        return not self.state.marks.has(Mark.CROSSED, start)

    def _keep_scores_hidden(self, committed: dict[int, bytes]) -> None:
        """A denizen whom a correction makes a player stays under `conceal --scores`."""
        cast = self.state.cast
        cast.commit()
        for who, oldest in cast.at_checkpoint.items():
            if (was := committed.get(who, oldest)) and was != cast.committed[who]:
                self.state.visibility.note_kind(who, decoder(Character)(was).kind)

    def _take_changes(self) -> BeforeImages:
        changes = []
        for table in self.state.story_tables:
            if table:
                table.commit()
            changes.append(table.at_savepoint)
            table.at_savepoint = {}
        return changes

    def _restore(self, before: BeforeImages) -> None:
        for table, records in zip(self.state.story_tables, before, strict=True):
            for key, encoded in records.items():
                table.put_encoded(key, encoded)
            table.at_savepoint = {}

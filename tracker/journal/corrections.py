"""What a chapter's undos, redos and fixes did to the story."""

from collections.abc import Iterator

from projections.indexes.chapter import Chapter
from tracker.domain.entry import Entry
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, EntryRevised
from tracker.journal.story import Story


class Corrections:
    """`story` is the story as the chapter left it."""

    def __init__(self, story: Story, chapter: Chapter) -> None:
        self._story = story
        self._start = chapter.start
        self._flipped: set[int] = set()
        for _, undo in chapter.of(EntriesUndone):
            self._flipped.symmetric_difference_update(undo.entries)
        for _, redo in chapter.of(EntriesRedone):
            self._flipped.symmetric_difference_update(redo.entries)
        self.entries = self._flipped | {r.head.number for _, r in chapter.of(EntryRevised)}
        for number in self._flipped:
            if number <= self._start and story.is_fix(number):
                self.entries.update(entry.number for entry in story.revised_by(number))

    def versions(self) -> Iterator[tuple[Entry, int]]:
        """Of each of those entries, the version that stood before (-1), and the one now (1)."""
        story = self._story
        stood = {n for n in self.entries if n <= self._start and not self._was_undone(n)}
        for number in [number for number in stood if story.state.revisions[number]]:
            for revision in reversed(story.state.revisions[number]):
                if revision.fix <= self._start and not self._was_undone(revision.fix):
                    stood.remove(number)
                    yield story.revision(revision.fix, revision.slot), -1
                    break
        yield from ((entry, -1) for entry in story.recorded_among(stood))
        standing = (number for number in self.entries if not story.is_undone(number))
        yield from ((entry, 1) for entry in story.corrected_among(standing))

    def _was_undone(self, number: int) -> bool:
        return self._story.is_undone(number) != (number in self._flipped)

"""Undo, redo and fix. They say how the story changes, and the fold works out the records."""

from msgspec import Raw

from tracker.domain.events.entries import NOTHING, CorrectionEvent, EntryRecorded
from tracker.domain.state import Mark, Revision, State


class EntriesUndone(CorrectionEvent):
    """Only release 1.0.0 wrote `still_secret`. It is ignored."""

    tag = "entries-undone"
    entries: list[int]
    still_secret: list[int] = []

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.STEP, state.entry)
        for number in self.entries:
            state.marks.mark(Mark.UNDONE, number)
        if len(self.entries) == 1:
            state.marks.mark(Mark.UNDONE_ALONE, self.entries[0])


class EntriesRedone(CorrectionEvent):
    tag = "entries-redone"
    entries: list[int]
    undo: int

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.STEP, state.entry)
        for number in self.entries:
            state.marks.mark(Mark.UNDONE, number, listed=False)
            state.marks.mark(Mark.UNDONE_ALONE, number, listed=False)


class EntryFixed(CorrectionEvent):
    """Entry `on`, which stands at `place` in the story, was replaced, struck or followed."""

    tag = "entry-fixed"
    rule = "referee"
    on: int
    place: int
    action: str
    text: str = ""

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.FIX, state.entry)
        state.fix_places[state.entry] = self.place
        if self.action == "insert":
            state.insertions[self.on].append(state.entry)
            state.marks.mark(Mark.REVISED, self.on)


class EntryRevised(CorrectionEvent):
    """An entry as a fix left it. Its events take the place of the recorded ones.

    `written` is the entry in which this wording was typed. `struck` says why it no longer
    counts, and `withdrawn` that the referee struck it, so that no later fix brings it back.
    """

    tag = "entry-revised"
    slot: int
    head: EntryRecorded
    written: int
    events: list[tuple[str, Raw]] = []
    struck: str = ""
    withdrawn: bool = False

    def apply(self, state: State) -> None:
        number = self.head.number
        state.revisions[number].append(Revision(state.entry, self.slot))
        state.marks.mark(Mark.REVISED, number)
        if self.head.secret and self.written == state.entry:
            state.marks.mark(Mark.REWORDED_SECRET, number)


class StoryCorrected(CorrectionEvent):
    """Ends each correction. Releases before 3 expect records there, and stop at this tag."""

    tag = "story-corrected"


# Releases before 3 wrote these. They are read, so that their seals hold, and have no effect.


class FormatOutgrown(CorrectionEvent):
    tag = "format-outgrown"


class RecordRestored(CorrectionEvent):
    tag = "record-restored"
    table: str
    key: int | str
    record: Raw = NOTHING


class WaypointSet(CorrectionEvent):
    tag = "waypoint-set"
    slot: int
    place: int
    records: Raw

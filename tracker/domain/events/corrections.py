"""Undo, redo and fix."""

from msgspec import Raw

from tracker.domain.events.entries import NOTHING, CorrectionEvent, EntryRecorded
from tracker.domain.state import Revision, State


class EntriesUndone(CorrectionEvent):
    """Format 1 listed in `still_secret` the entries whose `conceal` is among these."""

    tag = "entries-undone"
    entries: list[int]
    still_secret: list[int] = []

    def apply(self, state: State) -> None:
        state.marks.mark("step", state.entry)
        for number in self.entries:
            state.marks.mark("undone", number)
        if len(self.entries) == 1:
            state.marks.mark("undone alone", self.entries[0])


class EntriesRedone(CorrectionEvent):
    tag = "entries-redone"
    entries: list[int]
    undo: int

    def apply(self, state: State) -> None:
        state.marks.mark("step", state.entry)
        for number in self.entries:
            state.marks.mark("undone", number, listed=False)
            state.marks.mark("undone alone", number, listed=False)


class EntryFixed(CorrectionEvent):
    """Entry `on`, which stands at `place` in the story, was replaced, struck or followed."""

    tag = "entry-fixed"
    rule = "referee"
    on: int
    place: int
    action: str
    text: str = ""

    def apply(self, state: State) -> None:
        # Each fix points to the latest one that reached further back. Key 0 holds the last fix.
        deeper = state.deeper_fixes[0]
        while deeper and state.fix_places[deeper] >= self.place:
            deeper = state.deeper_fixes[deeper]
        state.deeper_fixes.update({0: state.entry, state.entry: deeper})
        state.marks.mark("fix", state.entry)
        state.fix_places[state.entry] = self.place
        if self.action == "insert":
            state.insertions[self.on].append(state.entry)
            state.marks.mark("revised", self.on)


class EntryRevised(CorrectionEvent):
    """An entry as a fix left it. Its events are kept for the telling, and never applied from here.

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
        state.marks.mark("revised", number)
        if self.head.secret and self.written == state.entry:
            state.marks.mark("reworded secret", number)


class FormatOutgrown(CorrectionEvent):
    """Stops a reader of format 1, which does not look inside a fix for what it does not know."""

    tag = "format-outgrown"


class RecordRestored(CorrectionEvent):
    """One record as an undo, redo or fix left it, so that state only ever folds forward."""

    tag = "record-restored"
    table: str
    key: int | str
    record: Raw = NOTHING

    def apply(self, state: State) -> None:
        table = state.game[self.table]
        state.file(table.find(self.key), listed=False)
        table.pop(self.key, None)
        table.put_encoded(self.key, bytes(self.record))
        state.file(table.find(self.key))


class WaypointSet(CorrectionEvent):
    """The corrected campaign at `place`: the records that changed between there and this fix.

    A fix that reaches far back leaves these, so that nothing need fold the story from there again.
    """

    tag = "waypoint-set"
    slot: int
    place: int
    records: Raw

    def apply(self, state: State) -> None:
        state.marks.mark(f"waypoint {state.entry}", self.slot)

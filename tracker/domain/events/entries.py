"""Events about entries themselves: their heads, and undo, redo and fix."""

from typing import Any

from msgspec import Raw

from tracker.domain.events.base import EVENTS, Event, Public, Topic, Weight
from tracker.domain.state import Mark, PlayerMark, Revision, State
from tracker.domain.values import Keyword

NOTHING = Raw()
"""The default of a `Raw` field. msgspec omits the field only if it holds this very object."""


class CampaignStarted(Event):
    tag = "campaign-started"
    public = Public.WHOLE
    weight = Weight.INTERNAL
    format: int
    name: str


class EntryRecorded(Event):
    """Heads an entry: who gave which command, and when.

    `about` lists its `subjects`, for the index. Releases before 3.0.0 also listed a 0.
    `player` is the character of a player who made it from a page, and `move` that move's key.
    `script` marks the first entry of a script's run. `step` is for `first_of_step`.
    """

    tag = "entry-recorded"
    public = Public.NOTHING
    weight = Weight.INTERNAL
    number: int
    time: Keyword
    author: Keyword
    line: Keyword
    command: Raw = NOTHING
    about: list[int] = []
    secret: bool = False
    script: Keyword = ""
    edition: int = 1
    player: int = 0
    move: Keyword = ""
    step: int = 0
    seal: Keyword = ""

    @property
    def is_page_challenge(self) -> bool:
        """Whether a player made this challenge from their page. Undo and redo pass over those."""
        return bool(self.player) and not self.move

    @property
    def first_of_step(self) -> int:
        """The first of the entries that one plain undo takes back with this one, or 0 if none."""
        # Releases before 4 kept that number in `script`.
        prefix, _, number = self.script.rpartition(" ")
        return int(number) if prefix == "step from" and number.isdecimal() else self.step

    def apply(self, state: State) -> None:
        state.entry = self.number
        if self.script:
            state.scripts[self.script].append(self.number)
        if self.move:
            state.moves[self.move].append(self.number)
        elif self.player:
            state.marks.mark(PlayerMark.CHALLENGED_BY.of(self.player), self.number)


class CorrectionEvent(Event):
    """An event of an undo, redo or fix. It changes the story, and is not itself in the story.

    `EntryRedactor` shows players only the first event of a correction, so these declarations serve
    every subclass.
    """

    public = Public.NOTHING
    weight = Weight.LOG
    changes_the_past = True

    def __init_subclass__(cls, **options: Any) -> None:
        if "tag" in cls.__dict__:
            EVENTS[cls.tag] = cls

    def words(self) -> str:
        """The reason for a fix."""
        return getattr(self, "text", "")


class EntriesUndone(CorrectionEvent):
    """These entries leave the story. Only release 1.0.0 wrote `still_secret`, which is ignored."""

    tag = "entries-undone"
    topic = Topic.UNDO
    entries: list[int]
    still_secret: list[int] = []

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.STEP, state.entry)
        for number in self.entries:
            state.marks.mark(Mark.UNDONE, number)
            if state.marks.has(Mark.FIX, number):
                state.fix_steps[number].append(state.entry)
        if len(self.entries) == 1:
            state.marks.mark(Mark.UNDONE_ALONE, self.entries[0])


class EntriesRedone(CorrectionEvent):
    tag = "entries-redone"
    topic = Topic.REDO
    entries: list[int]
    undo: int

    def apply(self, state: State) -> None:
        state.marks.mark(Mark.STEP, state.entry)
        for number in self.entries:
            state.marks.mark(Mark.UNDONE, number, listed=False)
            state.marks.mark(Mark.UNDONE_ALONE, number, listed=False)
            if state.marks.has(Mark.FIX, number):
                state.fix_steps[number].append(state.entry)


class EntryFixed(CorrectionEvent):
    """Entry `on`, which stands at `place` in the story, was replaced, struck or followed."""

    tag = "entry-fixed"
    rule = "referee"
    topic = Topic.FIX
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
        state.revise(number, Revision(state.entry, self.slot))
        state.marks.mark(Mark.REVISED, number)
        if number in self.head.about:
            state.marks.mark(Mark.REVISED_OPENING, number)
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

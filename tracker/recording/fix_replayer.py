"""Going through the story from some place on, changing entries and deciding the later again."""

from collections.abc import Iterator

from msgspec import Raw
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, subjects
from tracker.domain.events.corrections import EntryFixed, EntryRevised, FormatOutgrown, WaypointSet
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.events.secrets import VeilChanged
from tracker.domain.rules.draft import Command
from tracker.domain.tables import encode
from tracker.journal.format_1 import fits_format_1
from tracker.journal.journal import Journal
from tracker.journal.past import landing
from tracker.journal.story import TARGET_SLOT
from tracker.recording.redecide import redecide
from tracker.recording.restoring import Correction, correction, differences
from tracker.recording.waypoints import Waypoints
from tracker.secrecy.identities import KnownIdentities

WITHDRAWN = "The referee took it out of the story."


class FixReplayer:
    """`state` is the campaign as it is retold so far."""

    def __init__(self, journal: Journal, on: int) -> None:
        self._journal = journal
        self.story = journal.live_state().story
        self.number = self.story.last + 1
        self._on = on
        self._identities = KnownIdentities(self.story)
        self._start, self.state = landing(journal, self.story, self.story.place(on))
        self._as_it_stands = self.state.fork()
        self._revised: list[EntryRevised] = []
        self._veils: list[Event] = []
        self._waypoints = Waypoints(journal.state, self.state, self._start)
        self._about: set[int] = set()
        self._outgrown = False

    def entries(self) -> Iterator[Entry]:
        """The entry that the fix names and each after it. The caller applies or changes them."""
        reached = False
        for entry in self.story.corrected(self._start + 1, self.story.last):
            self._waypoints.reach(entry.place)
            entry.apply(self._as_it_stands)
            reached = reached or entry.number == self._on
            if reached:
                yield entry
            else:
                entry.apply(self.state)

    def follow(self, entry: Entry, command: Command | None = None, line: str = "") -> None:
        """Decide a later entry again, with its own command unless another is given."""
        if entry.withdrawn:
            return
        self.state.commit()
        lived = self.story.as_it_lived(entry).events
        decided, events, struck = redecide(
            self.state, entry, lived=lived, command=command, identities=self._identities
        )
        if command or events != entry.events:
            about = subjects(events) if events else entry.head.about
            head = replace(entry.head, command=Raw(encode(decided)), line=line or entry.head.line)
            self.revise(entry, replace(head, about=about), events, entry.written, struck)

    def strike(self, entry: Entry) -> None:
        self.revise(entry, entry.head, [], entry.written, WITHDRAWN)

    def revise(
        self, old: Entry | None, head: EntryRecorded, events: list[Event], written: int, struck: str
    ) -> None:
        self._about.update(head.about, old.head.about if old else ())
        self._outgrown = self._outgrown or not fits_format_1(head, events)
        if written == self.number:
            self._veils += [event for event in events if isinstance(event, VeilChanged)]
        slot = TARGET_SLOT + len(self._revised)
        stored = [(event.tag, Raw(encode(event))) for event in events]
        head = replace(head, seal="", script="")
        self._revised.append(EntryRevised(slot, head, written, stored, struck, struck == WITHDRAWN))

    def correction(self, action: str, reason: str, *further: Event) -> Correction:
        fixed = EntryFixed(self._on, self.story.place(self._on), action, reason)
        events: list[Event] = [fixed, *self._revised, *self._veils, *further]
        events += [FormatOutgrown()] * self._outgrown
        for place, records in self._waypoints.finish():
            events.append(WaypointSet(len(events) + 1, place, records))
        restored = differences(self._journal.state, self.state, [self._as_it_stands])
        return correction(events, restored, self._about.union(subjects([fixed])))

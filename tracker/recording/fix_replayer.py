"""Replaying the story from a fixed entry on, and gathering the entries that come out otherwise."""

from collections.abc import Iterator
from itertools import dropwhile

from msgspec import Raw
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import EntryFixed, EntryRecorded, EntryRevised, StoryCorrected
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.rules.draft import Command
from tracker.domain.tables import encode
from tracker.journal.fold import Moment
from tracker.journal.story import TARGET_SLOT
from tracker.recording.recorder import Correction
from tracker.recording.redecide import redecide, struck_turn
from tracker.secrecy.identities import KnownIdentities

WITHDRAWN = "The referee took it out of the story."


class FixReplayer:
    """Collects the new versions of the entries that one fix changes.

    `state` is the campaign as it is replayed so far. A struck turn still counts as taken, except in
    the fixes of releases before 3, for which `keeps_turns` is false.
    """

    def __init__(self, present: Moment, on: int, keeps_turns: bool = True) -> None:
        self.story = present.story
        self.number = self.story.last + 1
        self.state = present.state_before(self.story.entry(on))
        self.state.commit()
        self._on = on
        self._keeps_turns = keeps_turns
        self._identities = KnownIdentities(self.story)
        self._revised: list[EntryRevised] = []
        self._disclosures: list[Event] = []
        self._about: set[int] = set()

    def entries(self) -> Iterator[Entry]:
        """The entry that the fix names and each after it. The caller applies or changes them."""
        entries = self.story.corrected(self.story.place(self._on), self.story.last)
        return dropwhile(lambda entry: entry.number != self._on, entries)

    def follow(self, entry: Entry, command: Command | None = None, line: str = "") -> None:
        """Decide a later entry again, and keep a new version of it if it comes out otherwise.

        Its own command is used, unless another is given.
        """
        if entry.withdrawn:
            turn = self._turn(entry)
            self.state.keep(turn)
            if turn != entry.events:
                self.revise(entry, entry.head, turn, entry.written, WITHDRAWN)
            return
        before = self.story.before_strike(entry).events
        decided, events, struck = redecide(
            self.state, entry, before=before, command=command, identities=self._identities
        )
        if struck:
            events = self._turn(entry)
        self.state.keep(events)
        if command or events != entry.events:
            about = entry.head.about if struck else subjects(events)
            head = replace(entry.head, command=Raw(encode(decided)), line=line or entry.head.line)
            self.revise(entry, replace(head, about=about), events, entry.written, struck)

    def _turn(self, entry: Entry) -> list[Event]:
        return struck_turn(self.state, entry) if self._keeps_turns else []

    def strike(self, entry: Entry) -> None:
        self.revise(entry, entry.head, self._turn(entry), entry.written, WITHDRAWN)

    def revise(
        self, old: Entry | None, head: EntryRecorded, events: list[Event], written: int, struck: str
    ) -> None:
        """Keep a new version of an entry, whose events are applied already.

        `old` is None for an inserted entry.
        """
        self.state.commit()
        self._about.update(head.about, old.head.about if old else ())
        if written == self.number:
            self._disclosures += [event for event in events if isinstance(event, VisibilityChanged)]
        slot = TARGET_SLOT + len(self._revised)
        stored = [(event.tag, Raw(encode(event))) for event in events]
        head = replace(head, seal="", script="", step=0)
        self._revised.append(EntryRevised(slot, head, written, stored, struck, struck == WITHDRAWN))

    def correction(self, action: str, reason: str, *further: Event) -> Correction:
        """The events of the whole fix, in the order in which they are stored."""
        fixed = EntryFixed(self._on, self.story.place(self._on), action, reason)
        events = [fixed, *self._revised, *self._disclosures, *further, StoryCorrected()]
        return Correction(events, sorted(self._about.union(subjects([fixed]))))

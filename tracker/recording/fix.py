"""Correcting the past: changing one old entry, and deciding each later one again."""

from collections.abc import Callable

from msgspec import DecodeError, Raw
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import EntryFixed, EntryRecorded, EntryRevised
from tracker.domain.rules import decide, read_command
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import StartSession
from tracker.domain.rules.secrets import Conceal, Reveal
from tracker.domain.shelves import encode
from tracker.domain.state import State
from tracker.journal.mapper import Damage
from tracker.journal.story import TARGET_SLOT, Story
from tracker.reading.view import View
from tracker.recording.recorder import Recorder
from tracker.recording.replacement import carry_over
from tracker.recording.undo import Correction, restoring

Wording = Callable[[State], tuple[Command, str]]
"""Reads the new command, and its line, against the campaign as it stood at that point."""


def stored_command(entry: Entry) -> Command:
    try:
        return read_command(entry.head.command)
    except DecodeError:
        raise Damage(entry.number, "holds a command that cannot be read") from None


def decide_again(
    state: State, entry: Entry, strictly: bool = False
) -> tuple[Command, list[Event], str]:
    """An old entry's command and its events on this state, or why it no longer applies.

    `strictly` decides it as at the table, without the allowances that a changed past needs.
    """
    command, place = stored_command(entry), 0 if strictly else entry.place
    try:
        return command, decide(state, command, entry.number, None, place, entry.head.edition), ""
    except TrackerError as error:
        state.discard()
        return command, [], error.cause


class Fix:
    """Plans one fix. Without a wording it strikes the entry."""

    def __init__(self, recorder: Recorder, on: int, wording: Wording | None, insert: bool) -> None:
        self.recorder = recorder
        self.journal = recorder.journal
        self.story = Story(self.journal, self.journal.state)
        self.number = self.story.last + 1
        self.on = on
        self.wording = wording
        self.action = "insert" if insert else "replace" if wording else "strike"
        self.revised: list[EntryRevised] = []
        self.about: set[int] = set()

    def plan(self, reason: str) -> Correction:
        self._check_target()
        place = self.story.place(self.on)
        sound = self.story.uncorrected_before(place)
        base = self.journal.state_at(sound)
        state, reached = base.fork(), False
        for entry in self.story.corrected(sound + 1, self.story.last):
            if entry.number == self.on:
                self._change(state, entry)
                reached = True
            elif not reached:
                entry.apply(state)
            elif not entry.withdrawn:
                self._follow(state, entry)
        fixed = EntryFixed(self.on, place, self.action, reason)
        correction = restoring(self.journal.caught_up(base), state, fixed, *self.revised)
        correction.about = sorted({*correction.about, *self.about, *subjects([fixed])})
        return correction

    def _check_target(self) -> None:
        marks = self.story.marks
        if marks.has("undone", self.on):
            raise Refusal(f"Entry {self.on} was undone.", "Record it anew, or insert it elsewhere.")
        if marks.has("step", self.on):
            raise Refusal(f"Entry {self.on} is an undo or redo.", "Fix the entry itself.")
        if self.story.is_fix(self.on) and (fixed := self.story.fix(self.on)).action != "insert":
            raise Refusal(f"Entry {self.on} is a fix.", f"Fix entry {fixed.on} again instead.")

    def _change(self, state: State, entry: Entry) -> None:
        if not self.wording:
            if entry.withdrawn:
                raise Refusal(f"Entry {self.on} is already struck.", f"See `why {self.on}`.")
            self._revise(entry.head, [], entry.written, "The referee struck it.", withdrawn=True)
            return
        if self.action == "insert":
            entry.apply(state)
        command, line = self.wording(state)
        if isinstance(command, Conceal | Reveal):
            raise Refusal("What is secret is always judged as of now.", "Give it without `fix`.")
        secret = self.action == "replace" and View(self.journal).is_secret(entry)
        if self.action == "replace":
            carry_over(stored_command(entry), command, secret, tied=not entry.struck)
        if isinstance(command, StartSession) and not command.date:
            command.date = entry.head.time[:10]
        number = self.number if self.action == "insert" else self.on
        events = decide(state, command, number, self.recorder.roller, entry.place)
        if not events:
            raise Refusal("That would record nothing at that point.", "Use --strike, or another.")
        head = self.recorder.head(number, line, subjects(events), command)
        self.about.update(entry.head.about if self.action == "replace" else ())
        self._revise(replace(head, secret=head.secret or secret), events, self.number)

    def _follow(self, state: State, entry: Entry) -> None:
        state.keep()
        command, events, struck = decide_again(state, entry)
        if events != entry.events:
            head = replace(entry.head, command=Raw(encode(command)))
            self.about.update(head.about)
            head = replace(head, about=subjects(events) if events else head.about)
            self._revise(head, events, entry.written, struck)

    def _revise(
        self,
        head: EntryRecorded,
        events: list[Event],
        written: int,
        struck: str = "",
        withdrawn: bool = False,
    ) -> None:
        self.about.update(head.about)
        slot = TARGET_SLOT + len(self.revised)
        stored = [(event.tag, Raw(encode(event))) for event in events]
        head = replace(head, seal="", script="")
        self.revised.append(EntryRevised(slot, head, written, stored, struck, withdrawn))

"""The referee's screen: the one place where secrets are kept from every view.

State holds no secret, so only entries need filtering. What is secret is judged as of now,
however far back the view looks.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.events.entries import NOTHING, EntryFixed, EntryRevised, RecordRestored
from tracker.domain.events.register import NoteTaken, RulingMade
from tracker.domain.events.rolls import CheckRolled, DiceRolled
from tracker.domain.rules import read_command
from tracker.domain.rules.characters import Add
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.journal.story import TARGET_SLOT, Story


def _wholly_secret(event: Event) -> bool:
    if isinstance(event, CheckRolled):
        return event.purpose == "check"
    return isinstance(event, NoteTaken | RulingMade | DiceRolled)


def can_be_secret(entry: Entry) -> bool:
    return any(_wholly_secret(e) or isinstance(e, ReminderGiven) for e in entry.events)


def _hides_only_a_reminder(entry: Entry) -> bool:
    if entry.struck and entry.head.command:
        return isinstance(read_command(entry.head.command), Add)
    return any(isinstance(event, ReminderGiven) for event in entry.events)


class View:
    def __init__(self, journal: Journal, at: int | None = None, referee: bool = False) -> None:
        self._journal = journal
        self._now = journal.state
        self.campaign = journal.name
        self.referee = referee
        self.state = self._now if at in (None, self._now.entry) else journal.state_at(at or 0)
        self.last = self.state.entry
        self._story = Story(journal, self.state)

    def at(self, entry: int) -> "View":
        return View(self._journal, entry, self.referee)

    def seal(self, entry: int) -> str:
        return self._journal.seal_at(entry)

    def corrected(self, first: int, last: int) -> Iterator[Entry]:
        return map(self.show, self._story.corrected(first, last))

    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return map(self.show, self._story.corrected_among(numbers))

    def recorded(self, first: int, last: int) -> Iterator[Entry]:
        return map(self._show_recorded, self._story.recorded(first, last))

    def recorded_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return map(self._show_recorded, self._story.recorded_among(list(numbers)))

    def entry(self, number: int) -> Entry:
        return self._show_recorded(self._story.entry(number))

    def versions(self, number: int) -> list[Entry]:
        return list(map(self._show_recorded, self._story.versions(number)))

    def fix(self, number: int) -> Entry:
        """A fix itself, even one that inserted an entry and lent it its number."""
        return self._show_recorded(self._story.fix_opening(number))

    def target_of(self, fix: int) -> Entry:
        """The first of `revised_by`, without reading the rest."""
        return self.show(self._story.revision(fix, TARGET_SLOT))

    def revised_by(self, fix: int) -> Iterator[Entry]:
        """The entries as a fix left them, the one that it names first."""
        for event in next(self._story.recorded(fix, fix)).events:
            if isinstance(event, EntryRevised):
                yield self.show(self._story.unpack(fix, event))

    def about(self, subject: int) -> list[int]:
        """Entries that in some version concern a character or dispute."""
        numbers = self._journal.mentions(subject, self.last)
        if self.state is self._now:
            return numbers
        # The index also knows the versions that later fixes made.
        revised = set(self._now.marks.each("revised", 1, self.last))
        return [n for n in numbers if n not in revised or self._was_about(n, subject)]

    def _was_about(self, number: int, subject: int) -> bool:
        return any(subject in version.head.about for version in self._story.versions(number))

    def referring_to(self, number: int) -> list[int]:
        return self._journal.mentions(-number, self.last)

    def referred_to(self) -> set[int]:
        """The entries that some ruling, challenge or fix has named."""
        return self._journal.referred_to(self.last)

    def recorded_with(self, *kinds: type[Event]) -> list[int]:
        return self._journal.entries_with([kind.tag for kind in kinds], self.last)

    def corrected_with(self, *kinds: type[Event]) -> Iterator[Entry]:
        numbers = {*self.recorded_with(*kinds), *self.state.marks.each("revised")}
        return (e for e in self.corrected_among(numbers) if any(type(v) in kinds for v in e.events))

    def place(self, number: int) -> int:
        return self._story.place(number)

    def state_before(self, entry: Entry) -> State:
        return self._story.state_before(entry)

    @cached_property
    def _ever_concealed(self) -> set[int]:
        return {
            *self._now.marks.each("revealed or concealed"),
            *self._now.marks.each("reworded secret"),
        }

    def is_secret(self, entry: Entry) -> bool:
        number, now = entry.number, self._now
        if not (entry.head.secret or number in self._ever_concealed):
            return False
        word = now.secrecy.find(number)
        if word and (word.secret or word.written == entry.written):
            return word.secret
        if entry.head.secret or (not word and now.marks.has("still secret", number)):
            return True
        # Undoing a concealed entry undoes its `conceal` first, which must not expose it.
        if any(now.marks.has("undone", n) for n in (number, entry.written)):
            return True
        # An earlier wording of a secret is secret, and stays so when the later one is revealed.
        latest = Story(self._journal, now).entry(number)
        reworded_in_secret = latest.head.secret and entry.written < latest.written
        return reworded_in_secret or bool(word and entry.written < word.written)

    def show(self, entry: Entry) -> Entry:
        """The entry as this reader may see it."""
        if not self.is_secret(entry) or (entry.events and not can_be_secret(entry)):
            return entry
        if self.referee:
            return replace(entry, secret=True)
        head = replace(entry.head, command=NOTHING)
        if _hides_only_a_reminder(entry):
            events = [replace(e, text="") if type(e) is ReminderGiven else e for e in entry.events]
            return replace(entry, head=head, events=events, secret=True)
        head = replace(head, line="(secret)", about=[])
        struck = entry.struck and "It is secret."
        return replace(entry, head=head, events=[], struck=struck, secret=True, hidden=True)

    def _show_recorded(self, entry: Entry) -> Entry:
        """As `show`, for an entry that may be a correction, which holds others whole."""
        if entry.fixed_by or not entry.events or entry.head.command:
            return self.show(entry)
        events = [e for e in entry.events if not isinstance(e, EntryRevised | RecordRestored)]
        head, fixed = entry.head, entry.events[0]
        if isinstance(fixed, EntryFixed):
            revised = next(e for e in entry.events if isinstance(e, EntryRevised))
            inner = self.show(self._story.unpack(entry.number, revised))
            if inner.secret and not self.referee:
                # The reason for correcting a secret is likely to give it away.
                how = "" if fixed.action == "replace" else f" --{fixed.action}"
                head = replace(head, line=f"fix {fixed.on}{how}", about=[-fixed.on])
                events = [replace(fixed, text="")]
            if not revised.withdrawn:
                head = replace(head, line=f"{head.line} {inner.head.line}")
        return replace(entry, head=head, events=events)

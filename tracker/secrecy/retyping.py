"""What was undone and then typed again in secret was meant to be secret all along."""

from typing import NamedTuple

from msgspec.structs import replace

from projections.models.words import blanked, words
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.rules import read_command
from tracker.domain.state import Mark
from tracker.domain.tables import encode
from tracker.journal.story import Story


class Retyped(NamedTuple):
    """The undone entries whose wording is secret whole, and the text to blank in the others."""

    entries: set[int]
    texts: set[str]


def texts_in(events: list[Event]) -> set[str]:
    """Each text and label that was typed, except for reminders."""
    found = set[str]()

    def note(text: str) -> bool:
        found.add(text)
        return False

    typed = (event for event in events if event.words() or event.labels())
    blanked([event for event in typed if type(event) is not ReminderGiven], note)
    return found - {""}


def undone_around(story: Story, number: int) -> range:
    """The unbroken run of undone entries, undos and redos that holds an entry. It may be empty."""

    def is_gone(other: int) -> bool:
        return other > 0 and (story.is_undone(other) or story.marks.has(Mark.STEP, other))

    first = stop = number
    while is_gone(stop):
        stop += 1
    while stop > number and is_gone(first - 1):
        first -= 1
    return range(first, stop)


def retyped_in(story: Story, run: range) -> Retyped:
    """Look in a run, and as many entries past it as it takes to type the undone ones again.

    A later match is chance, and to hide the entry for it would give the secret away.
    """
    found, typed, retyped = Retyped(set(), set()), set[str | bytes](), set[str | bytes]()
    entries = list(story.recorded(run.start, run.stop - 1)) if run else []
    # An `add` may be typed again as two: the character, and then the reminder.
    further = sum(1 + (entry.number in entry.head.about) for entry in entries if entry.undone)
    entries += story.recorded(run.stop, run.stop + further - 1) if further else ()
    for entry in reversed(entries):
        if not entry.head.command:
            retyped |= typed
            # A fix counts as the wording that it gave.
            if not story.is_fix(entry.number):
                continue
            entry = next(story.revised_by(entry.number))
            if entry.struck:
                continue
        whole = all(event.can_be_secret for event in entry.events)
        if entry.head.secret:
            typed |= {event.text for event in entry.of(ReminderGiven)}
        if entry.head.secret and whole:
            typed |= _wording(entry)
        elif entry.undone and retyped:
            if not whole:
                found.texts.update(texts_in(entry.events) & retyped)
            elif _wording(entry) & retyped:
                found.entries.add(entry.written)
    return found


def _wording(entry: Entry) -> set[str | bytes]:
    """An entry's text, and its command without --secret and --to."""
    command = read_command(entry.head.command)
    if hasattr(command, "secret"):
        command = replace(command, secret=False, to=[])
    text = words(entry.events)
    return {encode(command), text} if text else {encode(command)}

"""The journal as it was written, with every undo and fix in sight."""

from collections.abc import Iterator, Sequence
from itertools import islice

import msgspec

from projections.narration import account
from projections.narration.names import Names
from projections.page import Line, Page, Row, listing
from projections.reports.sessions import Focus
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, quoted
from tracker.domain.events import EVENTS, Event
from tracker.domain.events.entries import (
    CampaignStarted,
    EntriesRedone,
    EntriesUndone,
    EntryFixed,
    EntryRecorded,
    EntryRevised,
    RecordRestored,
)
from tracker.domain.events.rolls import CheckRolled
from tracker.reading.view import View

_UNLISTED = CampaignStarted, EntryRecorded, EntryRevised, RecordRestored
_ALIASES: dict[str, list[type[Event]]] = {
    "undo": [EntriesUndone],
    "redo": [EntriesRedone],
    "roll": [CheckRolled, EVENTS["dice-rolled"], EVENTS["backlash-rolled"]],
    "fix": [EntryFixed],
    "hit": [EVENTS["attack-landed"]],
    "recovery": [EVENTS["sway-recovered"]],
}


def kinds_of_event(typed: str) -> list[type[Event]]:
    """The events meant by a tag, a word of one, or an everyday name."""
    word = typed.lower()
    tags = [tag for tag, kind in EVENTS.items() if kind not in _UNLISTED]
    if kinds := _ALIASES.get(word) or [EVENTS[tag] for tag in tags if f"-{word}" in f"-{tag}"]:
        return kinds
    hint = "Try scorn, roll, hit, recovery, trouble, platform, tension, note, ruling, undo or fix."
    raise BadInput(f"No kind of event is called {quoted(typed)}.", hint)


def event_data(event: Event) -> Row:
    fields: Row = msgspec.to_builtins(msgspec.structs.asdict(event))
    return {"type": event.tag} | fields


def log(view: View, focus: Focus, kinds: list[type[Event]], latest: int, secrets: bool) -> Page:
    numbers: Sequence[int] = range(max(1, focus.first), int(min(view.last, focus.last)) + 1)
    narrowings = [view.about(subject) for subject in focus.subjects]
    if kinds:
        narrowings.append(view.recorded_with(*kinds))
    for among in narrowings:
        allowed = numbers if isinstance(numbers, range) else set(numbers)
        numbers = [number for number in among if number in allowed]
    matching = (
        entry
        for entry in _backwards(view, numbers, 4096 if secrets else latest or 4096)
        if focus.concerns(entry) and (not kinds or any(type(e) in kinds for e in entry.events))
        if entry.secret or not secrets
    )
    names = Names(view)
    rows = [_row(view, entry, names) for entry in islice(matching, latest or None)][::-1]
    page = listing(rows, "entry", "command", "what", empty="No entries match.")
    page.rows = [row | {"events": [event["type"] for event in row["events"]]} for row in rows]
    if latest and len(rows) == latest < len(numbers):
        page.blocks.append(Line(f"The latest {latest}: add --all or --last N.", tone="quiet"))
    return page


def _backwards(view: View, numbers: Sequence[int], stride: int) -> Iterator[Entry]:
    for stop in range(len(numbers), 0, -stride):
        yield from reversed(list(view.recorded_among(numbers[max(0, stop - stride) : stop])))


def _row(view: View, entry: Entry, names: Names) -> Row:
    revised = view.state.marks.has("revised", entry.number)
    now = view.entry(entry.number) if revised else entry
    corrected_by = now.fixed_by if now.fixed_by not in (0, entry.number) else None
    mark = " [undone]" if entry.undone else ""
    if corrected_by:
        mark += f" [{'struck' if now.struck else 'corrected'} in #{corrected_by}]"
    return {
        "entry": entry.number,
        "time": entry.head.time,
        "author": entry.head.author,
        "command": entry.head.line,
        "what": account(entry, names) + mark,
        "undone": entry.undone,
        "corrected_by": corrected_by,
        "secret": entry.secret,
        "events": list(map(event_data, entry.events)),
    }

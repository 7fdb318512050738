"""The journal as it was written, with every undo and fix in sight."""

from collections.abc import Iterator

from msgspec import to_builtins
from msgspec.structs import asdict

from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, quoted
from tracker.domain.events import EVENTS, Event, Weight
from tracker.domain.events.base import Topic
from tracker.domain.events.entries import CorrectionEvent
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import later_notes
from tracker.presentation.page import Line, Page, Row, newest
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.sessions import Days, dated_listing
from tracker.reading.view import View


def kinds_of_event(typed: str) -> list[type[Event]]:
    """The events meant by a tag, a word of one, or their topic."""
    word = typed.lower()
    kinds = [kind for kind in EVENTS.values() if kind.topic == word]
    if word != Topic.ROLL:  # A roll that is only owed is no roll.
        kinds += [
            kind for kind in EVENTS.values() if f"-{word}" in f"-{kind.tag}" and _is_listed(kind)
        ]
    if kinds:
        return kinds
    hint = "Try scorn, roll, hit, recovery, trouble, platform, tension, note, ruling, undo or fix."
    raise BadInput(f"No kind of event is called {quoted(typed)}.", hint)


def _is_listed(kind: type[Event]) -> bool:
    """Whether the log shows this kind of event. Of a correction, it shows only the first event."""
    if issubclass(kind, CorrectionEvent):
        return bool(kind.topic)
    return vars(kind)["weight"] is not Weight.INTERNAL


def log(view: View, focus: Filter, kinds: list[type[Event]], latest: int, secrets: bool) -> Page:
    tags = {kind.tag for kind in kinds}

    def fits(entry: Entry) -> bool:
        if not focus.within(entry) or (secrets and not entry.secret):
            return False
        if tags and not any(event.tag in tags for event in entry.events):
            return False
        return focus.concerns(entry)

    matching = filter(fits, _candidates(view, focus, kinds, secrets))
    names = Names(view)
    days = Days(view)
    found = newest(matching, latest)
    rows = [_row(view, entry, names) | days.fields(entry) for entry in found[-latest:]]
    page = dated_listing(rows, "entry", "command", "what", empty="No entries match.")
    page.rows = [row | {"events": [event["type"] for event in row["events"]]} for row in rows]
    if len(rows) < len(found):
        page.blocks.append(Line(f"The latest {latest}: add --all or --last N.", tone="quiet"))
    return page


def _candidates(
    view: View, focus: Filter, kinds: list[type[Event]], secrets: bool
) -> Iterator[Entry]:
    """The entries that may match, from the latest back, by an index where one applies."""
    if focus.subjects:
        return view.latest(*focus.postings(), recorded=True)
    if kinds:
        return view.latest(*map(view.index.holding, kinds), recorded=True)
    first = max(1, focus.first)
    last = focus.last
    if secrets:
        return view.latest(*view.possible_secrets(), recorded=True)
    stretches = (range(max(first, stop - 99), stop + 1) for stop in range(last, first - 1, -100))
    return view.latest(((each.stop, list(each)) for each in stretches), recorded=True)


def _row(view: View, entry: Entry, names: Names) -> Row:
    now = view.entry(entry.number) if view.is_revised(entry.number) else entry
    corrected_by = now.fixed_by if now.fixed_by not in (0, entry.number) else None
    mark = " [undone]" if entry.undone else ""
    if corrected_by:
        mark += f" [{'struck' if now.struck else 'corrected'} in #{corrected_by}]"
    return {
        "entry": entry.number,
        "time": entry.head.time,
        "author": entry.head.author,
        "command": entry.head.line,
        "what": account(entry, names) + mark + later_notes(entry, names),
        "undone": entry.undone,
        "corrected_by": corrected_by,
        "secret": entry.secret,
        "events": [{"type": event.tag} | to_builtins(asdict(event)) for event in entry.events],
    }

"""Why a field has its value: the chain of entries that made it."""

from collections.abc import Callable, Iterator
from typing import Any

from projections.narration import account
from projections.narration.names import Names
from projections.page import Heading, Line, Page, listing, plain
from projections.reports.disputes import steps
from projections.reports.why import attached
from tracker.domain.entry import Entry
from tracker.domain.events import Event, characters, disputes, rolls
from tracker.domain.fields import SHEET_FIELDS, TABLE_FIELDS, dispute_fields
from tracker.domain.records import Character, Dispute
from tracker.reading.view import View

Chain = Iterator[tuple[Entry, Any]]
"""Entries with the value that each left."""


def character_chain(view: View, who: int, field: str) -> Chain:
    entries = view.corrected_among(view.about(who))
    if field in TABLE_FIELDS:
        return _table_chain(entries, who, field)
    return _changing(_sheet_chain(entries, who, SHEET_FIELDS.get(field) or _counter(field)))


def dispute_chain(view: View, dispute: int, platform: int, field: str) -> Chain:
    def read(then: Dispute) -> Any:
        if platform:
            return getattr(then.platforms[platform], field)
        return then.target if field == "target" else dispute_fields(view.state, then)[field]

    return _changing(
        (entry, read(then))
        for entry, then in steps(view, dispute)
        if not platform or platform in then.platforms
    )


def _counter(name: str) -> Callable[[Character], int]:
    return lambda character: character.counters[name].value if name in character.counters else 0


def _sheet_chain(entries: Iterator[Entry], who: int, read: Callable[[Character], Any]) -> Chain:
    sheet = None
    for entry in entries:
        for event in entry.events:
            if isinstance(event, characters.SheetEvent) and event.who == who and sheet:
                event.write(sheet)
            elif isinstance(event, characters.CharacterAdded) and event.who == who:
                sheet = event.character()
        if sheet:
            yield entry, read(sheet)


def _changing(chain: Chain) -> Chain:
    """Only the entries that changed the value, and the struck ones, which might have."""
    before: object = object()
    for entry, value in chain:
        if value != before or (entry.struck and not entry.hidden):
            yield entry, value
        before = value


def _table_chain(entries: Iterator[Entry], who: int, field: str) -> Chain:
    value: Any = 0
    for entry in entries:
        before = value
        own = [event for event in entry.events if getattr(event, "who", 0) == who]
        for event in own:
            value = _table_value(event, field, value)
        if value != before:
            yield entry, value


def _table_value(event: Event, field: str, value: Any) -> Any:
    match field, event:
        case "owes", rolls.OwedEvent() if event.owed.kind == "trouble":
            return value + (1 if isinstance(event, rolls.RollOwed) else -1)
        case "guards" | "screens", disputes.GuardsChanged():
            return getattr(event, field)
        case "guards", disputes.SideTaken(arrived=True):
            return 1
        case "stance", disputes.StanceTaken():
            return event.stance
    return value


def _correction(view: View, entry: Entry) -> str:
    """Who changed this entry, and why."""
    if not entry.fixed_by:
        return ""
    fix = view.fix(entry.fixed_by)
    reason = getattr(fix.events[0], "text", "") if fix.events else ""
    verb = "inserted" if entry.number == fix.number else "corrected"
    if entry.written != fix.number and not entry.withdrawn:
        verb = "follows from the correction"
    return f" [{verb} in #{fix.number} by {fix.head.author}{reason and ': '}{reason}]"


def why_field(view: View, label: str, value: Any, chain: Chain, latest: int) -> Page:
    names, rows = Names(view), []
    questioned = set(view.referred_to())
    for entry, left in chain:
        what = account(entry, names) + _correction(view, entry)
        for note in attached(view, entry.number, names) if entry.number in questioned else ():
            what += f" [#{note['entry']}, {note['by']}: {note['what']}]"
        head = entry.head
        rows.append(
            {"entry": entry.number, "value": left, "by": head.author, "date": head.time[:10]}
            | {"command": head.line, "what": what}
        )
    page = listing(
        rows, "entry", "value", "by", "date", "what", empty="No entry set it.", latest=latest
    )
    if rows and rows[-1]["value"] != value:
        page.blocks.append(Line("That was in an earlier dispute than the one that counts now."))
    page.blocks.insert(0, Heading(f"{label} is {plain(value) or 'blank'}"))
    return page

"""Why a field has its value: the chain of entries that made it."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import dropwhile, islice
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from projections.indexes.index import Postings, every
from projections.models import trails
from projections.models.history import steps
from projections.models.sheet import fields_of
from projections.models.trails import TrailStep
from tracker.domain.entry import Entry
from tracker.domain.events import Event, subjects
from tracker.domain.events.characters import FieldSet, SwayRecovered
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.notes import REASONS
from tracker.domain.events.register import RuleWaived
from tracker.domain.fields import SHEET_FIELDS, TABLE_FIELDS, dispute_fields, platform_fields
from tracker.domain.ids import PlatformId
from tracker.domain.records import Character, Dispute
from tracker.language.arguments import Subject
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Heading, Line, Page, Row, newest, plain
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.sessions import Days, dated_listing
from tracker.presentation.reports.why import attached, reason_for
from tracker.reading.view import View

_NO_VALUE = object()
_CHANGES_AT_A_TIME = 10
_OF_A_SEAT = "guards", "screens", "stance"
_EARLIER_DISPUTE = "That was in an earlier dispute than the one that counts now."
_UNTRACED = "These entries do not account for the present value."


def why_field(
    view: View,
    label: str,
    subject: Subject,
    field: str,
    value: Any,
    latest: int,
    session: int | None = None,
) -> Page:
    """The `latest` entries that gave a field its value, or all those of one `session`."""
    who = subject.id if view.state.cast.find(subject.id) else 0
    focus = Filter(view, session=session)
    if who:
        wanted = latest if session is None else _CHANGES_AT_A_TIME
        chain = _character_chain(view, who, field, value, wanted, focus)
    else:
        chain = list(_dispute_chain(view, subject.id, subject.platform, field))
    if session is not None:
        during = [link for link in chain if focus.within(link.entry)]
        return _listing(view, f"{label} in session {session}", during, 0, who)
    page = _listing(view, f"{label} is {plain(value) or 'blank'}", chain, latest, who)
    if page.rows and page.rows[-1]["value"] != value:
        is_of_a_seat = who and field in _OF_A_SEAT
        page.blocks.append(Line(_EARLIER_DISPUTE if is_of_a_seat else _UNTRACED))
    return page


def subject_fields(view: View, subject: Subject) -> Row:
    """The fields of a subject that this audience may see: none, if it does not know the subject."""
    if character := view.state.cast.find(subject.id):
        return fields_of(view, character)
    dispute = view.state.disputes.find(subject.id)
    if dispute and subject.platform in dispute.platforms:
        return platform_fields(dispute.platforms[subject.platform])
    return dispute_fields(view.state, dispute) if dispute and not subject.platform else {}


def _character_chain(
    view: View, who: int, field: str, value: Any, latest: int, focus: Filter
) -> list[TrailStep]:
    """The entries that changed a field, or at least the `latest` of them.

    Rare kinds of event are all read. Frequent kinds are read backwards, in a window that grows
    until it holds enough changes. If the `focus` is a session, the window begins at its end and
    grows past its start.
    """
    index = view.index
    follow: Callable[[list[Entry]], Iterator[TrailStep]]
    follow = partial(trails.seat_trail, who=who, field=field)
    frequent = [index.about(who)]
    rare = list[Entry]()
    start: object = 0
    if field not in TABLE_FIELDS:
        read = SHEET_FIELDS.get(field) or partial(_counter, field)
        follow = partial(trails.sheet_trail, present=view.state.cast[who], read=read)
        kinds = trails.FREQUENT.get(field if field in SHEET_FIELDS else "counter", ())
        frequent = [index.concerning(who, kind) for kind in kinds]
        rare = [*view.latest(*(index.concerning(who, kind) for kind in trails.rare_events(field)))]
        rare += view.corrected_among([who])
        start = _NO_VALUE if field in SHEET_FIELDS else 0
    settings = (event for entry in rare for event in entry.of(FieldSet))
    # A sum is counted back from the present value, which needs every change since.
    if field in trails.SUMS and (focus.first or any(one.field == field for one in settings)):
        latest = 0
    elif focus.first:
        frequent = [_up_to(view, postings, focus.last) for postings in frequent]

    def might_have(entry: Entry) -> bool:
        """Whether to list an entry although it changed nothing."""
        recoveries = entry.of(SwayRecovered) if field == "sway" else []
        return bool(entry.struck) or any(e.who == who and e.blocked for e in recoveries)

    backwards = view.latest(*frequent)
    window = list[Entry]()
    while True:
        wanted = len(window) + 2 * latest
        more = list(islice(backwards, wanted or None))
        window += more
        entries = view.corrected_order([*rare, *window])
        trail = _ending_at(list(follow(entries)), value, field)
        if not latest or len(more) < wanted:
            return list(trails.changing(trail, start, might_have))
        first = next(at for at, link in enumerate(trail) if link.entry.number == window[-1].number)
        chain = list(trails.changing(trail[first + 1 :], trail[first].value, might_have))
        # Until the window's first change, the value is one from before what was passed over.
        chain = list(dropwhile(lambda link: might_have(link.entry), chain))[1:]
        if len(chain) > latest and (not focus.first or chain[0].entry.place < focus.first):
            return chain


def _up_to(view: View, postings: Postings, place: int) -> Postings:
    """Only the entries that stand no later than a place, with those that a fix inserted there."""
    fixes = every(view.index.holding(EntryFixed))
    inserted = {fix for fix in fixes if view.place(fix) <= place}
    for last, numbers in postings:
        yield last, [number for number in numbers if number <= place or number in inserted]


def _ending_at(trail: list[TrailStep], value: Any, field: str) -> list[TrailStep]:
    """The trail of a field that is a running sum, shifted so that it ends at `value`.

    A trail that starts part of the way through the story lacks what was added before.
    """
    short = value - trail[-1].value if trail and field in trails.SUMS else 0
    return [TrailStep(entry, left + short) for entry, left in trail] if short else trail


def _dispute_chain(view: View, dispute: int, platform: int, field: str) -> Iterator[TrailStep]:
    def read(then: Dispute) -> Any:
        if platform:
            return platform_fields(then.platforms[PlatformId(platform)])[field]
        return then.target if field == "target" else dispute_fields(view.state, then)[field]

    trail = (
        TrailStep(entry, read(then))
        for entry, then in steps(view, dispute)
        if not platform or platform in then.platforms
    )
    return trails.changing(trail, _NO_VALUE, attrgetter("struck"))


def _counter(name: str, character: Character) -> int:
    return character.counters[name].value if name in character.counters else 0


def _narrowed_to(entry: Entry, who: int) -> Entry:
    """The entry, without the events that concern only others."""
    reasons: tuple[type[Event], ...] = *REASONS, RuleWaived
    own = [e for e in entry.events if who in subjects([e]) or isinstance(e, reasons)]
    return replace(entry, events=own) if who else entry


def _correction(view: View, entry: Entry) -> str:
    """A remark on who corrected or inserted this entry and why, or "" if nobody did."""
    if not entry.fixed_by:
        return ""
    fix = view.fix(entry.fixed_by)
    reason = reason_for(fix)
    verb = "inserted" if entry.number == fix.number else "corrected"
    if entry.written != fix.number and not entry.withdrawn:
        verb = "follows from the correction"
    because = f": {reason}" if reason else ""
    return f" [{verb} in #{fix.number} by {fix.head.author}{because}]"


def _listing(view: View, heading: str, chain: list[TrailStep], latest: int, who: int) -> Page:
    names = Names(view)
    days = Days(view)
    rows = []
    for entry, left in newest(reversed(chain), latest):
        what = account(_narrowed_to(entry, who), names) + _correction(view, entry)
        for note in attached(view, entry.number, names):
            what += f" [#{note['entry']}, {note['by']}: {note['what']}]"
        head = entry.head
        row = {"entry": entry.number, "value": left, "by": head.author, "date": head.time[:10]}
        rows.append(row | {"command": head.line, "what": what} | days.fields(entry))
    columns = "entry", "value", "by", "date", "what"
    page = dated_listing(rows, *columns, empty="No entry set it.", latest=latest)
    page.blocks.insert(0, Heading(heading))
    return page

"""The corrected story, entry by entry, with the state that each one left."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.events.characters import FieldSet, SheetEvent
from tracker.domain.records import Character
from tracker.presentation.narration import marked_account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Heading, Line, Page, Row, marked
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.scoreboard import standings
from tracker.presentation.reports.sessions import find_session, span, title
from tracker.presentation.reports.sheets import bubbles
from tracker.reading.view import Frame, View


class Scope(Struct):
    """A range of the story and, perhaps, the one dispute to follow through it.

    To follow a character, `only` holds the entries that concern them.
    """

    title: str
    first: int
    last: int
    dispute: int = 0
    only: frozenset[int] | None = None


def scope(
    view: View,
    session: int | None = None,
    dispute: int = 0,
    first: int = 0,
    last: int = 0,
    character: int = 0,
) -> Scope:
    """The part of the story that a replay's options select."""
    whole = _extent(view, session, dispute, first, last)
    if not character:
        return whole
    since = takewhile(lambda entry: entry.place >= whole.first, Filter(view, character).story())
    places = {entry.number: entry.place for entry in since if entry.place <= whole.last}
    first = min(places.values(), default=whole.last)
    last = max(places.values(), default=whole.last)
    name = Names(view, whole.last)(character)
    return Scope(f"{name} in {whole.title}", first, last, dispute, frozenset(places))


def _extent(view: View, session: int | None, dispute: int, first: int, last: int) -> Scope:
    if session is not None:
        found = find_session(view, session)
        return Scope(title(found), *span(view, found))
    if dispute:
        entries = view.corrected_among(view.about(dispute))
        end = max(entry.place for entry in entries if dispute in entry.head.about)
        return Scope(view.state.disputes[dispute].name, view.place(dispute), end, dispute)
    whole = Scope(view.campaign, first or 1, last or view.last)
    whole.title += f", entries {whole.first} to {whole.last}" if first or last else ""
    return whole


def frames(view: View, shown: Scope) -> Iterator[Frame]:
    """Yield a frame for each entry of the scope. They share one state, which changes between them.

    A dispute's scope takes in whatever else was recorded while it was current.
    """
    present = Names(view)
    touched = set[int]()
    current = 0
    for entry, state, changed in view.frames(shown.first, shown.last):
        touched |= changed
        wanted = shown.only is None or entry.number in shown.only
        if wanted and shown.dispute in (0, current, *entry.head.about):
            yield Frame(present.renamed(entry), state, touched)
            touched = set()
        current = state.scene.current


def scenes(view: View, shown: Scope) -> Iterator[tuple[Row, list[Block]]]:
    """Each frame as data, and as the lines that tell it."""
    present = Names(view)
    before = ""
    for frame in frames(view, shown):
        entry = frame.entry
        names = present.at(frame.entry)
        # An entry may be revealed from before its character was revealed.
        known = (event for event in entry.of(SheetEvent) if frame.state.cast.find(event.who))
        written = [event for event in known if not view.scores_hidden(event.who)]
        sheets = {event.who: frame.state.cast[event.who] for event in written}
        moved = {event.who for event in written if _moves_sway_or_trouble(event)}
        dispute = frame.watched(shown.dispute)
        now = ""
        if dispute and dispute.contested:
            now = next(standings(replace(dispute, name=names(dispute.id))))
        row: Row = {
            "entry": entry.number,
            "command": entry.head.line,
            "what": marked_account(entry, names),
            "dispute": now,
            "sheets": [
                f"{names(who)}: sway {sheet.sway}, {sheet.condition}"
                for who, sheet in sheets.items()
            ],
            "corrected_by": entry.fixed_by or None,
        }
        running = [now] if now not in ("", before) else []
        running += [
            _gauge(sheet, names)
            for who, sheet in sheets.items()
            if who in moved and sheet.full_sway
        ]
        before = now or before
        lines: list[Block] = [Line(row["what"], f"#{entry.number}")]
        yield row, lines + [Line(text, " ", "quiet") for text in running]


def _gauge(character: Character, names: Names) -> str:
    text = f"{names(character.id)} {bubbles(character.sway, character.full_sway)} {character.sway}"
    if character.troubled:
        text += f", {character.condition}"
    return marked(text, names.secrecy(character.id, scores=True))


def _moves_sway_or_trouble(event: SheetEvent) -> bool:
    if isinstance(event, FieldSet):
        return event.field in ("sway", "trouble")
    return not {"sway", "trouble"}.isdisjoint(event.__struct_fields__)


def replay(view: View, shown: Scope) -> Page:
    columns = "entry", "command", "what", "dispute", "sheets", "corrected_by"
    told = list(scenes(view, shown))
    rows = [row for row, _ in told]
    lines = [line for _, lines in told for line in lines]
    blocks = [Heading(shown.title), *(lines or [Line("Nothing is recorded there.")])]
    return Page(rows, blocks, rows, columns)

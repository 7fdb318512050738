"""Finding words anywhere in the campaign, whatever their case, accents, form or old names."""

from functools import cache
from itertools import takewhile

from projections.indexes.combining import intersection, union
from projections.models.words import searchable, words
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.notes import NoteAttached
from tracker.presentation.narration import marked_account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Page, Row, newest
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.phrases import quoted
from tracker.presentation.reports.query import Query
from tracker.presentation.reports.sessions import Days, dated_listing
from tracker.reading.view import View


def search(view: View, text: str, focus: Filter, kinds: list[type[Event]], latest: int) -> Page:
    names = Names(view)
    days = Days(view)
    tags = {kind.tag for kind in kinds}
    query = Query(view, text)

    def searched(entry: Entry) -> list[Event]:
        events = [*entry.events, *fixes_of(view, entry)]
        return [event for event in events if not tags or event.tag in tags]

    def fits(entry: Entry) -> bool:
        events = searched(entry)
        return bool(events) and not query.lacks(entry, events) and focus.concerns(entry)

    places = [keyword.postings() for keyword in query.keywords]
    if places and kinds and EntryFixed not in kinds:
        places.append(union(*map(view.index.holding, kinds)))
    found = view.latest(intersection(*places), view.entrances()) if places else ()
    since = takewhile(lambda entry: entry.place >= focus.first, found)
    rows: list[Row] = []
    for entry in newest(filter(fits, filter(focus.within, since)), latest):
        what = marked_account(entry, names)
        for note in entry.of(NoteAttached):
            what += f" [on {quoted(note.on, names)}]"
        row = {"entry": entry.number, "date": entry.head.time[:10], "by": entry.head.author}
        row |= {"what": what} | days.fields(entry)
        rows.append(row | {"found": _found(query, what, words(searched(entry)))})
    return dated_listing(rows, "entry", "date", "found", empty="Nothing matches.", latest=latest)


def _found(query: Query, what: str, typed: str) -> str:
    """The account with its matches marked, and any typed words that match and are not in it."""
    unsaid = (one for one in query.keywords if not any(one.marks(searchable(what))))
    if any(any(keyword.marks(searchable(typed))) for keyword in unsaid):
        what += f" ({typed.strip()})"
    return _marked(what, query)


def fixes_of(view: View, entry: Entry) -> list[Event]:
    """The standing fixes that name an entry. Their reasons count among its words."""
    if not entry.fixed_by:
        return []
    fixes = (view.fix(one.fixed_by) for one in view.versions(entry.number) if one.fixed_by)
    standing = (fix for fix in fixes if not (fix.undone or fix.hidden))
    return [fix.events[0] for fix in standing if _named_by(fix) == entry.number]


def _named_by(fix: Entry) -> int:
    """The entry that a fix is about: the one that it replaced or struck, or the one it inserted."""
    fixed = next(iter(fix.of(EntryFixed)), None)
    return fixed.on if fixed and fixed.action != "insert" else fix.number


def _marked(text: str, query: Query) -> str:
    """The text with each match in «guillemets», which show in every format and in a pipe."""
    letters = list(map(folded, text))
    origin = [at for at, letter in enumerate(letters) for _ in letter] + [len(text)]
    spans: list[list[int]] = []
    matches = (match for keyword in query.keywords for match in keyword.marks("".join(letters)))
    for start, end in sorted(match.span() for match in matches):
        first = origin[start]
        stop = max(origin[end], origin[end - 1] + 1)
        if spans and first <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], stop)
        else:
            spans.append([first, stop])
    for first, stop in reversed(spans):
        text = f"{text[:first]}«{text[first:stop]}»{text[stop:]}"
    return text


@cache
def folded(letter: str) -> str:
    """A letter in its searchable form. The zeros keep a space or an accent from being stripped."""
    return searchable(f"0{letter}0")[1:-1]

"""Finding words anywhere in the campaign, whatever their case, accents or old names."""

import re
from collections import defaultdict
from functools import cache
from itertools import takewhile

from projections.indexes.index import Postings
from projections.models.words import searchable, words
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.entries import EntryFixed
from tracker.presentation.narration import marked_account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Page, Row, newest
from tracker.presentation.reports.focus import Filter, changes_of_name
from tracker.presentation.reports.sessions import Days, dated_listing
from tracker.reading.view import View


class Query:
    """Each word, or phrase in double quotes, must be found. A name stands for its `aliases` too."""

    def __init__(self, text: str, aliases: list[set[str]]) -> None:
        terms = re.findall(r'"([^"]+)"|([^\s"]+)', searchable(text))
        self.choices = [_choices(phrase or word, aliases) for phrase, word in terms]
        self.patterns = list(map(_pattern, self.choices))

    def fits(self, text: str) -> bool:
        text = searchable(text)
        return all(pattern.search(text) for pattern in self.patterns)


def search(view: View, text: str, focus: Filter, kinds: list[type[Event]], latest: int) -> Page:
    names, days, tags = Names(view), Days(view), {kind.tag for kind in kinds}
    query = Query(text, aliases(view))

    def said(entry: Entry) -> str:
        events = [*entry.events, *fixes_of(view, entry)]
        return words([event for event in events if not tags or event.tag in tags])

    def fits(entry: Entry) -> bool:
        return query.fits(said(entry)) and focus.concerns(entry)

    found = view.latest(_with_fixed(view, view.index.saying(query.choices)), view.entrances())
    since = takewhile(lambda entry: entry.place >= focus.first, found)
    rows: list[Row] = []
    for entry in newest(filter(fits, filter(focus.within, since)), latest):
        what = shown = marked_account(entry, names)
        if not query.fits(what):
            # The match is in words that the account leaves out, such as an impression.
            shown += f" ({said(entry).strip()})"
        row = {"entry": entry.number, "date": entry.head.time[:10], "by": entry.head.author}
        row |= {"what": what} | days.fields(entry)
        rows.append(row | {"found": _marked(shown, query.patterns)})
    return dated_listing(rows, "entry", "date", "found", empty="Nothing matches.", latest=latest)


def fixes_of(view: View, entry: Entry) -> list[Event]:
    """The standing fixes that name an entry. Their reasons count among its words."""
    if not entry.fixed_by:
        return []
    fixes = (view.fix(one.fixed_by) for one in view.versions(entry.number) if one.fixed_by)
    standing = (fix for fix in fixes if not (fix.undone or fix.hidden))
    return [fix.events[0] for fix in standing if _named_by(fix) == entry.number]


def _named_by(fix: Entry) -> int:
    fixed = next(iter(fix.of(EntryFixed)), None)
    return fixed.on if fixed and fixed.action != "insert" else fix.number


def _with_fixed(view: View, postings: Postings) -> Postings:
    """The index lists a reason under its fix, and the story has the entry that was fixed."""
    for last, numbers in postings:
        yield last, numbers + [_named_by(fix) for n in numbers for fix in view.fixes(n, n)]


def _marked(text: str, patterns: list[re.Pattern[str]]) -> str:
    """The text with each match in «guillemets», which show in every format and in a pipe."""
    letters = list(map(folded, text))
    origin = [at for at, letter in enumerate(letters) for _ in letter] + [len(text)]
    spans: list[list[int]] = []
    for start, end in sorted(m.span() for p in patterns for m in p.finditer("".join(letters))):
        first, stop = origin[start], max(origin[end], origin[end - 1] + 1)
        if spans and first <= spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], stop)
        else:
            spans.append([first, stop])
    for first, stop in reversed(spans):
        text = f"{text[:first]}«{text[first:stop]}»{text[stop:]}"
    return text


@cache
def folded(letter: str) -> str:
    """What a letter counts as in a search. The zeros keep a space or accent from being stripped."""
    return searchable(f"0{letter}0")[1:-1]


def aliases(view: View) -> list[set[str]]:
    """The names of each subject that has had several."""
    called = defaultdict[int, set[str]](set)
    for naming in changes_of_name(view):
        called[naming.subject].add(searchable(naming.name))
    return list(called.values())


def _choices(word: str, aliases: list[set[str]]) -> list[str]:
    """The word, then the other names of whoever has had it in theirs."""
    same = [group for group in aliases if any(word in (a, *a.split()) for a in group)]
    return [word, *sorted({alias for group in same for alias in group})]


def _pattern(choices: list[str]) -> re.Pattern[str]:
    word, *names = map(re.escape, choices)
    return re.compile("|".join([word, *(rf"\b{name}\b" for name in names)]))

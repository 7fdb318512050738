"""Finding words anywhere in the campaign, whatever their case, accents or old names."""

import re
from collections import defaultdict
from functools import cache
from itertools import takewhile

from projections.indexes.index import every
from projections.models.words import (
    first_word,
    on_sheet,
    searchable,
    spells,
    words,
    words_and_labels,
)
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.presentation.narration import marked_account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Page, Row, newest
from tracker.presentation.reports.days import Days, dated_listing
from tracker.presentation.reports.focus import Filter, changes_of_name
from tracker.reading.view import View


def search(view: View, text: str, focus: Filter, kinds: list[type[Event]], latest: int) -> Page:
    names, days, tags = Names(view), Days(view), {kind.tag for kind in kinds}
    aliases = _aliases(view)
    choices = [_choices(word, aliases) for word in searchable(text).split()]
    wanted = list(map(_pattern, choices))

    def said(entry: Entry) -> str:
        return words([event for event in entry.events if not tags or event.tag in tags])

    def fits(entry: Entry) -> bool:
        folded = searchable(said(entry))
        return all(pattern.search(folded) for pattern in wanted) and focus.concerns(entry)

    found = view.latest(view.index.saying(choices), view.entrances())
    since = takewhile(lambda entry: entry.place >= focus.first, found)
    rows: list[Row] = []
    for entry in newest(filter(fits, filter(focus.within, since)), latest):
        what = shown = marked_account(entry, names)
        if not all(pattern.search(searchable(what)) for pattern in wanted):
            # The match is in words that the account leaves out, such as an impression.
            shown += f" ({said(entry).strip()})"
        row = {"entry": entry.number, "date": entry.head.time[:10], "by": entry.head.author}
        rows.append(row | {"what": what} | days.fields(entry) | {"found": _marked(shown, wanted)})
    return dated_listing(rows, "entry", "date", "found", empty="Nothing matches.", latest=latest)


def _marked(text: str, patterns: list[re.Pattern[str]]) -> str:
    """The text with each match in «guillemets», which show in every format and in a pipe."""
    letters = list(map(_folded, text))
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
def _folded(letter: str) -> str:
    """Between two others, a space or an accent is treated as it is in a word."""
    return searchable(f"0{letter}0")[1:-1]


def spelling_out(view: View, name: str) -> list[int]:
    """The entries whose text holds a whole name, or that put it on a sheet."""
    sheets = (
        view.index.about(who)
        for who, character in view.state.cast.scan().items()
        if spells(searchable(" ".join(on_sheet(character))), name)
    )
    found = every(view.index.saying([[first_word(name)]]), *sheets)
    return sorted(
        entry.number
        for entry in view.corrected_among(found)
        if spells(searchable(words_and_labels(entry.events)), name)
    )


def _aliases(view: View) -> list[set[str]]:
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

"""Search and contents: what a file needs to answer by itself, and what a server answers."""

from collections.abc import Iterable
from itertools import chain, islice

from projections.models.words import searchable
from tracker.presentation.html.captions import LANDMARKS, Landmark, caption, landmarks
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row
from tracker.presentation.reports.query import Query
from tracker.presentation.reports.search import folded
from tracker.reading.view import View

_LOOKED_THROUGH_AT_ONCE = 4000
_MOST_CHARACTERS = 60

# What a reader may type though the story never spells it so: most alphabets, with their accents
# and capitals, and the usual punctuation.
_TYPED = range(0x09, 0x700), range(0x1E00, 0x2070), range(0xFF01, 0xFF5F)


def folding(written: Iterable[str]) -> dict[str, str]:
    """What each letter counts as in a search, where that is not itself."""
    letters = {*written, *map(chr, chain(*_TYPED))}
    return {letter: folded(letter) for letter in sorted(letters) if folded(letter) != letter}


def matches(view: View, query: str, before: int) -> Row:
    """The entries that match in one part of the story, the latest first, and where to go on.

    They are those that `search` finds, and any whose caption has the keywords that they lack.
    """
    last = before - 1 if 0 < before <= view.last else view.last
    first = max(1, last - _LOOKED_THROUGH_AT_ONCE)
    names = Names(view)
    wanted = Query(view, query)
    found = []
    for entry in map(names.renamed, view.corrected(first, last)):
        told = caption(entry, account(entry, names), names)
        text = searchable(f"{told.what} {told.words}")
        if all(keyword.is_in(text) for keyword in wanted.lacks(entry, entry.events)):
            found.append({"entry": told.entry, "what": told.what})
    return {"found": found[::-1], "before": first if first > 1 else 0}


def characters(view: View, query: str, at: int) -> list[Row]:
    """Those whose names match, as they were known at an entry."""
    place = view.entry(at).place if 0 < at <= view.last else view.last
    names = Names(view, place)
    fits = Query(view, query).is_in
    cast = ({"id": who, "name": names(who)} for who in view.state.cast.scan())
    return list(islice((one for one in cast if fits(str(one["name"]))), _MOST_CHARACTERS))


def every_landmark(view: View) -> list[Landmark]:
    names = Names(view)
    entries = list(map(names.renamed, view.holding(*LANDMARKS)))
    return [mark for entry in reversed(entries) for mark in landmarks(entry, names.at(entry))]

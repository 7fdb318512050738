"""Finding words anywhere in the campaign, whatever their case, accents or old names."""

import re
import unicodedata
from collections import defaultdict

from projections.narration import marked_account
from projections.narration.names import Names
from projections.page import Page, Row, listing
from projections.reports.sessions import Focus
from tracker.domain.entry import Entry
from tracker.domain.events import WORDED, Event, words
from tracker.domain.events.characters import CharacterRenamed
from tracker.domain.events.disputes import DisputeRenamed
from tracker.domain.names import normalise
from tracker.reading.view import View

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def searchable(text: str) -> str:
    if text.isascii():
        return normalise(text)
    parts = unicodedata.normalize("NFD", normalise(text))
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


def search(view: View, text: str, focus: Focus, kinds: list[type[Event]], latest: int) -> Page:
    entries = list(view.corrected_among(view.about(WORDED)))
    names, aliases = Names(view), _aliases(view, entries)
    wanted = [_pattern(word, aliases) for word in searchable(text).split()]
    mentions = [_pattern(searchable(names(subject)), aliases) for subject in focus.subjects]
    rows: list[Row] = []
    for entry in filter(focus.within, entries):
        events = [event for event in entry.events if not kinds or type(event) in kinds]
        said = searchable(" ".join(word for event in events for word in words(event)))
        if all(pattern.search(said) for pattern in wanted) and (
            focus.concerns(entry) or all(pattern.search(said) for pattern in mentions)
        ):
            row = {"entry": entry.number, "date": entry.head.time[:10], "by": entry.head.author}
            rows.append(row | {"what": marked_account(entry, names)})
    return listing(rows, "entry", "date", "what", empty="Nothing matches.", latest=latest)


def _aliases(view: View, entries: list[Entry]) -> list[set[str]]:
    """For each renamed subject, its names, and the words in them that nobody else has."""
    called = defaultdict[int, set[str]](set)
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, CharacterRenamed):
            called[event.who] |= {event.was, event.name}
        elif isinstance(event, DisputeRenamed):
            called[event.dispute] |= {event.was, event.name}

    def is_own(word: str, subject: int) -> bool:
        holders = view.state.character_names.scan(normalise(word)).values()
        return len(word) > 3 and all({*h.whole, *h.tail} <= {subject} for h in holders)

    aliases = []
    for subject, known in called.items():
        own = {word for name in known for word in name.split() if is_own(word, subject)}
        aliases.append(set(map(searchable, known | own)))
    return aliases


def _pattern(word: str, aliases: list[set[str]]) -> re.Pattern[str]:
    same = [group for group in aliases if any(word in (a, *a.split()) for a in group)]
    others = [rf"\b{re.escape(alias)}\b" for group in same for alias in group]
    return re.compile("|".join([re.escape(word), *others]))

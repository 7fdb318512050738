"""Finding words anywhere in the campaign, whatever their case, accents or old names."""

import re
from collections import defaultdict
from itertools import takewhile

from projections.models.index import every
from projections.models.words import searchable, spells, words
from projections.narration import marked_account
from projections.narration.names import Names
from projections.page import Page, listing, newest
from projections.reports.sessions import Focus
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.characters import CharacterRenamed
from tracker.domain.events.disputes import DisputeRenamed
from tracker.reading.view import View


def search(view: View, text: str, focus: Focus, kinds: list[type[Event]], latest: int) -> Page:
    names, aliases, tags = Names(view), _aliases(view), {kind.tag for kind in kinds}
    choices = [_choices(word, aliases) for word in searchable(text).split()]
    wanted = list(map(_pattern, choices))
    mentions = [_pattern(_choices(searchable(names(s)), aliases)) for s in focus.subjects]

    def fits(entry: Entry) -> bool:
        said = searchable(words([e for e in entry.events if not tags or e.tag in tags]))
        return all(pattern.search(said) for pattern in wanted) and (
            focus.concerns(entry) or all(pattern.search(said) for pattern in mentions)
        )

    found = view.latest(view.index.saying(choices), view.entrances())
    since = takewhile(lambda entry: entry.place >= focus.first, found)
    rows = [
        {"entry": entry.number, "date": entry.head.time[:10], "by": entry.head.author}
        | {"what": marked_account(entry, names)}
        for entry in newest(filter(fits, filter(focus.within, since)), latest)
    ]
    return listing(rows, "entry", "date", "what", empty="Nothing matches.", latest=latest)


def spelling_out(view: View, name: str) -> list[int]:
    """The entries whose text holds a whole name, undone ones too."""
    found = every(view.index.saying([[searchable(name)]]))
    versions = (version for number in found for version in view.versions(number))
    return sorted({v.number for v in versions if spells(searchable(words(v.events)), name)})


def _aliases(view: View) -> list[set[str]]:
    """The names that each renamed subject has had."""
    called = defaultdict[int, set[str]](set)
    for entry in view.holding(CharacterRenamed, DisputeRenamed):
        for event in entry.events:
            if isinstance(event, CharacterRenamed | DisputeRenamed):
                subject = event.who if isinstance(event, CharacterRenamed) else event.dispute
                called[subject] |= {searchable(event.was), searchable(event.name)}
    return list(called.values())


def _choices(word: str, aliases: list[set[str]]) -> list[str]:
    """The word, then the other names of whoever has had it in theirs."""
    same = [group for group in aliases if any(word in (a, *a.split()) for a in group)]
    return [word, *sorted({alias for group in same for alias in group})]


def _pattern(choices: list[str]) -> re.Pattern[str]:
    word, *names = map(re.escape, choices)
    return re.compile("|".join([word, *(rf"\b{name}\b" for name in names)]))

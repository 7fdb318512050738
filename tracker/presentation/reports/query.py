"""What a search asks for: which entries fit it, and where the index says to look for them.

An entry is found by the text that was typed into it, by the names in its account, and by the
game's terms for what happened.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from projections.indexes.combining import union
from projections.indexes.index import LazyPostings
from projections.models.terms import FIXED_TERMS, terms
from projections.models.words import searchable, words
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import EVENTS, Event
from tracker.language.words import QUOTES
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.mentions import Mentions, changes_of_name
from tracker.presentation.reports.stems import beginnings, forms_in, stem
from tracker.reading.view import View

_QUOTES = f"{QUOTES}«»"
_PARTS = rf"[{_QUOTES}]([^{_QUOTES}]+)[{_QUOTES}]|'(\S.*?)'(?!\S)|([^\s{_QUOTES}]+)"


class Keyword:
    """One word or quoted phrase of a query. Only a word without quotes has other forms."""

    def __init__(self, view: View, text: str, quoted: bool, renamed: dict[int, set[str]]) -> None:
        self._view = view
        self._text = text
        self._stem = "" if quoted else stem(text)
        self._renamed = {
            subject: names
            for subject, names in renamed.items()
            if any(text in (name, *name.split()) for name in names)
        }
        self._aliases = sorted({name for names in self._renamed.values() for name in names})
        whole_names = (rf"\b{re.escape(name)}\b" for name in self._aliases)
        self._pattern = re.compile("|".join([re.escape(text), *whole_names]))

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions.of(self._view, list(self._renamed))

    @cached_property
    def _known_as(self) -> set[str]:
        """Its aliases, and each word of them by which a text may name their bearer."""
        return {one for subject in self._renamed for one in self._mentions.spellings[subject]}

    def is_meant_in(self, typed: str, entry: Entry) -> bool:
        """Whether an entry's text names, by the rule of `Mentions`, one whose alias this is."""
        return bool(self._renamed and self._mentions.named(typed, entry.place, entry.secret))

    def marks(self, text: str) -> Iterator[re.Match[str]]:
        """What to mark in the searchable text of an entry that was found."""
        yield from self._matches(text)
        for name in self._known_as:
            yield from re.finditer(rf"\b{re.escape(name)}\b", text)

    def _matches(self, text: str) -> Iterator[re.Match[str]]:
        """Where a searchable text has it: as typed, as an alias or in another form."""
        yield from self._pattern.finditer(text)
        if self._stem:
            yield from forms_in(text, self._stem)

    def is_in(self, text: str) -> bool:
        return any(self._matches(text))

    def is_term(self, term: str) -> bool:
        return term == self._text or stem(term) == self._stem

    @cached_property
    def subjects(self) -> set[int]:
        """The characters and disputes that have, or have had, it in their names."""
        state = self._view.state
        found = set(self._renamed)
        for table in state.character_names, state.dispute_names:
            for named in table[self._text], *table.scan(f"{self._text} ").values():
                found.update(named.whole, named.tail)
        return found

    def postings(self) -> LazyPostings:
        """Every entry that may have it, apart from the view's `entrances`."""
        index = self._view.index
        starts = tuple(beginnings(self._stem or self._text))
        fixed = (
            tag
            for tag, listed in FIXED_TERMS.items()
            if any(term.startswith(starts) and self.is_term(term) for term in listed.split())
        )
        varying = {term for start in starts for term in index.terms_from(start)}
        return union(
            index.spelling(self._spellings),
            *map(index.about, self.subjects),
            *(index.holding(EVENTS[tag]) for tag in fixed),
            *map(index.with_term, filter(self.is_term, varying)),
        )

    def _spellings(self, vocabulary: str) -> set[str]:
        """The ways in which texts that use only these words may spell it."""
        phrases = [self._text, *self._known_as]
        possible = {one for one in phrases if all(word in vocabulary for word in one.split())}
        forms = forms_in(vocabulary, self._stem) if self._stem else ()
        return possible.union(form[0] for form in forms)


class Query:
    """The keywords of a search: each word, or phrase in quotes. An entry must have them all.

    A name stands for its aliases too.
    """

    def __init__(self, view: View, text: str) -> None:
        self._names = Names(view)
        renamed = aliases(view)
        parts = re.findall(_PARTS, searchable(text))
        self.keywords = [
            Keyword(view, (double or single or word).strip(), not word, renamed)
            for double, single, word in dict.fromkeys(parts)
            if (double or single or word).strip()
        ]

    def is_in(self, text: str) -> bool:
        text = searchable(text)
        return all(keyword.is_in(text) for keyword in self.keywords)

    def lacks(self, entry: Entry, events: list[Event]) -> set[Keyword]:
        """The keywords that an entry does not have, going by these of its events."""
        typed = words(events)
        text = searchable(typed)
        untyped = [
            keyword
            for keyword in self.keywords
            if not (keyword.is_in(text) or keyword.is_meant_in(typed, entry))
        ]
        own_terms = terms(events) if untyped else set()
        return {
            keyword
            for keyword in untyped
            if not (any(map(keyword.is_term, own_terms)) or self._is_named(keyword, entry))
        }

    def _is_named(self, keyword: Keyword, entry: Entry) -> bool:
        """Whether the keyword names a subject of the entry, and its account shows that name."""
        if keyword.subjects.isdisjoint(entry.concerned):
            return False
        return keyword.is_in(searchable(account(entry, self._names)))


def aliases(view: View) -> dict[int, set[str]]:
    """The names of each subject that has had several."""
    called = defaultdict[int, set[str]](set)
    for naming in changes_of_name(view):
        called[naming.subject].add(searchable(naming.name))
    return called

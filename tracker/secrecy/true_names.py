"""Finds the true names of masked and secret characters in a text.

Public text may not hold a capitalised part of such a name, or the whole of one that has several
words however it is capitalised, unless that is public already.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from projections.indexes.index import every
from projections.models.words import searchable, spells, words_and_labels
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.ids import NOW
from tracker.domain.names import visible, without_marks
from tracker.domain.records import Character
from tracker.domain.state import State
from tracker.journal.fold import Moment
from tracker.secrecy.audience import TABLE
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.readers import EntrySecrecy

_CASED_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ʯͰ-֏]+")
"""A word in a script that has capitals: Latin, Greek, Cyrillic or Armenian."""


def _cased_words(text: str) -> list[str]:
    if not text.isascii():
        text = without_marks(visible(unicodedata.normalize("NFKD", text)))
    return _CASED_WORD.findall(text)


def _capitalised(text: str) -> set[str]:
    return {searchable(word) for word in _cased_words(text) if word[0].isupper()}


@lru_cache(maxsize=4096)
def parts_of(name: str) -> frozenset[str]:
    """The words of a name that could give it away: not "The", an initial or a lower-case "van"."""
    telling = {word for word in _capitalised(name) if len(word) > 1 and word != "the"}
    caseless = {word for word in searchable(name).split() if _is_caseless(word)}
    return frozenset(telling | caseless or map(searchable, _cased_words(name)))


def _is_caseless(word: str) -> bool:
    return word[0].isalpha() and not _CASED_WORD.search(word)


def parts_in(text: str, parts: Iterable[str]) -> set[str]:
    """Those of the parts that a text holds.

    A script without capitals may have no spaces either, so there a part is sought within words.
    """
    said = "" if text.isascii() else searchable(text)
    capitalised = _capitalised(text)
    return {part for part in parts if part in capitalised or (part in said and _is_caseless(part))}


def gives_away(text: str, name: str) -> bool:
    """Whether a text holds a name, or a capitalised part of it."""
    return spells(searchable(text), name) or bool(parts_in(text, parts_of(name)))


class NameParts(defaultdict[str, set[int]]):
    """Maps each part of a name to its bearers, among all who were ever masked or secret.

    It is valid until a rename or a correction.
    """

    def __init__(self) -> None:
        super().__init__(set)
        self._listed: set[int] = set()

    def extend(self, state: State, cast: set[int]) -> None:
        for character in state.cast.among(cast - self._listed):
            for part in parts_of(character.name):
                self[part].add(character.id)
            if character.id <= state.entry:  # If not, its entry may yet be refused.
                self._listed.add(character.id)


class TrueNames:
    def __init__(
        self, now: Moment, identities: KnownIdentities, parts: NameParts | None = None
    ) -> None:
        self._now = now
        self._identities = identities
        self._known_parts = NameParts() if parts is None else parts
        self._public: dict[tuple[str, int], bool] = {}

    def given_away_by(self, text: str, place: int = NOW) -> list[str]:
        """The true names, or parts of them, in a text which players do not know at a place."""
        if not (self._identities.in_use and text.strip()):
            return []
        return self._parts_given_away(text, place) or self._whole_names_given_away(text, place)

    def _parts_given_away(self, text: str, place: int) -> list[str]:
        if text.isascii() and text == text.lower():
            return []
        said = _capitalised(text) if text.isascii() else parts_in(text, self._parts)
        return sorted(
            part
            for part in said
            if self._is_unknown(part, place) and not self.is_public(part, place)
        )

    def _whole_names_given_away(self, text: str, place: int) -> list[str]:
        names = (
            searchable(character.name)
            for character in self._bearers(text)
            if self._identities.of(character.id).at(place) != ""
        )
        spelled = (name for name in names if " " in name and spells(searchable(text), name))
        return sorted(name for name in spelled if not self.is_public(name, place))

    def _bearers(self, text: str) -> Iterator[Character]:
        """Whoever was ever masked or secret, and has a word of this text in their name."""
        said = self._parts.keys() & _cased_words(searchable(text))
        return self._now.state.cast.among({who for part in said for who in self._parts[part]})

    def is_spelled_in_old(self, text: str, written: int) -> bool:
        """Whether text that no fix can reword, typed in entry `written`, gives a name away."""
        if self.given_away_by(text):
            return True
        # Before a name was concealed, the referee had no reason to mind its capitals.
        said = set(map(searchable, _cased_words(text)))
        changes = self._now.state.visibility.changes
        names = (one.name for one in self._bearers(text) if changes[one.id][-1].entry > written)
        return any(parts_of(name) <= said and self.given_away_by(name.upper()) for name in names)

    @cached_property
    def _secrets(self) -> EntrySecrecy:
        return EntrySecrecy(self._now)

    @cached_property
    def _parts(self) -> NameParts:
        self._known_parts.extend(self._now.state, self._identities.with_changes)
        return self._known_parts

    def _is_unknown(self, part: str, place: int) -> bool:
        cast = self._now.state.cast.among(self._parts.get(part, ()))
        return any(
            self._identities.of(character.id).at(place) != "" and part in parts_of(character.name)
            for character in cast
        )

    def is_public(self, name: str, place: int) -> bool:
        """Whether a part of a name, or a whole one, is in a public name or in public text."""
        if (name, place) not in self._public:
            is_whole = " " in name
            in_a_name = any(
                spells(searchable(public), name) if is_whole else name in parts_of(public)
                for public in self._public_names(name.split()[0], place)
            )
            self._public[name, place] = in_a_name or any(
                spells(searchable(text), name) if is_whole else parts_in(text, [name])
                for text in self._public_texts(name.split()[0], place)
            )
        return self._public[name, place]

    def _public_names(self, word: str, place: int) -> Iterator[str]:
        state = self._now.state
        matches = state.character_names.scan(word).values()
        filed = (who for named in matches for who in named.whole + named.tail)
        for character in state.cast.among({*filed, *state.visibility.masked(word)}):
            if (alias := self._identities.of(character.id).at(place)) is not None:
                yield alias or character.name

    def _public_texts(self, word: str, place: int) -> Iterator[str]:
        saying = self._now.story.corrected_among(every(self._now.index.saying([[word]])))
        return public_texts(self._secrets, (entry for entry in saying if entry.place <= place))


def public_texts(secrets: EntrySecrecy, entries: Iterable[Entry]) -> Iterator[str]:
    """The public text of each of these entries, except a player's challenge, which may guess."""
    for entry in entries:
        if not entry.head.is_page_challenge and secrets.readers(entry) is None:
            events = secrets.without_secret_parts(entry, secrets.events_left(entry), TABLE)
            yield text_of(events)


def text_of(events: list[Event]) -> str:
    """The text typed into these events, except reminders, which are secret in any entry."""
    return words_and_labels([event for event in events if type(event) is not ReminderGiven])

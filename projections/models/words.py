"""The words that people typed into an event, how they are searched, and whom they name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.base import text_fields
from tracker.domain.events.disputes import DisputeOpened
from tracker.domain.names import UNACCENTED, normalise, without_marks
from tracker.domain.records import Character

_GAP = r"[\s_-]+"

# Thai, Lao, Burmese, Korean, Khmer, Chinese and Japanese set no space after a name.
_UNSPACED = "\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff"
_PIECE = rf"[^\W_{_UNSPACED}]+|."


def searchable(text: str) -> str:
    if text.isascii():
        return normalise(text)
    return without_marks(unicodedata.normalize("NFD", normalise(text))).translate(UNACCENTED)


@cache
def wording(kind: type[Event]) -> Callable[[Any], str] | None:
    """What reads the names and free text from events of a type, if they can have any."""
    return kind.words if text_fields(kind) or kind.words is not Event.words else None


def words(events: list[Event]) -> str:
    return " ".join(event.words() for event in events if wording(type(event)))


def words_and_labels(events: list[Event]) -> str:
    return " ".join([words(events), *(label for event in events for label in event.labels())])


def on_sheet(character: Character) -> list[str]:
    """Each text and label on a sheet."""
    reasons = [one.reason for one in character.modifiers] + [r.reason for r in character.reactions]
    labels = [*character.counters, *character.languages]
    return [character.name, character.impression, *labels, *reasons]


def spells(said: str, name: str) -> bool:
    """Whether searchable text holds a whole name. Scripts without spaces have no word ends."""
    if first_word(name) not in said:
        return False
    whole = r"[\W_]*".join(map(re.escape, re.split(_GAP, searchable(name))))
    return bool(re.search(f"(?<![a-z0-9]){whole}(?![a-z0-9])", said))


@lru_cache(maxsize=4096)
def first_word(name: str) -> str:
    """What any searchable text holds that spells this name."""
    return re.split(_GAP, searchable(name))[0]


class Naming(NamedTuple):
    """From a place in the story on, a character or dispute went by this name."""

    since: int
    subject: int
    name: str


class Mentions:
    def __init__(self, namings: Iterable[Naming]) -> None:
        self._bearers = defaultdict[str, list[Naming]](list)
        self._lengths = defaultdict[str, set[int]](set)
        self.names = defaultdict[int, set[str]](set)
        """Each subject's names, in the form in which they are searched."""
        for naming in sorted(namings):
            if pieces := re.findall(_PIECE, name := searchable(naming.name)):
                self._bearers[name].append(naming)
                self._lengths[pieces[0]].add(len(pieces))
                self.names[naming.subject].add(name)

    def subjects(self, entry: Entry) -> set[int]:
        """Whom and what an entry is about: its subjects, a defendant, and those whom it names."""
        found = set(entry.concerned)
        for event in entry.events:
            if isinstance(event, DisputeOpened) and event.terms and event.terms.defendant:
                found.add(event.terms.defendant)
            if text := words([event]):
                found.update(self._bearer(name, text, entry.place) for name in self._spelled(text))
        return found

    def _spelled(self, text: str) -> Iterator[str]:
        """The longest name wins, so "Guard 2" does not name Guard."""
        pieces, at = re.findall(_PIECE, searchable(text)), 0
        while at < len(pieces):
            length = 1
            for tried in sorted(self._lengths.get(pieces[at], ()), reverse=True):
                if (name := "".join(pieces[at : at + tried])) in self._bearers:
                    length = len(re.findall(_PIECE, name))
                    yield name
                    break
            at += length

    def _bearer(self, name: str, text: str, place: int) -> int:
        """Of several, one who is spelled just so, and who took the name last before the text."""
        bearers = self._bearers[name]
        if len(bearers) > 1:
            said = normalise(text)
            bearers = [one for one in bearers if normalise(one.name) in said] or bearers
        return next((one for one in bearers[::-1] if one.since <= place), bearers[0]).subject

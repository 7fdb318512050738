"""Whom a text names: by a whole name, present or past, that the audience knows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from projections.models.words import searchable, words
from tracker.domain.entry import Entry
from tracker.domain.events.disputes import DisputeOpened
from tracker.domain.names import normalise

# Thai, Lao, Burmese, Korean, Khmer, Chinese and Japanese set no space after a name.
_UNSPACED = "\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff"
_PIECE = rf"[^\W_{_UNSPACED}]+|."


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
        found = {subject for subject in entry.head.about if subject > 0}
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

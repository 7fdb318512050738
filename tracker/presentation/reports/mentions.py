"""Whom a text names. It rests only on the names that the view's audience knows.

A text names someone by their whole name, in any case, or by a capitalised word of it that nobody
else then had. Former names and aliases count too.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from projections.models.words import searchable, spells, words
from tracker.domain.entry import Entry
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.disputes import DisputeOpened, DisputeRenamed
from tracker.domain.ids import NOW
from tracker.domain.names import normalise
from tracker.reading.view import View
from tracker.secrecy.true_names import parts_in, parts_of

# Thai, Lao, Burmese, Korean, Khmer, Chinese and Japanese set no space after a name.
_UNSPACED = "\u0e00-\u0eff\u1000-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff"


class Naming(NamedTuple):
    """A name that a character or dispute went by, between two places in the story."""

    since: int
    subject: int
    name: str
    until: int = NOW


class Mentions:
    """Finds the subjects of some `namings` in texts. `rivals` are others who could be meant."""

    def __init__(self, view: View, namings: list[Naming], rivals: Iterable[Naming] = ()) -> None:
        self._view = view
        self._sought = {naming.subject for naming in namings}
        self._by_name = defaultdict[str, list[Naming]](list)
        self._by_word = defaultdict[str, list[Naming]](list)
        self._lengths = defaultdict[str, set[int]](set)
        self.spellings = defaultdict[int, set[str]](set)
        """By subject, searchable strings. Any text that names the subject holds one of them."""
        for naming in sorted([*namings, *rivals]):
            self._add(naming)

    @classmethod
    def of_everyone(cls, view: View) -> Self:
        return cls(view, namings(view, view.state.cast.scan()))

    @classmethod
    def of(cls, view: View, subjects: list[int]) -> Self:
        """One that finds only these subjects, and so is quick to make in a large cast."""
        former = _former_names(view)
        own = namings(view, subjects, former)
        sought = {word for one in own for word in re.findall(r"\w+", searchable(one.name))}
        others = {who for word in sought for who in view.namesakes(word)}
        others.update(one.subject for one in former if view.state.cast.find(one.subject))
        return cls(view, own, namings(view, others.difference(subjects), former))

    def _add(self, naming: Naming) -> None:
        name = searchable(naming.name)
        if pieces := _pieces(name):
            self._by_name[name].append(naming)
            self._lengths[pieces[0]].add(len(pieces))
            self.spellings[naming.subject].add(name)
        if self._view.state.cast.has(naming.subject):
            for word in _identifying_words(naming.name):
                self._by_word[word].append(naming)
                self.spellings[naming.subject].add(word)

    def subjects(self, entry: Entry) -> set[int]:
        """Whom and what an entry is about: its subjects, a defendant, and those whom it names."""
        found = set(entry.concerned)
        for event in entry.events:
            if isinstance(event, DisputeOpened) and event.terms and event.terms.defendant:
                found.add(event.terms.defendant)
            if text := words([event]):
                found.update(self.named(text, entry.place, entry.secret))
        return found

    def named(self, text: str, place: int, secret: bool) -> set[int]:
        """Whom a text at a place names. The longest name wins: "Guard 2" does not name Guard."""
        pieces = _pieces(searchable(text))
        found = set()
        for at in [at for at, piece in enumerate(pieces) if piece in self._lengths]:
            if name := self._name_at(pieces, at, place):
                found.add(self._bearer(name, text, place))
                # Its words are used up, and so name nobody else.
                length = len(_pieces(name))
                pieces[at : at + length] = ["…"] * length
        sought = self._by_word.keys() & pieces if text.isascii() else self._by_word.keys()
        for word in parts_in(text, sought) if sought else ():
            holders = self._holders(word, place, secret)
            if len(holders) == 1 and spells("".join(pieces), word):
                found.update(holders)
        return found & self._sought

    def _name_at(self, pieces: list[str], at: int, place: int) -> str:
        """The longest whole name that begins at this piece of a text, or "" if none does."""
        for length in sorted(self._lengths.get(pieces[at], ()), reverse=True):
            name = "".join(pieces[at : at + length])
            if name in self._by_name:
                # A later Corvin does not take over what was said of Judge Corvin.
                is_later = self._by_name[name][0].since > place
                was_taken = name in self._by_word and self._by_word[name][0].since <= place
                return "" if is_later and was_taken else name
        return ""

    def _bearer(self, name: str, text: str, place: int) -> int:
        """Whom a whole name means in a text at a place.

        Of several bearers, it prefers one whose accents match, then whoever last took it before the
        text.
        """
        bearers = self._by_name[name]
        if len(bearers) > 1:
            said = normalise(text)
            bearers = [one for one in bearers if normalise(one.name) in said] or bearers
        return next((one for one in bearers[::-1] if one.since <= place), bearers[0]).subject

    def _holders(self, word: str, place: int, secret: bool) -> set[int]:
        """Who had a word in their name at a place, or else before it, or else first after it."""
        every = self._by_word[word]
        earlier = [one for one in every if one.since <= place]
        holders = [one for one in earlier if place < one.until] or earlier or every[:1]
        if self._view.referee and not secret and len(holders) > 1:
            # In a public text, prefer those whom the players knew by this name, as they would.
            public = (
                one for one in holders if self._view.mask(one.subject, place) in ("", one.name)
            )
            holders = list(public) or holders
        return {one.subject for one in holders}


def _pieces(text: str) -> list[str]:
    """Split a text into its words, and each character between them.

    ASCII text gets a simpler pattern, since the Unicode ranges are slow to compile.
    """
    return re.findall(r"[^\W_]+|." if text.isascii() else rf"[^\W_{_UNSPACED}]+|.", text)


def _identifying_words(name: str) -> set[str]:
    """The capitalised words of a name, without "The" and initials."""
    return parts_in(name, parts_of(name)) - {"the"}


def namings(
    view: View, subjects: Iterable[int], former: list[Naming] | None = None
) -> list[Naming]:
    """Every name by which the audience has known these characters and disputes."""
    wanted = set(subjects)
    former = _former_names(view) if former is None else former
    found = [naming for naming in former if naming.subject in wanted]
    renamed = {one.subject: one.until for one in found if one.until != NOW}
    for subject in wanted:
        for since, name in view.known_names(subject):
            is_present = name == view.name(subject, view.last)
            since = max(since, renamed.get(subject, 0)) if is_present else since
            found.append(Naming(since, subject, name))
    return found


def changes_of_name(view: View) -> list[Naming]:
    """The names of all who have had several, as far as the audience knows."""
    former = _former_names(view)
    masked = (who for who in view.once_hidden() if len(view.known_names(who)) > 1)
    return namings(view, [*masked, *(naming.subject for naming in former)], former)


def _former_names(view: View) -> list[Naming]:
    """The names that were given up in a rename, oldest first, and those of merged duplicates."""
    found = []
    taken_at: dict[int, int] = {}
    for entry in reversed(list(view.holding(CharacterRenamed, DisputeRenamed))):
        for event in entry.events:
            if isinstance(event, CharacterRenamed | DisputeRenamed):
                subject = event.concerns()[0]
                since = taken_at.get(subject) or view.known_names(subject)[-1][0]
                found.append(Naming(since, subject, event.was, entry.place))
                taken_at[subject] = entry.place
    return found + list(_merged_names(view))


def _merged_names(view: View) -> Iterator[Naming]:
    """The names under which merged characters were entered, as names of whoever remains."""
    for who, entered in view.merges():
        for version in view.versions(entered):
            added = version.of(CharacterAdded)
            yield from (Naming(view.place(entered), who, event.name) for event in added)

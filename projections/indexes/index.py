"""Lists the entries about a subject, with a type of event, or with a word.

An entry is listed if any version of it fits, even an undone or secret one. So no correction makes
the index wrong, and the caller must confirm each entry against the story.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, takewhile
from types import GenericAlias
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from projections.models.words import searchable, wording
from tracker.domain.caching import cached_property
from tracker.domain.events import EVENTS, Event
from tracker.domain.events.characters import SheetEvent
from tracker.domain.events.entries import EntryFixed, EntryRecorded, EntryRevised
from tracker.domain.events.notes import NoteAttached, NoteOpened
from tracker.domain.events.register import NoteTaken, RuleWaived, RulingMade
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.ids import NOW
from tracker.domain.records import SCORES
from tracker.domain.tables import Archive, decoder, encode

E = TypeVar("E", bound=Event)

Postings = Iterator[tuple[int, list[int]]]
"""Entries' numbers, as pairs of a chapter's last entry and a list. The latest chapter is first."""

LazyPostings = Iterator[tuple[int, Iterable[int]]]
"""Postings in which a chapter's entries may not be read until they are asked for."""

_UNLISTED = EntryRecorded.tag, EntryRevised.tag
_SECRETS = "kind:secret"
_REFERENCES = "references:"
_COPIED = RulingMade, RuleWaived
_ATTACHMENTS = "attachments:"
_OPENED_NOTES = "opened-notes:"


class Stored(Archive, Protocol):
    """What the projections stored, up to the chapter's start."""

    def versions(self, key: str) -> Iterator[tuple[int, bytes]]:
        """What each chapter stored under a key, with its last entry. The latest comes first."""


class Listed(Struct):
    """Events of one type, and the entry that holds each. Two lists are quicker than pairs."""

    numbers: list[int] = []
    events: list[Any] = []

    def add(self, number: int, event: Event) -> None:
        self.numbers.append(number)
        self.events.append(event)

    def copy(self) -> "Listed":
        return Listed(self.numbers.copy(), self.events.copy())

    def __iter__(self) -> Iterator[tuple[int, Any]]:
        return zip(self.numbers, self.events, strict=True)


ByTag = dict[str, Listed]


class Chapter(Struct):
    """The entries after `start`, up to `last`. `revised` holds what their fixes made of others.

    Events come sorted by type, so that a projection pays only for those that it wants.
    """

    start: int
    last: int
    recorded: ByTag
    revised: ByTag

    def of(self, kind: type[E]) -> Iterable[tuple[int, E]]:
        return self.recorded.get(kind.tag, [])

    @property
    def heads(self) -> Iterable[tuple[int, EntryRecorded]]:
        return self.of(EntryRecorded)

    def every_version(self, tag: str) -> Listed:
        recorded = self.recorded.get(tag, Listed())
        revised = self.revised.get(tag, Listed())
        return Listed(recorded.numbers + revised.numbers, recorded.events + revised.events)

    @property
    def tags(self) -> list[str]:
        return sorted({*self.recorded, *self.revised})


class Index:
    def __init__(self, stored: Stored, chapter: Chapter) -> None:
        self._stored = stored
        self._chapter = chapter

    def about(self, subject: int) -> Postings:
        """The entries about a character or a dispute."""
        return self._postings(f"mentions:{subject}", self._by_subject.get(subject, []))

    def on(self, entry: int) -> Postings:
        """The entries that name another: rulings, challenges, verdicts, fixes and reveals."""
        return self.about(-entry)

    def named_entries(self) -> set[int]:
        """Every entry for which `on` has any."""
        stored = (int(key.removeprefix("mentions:")) for key in self._stored.scan("mentions:-"))
        return {-subject for subject in chain(stored, self._by_subject) if subject < 0}

    def holding(self, kind: type[Event]) -> Postings:
        return self._postings(f"kind:{kind.tag}", self._of_kind(kind.tag))

    def secrets(self) -> Postings:
        """The entries that were recorded as secret."""
        return self._postings(_SECRETS, self._secrets())

    def concerning(self, who: int, kind: type[Event]) -> Postings:
        """The entries with such an event for a character. For all but sheet events, for anyone."""
        if not issubclass(kind, SheetEvent):
            yield from self.holding(kind)
            return
        stored = self._stored.versions(f"whose:{kind.tag}")
        chapters = ((last, decoder(list[int])(encoded)) for last, encoded in stored)
        for last, pairs in chain([(self._chapter.last, self._whose(kind.tag))], chapters):
            whose = pairs[1::2]
            if who in whose:
                yield last, [n for n, one in zip(pairs[::2], whose, strict=True) if one == who]

    def courtings(self, who: int) -> Iterator[tuple[int, int]]:
        """Each entry in which a character courted, with the partner. The latest comes first."""
        yield from reversed(self._courtings().get(who, []))
        for _, encoded in self._stored.versions(f"courted:{who}"):
            yield from reversed(decoder(list[tuple[int, int]])(encoded))

    @cached_property
    def attached_notes(self) -> dict[int, list[int]]:
        """For each entry that has any, the entries of the notes on it."""
        found = defaultdict(list)
        for note, on in self._pairs(_ATTACHMENTS, self._attachments()):
            found[on].append(note)
        return dict(found)

    def opened_notes(self) -> Iterator[tuple[int, str]]:
        """Each wording of each note that was recorded as open, with its entry."""
        yield from self._opened_notes()
        for _, encoded in self._stored.versions(_OPENED_NOTES):
            yield from decoder(list[tuple[int, str]])(encoded)

    def checks_on_counters(self, who: int) -> dict[str, Postings]:
        """For each counter that a character has used as a score, the entries of those checks."""
        prefix = f"checked:{who}/"
        keys = chain(self._stored.scan(prefix), self._checks_on_counters)
        return {
            key.removeprefix(prefix): self._postings(key, self._checks_on_counters.get(key, []))
            for key in keys
            if key.startswith(prefix)
        }

    def saying(self, choices: list[list[str]]) -> Postings:
        """The entries whose searchable words hold one of each list of choices."""

        def fitting(texts: dict[int, str]) -> list[int]:
            for among in choices:
                texts = {n: text for one in among for n, text in texts.items() if one in text}
            return sorted(texts)

        def possible(vocabulary: str) -> bool:
            return all(
                any(all(word in vocabulary for word in choice.split()) for choice in among)
                for among in choices
            )

        yield self._chapter.last, fitting(self._texts)
        for last, vocabulary in self._stored.versions("vocabulary:"):
            if possible(vocabulary.decode()):
                yield last, fitting(self._stored_texts(last))

    def spelling(self, spellings: Callable[[str], set[str]]) -> LazyPostings:
        """The entries whose searchable words hold one of the spellings of something.

        `spellings` is given all the words of a chapter, and picks those that are worth looking for.
        """

        def holding(read: Callable[[], dict[int, str]], wanted: set[str]) -> Iterator[int]:
            texts = read()
            for one in wanted:
                yield from [number for number, text in texts.items() if one in text]

        latest = spellings(" ".join(self._texts.values()))
        yield self._chapter.last, holding(lambda: self._texts, latest)
        for last, vocabulary in self._stored.versions("vocabulary:"):
            if wanted := spellings(vocabulary.decode()):
                yield last, holding(partial(self._stored_texts, last), wanted)

    def terms_from(self, start: str) -> set[str]:
        """The `VARYING_TERMS` that some event has, of those that begin so."""
        stored = (key.removeprefix("term:") for key in self._stored.scan(f"term:{start}"))
        return {term for term in chain(stored, self._by_term) if term.startswith(start)}

    def with_term(self, term: str) -> Postings:
        return self._postings(f"term:{term}", self._by_term.get(term, []))

    @cached_property
    def references(self) -> dict[int, list[int]]:
        """For each entry that names others, as a ruling or a fix may, those that it names."""
        found = defaultdict(list)
        for number, named in self._pairs(_REFERENCES, self._references()):
            found[number].append(named)
        return found

    def copies(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Every wording of every ruling, or of every forced refusal, with its entry."""
        assert kind in _COPIED
        yield from self._chapter.every_version(kind.tag)
        read = decoder(GenericAlias(list, GenericAlias(tuple, (int, kind))))
        for _, encoded in self._stored.versions(f"copies:{kind.tag}"):
            yield from read(encoded)

    def rows(self) -> Iterator[tuple[str, bytes]]:
        """What to store of this chapter."""
        for subject, numbers in self._by_subject.items():
            yield f"mentions:{subject}", encode(numbers)
        for tag in self._chapter.tags:
            if tag not in _UNLISTED:
                yield f"kind:{tag}", encode(self._of_kind(tag))
            if issubclass(EVENTS[tag], SheetEvent):
                yield f"whose:{tag}", encode(self._whose(tag))
        for who, courtings in self._courtings().items():
            yield f"courted:{who}", encode(courtings)
        for key, numbers in self._checks_on_counters.items():
            yield key, encode(numbers)
        yield _SECRETS, encode(self._secrets())
        if attachments := self._attachments():
            yield _ATTACHMENTS, encode(attachments)
        if opened := self._opened_notes():
            yield _OPENED_NOTES, encode(opened)
        for term, numbers in self._by_term.items():
            yield f"term:{term}", encode(numbers)
        if references := self._references():
            yield _REFERENCES, encode(references)
        for kind in _COPIED:
            if copies := list(self._chapter.every_version(kind.tag)):
                yield f"copies:{kind.tag}", encode(copies)
        texts = self._texts
        yield f"texts:{self._chapter.last}", encode(texts)
        yield "vocabulary:", " ".join(sorted(set(" ".join(texts.values()).split()))).encode()

    def _pairs(self, key: str, latest: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        yield from latest
        for _, encoded in self._stored.versions(key):
            yield from decoder(list[tuple[int, int]])(encoded)

    def _postings(self, key: str, latest: list[int]) -> Postings:
        yield self._chapter.last, latest
        for last, encoded in self._stored.versions(key):
            yield last, decoder(list[int])(encoded)

    @cached_property
    def _heads(self) -> Listed:
        return self._chapter.every_version(EntryRecorded.tag)

    @cached_property
    def _by_subject(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for number, head in self._heads:
            for subject in head.about:
                found[subject].append(number)
        found.pop(0, None)
        return found

    @cached_property
    def _by_term(self) -> dict[str, list[int]]:
        # Only a search or a checkpoint needs these, so other commands do not load them.
        from projections.models.terms import VARYING_TERMS, split_words

        # Few events differ in their terms, so each wording is split only once.
        by_wording = defaultdict(list)
        for tag, read in VARYING_TERMS.items():
            for number, event in self._chapter.every_version(tag):
                by_wording[read(event)].append(number)
        found = defaultdict[str, list[int]](list)
        for text, numbers in by_wording.items():
            for term in split_words(text):
                found[term] += numbers
        return found

    def _references(self) -> list[tuple[int, int]]:
        subjects = self._by_subject.items()
        return [(n, -subject) for subject, numbers in subjects if subject < 0 for n in numbers]

    def _secrets(self) -> list[int]:
        return [number for number, head in self._heads if head.secret]

    def _of_kind(self, tag: str) -> list[int]:
        return self._chapter.every_version(tag).numbers

    def _whose(self, tag: str) -> list[int]:
        """A flat list of pairs: each entry with such an event, then that event's character."""
        return [n for number, e in self._chapter.every_version(tag) for n in (number, e.who)]

    @cached_property
    def _checks_on_counters(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for number, check in self._chapter.every_version(CheckRolled.tag):
            if check.score not in SCORES:
                found[f"checked:{check.who}/{check.score}"].append(number)
        return found

    def _courtings(self) -> dict[int, list[tuple[int, int]]]:
        found = defaultdict(list)
        for number, check in self._chapter.every_version(CheckRolled.tag):
            if check.purpose == "court":
                found[check.who].append((number, check.other))
        return found

    def _attachments(self) -> list[tuple[int, int]]:
        return [(number, note.on) for number, note in self._chapter.every_version(NoteAttached.tag)]

    def _opened_notes(self) -> list[tuple[int, str]]:
        opened = set(self._of_kind(NoteOpened.tag))
        notes = chain(*map(self._chapter.every_version, (NoteTaken.tag, NoteAttached.tag)))
        return [(number, note.text) for number, note in notes if number in opened]

    def _stored_texts(self, last: int) -> dict[int, str]:
        texts: dict[int, str] = decoder(dict[int, str])(self._stored.get(f"texts:{last}"))
        return texts

    @cached_property
    def _texts(self) -> dict[int, str]:
        texts: dict[int, str] = {}
        for tag in self._chapter.tags:
            if read := wording(EVENTS[tag]):
                for number, event in self._chapter.every_version(tag):
                    if text := read(event):
                        texts[number] = f"{texts[number]} {text}" if number in texts else text
        # The reason for a fix also counts among the words of the entry that it names.
        for _, fix in self._chapter.of(EntryFixed):
            if fix.text:
                texts[fix.on] = f"{texts.get(fix.on, '')} {fix.text}"
        return {number: searchable(text) for number, text in texts.items()}


def every(*postings: Postings) -> list[int]:
    return sorted({number for some in postings for _, numbers in some for number in numbers})


def every_between(postings: Postings, first: int, last: int = NOW) -> list[int]:
    """The listed entries from `first` to `last`. It stops reading at an earlier chapter."""
    chapters = takewhile(lambda chapter: chapter[0] >= first, postings)
    return [number for number in every(chapters) if first <= number <= last]

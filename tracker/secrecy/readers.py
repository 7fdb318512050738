"""The one rule for secrets: who may see an entry, and how much of it.

It is judged as of now, however far back a view looks:

1. An entry is secret if it was recorded so, or concealed, or if it is about nothing but secret
   characters or hidden scores.
2. What is said of a secret is secret with it, whichever came first. So is an earlier wording.
3. Only a `reveal` of the entry itself, or a plain `undo` of its `conceal`, lifts that.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from projections.indexes.index import every
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import Event, notes, register, secrets
from tracker.domain.events.characters import CharacterAdded, ReminderGiven
from tracker.domain.events.entries import EntryFixed, EntryRevised
from tracker.domain.ids import NOW
from tracker.domain.rules import read_command
from tracker.domain.state import Mark
from tracker.journal.fold import Moment
from tracker.journal.story import Story
from tracker.secrecy.audience import NOBODY, Readers
from tracker.secrecy.identities import KnownIdentities, concerned, redact_events
from tracker.secrecy.retyping import Retyped, retyped_in, texts_in, undone_around

_REMARKS = register.RulingMade, register.EntryJudged, notes.NoteAttached, notes.NoteCompleted


class Disclosure(Struct, frozen=True):
    """A conceal, or a reveal of the wording that was typed in entry `written`."""

    entry: int
    readers: Readers
    written: int = 0

    @property
    def conceals(self) -> bool:
        return self.readers == NOBODY


def can_be_secret(*events: Event) -> bool:
    """Whether these leave every sheet and dispute as it was, and so can be secret."""
    return all(event.can_be_secret for event in events)


def _only_reminds(events: list[Event]) -> bool:
    """Whether a reminder is all that these tell of anyone."""
    return {type(event) for event in events if concerned(event)} == {ReminderGiven}


def remarked_on(events: list[Event]) -> int:
    """The entry on which these are a note, a completion, a ruling, a challenge or a verdict."""
    return next((event.on for event in events if isinstance(event, _REMARKS)), 0)


class EntrySecrecy:
    def __init__(self, now: Moment) -> None:
        self._now = now
        self._story = now.story
        self.identities = KnownIdentities(now.story)
        self._retyped: dict[int, Retyped] = {}
        self._read: dict[tuple[int, int], list[Disclosure]] = {}
        self._traced: dict[tuple[int, int], tuple[Readers, list[Disclosure]]] = {}

    @cached_property
    def disclosed(self) -> set[int]:
        """The entries whose secrecy may not be that with which they were recorded."""
        marks = self._story.marks
        return {*marks.each(Mark.DISCLOSED), *marks.each(Mark.REWORDED_SECRET)}

    def is_plain(self, entry: Entry) -> bool:
        """Whether an entry is public whole, as far as its head alone can tell."""
        head = entry.head
        if head.secret or not head.command or entry.number in self.disclosed:
            return False
        if self.identities.in_use or entry.refers_to:
            return False
        undone = self._story.is_undone(entry.written)
        if undone and (entry.written in self.disclosed or any(self.retyped(entry.written))):
            return False
        return not (self.withheld_texts and self.is_superseded(entry))

    def retyped(self, place: int) -> Retyped:
        """Of what was undone together with an entry, that which was typed again in secret."""
        if place not in self._retyped:
            run = undone_around(self._story, place)
            self._retyped |= dict.fromkeys([place, *run], retyped_in(self._story, run))
        return self._retyped[place]

    def was_taken_back(self, entry: Entry) -> bool:
        """Whether this wording was undone, and then retyped in secret or its fix concealed."""
        return any(map(self._is_taken_back, {entry.number, entry.written}))

    def _is_taken_back(self, number: int) -> bool:
        if not self._story.is_undone(number):
            return False
        latest = self._disclosures(number)[-1:] if self._story.is_fix(number) else []
        return number in self.retyped(number).entries or any(one.conceals for one in latest)

    def undone_since(self, then: Story) -> set[int]:
        """The entries that stood then, and may have been retyped since."""
        if then.last == self._story.last:
            return set()
        undone = set(self._story.marks.each(Mark.UNDONE, last=then.last))
        return undone.difference(then.marks.each(Mark.UNDONE))

    def readers(self, entry: Entry) -> Readers:
        """Who may see this version of an entry, if only in part."""
        return self._trace(entry, NOW)[0]

    def readers_of_remark(self, on: int) -> Readers:
        """Who may see what is now said of an entry."""
        return self.readers(self._as_worded(on, NOW))

    def _trace(self, entry: Entry, before: int) -> tuple[Readers, list[Disclosure]]:
        """An entry's readers by the disclosures made `before`, and the conceals that reach it."""
        chain = [(self._story.before_strike(entry), before)]
        traced: tuple[Readers, list[Disclosure]] = None, []
        while 0 < (on := remarked_on(chain[-1][0].events)) < (written := chain[-1][0].written):
            if (on, written) in self._traced:
                traced = self._traced[on, written]
                break
            chain.append((self._story.before_strike(self._as_worded(on, written)), written))
        for link, until in reversed(chain[1:]):
            traced = self._traced[link.number, until] = self._judge(link, until, *traced)
        return self._judge(*chain[0], *traced)

    def _judge(
        self, entry: Entry, before: int, inherited: Readers, above: list[Disclosure]
    ) -> tuple[Readers, list[Disclosure]]:
        if not entry.head.command:
            inherited, above = self._of_correction(entry)
        elif not (left := self.events_left(entry)):
            return NOBODY, []
        elif not can_be_secret(*entry.events):
            return self.reminder_readers(entry) if _only_reminds(left) else None, []
        elif self.was_taken_back(entry):
            return NOBODY, []
        elif entry.head.secret and not self._story.marks.has(Mark.DISCLOSED, entry.number):
            return self._as_recorded(entry, inherited), []
        later = [one for one in above if one.entry > entry.written]
        disclosures = sorted(
            self._disclosures(entry.number, before) + later, key=lambda one: one.entry
        )
        readers = self._after_disclosures(
            entry, self._as_recorded(entry, inherited), disclosures, before
        )
        return readers, [one for one in disclosures if one.conceals]

    def _as_recorded(self, entry: Entry, inherited: Readers) -> Readers:
        """An old wording is shared only with those who are told the one that stands."""
        if not entry.head.secret:
            return inherited
        told = frozenset(read_command(entry.head.command).to)
        if not told or self._story.is_undone(entry.written):
            return NOBODY
        return told.intersection(read_command(self._story.entry(entry.number).head.command).to)

    def _after_disclosures(
        self, entry: Entry, readers: Readers, disclosures: list[Disclosure], before: int
    ) -> Readers:
        for one in disclosures:
            if one.entry >= before:
                break
            if one.conceals:
                readers = NOBODY
            elif one.written == entry.written or (
                one.written < entry.written and not entry.head.secret
            ):
                readers = None if readers is None or one.readers is None else readers | one.readers
        return readers

    def reminder_readers(self, entry: Entry) -> Readers:
        """Who may see the reminder in an entry that is otherwise public."""
        return self._after_disclosures(entry, NOBODY, self._disclosures(entry.number), NOW)

    def events_left(self, entry: Entry) -> list[Event]:
        """An entry's events, less what players may not know of the characters in it."""
        if not self.identities.in_use:
            return entry.events
        disclosures = self._disclosures(entry.number)
        revealed = disclosures and not disclosures[-1].conceals
        return redact_events(
            self.identities, entry.events, disclosures[-1].entry if revealed else entry.place
        )

    def is_superseded(self, entry: Entry) -> bool:
        """Whether this wording has by now been undone, struck or replaced."""
        if self._story.is_undone(entry.number):
            return True
        revised = self._story.marks.has(Mark.REVISED, entry.number)
        if revised and (standing := self._story.in_force(entry.number)):
            return bool(standing.struck) or standing.fixed_by != entry.fixed_by
        return bool(entry.fixed_by)

    @cached_property
    def withheld_texts(self) -> set[str]:
        """The text of concealed wordings that changed the game, so cannot be hidden whole."""
        story, found = self._story, set[str]()
        for number in self.disclosed:
            if any(story.marks.has(mark, number) for mark in (Mark.UNDONE, Mark.REVISED, Mark.FIX)):
                concealed = max(
                    (d.entry for d in self._disclosures(number) if d.conceals), default=0
                )
                found |= self.former_texts(number, concealed) | self._made_a_reminder(number)
        return found

    def former_texts(self, number: int, before: int = NOW) -> set[str]:
        """The text that an entry or a fix has lost, from its wordings that could not be secret."""
        story = self._story
        named = next(story.revised_by(number)).number if story.is_fix(number) else number
        versions = [v for v in story.versions(named) if v.head.command]
        own = (v for v in versions if number in (v.number, v.written) and v.written < before)
        former = (v for v in own if not can_be_secret(*v.events))
        public = (v for v in versions if not (v.head.secret and can_be_secret(*v.events)))
        return _texts(former) - _texts(v for v in public if not self.is_superseded(v))

    def _made_a_reminder(self, number: int) -> set[str]:
        """The impression that a fix took out of an `add` as it gave a new reminder."""
        found = set[str]()
        for old, new in pairwise(self._story.versions(number)):
            reminds = any(type(e) is ReminderGiven and e not in old.events for e in new.events)
            if reminds and self._story.log.head(new.written).line.startswith("fix"):
                found |= {e.impression for e in old.of(CharacterAdded)}
        return found & self.former_texts(number)

    def _of_correction(self, entry: Entry) -> tuple[Readers, list[Disclosure]]:
        """A fix is said of the wording that it replaced, and of its own."""
        readers: Readers = None
        conceals: list[Disclosure] = []
        for version in self.wordings_in(entry):
            own, reaching = self._trace(version, entry.number)
            readers = own if readers is None else readers if own is None else readers & own
            conceals += reaching
        return readers, conceals

    def wordings_in(self, fix: Entry) -> list[Entry]:
        """The entry that a fix names, as it left it and as it found it."""
        match fix.events:
            case [EntryFixed(), EntryRevised() as revised]:
                new = self._story.unpack(fix.number, revised)
                return [new, *filter(None, [self._story.earlier_version(new)])]
        return []

    def _as_worded(self, number: int, at: int) -> Entry:
        """An entry as it read when entry `at` was typed."""
        return self._story.in_force(number, at) or self._story.original(number)

    def _disclosures(self, number: int, before: int = NOW) -> list[Disclosure]:
        """Those that apply to an entry, from the last conceal `before`: it cancels the earlier."""
        if number not in self.disclosed:
            return []
        if (number, before) not in self._read:
            found = []
            for disclosure in self._latest_disclosures(number):
                if self.identities.stands(disclosure.entry, disclosure.conceals, number):
                    found.append(disclosure)
                    if disclosure.conceals and disclosure.entry < before:
                        break
            self._read[number, before] = found[::-1]
        return self._read[number, before]

    def _latest_disclosures(self, number: int) -> Iterator[Disclosure]:
        story = self._story
        for entry in map(story.original, reversed(every(self._now.index.on(number)))):
            if story.marks.has(Mark.REVISED, entry.number):  # A merge changes who is told.
                entry = story.before_strike(story.entry(entry.number))
            match entry.events:
                case [secrets.EntryConcealed(), *_]:
                    yield Disclosure(entry.number, NOBODY)
                case [secrets.EntryRevealed() as said, *_]:
                    yield Disclosure(entry.number, None, said.written)
                case [secrets.EntryConfided() as said, *_]:
                    yield Disclosure(entry.number, frozenset(said.players), said.written)
                case [EntryFixed(action="replace"), EntryRevised() as new] if new.head.secret:
                    yield from self._reworded(story.unpack(entry.number, new))

    def _reworded(self, new: Entry) -> Iterator[Disclosure]:
        """A fix into a secret conceals the wordings before it, but not its own from its readers."""
        if can_be_secret(*new.events):
            if shared := self._as_recorded(new, NOBODY):
                yield Disclosure(new.written, shared, new.written)
            yield Disclosure(new.written, NOBODY)


def _texts(entries: Iterable[Entry]) -> set[str]:
    return texts_in([event for entry in entries for event in entry.events])

"""Decides who may see an entry, and which of its events.

It is judged as of now, however far back a view looks:

1. An entry is secret if it was recorded so, or concealed, or if it is about nothing but secret
   characters or hidden scores.
2. A remark on a secret entry is secret too, whichever came first: see `remarked_on`. So is the
   earlier wording of an entry that a fix made secret.
3. Only a `reveal` of the entry itself, or a plain `undo` of its `conceal`, lifts that.

An entry that changed the game cannot be secret, but its reminder and its reason can. A
`note --on` gives a reason later, so it is as secret as the entry's reason.

What was taken back is hidden apart from this rule, in `taken_back`.
"""

from collections.abc import Iterator

from msgspec import Struct

from projections.indexes.index import every
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.events import Event, notes, register, secrets
from tracker.domain.events.base import can_be_secret
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed, EntryRevised
from tracker.domain.events.notes import REASONS
from tracker.domain.ids import NOW
from tracker.domain.rules import read_command
from tracker.domain.state import Mark
from tracker.journal.fold import Moment
from tracker.secrecy.audience import NOBODY, Audience, Readers
from tracker.secrecy.identities import KnownIdentities, concerned, redact_events
from tracker.secrecy.taken_back import TakenBack

_REMARKS = register.RulingMade, register.EntryJudged, notes.NoteAttached, notes.NoteCompleted
_REVEALS = secrets.EntryRevealed, secrets.EntryConfided


class Disclosure(Struct, frozen=True):
    """A conceal, or a reveal of the wording that was typed in entry `written`."""

    entry: int
    readers: Readers
    written: int = 0

    @property
    def conceals(self) -> bool:
        return self.readers == NOBODY


def _only_reminds(events: list[Event]) -> bool:
    """Whether a reminder is all that these tell of anyone."""
    return {type(event) for event in events if concerned(event)} == {ReminderGiven}


def remarked_on(events: list[Event]) -> int:
    """The entry on which these are a note, a completion, a ruling, a challenge or a verdict."""
    return next((event.on for event in events if isinstance(event, _REMARKS)), 0)


class EntrySecrecy:
    """Works out, and caches, the readers of each entry as of `now`."""

    def __init__(self, now: Moment) -> None:
        self.now = now
        self.story = now.story
        self.identities = KnownIdentities(now.story)
        self.taken_back = TakenBack(now, self.identities)
        self._read: dict[tuple[int, int], list[Disclosure]] = {}
        self._traced: dict[tuple[int, int], tuple[Readers, list[Disclosure]]] = {}

    @cached_property
    def disclosed(self) -> set[int]:
        """The entries whose secrecy may not be that with which they were recorded."""
        marks = self.story.marks
        return {*marks.each(Mark.DISCLOSED), *marks.each(Mark.REWORDED_SECRET)}

    @cached_property
    def recorded_in_secret(self) -> set[int]:
        return set(every(self.now.index.secrets()))

    @cached_property
    def attached_notes(self) -> list[int]:
        """The entries that hold a `note --on`, and so take their secrecy from another."""
        return every(self.now.index.holding(notes.NoteAttached))

    def readers(self, entry: Entry) -> Readers:
        """Who may see this version of an entry, if only in part."""
        return self._trace(entry, NOW)[0]

    def readers_of_remark(self, remark: list[Event]) -> Readers:
        """Who could see these events of a remark, if they were recorded now."""
        subject = self.story.before_strike(self._as_worded(remarked_on(remark), NOW))
        return self._passed_on(subject, remark, NOW, *self._trace(subject, NOW))[0]

    def is_said_of_what_is_gone(self, remark: Entry) -> bool:
        """Whether a remark is secret only because its subject was taken back."""
        on = remarked_on(self.story.before_strike(remark).events)
        subject = self.story.before_strike(self._as_worded(on, remark.written))
        is_concealed = self._trace(remark, NOW)[1] or self.readers(subject) is not None
        return self._hides_remarks(subject) and not is_concealed

    def _hides_remarks(self, subject: Entry) -> bool:
        wordings = [subject] if subject.head.command else self.wordings_in(subject)
        return any(self.taken_back.hides_remarks(self.story.before_strike(w)) for w in wordings)

    def _trace(self, entry: Entry, before: int) -> tuple[Readers, list[Disclosure]]:
        """An entry's readers by the disclosures made `before`, and the conceals that reach it.

        A remark inherits from its subject, which may be a remark too. So this follows the chain
        back to its start, and judges each entry from there forward.
        """
        entry = self.story.before_strike(entry)
        readers: Readers = None
        conceals: list[Disclosure] = []
        chain = []
        link = entry
        while 0 < (on := remarked_on(link.events)) < link.written:
            if (on, link.written) in self._traced:
                readers, conceals = self._traced[on, link.written]
                break
            subject = self.story.before_strike(self._as_worded(on, link.written))
            chain.append((subject, link))
            link = subject
        for subject, remark in reversed(chain):
            until = remark.written
            readers, conceals = self._judge(subject, until, readers, conceals)
            readers, conceals = self._passed_on(subject, remark.events, until, readers, conceals)
            self._traced[subject.number, until] = readers, conceals
        return self._judge(entry, before, readers, conceals)

    def _passed_on(
        self,
        subject: Entry,
        remark: list[Event],
        before: int,
        readers: Readers,
        conceals: list[Disclosure],
    ) -> tuple[Readers, list[Disclosure]]:
        """What a remark inherits from its subject, which has these `readers` and `conceals`.

        A note on a public entry inherits from the entry's reason instead.
        """
        if self._hides_remarks(subject):
            return NOBODY, conceals
        if readers is not None or not any(type(one) is notes.NoteAttached for one in remark):
            return readers, conceals
        if subject.holds(EntriesUndone, EntriesRedone):
            return NOBODY, conceals
        # The reason for a fix is concealed through the entry that it fixes.
        explained = next(iter(self.wordings_in(subject)), subject)
        of_reason = [one for one in self._disclosures(explained.number, before) if one.conceals]
        return self.reason_readers(explained, before), conceals + of_reason

    def _judge(
        self, entry: Entry, before: int, inherited: Readers, conceals: list[Disclosure]
    ) -> tuple[Readers, list[Disclosure]]:
        """One step of `_trace`: an entry's readers, and the conceals to pass on to its remarks.

        `inherited` and `conceals` are the same two for the entry on which this one is a remark.
        """
        if len(completed := entry.of(notes.NoteCompleted)) > 1:
            subjects = [self._as_worded(one.on, entry.written) for one in completed]
            inherited, conceals = self._of_all(subjects, entry.written)
        if not entry.head.command:
            # A fix is read by those who may see both the old wording and the new.
            inherited, conceals = self._of_all(self.wordings_in(entry), entry.number)
        elif not (left := self.events_left(entry)):
            return NOBODY, []
        elif not can_be_secret(*entry.events):
            readers = self.reminder_readers(entry) if _only_reminds(left) else None
            return readers, []
        elif entry.head.secret and not self.story.marks.has(Mark.DISCLOSED, entry.number):
            return self._as_recorded(entry, inherited), []
        # A later conceal of its subject conceals a remark too. A later reveal does not reveal it.
        disclosures = [one for one in conceals if one.entry > entry.written]
        disclosures += self._disclosures(entry.number, before)
        disclosures.sort(key=lambda one: one.entry)
        readers = self._after_disclosures(
            entry, self._as_recorded(entry, inherited), disclosures, before
        )
        return readers, [one for one in disclosures if one.conceals]

    def _as_recorded(self, entry: Entry, inherited: Readers) -> Readers:
        """An entry's readers before any reveal or conceal.

        An old wording of a secret is shown only to those of its players who are also told the
        current one.
        """
        if not entry.head.secret:
            return inherited
        told = frozenset(read_command(entry.head.command).to)
        if not told or self.story.is_undone(entry.written):
            return NOBODY
        return told.intersection(read_command(self.story.entry(entry.number).head.command).to)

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

    def reason_readers(self, entry: Entry, before: int = NOW) -> Readers:
        """Who may see the reason in an entry that is otherwise public.

        The reason for a conceal or a reveal speaks of a secret, so it starts as secret as that is.
        """
        readers: Readers = None
        for event in entry.events:
            if isinstance(event, secrets.EntryConcealed):
                readers = NOBODY
            elif isinstance(event, _REVEALS):
                readers = self.readers(self.story.entry(event.on))
        disclosures = self._disclosures(entry.number, before)
        return self._after_disclosures(entry, readers, disclosures, before)

    def readers_of_parts(self, entry: Entry) -> dict[type[Event], Readers]:
        """Who may see an entry's reminder and its reason, by the type of each that it holds."""
        parts = {ReminderGiven: self.reminder_readers} | dict.fromkeys(REASONS, self.reason_readers)
        return {kind: readers(entry) for kind, readers in parts.items() if entry.holds(kind)}

    def without_secret_parts(
        self, entry: Entry, events: list[Event], audience: Audience
    ) -> list[Event]:
        """Some events of an entry, less a reminder or a reason that the audience may not see."""
        parts = self.readers_of_parts(entry)
        return [event for event in events if audience.among(parts.get(type(event)))]

    def events_left(self, entry: Entry) -> list[Event]:
        """An entry's events, less what players may not know of the characters in it."""
        if not self.identities.in_use:
            return entry.events
        disclosures = self._disclosures(entry.number)
        revealed = disclosures and not disclosures[-1].conceals
        return redact_events(
            self.identities, entry.events, disclosures[-1].entry if revealed else entry.place
        )

    def was_concealed(self, version: Entry) -> bool:
        """Whether a wording that changed the game was concealed, or the fix that gave it was."""
        if can_be_secret(*self.story.before_strike(version).events):
            return False
        disclosures = [*self._disclosures(version.number), *self._disclosures(version.written)]
        return any(one.conceals and one.entry > version.written for one in disclosures)

    def _of_all(self, versions: list[Entry], before: int) -> tuple[Readers, list[Disclosure]]:
        """As `_trace`, for several entries: who may see every one, and the conceals of any."""
        readers: Readers = None
        conceals: list[Disclosure] = []
        for version in versions:
            own, reaching = self._trace(version, before)
            if own is not None:
                readers = own if readers is None else readers & own
            conceals += reaching
        return readers, conceals

    def wordings_in(self, fix: Entry) -> list[Entry]:
        """The entry that a fix names, as it left it and as it found it."""
        match fix.events:
            case [EntryFixed(), EntryRevised() as revised]:
                new = self.story.unpack(fix.number, revised)
                return [new, *filter(None, [self.story.earlier_version(new)])]
        return []

    def _as_worded(self, number: int, at: int) -> Entry:
        """An entry as it read when entry `at` was typed."""
        return self.story.latest_revision(number, at) or self.story.original(number)

    def _disclosures(self, number: int, before: int = NOW) -> list[Disclosure]:
        """The reveals and conceals that apply to an entry, oldest first.

        The list starts at the last conceal made `before`, since that cancels the earlier ones.
        """
        if number not in self.disclosed:
            return []
        if (number, before) not in self._read:
            found = []
            for disclosure in self._latest_disclosures(number):
                if self._stands(disclosure, number):
                    found.append(disclosure)
                    if disclosure.conceals and disclosure.entry < before:
                        break
            self._read[number, before] = found[::-1]
        return self._read[number, before]

    def _stands(self, disclosure: Disclosure, subject: int) -> bool:
        """Whether a disclosure applies. What a fix made secret stays so, even if it is undone."""
        if disclosure.conceals and self.story.is_fix(disclosure.entry):
            return True
        return self.identities.stands(disclosure.entry, disclosure.conceals, subject)

    def _latest_disclosures(self, number: int) -> Iterator[Disclosure]:
        story = self.story
        for entry in map(story.original, reversed(every(self.now.index.on(number)))):
            if story.marks.has(Mark.REVISED, entry.number):  # A merge changes who is told.
                entry = story.before_strike(story.entry(entry.number))
            match entry.events:
                case [secrets.EntryConcealed(), *_]:
                    yield Disclosure(entry.number, NOBODY)
                case [secrets.EntryRevealed() as said, *_]:
                    yield Disclosure(entry.number, None, said.written)
                case [secrets.EntryConfided() as said, *_]:
                    yield Disclosure(entry.number, frozenset(said.players), said.written)
                case [EntryFixed(action="replace", on=fixed), EntryRevised() as new]:
                    # The index also lists the fix of a remark on this entry.
                    if fixed == number and new.head.secret:
                        yield from self._reworded(story.unpack(entry.number, new))

    def _reworded(self, new: Entry) -> Iterator[Disclosure]:
        """The disclosures that a fix implies when its new wording is secret, the latest first.

        It conceals the earlier wordings, and shares the new one with the players whom that names.
        """
        if can_be_secret(*new.events):
            if shared := self._as_recorded(new, NOBODY):
                yield Disclosure(new.written, shared, new.written)
            yield Disclosure(new.written, NOBODY)

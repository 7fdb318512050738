"""The entries of a campaign as one audience sees them, and the ways to find them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush, merge
from itertools import groupby, islice

from msgspec.structs import replace

from projections.indexes.index import Index, Postings, every
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.events import Event
from tracker.domain.events.base import Topic, kinds_under
from tracker.domain.events.characters import CharacterAdded, ReminderGiven
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.notes import NoteAttached, NoteCompleted
from tracker.domain.events.register import EntryChallenged
from tracker.domain.events.secrets import EntryConcealed, VisibilityChanged
from tracker.domain.ids import NOW
from tracker.domain.state import Mark, PlayerMark
from tracker.journal.fold import Moment
from tracker.secrecy.audience import Audience
from tracker.secrecy.lost_words import LostWords
from tracker.secrecy.players_line import NameSource
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_entries import EntryRedactor
from tracker.secrecy.true_names import TrueNames


class Entries:
    """Reads the entries up to `moment`, each redacted for one audience.

    `secrets` judges by the present, however far back `moment` lies. Views of one present share it.
    """

    def __init__(
        self, secrets: EntrySecrecy, moment: Moment, audience: Audience, naming: NameSource
    ) -> None:
        now = secrets.now
        self.audience = audience
        self.referee = audience.referee
        self.last = moment.story.last
        self._now = now
        self._moment = moment
        self._story = moment.story
        self._secrets = secrets
        self._seen: dict[int, bool] = {}
        self._true_names = TrueNames(now, self._secrets.identities)
        self._lost = LostWords(now, moment.story, self._secrets, self._true_names, audience)
        self.show = EntryRedactor(
            moment.story, self._secrets, self._lost, self._true_names, audience, naming
        )
        self._identities = self.show.identities

    def corrected(self, first: int, last: int) -> Iterator[Entry]:
        """The story: each fix in its place, and nothing undone or hidden from this audience."""
        return self._visible(self._story.corrected(first, last))

    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return self._visible(self._story.corrected_among(numbers))

    def corrected_order(self, entries: Iterable[Entry]) -> list[Entry]:
        """These entries in story order, without repeats."""
        by_number = {entry.number: entry for entry in entries}
        return [by_number[number] for number in sorted(by_number, key=self._story.order)]

    def _visible(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        shown = (self._in_force(entry) for entry in entries if entry.place <= self.last)
        return (entry for entry in shown if not entry.hidden)

    def _in_force(self, entry: Entry) -> Entry:
        """Redact an entry of the story. A challenge that a fix reworded stays the challenger's."""
        shown = self.show.in_force(entry)
        if entry.written == entry.number or not shown.holds(EntryChallenged):
            return shown
        versions = self._story.versions(entry.number)
        made = self.show(next(one for one in versions if one.holds(EntryChallenged))).head
        head = replace(shown.head, author=made.author, player=made.player, time=made.time)
        return replace(shown, head=head)

    def recorded(self, first: int, last: int) -> Iterator[Entry]:
        """Entries as they were typed, with the undone, the corrections and the hidden."""
        return map(self.show, self._story.recorded(first, last))

    def recorded_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return map(self.show, self._story.recorded_among(numbers))

    def entry(self, number: int) -> Entry:
        """The version in force, or the recorded one if no fix stands."""
        if not 1 <= number <= self._story.last:
            raise BadInput(f"There is no entry {number}.", f"They run up to {self.last}.")
        return self._in_force(self._story.entry(number))

    def is_revised(self, number: int) -> bool:
        """Whether a fix may have touched an entry. `entry` and `versions` tell for sure."""
        return any(self._story.state.revisions(number))

    def corrected_or_undone(self) -> list[int]:
        """The entries that may no longer stand as they were recorded."""
        return sorted({*self._story.marks.each(Mark.UNDONE), *self._story.marks.each(Mark.REVISED)})

    def versions(self, number: int) -> list[Entry]:
        """The recorded entry and what each fix made of it. A secret shows one version."""
        story = self._story
        shown = [self.show(v) for v in story.versions(number) if self.show.is_news(v)]
        return [shown[0], *(version for version in shown[1:] if not version.is_unseen_secret)]

    def fix(self, number: int) -> Entry:
        """A fix itself. For one that inserted an entry, `entry` gives the inserted one instead."""
        return self.show(self._story.fix_opening(number))

    def fixes(self, first: int, last: int) -> Iterator[Entry]:
        """The fixes recorded in a range, undone ones too."""
        fixes = map(self.fix, self._story.marks.each(Mark.FIX, first, last))
        return (fix for fix in fixes if not fix.hidden)

    def revised_by(self, fix: int) -> Iterator[Entry]:
        """The entries as a fix left them, the one that it names first."""
        shown = (self.show(e) for e in self._story.revised_by(fix) if self.show.is_news(e))
        return (entry for entry in shown if not entry.is_unseen_secret)

    def place(self, number: int) -> int:
        return self._story.place(number)

    def order(self, number: int) -> tuple[int, int]:
        """The key that sorts entries in story order."""
        return self._story.order(number)

    def sees(self, entry: int) -> bool:
        if entry not in self._seen:
            version = self._story.entry(entry)
            is_gone = bool(version.head.command) and self._secrets.taken_back.hides_whole(version)
            may_read = self.audience.among(self._secrets.readers(version)) and not is_gone
            self._seen[entry] = self.referee or may_read
        return self._seen[entry]

    def sees_note(self, entry: int) -> bool:
        """As `sees`, for an entry that holds a note. It is faster, since it reads few entries."""
        if entry in self._notes_in_doubt:
            return self.sees(entry)
        return self.referee or entry not in self._secrets.recorded_in_secret

    @cached_property
    def _notes_in_doubt(self) -> set[int]:
        """The entries that may be more secret, or less, than they were recorded."""
        marks = self._now.story.marks
        found = self._secrets.disclosed | set(
            marks.each(PlayerMark.SHARED_WITH.of(self.audience.player))
        )
        found.update(self._secrets.attached_notes)
        if self._now.story.last > self.last:
            found.update(marks.each(Mark.UNDONE), marks.each(Mark.REVISED))
        return found

    def notes_on(self, number: int) -> list[Entry]:
        """The standing notes that were attached to an entry."""
        if number not in self.index.attached_notes:
            return []
        attached = self.corrected_among(self.index.attached_notes[number])
        return [e for e in attached if any(note.on == number for note in e.of(NoteAttached))]

    def last_reminder(self, who: int, place: int) -> int:
        """The entry of a character's latest reminder by then that this audience may see."""
        given = (e for e in reversed(self._revealed_reminders[who]) if e.place <= place)
        return next((entry.number for entry in given), 0)

    @cached_property
    def _revealed_reminders(self) -> dict[int, list[Entry]]:
        found = defaultdict(list)
        disclosed = self._secrets.disclosed
        holding = every(self.index.holding(ReminderGiven)) if disclosed else []
        for entry in self.corrected_among(disclosed.intersection(holding)):
            for event in entry.of(ReminderGiven):
                found[int(event.who)].append(entry)
        return found

    def concerns(self, entry: Entry, subject: int) -> bool:
        """Whether an entry is about a character or dispute or, as a correction, changed one."""
        match entry.events:
            case [EntryFixed()]:
                later = self.revised_by(entry.number)
                versions = (version for e in later for version in self.versions(e.number))
                return any(subject in version.head.about for version in versions)
            case [EntriesUndone() | EntriesRedone() as step, *_]:
                return any(self.concerns(e, subject) for e in self.recorded_among(step.entries))
        return subject in entry.head.about

    # Finding entries. The index also lists undone and secret ones, so check each as it is shown.

    @property
    def index(self) -> Index:
        return self._moment.index

    def about(self, subject: int) -> list[int]:
        return every(self.index.about(subject))

    def referred_to(self) -> set[int]:
        """The entries that some ruling, challenge or fix may have named."""
        return self.index.named_entries()

    def remarks_on(self, number: int) -> list[Entry]:
        """The rulings, challenges and verdicts on an entry, and the fixes that put one after it."""
        inserting = map(self.fix, self._story.state.insertions[number])
        named = [*self.corrected_among(every(self.index.on(number))), *inserting]
        standing = (e for e in named if not e.undone and number in e.refers_to and e.events)
        return sorted(standing, key=lambda entry: entry.number)

    def latest(self, *postings: Postings, recorded: bool = False) -> Iterator[Entry]:
        """These entries from the latest back, of the corrected story or else as recorded."""
        order = (lambda number: (number, 0)) if recorded else self._story.order
        merged = merge(*(_backwards(some, order) for some in postings), key=order, reverse=True)
        numbers = (number for number, _ in groupby(merged))
        stride = 4
        while batch := list(islice(numbers, stride)):
            read = self.recorded_among if recorded else self.corrected_among
            yield from reversed(list(read(batch)))
            self._story.log.progress(self.last - min(batch), self.last)
            stride = min(2 * stride, 4096)

    def holding(self, *kinds: type[Event], recorded: bool = False) -> Iterator[Entry]:
        """The entries with such an event, from the latest back."""
        tags = {kind.tag for kind in kinds}
        found = self.latest(*map(self.index.holding, kinds), recorded=recorded)
        return (entry for entry in found if any(event.tag in tags for event in entry.events))

    def is_gone(self, who: int) -> bool:
        """Whether a character's `add` was taken back, and this audience no longer reads of them."""
        return not self.referee and self._secrets.taken_back.identities.is_gone(who)

    def is_public_name(self, name: str) -> bool:
        """Whether a searchable name, or a word of one, is in a public name or in public text."""
        return self._true_names.is_public(name, NOW)

    def possible_secrets(self) -> list[Postings]:
        """The entries that may be secret. Once a character has had secrets, that is any entry."""
        if self._identities.in_use:
            return [iter([(self.last, list(range(1, self.last + 1)))])]
        remarks = kinds_under(Topic.RULING, Topic.CHALLENGE, Topic.VERDICT, Topic.FIX)
        remarks += [NoteAttached, NoteCompleted]
        disclosed = iter([(self.last, [n for n in self._secrets.disclosed if n <= self.last])])
        return [self.index.secrets(), disclosed, *(self.index.holding(k) for k in remarks)]

    def uncounted(self) -> int:
        """How many more entries the story seems to have, to this audience, than it really has.

        They count each secret entry as one, though it may be struck, or be a fix.
        """
        if self.referee:
            return 0
        corrected = {
            n for mark in (Mark.REVISED, Mark.FIX, Mark.STEP) for n in self._story.marks.each(mark)
        }
        numbers = [n for n in every(*self.possible_secrets()) if n in corrected]
        taken = sum(e.is_unseen_secret and not e.undone for e in self.recorded_among(numbers))
        standing = (e for e in self._story.corrected_among(numbers) if not e.struck)
        return taken - sum(self.show(entry).is_unseen_secret for entry in standing)

    def has_secrets(self) -> bool:
        """Whether this audience can tell that something is kept from it."""
        entries = self.latest(*self.possible_secrets(), recorded=True)
        return self._identities.in_use or any(entry.is_unseen_secret for entry in entries)

    def hid_anything(self, after: int) -> bool:
        """Whether an entry after that one took from players something that they had read."""
        return any(map(self._hides, self._story.recorded(after + 1, self.last)))

    def _hides(self, entry: Entry) -> bool:
        if any(type(e) is VisibilityChanged and "concealed" in e.change for e in entry.events):
            return not entry.holds(CharacterAdded)
        match entry.events[0]:
            case EntriesUndone(entries=taken):
                fixes = filter(self._story.is_fix, taken)
                corrected = taken + [e.number for n in fixes for e in self._story.revised_by(n)]
            case EntryFixed():
                corrected = [version.number for version in self._story.revised_by(entry.number)]
            case event:
                return isinstance(event, EntryConcealed)
        versions = (version for number in corrected for version in self._story.versions(number))
        shown = (self.show(version) for version in versions if not version.head.secret)
        return any(version.taken_back or version.hidden for version in shown)

    def entrances(self) -> Postings:
        """The entries that added masked or secret characters, which the index has by true name."""
        yield self.last, [] if self.referee else sorted(self._identities.with_changes)


def _backwards(postings: Postings, order: Callable[[int], tuple[int, int]]) -> Iterator[int]:
    """The entries of postings in reverse story order.

    A fix in a later chapter may list an earlier entry, which is held back until its place is
    reached.
    """
    waiting: list[tuple[int, int, int]] = []
    for last, numbers in postings:
        while waiting and -waiting[0][0] > last:
            yield heappop(waiting)[2]
        for number in set(numbers):
            place, turn = order(number)
            heappush(waiting, (-place, -turn, number))
    while waiting:
        yield heappop(waiting)[2]

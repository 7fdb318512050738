"""The campaign at one point, as one audience may know it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush, merge
from itertools import groupby, islice
from typing import NamedTuple

from projections.models.glimpses import CheckSeen
from projections.models.history import DisputeHistory, history
from projections.models.index import Index, Postings, every
from projections.models.sheet import Sheet, sheet
from projections.models.source import Veiled
from projections.models.tallies import Tally
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput
from tracker.domain.events import Event
from tracker.domain.events.characters import CharacterAdded, ReminderGiven
from tracker.domain.events.disputes import CourseSet, DisputeOpened, DisputeWon
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.register import EntryChallenged, EntryOverturned, EntryUpheld, RulingMade
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.events.secrets import EntryConcealed
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.journal.fold import Moment
from tracker.journal.journal import Journal
from tracker.journal.past import state_before
from tracker.reading.audience import Audience
from tracker.reading.known import Known
from tracker.reading.luck import Luck
from tracker.reading.secrets import Secrets
from tracker.reading.setting import Setting
from tracker.reading.showing import Showing

Speller = Callable[[Command, "View", int], str]

UNKNOWN = "someone"
_FEW_ENTRIES = 5000
_CHECKS = CheckRolled, CheckSeen
_STEPS = EntriesUndone, EntriesRedone


class Frame(NamedTuple):
    """An entry, the state that it left, and whoever and whatever may have changed with it."""

    entry: Entry
    state: State
    touched: set[int]


class View:
    """It never changes, and nothing done to what it gives reaches the campaign.

    Whatever it gives is cut down to what its audience may know, so no report need take care.
    `now` is the present, by which secrecy is judged however far back `moment` lies.
    """

    def __init__(
        self, journal: Journal, now: Moment, moment: Moment, audience: Audience, spell: Speller
    ) -> None:
        self.campaign = journal.name
        self.audience = audience
        self.referee = audience.referee
        self.last = moment.story.last
        self._journal = journal
        self._now = now
        self._moment = moment
        self._story = moment.story
        self._spell = spell
        self._secrets = Secrets(now)
        self._guises = self._secrets.guises
        self.has_masks = self._guises.in_use and not self.referee
        self._seen: dict[int, bool] = {}
        self.show = Showing(moment.story, self._secrets, audience, self)

    def at(self, entry: int) -> "View":
        """The campaign as it was just after that entry."""
        moment = self._now if entry == self._now.story.last else self._journal.at(entry)
        return View(self._journal, self._now, moment, self.audience, self._spell)

    def seen_by(self, audience: Audience) -> "View":
        return View(self._journal, self._now, self._moment, audience, self._spell)

    def seal(self, entry: int) -> str:
        return self._story.log.head(entry).seal

    # Read models

    def sheet(self, who: int | str, latest: int = 0) -> Sheet:
        """A character's sheet, by id or name."""
        return sheet(self, self._find(who, characters=True), latest)

    def history(self, dispute: int | str) -> DisputeHistory:
        return history(self, self._find(dispute, characters=False))

    def _find(self, subject: int | str, characters: bool) -> int:
        if isinstance(subject, str):
            return self.setting.look_up(subject, characters=characters, disputes=not characters)
        if not (self.state.cast if characters else self.state.disputes).find(subject):
            raise BadInput(f"No {'character' if characters else 'dispute'} has the id {subject}.")
        return subject

    # Records

    @cached_property
    def state(self) -> State:
        return self.known(self._moment.state)

    def known(self, truth: State, scores: bool = False) -> State:
        """What this audience knows of a true state. With `scores`, hidden ones are left in."""
        return truth.fork() if self.referee else Known(truth, self._guises, self, scores).state()

    @cached_property
    def setting(self) -> Setting:
        """What names mean here."""
        latest = self._now.story.last
        now = None if latest == self.last else lambda: self.at(latest).state
        return Setting(self.state, lambda: self.state, now)

    def scores_hidden(self, who: int) -> bool:
        """Whether a character's scores are blank for this audience."""
        return not self.referee and self._guises.of(who).scores_hidden

    def veil(self, who: int) -> Veiled:
        """What is kept from the table. Of that, players are told only that scores are hidden."""
        guise = self._guises.of(who)
        alias = guise.at(self.last) if self.referee else ""
        return Veiled(alias is None, alias or "", guise.scores_hidden)

    def name(self, subject: int, place: int) -> str:
        """A present name, so that a rename carries back, or the alias that was worn at a place."""
        if self.has_masks:
            alias = self._guises.of(subject).first_known(place)
            if alias != "" or self._guises.is_secret(subject):
                return alias or UNKNOWN
        truth = self._moment.state
        if record := truth.cast.find(subject) or truth.disputes.find(subject):
            return record.name
        versions = self._story.versions(subject) if 0 < subject <= self.last else []
        events = (event for version in reversed(versions) for event in version.events)
        given = (
            e.name for e in events if isinstance(e, CharacterAdded | DisputeOpened | CourseSet)
        )
        return next(given, f"#{subject}")

    def mask(self, who: int, place: int) -> str | None:
        """The alias worn at a place, "" for none, or None if the character was still secret."""
        return self._guises.of(who).at(place)

    def spell(self, command: Command, place: int) -> str:
        return self._spell(command, self, place)

    def changed_until(self, other: "View") -> list[int]:
        """The characters, then the disputes, that may differ between this view and another."""
        first, last = sorted((self.last, other.last))
        story, states = (
            max(self, other, key=lambda view: view.last)._story,
            (self.state, other.state),
        )
        if last - first > _FEW_ENTRIES:
            subjects = {
                key for s in states for shelf in (s.cast, s.disputes) for key in shelf.scan()
            }
        else:
            entries = list(story.recorded(first + 1, last))
            steps = (e for entry in entries for e in entry.events if isinstance(e, _STEPS))
            entries += story.recorded_among(number for step in steps for number in step.entries)
            subjects = {subject for entry in entries for subject in entry.head.about}
        cast = {who for who in subjects if any(state.cast.find(who) for state in states)}
        disputes = (d for d in subjects - cast if any(state.disputes.find(d) for state in states))
        return [*sorted(cast), *sorted(disputes)]

    def state_before(self, entry: Entry) -> State:
        """The corrected campaign just before an entry of the story."""
        truth = state_before(self._journal, self._story, entry)
        truth.entry = entry.place - (entry.place == entry.number)
        return self.known(truth)

    def frames(self, first: int, last: int) -> Iterator[Frame]:
        """Each entry of the corrected story, with one state that moves on from frame to frame."""
        truth, known, state, touched = None, None, State(), set[int]()
        for entry in self._story.corrected(first, last):
            shown = self.show.in_force(entry)
            if truth is None:
                truth = state_before(self._journal, self._story, entry)
                known = Known(truth, self._guises, self) if self.has_masks else None
                state = known.state() if known else self.known(truth)
            # What is left of an entry need not add up to the state, where something is hidden.
            if known:
                entry.apply(truth)
                known.move_on(state, entry.place)
            else:
                shown.apply(state)
            if not shown.hidden:
                touched.update(subject for subject in shown.head.about if subject > 0)
                yield Frame(shown, state, touched)
                touched = set()

    # Entries

    def corrected(self, first: int, last: int) -> Iterator[Entry]:
        """The story: each fix in its place, and nothing undone or hidden from this audience."""
        return self._visible(self._story.corrected(first, last))

    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return self._visible(self._story.corrected_among(numbers))

    def corrected_order(self, entries: Iterable[Entry]) -> list[Entry]:
        """Each of these once, as the story has them."""
        by_number = {entry.number: entry for entry in entries}
        return [by_number[number] for number in sorted(by_number, key=self._story.order)]

    def _visible(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        return (entry for entry in map(self.show.in_force, entries) if not entry.hidden)

    def recorded(self, first: int, last: int) -> Iterator[Entry]:
        """Entries as they were typed, with the undone, the corrections and the hidden."""
        return map(self.show, self._story.recorded(first, last))

    def recorded_among(self, numbers: Iterable[int]) -> Iterator[Entry]:
        return map(self.show, self._story.recorded_among(numbers))

    def entry(self, number: int) -> Entry:
        """The version in force, or the recorded one if no fix stands."""
        if not 1 <= number <= self.last:
            raise BadInput(f"There is no entry {number}.", f"They run up to {self.last}.")
        return self.show.in_force(self._story.entry(number))

    def is_revised(self, number: int) -> bool:
        """Whether a fix may have touched an entry. `entry` and `versions` tell for sure."""
        return bool(self._story.state.revisions[number])

    def corrected_or_undone(self) -> list[int]:
        """The entries that may no longer stand as they were recorded."""
        return sorted({*self._story.marks.each("undone"), *self._story.marks.each("revised")})

    def versions(self, number: int) -> list[Entry]:
        """The recorded entry and what each fix made of it. A secret shows one version."""
        story = self._story
        shown = [self.show(v) for v in story.versions(number) if self.show.is_news(v)]
        return [shown[0], *(version for version in shown[1:] if not version.hidden)]

    def fix(self, number: int) -> Entry:
        """A fix itself, even one that inserted an entry and lent it its number."""
        return self.show(self._story.fix_opening(number))

    def fixes(self, first: int, last: int) -> Iterator[Entry]:
        """The fixes recorded in a range, undone ones too."""
        fixes = map(self.fix, self._story.marks.each("fix", first, last))
        return (fix for fix in fixes if not fix.hidden)

    def revised_by(self, fix: int) -> Iterator[Entry]:
        """The entries as a fix left them, the one that it names first."""
        shown = (self.show(e) for e in self._story.revised_by(fix) if self.show.is_news(e))
        return (entry for entry in shown if not entry.hidden)

    def place(self, number: int) -> int:
        return self._story.place(number)

    def sees(self, entry: int) -> bool:
        if entry not in self._seen:
            readers = self._secrets.readers(self._story.entry(entry))
            self._seen[entry] = self.audience.among(readers)
        return self._seen[entry]

    def sees_reminder(self, entry: int) -> bool:
        return any(type(event) is ReminderGiven for event in self.entry(entry).events)

    def last_won(self, place: int) -> int:
        won = (e for e in self.latest(self.index.holding(DisputeWon)) if e.place <= place)
        return next((e.dispute for w in won for e in w.events if type(e) is DisputeWon), 0)

    def concerns(self, entry: Entry, subject: int) -> bool:
        """Whether an entry is about a character or dispute or, as a correction, changed one."""
        match entry.events:
            case [EntryFixed()]:
                later = self.revised_by(entry.number)
                versions = (version for e in later for version in self.versions(e.number))
                return any(subject in version.head.about for version in versions)
            case [EntriesUndone() | EntriesRedone() as step]:
                return any(self.concerns(e, subject) for e in self.recorded_among(step.entries))
        return subject in entry.head.about

    # Finding entries. The index only says where to look: confirm each one as it is shown.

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
        standing = (e for e in named if not e.undone and -number in e.head.about and e.events)
        return sorted(standing, key=lambda entry: entry.number)

    def latest(self, *postings: Postings, recorded: bool = False) -> Iterator[Entry]:
        """These entries from the latest back, of the corrected story or else as recorded."""
        order = (lambda number: (number, 0)) if recorded else self._story.order
        merged = merge(*(_backwards(some, order) for some in postings), key=order, reverse=True)
        numbers, stride = (number for number, _ in groupby(merged)), 24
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

    def possible_secrets(self) -> list[Postings]:
        """Where characters are veiled, that is any entry."""
        if self._guises.in_use:
            return [iter([(self.last, list(range(1, self.last + 1)))])]
        remarks = RulingMade, EntryChallenged, EntryUpheld, EntryOverturned, EntryFixed
        spoken_of = iter([(self.last, [n for n in self._secrets.spoken_of if n <= self.last])])
        return [self.index.secrets(), spoken_of, *(self.index.holding(k) for k in remarks)]

    def uncounted(self) -> int:
        """How many more entries this audience takes the story to have than it has.

        To them a secret entry is one entry, though it may be struck, or be a fix.
        """
        if self.referee:
            return 0
        numbers = every(*self.possible_secrets())
        taken = sum(entry.hidden and not entry.undone for entry in self.recorded_among(numbers))
        standing = (e for e in self._story.corrected_among(numbers) if not e.struck)
        return taken - sum(self.show(entry).hidden for entry in standing)

    def concealments(self) -> int:
        """A count that rises whenever what players may have seen is made secret."""
        changed = (
            every(self.index.holding(EntryConcealed)),
            self._story.marks.each("reworded secret"),
        )
        return sum(len(list(some)) for some in changed) + self._guises.concealments()

    def entrances(self) -> Postings:
        """The entries whose words the index does not have as shown: those of masked characters."""
        yield self.last, [] if self.referee else self._guises.veiled()

    def courted(self, who: int) -> Iterator[int]:
        """Each partner for whom a character has rolled, the latest first."""
        found = set[int]()
        for number, partner in self.index.courtings(who):
            if partner in found:
                continue
            entries = self.corrected_among([number])
            checks = (e for entry in entries for e in entry.events if isinstance(e, _CHECKS))
            if any((c.purpose, c.who, c.other) == ("court", who, partner) for c in checks):
                found.add(partner)
                yield partner

    def tally(self, who: int) -> Tally:
        return self._luck.of(who)

    @cached_property
    def _luck(self) -> Luck:
        return Luck(self._moment, self._secrets, self.show, self.audience)


def _backwards(postings: Postings, order: Callable[[int], tuple[int, int]]) -> Iterator[int]:
    """A later chapter's fix may list an earlier entry, which has to wait for its turn."""
    waiting: list[tuple[int, int, int]] = []
    for last, numbers in postings:
        while waiting and -waiting[0][0] > last:
            yield heappop(waiting)[2]
        for number in set(numbers):
            place, turn = order(number)
            heappush(waiting, (-place, -turn, number))
    while waiting:
        yield heappop(waiting)[2]

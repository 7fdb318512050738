"""The campaign at one point, as one audience may know it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from projections.indexes.index import every
from projections.indexes.tallies import Tally
from projections.models.history import DisputeHistory, history
from projections.models.sheet import Profile, Sheet, profiles, sheet
from projections.models.source import Visibility
from tracker.domain.caching import cached_property
from tracker.domain.entry import Entry, Secrecy, concerned_in
from tracker.domain.errors import BadInput
from tracker.domain.events.base import names_given
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.disputes import DisputeWon
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.notes import NoteCompleted
from tracker.domain.events.redacted import CheckSeen
from tracker.domain.events.register import EntryChallenged
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.ids import NOW
from tracker.domain.name_resolver import NameResolver
from tracker.domain.records import Absence, Dispute, Session
from tracker.domain.rules.draft import Command
from tracker.domain.state import PlayerMark, Roster, State
from tracker.journal.fold import Moment
from tracker.journal.journal import Journal
from tracker.reading.entries import Entries
from tracker.secrecy.audience import TABLE, Audience
from tracker.secrecy.identities import UNKNOWN
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_state import RedactedArchive, RedactedTallies

Speller = Callable[[Command | EntryFixed, "View", int], str]

_FEW_ENTRIES = 5000
_CHECKS = CheckRolled, CheckSeen
_STEPS = EntriesUndone, EntriesRedone


class Frame(NamedTuple):
    """An entry, the state that it left, and whoever and whatever may have changed with it."""

    entry: Entry
    state: State
    touched: set[int]

    def watched(self, followed: int) -> Dispute | None:
        """The dispute that is `followed` or, if none is, the current one or the entry's own."""
        state = self.state
        if chosen := followed or state.scene.current:
            return state.disputes.find(chosen)
        # A character that is in memory is no dispute, which saves asking the store.
        subjects = (subject for subject in self.entry.concerned if subject not in state.cast)
        return next(state.disputes.among(subjects), None)


class View(Entries):
    """A read-only campaign at one point. Nothing done to what it gives reaches the campaign.

    All that it gives is redacted for its audience, so a report needs no checks of its own.
    """

    def __init__(
        self,
        journal: Journal,
        secrets: EntrySecrecy,
        moment: Moment,
        audience: Audience,
        spell: Speller,
    ) -> None:
        super().__init__(secrets, moment, audience, self)
        self.campaign = journal.name
        self.has_masks = self._identities.in_use and not self.referee
        self._journal = journal
        self._spell = spell
        self._names: dict[int, str] = {}

    def at(self, entry: int) -> "View":
        """The campaign as it was just after that entry."""
        moment = self._now if entry == self._now.story.last else self._journal.at(entry)
        return View(self._journal, self._secrets, moment, self.audience, self._spell)

    def corrected_until(self, place: int) -> "View":
        """The corrected story as far as a place. Unlike `at`, it has later fixes and renames."""
        if place >= self.last:
            return self
        view = View(self._journal, self._secrets, self._moment, self.audience, self._spell)
        view.last = place
        view._truth = self._moment.state_after(place)
        return view

    def seen_by(self, audience: Audience) -> "View":
        return View(self._journal, self._secrets, self._moment, audience, self._spell)

    def seal(self, entry: int) -> str:
        return self._story.log.head(entry).seal

    def players_moves(self, numbers: Iterable[int]) -> list[int]:
        """Those of these entries that players made from their pages."""
        return [number for number in numbers if self._story.log.head(number).player]

    def own_challenges(self, most: int) -> Iterator[Entry]:
        """Of the latest challenges from this player's page, those that stand."""
        made = self._story.marks.backwards(PlayerMark.CHALLENGED_BY.of(self.audience.player))
        return (e for e in self.corrected_among(islice(made, most)) if e.holds(EntryChallenged))

    def moves_made(self, key: str) -> list[int]:
        """The entries of the moves that were made under this key."""
        return list(self._story.state.moves[key])

    # Read models

    def sheet(self, who: int | str, latest: int = 0) -> Sheet:
        """A character's sheet, by id or name."""
        return sheet(self, self.find(who), latest)

    def cast(self) -> list[Profile]:
        """Everyone whom this audience knows of."""
        return profiles(self)

    def sessions(self) -> list[Session]:
        return list(self.state.sessions.scan().values())

    def absences(self, session: Session) -> list[Absence]:
        """Who missed a session or, while it is open, is missing it."""
        return list(session.away if session.last else self.state.scene.away)

    def missed_sessions(self, player: int | str) -> list[Session]:
        """The sessions that a player was away for, the earliest first. The open one may be too."""
        who = self.find(player)
        return [
            session
            for session in self.sessions()
            if any(absence.who == who for absence in self.absences(session))
        ]

    def history(self, dispute: int | str) -> DisputeHistory:
        return history(self, self.find(dispute, characters=False))

    def find(self, subject: int | str, characters: bool = True) -> int:
        """The id of a character, or else a dispute, that this audience knows."""
        if isinstance(subject, str):
            return self.resolver.look_up(subject, characters=characters, disputes=not characters)
        if not (self.state.cast if characters else self.state.disputes).find(subject):
            raise BadInput(f"No {'character' if characters else 'dispute'} has the id {subject}.")
        return subject

    # Records

    @cached_property
    def _truth(self) -> State:
        return self._moment.state

    @cached_property
    def state(self) -> State:
        return self.known(self._truth)

    def open_notes(self) -> list[int]:
        """The open notes that this audience may see. For thousands, `state` would be slower."""
        return list(filter(self.sees_note, self._truth.rosters.each(Roster.OPEN_NOTES)))

    def known(self, truth: State, scores: bool = False) -> State:
        """What this audience knows of a true state. With `scores`, hidden ones are left in."""
        return truth.fork() if self.referee else self._archive(truth, scores).state()

    def _archive(self, truth: State, scores: bool = False) -> RedactedArchive:
        lost = self._lost if self._lost.any_in_records else None
        return RedactedArchive(truth, self._identities, self, scores, lost)

    @cached_property
    def resolver(self) -> NameResolver:
        """What names mean here."""
        latest = self._now.story.last
        now = None if latest == self.last else lambda: self.at(latest).state
        if not self.referee:
            return NameResolver(self.state, lambda: self.state, now)
        table = cache(lambda: self.seen_by(TABLE).resolver) if self._identities.in_use else None
        return NameResolver(self.state, lambda: self.state, now, self.state, table)

    def scores_hidden(self, who: int) -> bool:
        """Whether a character's scores are blank for this audience."""
        return not self.referee and self._identities.of(who).scores_hidden

    def visibility(self, who: int) -> Visibility:
        """What the table does not know of a character. Players learn only of hidden scores."""
        identity = self._identities.of(who)
        alias = identity.at(self.last) if self.referee else ""
        return Visibility(alias is None, alias or "", identity.scores_hidden)

    def secrecy(self, subjects: Iterable[int], place: int, scores: bool = False) -> Secrecy:
        """For the referee, what the table may not hear of words that name these at a place.

        With `scores`, the words give their scores too.
        """
        known = self._identities
        named = list(filter(None, subjects)) if self.referee else []
        for subject in named:
            if known.is_secret(subject, place) or (scores and known.of(subject).scores_hidden):
                return Secrecy.WHOLE
        masked = any(known.is_masked(subject, place, self.last) for subject in named)
        return Secrecy.NAME if masked else Secrecy.NONE

    def merges(self) -> Iterator[tuple[int, int]]:
        """Each character whom a merge made of two, with the entry of either entrance."""
        truth = self._moment.state
        for who in filter(self.state.cast.find, truth.visibility.merged.scan()):
            if len(entrances := truth.merged_into(who)) > 1:
                yield from ((who, entered) for entered in entrances)

    def unknown_names(self) -> list[str]:
        """For the referee, every name that was ever given to someone whose name players lack."""
        postings = self.index.holding(CharacterAdded), self.index.holding(CharacterRenamed)
        numbers = every(*postings) if self.referee else []
        events = (e for n in numbers for one in self._story.versions(n) for e in one.events)
        return [name for who, name in names_given(events) if self.mask(who, NOW) != ""]

    def name(self, subject: int, place: int) -> str:
        """The name to show for a character or dispute at a place.

        That is its present name, so a rename applies to the past too, or else the alias that it had
        there.
        """
        if subject in self._names:
            return self._names[subject]
        if self.referee or not subject:
            name = self._last_called(subject)
        elif self.show.are_open([subject]):
            name = self._lost.name(subject, self._last_called(subject))
        else:
            return self._name_or_alias(subject, place)
        self._names[subject] = name
        return name

    def _name_or_alias(self, subject: int, place: int) -> str:
        alias = self._identities.of(subject).first_known(place)
        if alias != "" or self._identities.is_secret(subject):
            return alias or UNKNOWN
        return self._lost.name(subject, self._last_called(subject))

    def _last_called(self, subject: int) -> str:
        truth = self._moment.state
        if record := truth.record(subject):
            return record.name
        versions = self._story.openings(subject)
        # A fix that was undone names only a character whom no other wording has.
        versions.sort(key=lambda version: not (version.fixed_by and version.undone))
        given = names_given(event for version in reversed(versions) for event in version.events)
        return next((name for named, name in given if named == subject), f"#{subject}")

    def mask(self, who: int, place: int) -> str | None:
        """A character's alias at a place, "" for none, or None if they were still secret."""
        return self._identities.of(who).at(place)

    def known_names(self, subject: int) -> list[tuple[int, str]]:
        """Each alias so far and, last, the true name if known, with the place where it begins."""
        entered = self.place(subject)
        steps = self._identities.of(subject).steps
        begun = [(since or entered, alias) for since, alias in steps if since <= self.last]
        aliases = [(since, alias) for since, alias in begun if alias]
        unmasked = [entered] if self.referee else [since for since, alias in begun if alias == ""]
        return aliases + [(since, self.name(subject, self.last)) for since in unmasked[:1]]

    def once_hidden(self) -> list[int]:
        """The known characters who were ever masked or secret, or had their scores hidden."""
        return sorted(filter(self.state.cast.has, self._identities.with_changes))

    def namesakes(self, word: str) -> set[int]:
        """The known characters with a word that begins so, in their name or in any alias."""
        filed = self.state.character_names.scan(word).values()
        masked = filter(self.state.cast.has, self._now.state.visibility.masked(word))
        return {who for named in filed for who in named.whole + named.tail}.union(masked)

    def spell(self, command: Command | EntryFixed, place: int) -> str:
        return self._spell(command, self, place)

    def changed_until(self, other: "View") -> list[int]:
        """The characters, then the disputes, that may differ between this view and another."""
        first, last = sorted((self.last, other.last))
        story = max(self, other, key=lambda view: view.last)._story
        states = self.state, other.state
        if last - first > _FEW_ENTRIES:
            tables = [table for state in states for table in (state.cast, state.disputes)]
            subjects = {key for table in tables for key in table.scan()}
        else:
            entries = list(story.recorded(first + 1, last))
            steps = (e for entry in entries for e in entry.events if isinstance(e, _STEPS))
            entries += story.recorded_among(number for step in steps for number in step.entries)
            subjects = set(concerned_in(entries))
        cast = {who for who in subjects if any(state.cast.find(who) for state in states)}
        disputes = (d for d in subjects - cast if any(state.disputes.find(d) for state in states))
        return [*sorted(cast), *sorted(disputes)]

    def state_before(self, entry: Entry) -> State:
        """The corrected campaign just before an entry of the story."""
        return self.known(self._moment.state_before(entry))

    def frames(self, first: int, last: int) -> Iterator[Frame]:
        """Each entry of the corrected story, with the state that it left.

        Every frame has the same state object, which changes from one to the next.
        """
        truth = None
        known = None
        state = State()
        touched = set[int]()
        for entry in self._story.corrected(first, last):
            shown = self._in_force(entry)
            if truth is None:
                truth = self._moment.state_before(entry)
                is_redacted = self.has_masks or (not self.referee and self._lost.any_in_records)
                known = self._archive(truth) if is_redacted else None
                state = known.state() if known else self.known(truth)
            # Where something is hidden, applying the redacted events would give a wrong state.
            if known:
                known.advance(state, entry, is_public=shown.events is entry.events)
            else:
                shown.apply(state)
                # A note that players see may have been completed in secret.
                for completed in entry.of(NoteCompleted):
                    completed.apply(state)
            if not shown.hidden:
                touched.update(shown.concerned)
                yield Frame(shown, state, touched)
                touched = set()

    def last_won(self, place: int) -> int:
        for entry in self.latest(self.index.holding(DisputeWon)):
            wins = entry.of(DisputeWon)
            if wins and entry.place <= place:
                return wins[0].dispute
        return 0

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

    def checked_counters(self, who: int) -> Iterator[str]:
        """The counters that this audience has seen a character use as a score, by name."""
        counters = self.state.cast[who].counters
        for name, postings in sorted(self.index.checks_on_counters(who).items()):
            checks = (check for entry in self.latest(postings) for check in entry.of(CheckRolled))
            if name in counters and any((one.who, one.score) == (who, name) for one in checks):
                yield name

    def tally(self, who: int) -> Tally:
        """A character's luck and record. It is blank if their scores are hidden."""
        return self._tallies.of(who)

    @cached_property
    def _tallies(self) -> RedactedTallies:
        return RedactedTallies(self._moment, self._secrets, self.show, self.audience)

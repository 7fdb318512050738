"""The records and tallies of a campaign, as an audience knows them. Each is redacted when read."""

import re
from bisect import insort
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec.structs import replace

from projections.indexes.index import every
from projections.indexes.tallies import Tally, count, count_result
from tracker.domain.counters import ShelvedCounter
from tracker.domain.entry import Entry
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NO_DISPUTE, DisputeId
from tracker.domain.names import bare, handles, normalise
from tracker.domain.records import (
    Absence,
    Character,
    Dispute,
    Owed,
    Scene,
    Session,
    Verdict,
)
from tracker.domain.state import Mark, Named, OwnRoster, PlayerMark, Roster, State
from tracker.domain.tables import RecordTable, decoder, encode
from tracker.journal.fold import Moment
from tracker.secrecy.audience import Audience
from tracker.secrecy.identities import KnownIdentities, redact_character
from tracker.secrecy.lost_words import LostWords
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_entries import EntryRedactor
from tracker.secrecy.texts import blanked

R = TypeVar("R", Character, Dispute, Session, Owed)

_NUMBER = re.compile(r"\d+")
_PUBLIC_ROSTERS = OwnRoster.BOUND, OwnRoster.CHOICES
"""The rosters of a character that do not depend on their scores."""


class VisibleEntries(Protocol):
    """What an audience can see of the entries that records name."""

    def sees(self, entry: int) -> bool: ...
    def sees_note(self, entry: int) -> bool: ...
    def last_reminder(self, who: int, place: int) -> int: ...
    def last_won(self, place: int) -> int: ...


class RedactedArchive:
    """An `Archive` that reads records from the true state, and redacts each on the way.

    With `scores`, hidden scores are left in. A past state may hold words that were taken back
    since: with `lost`, they are blanked.
    """

    def __init__(
        self,
        truth: State,
        identities: KnownIdentities,
        entries: VisibleEntries,
        scores: bool = False,
        lost: LostWords | None = None,
    ) -> None:
        self._truth = truth
        self._identities = identities
        self._entries = entries
        self._scores = scores
        self._lost = lost
        self._hides_subjects = identities.in_use or bool(lost)
        self.place = truth.entry
        self._redactors: dict[str, Callable[[str, Any], Any]] = {
            truth.scenes.name: self._scene,
            truth.cast.name: self._character,
            truth.verdicts.name: self._verdict,
        }
        open_tables = [*truth.game.values(), truth.character_names, truth.dispute_names]
        self._tables = {table.name: table for table in [*open_tables, truth.rosters.table]}
        if self._hides_subjects:
            self._redactors = {
                **dict.fromkeys(self._tables, self._by_key),
                **self._redactors,
                truth.sessions.name: self._session,
                truth.cast.counters.name: self._counter,
                truth.owed.name: self._owed,
                truth.disputes.name: self._dispute,
                truth.character_names.name: self._named_or_masked,
                truth.dispute_names.name: partial(self._named, truth.disputes),
            }
        self._redactors[truth.rosters.table.name] = self._roster

    def state(self) -> State:
        self._truth.commit()
        return State(self, self._truth.entry)

    def advance(self, state: State, entry: Entry, is_public: bool) -> None:
        """Apply the next entry to the true state, and update `state`, which reads from here.

        To redact a record again is slow. So an entry that is public whole is applied to both. After
        any other, `state` drops its cached records, except the characters and disputes that did not
        change.
        """
        truth = self._truth
        if is_public:
            entry.apply(state)  # First, since it reads what it lacks from the truth.
            entry.apply(truth)
            self.place = entry.place
            return
        truth.commit()
        entry.apply(truth)
        self.place = entry.place
        changes_names = entry.holds(VisibilityChanged)
        for table, known in zip(truth.story_tables, state.story_tables, strict=True):
            if not changes_names and (table is truth.cast or table is truth.disputes):
                known.forget(table)
            elif known or known.loaded:
                known.read_from(self)

    def get(self, key: str) -> bytes:
        name, _, own = key.partition(":")
        if (table := self._tables.get(name)) is None:
            return b""
        table.commit()
        return self._redact(name, own, table.encoded(table.key(own)))

    def scan(self, prefix: str) -> dict[str, bytes]:
        name, _, begun = prefix.partition(":")
        self._truth.commit()
        committed = self._tables[name].kept(begun) if name in self._tables else {}
        if name == self._truth.character_names.name:
            keys = (
                key
                for _, alias in self._masks(begun)
                for key in (normalise(alias), *handles(alias))
            )
            committed = {key: b"" for key in keys if key.startswith(begun)} | committed
        left = ((key, self._redact(name, str(key), encoded)) for key, encoded in committed.items())
        return {f"{name}:{key}": encoded for key, encoded in left if encoded}

    def _redact(self, name: str, key: str, encoded: bytes) -> bytes:
        table = self._tables[name]
        if self._identities.in_use and table is self._truth.character_names:
            # An alias is in no true record, so even a key that has none goes to the redactor.
            encoded = encoded or table.blank_encoded
        if not encoded or name not in self._redactors:
            return encoded
        record = self._redactors[name](key, decoder(table.shape)(encoded))
        left = encode(record) if record else b""
        return b"" if left == table.blank_encoded else left

    def _without_lost_words(self, subject: int, record: R) -> R:
        """A record with its lost texts blanked. A lost name is replaced with today's."""
        if not (self._lost and (lost := self._lost.in_record(subject, record))):
            return record
        left: R = blanked(record, lost.__contains__)
        if isinstance(record, Character | Dispute):
            left = replace(left, name=self._lost.name(subject, record.name))
        return left

    def _counter(self, key: str, counter: ShelvedCounter) -> ShelvedCounter | None:
        """The counter, or None if it is hidden. A lost name hides it, since that is its key."""
        is_lost = self._lost and self._lost.in_record(int(key.partition("/")[0]), counter)
        return None if is_lost else self._by_key(key, counter)

    def _is_secret(self, subject: int) -> bool:
        return self._identities.is_secret(subject, self.place)

    def _by_key(self, key: str, record: Any) -> Any:
        """The record, or None if its key holds a secret id or starts with one of hidden scores."""
        subjects = [int(part) for part in key.split("/")[:2] if _NUMBER.fullmatch(part)]
        if subjects and not self._scores and self._identities.of(subjects[0]).scores_hidden:
            return None
        return None if any(map(self._is_secret, subjects)) else record

    def _scene(self, key: str, scene: Scene) -> Scene:
        if self._is_secret(scene.current):
            scene.current = NO_DISPUTE
        if self._is_secret(scene.last_won):
            scene.last_won = DisputeId(self._entries.last_won(self.place))
        if scene.attack and not self._entries.sees(scene.attack.entry):
            scene.attack = None
        scene.away = self._absences(scene.away)
        return scene

    def _session(self, key: str, session: Session) -> Session:
        return self._without_lost_words(0, replace(session, away=self._absences(session.away)))

    def _absences(self, away: list[Absence]) -> list[Absence]:
        return [one for one in away if not any(map(self._is_secret, (one.who, one.played_by)))]

    def _character(self, key: str, character: Character) -> Character | None:
        if self._is_secret(character.id):
            return None
        if character.reminder_entry:
            character.reminder_entry = self._entries.last_reminder(character.id, self.place)
        if self._is_secret(character.last_reckoning):
            character.last_reckoning = NO_DISPUTE
        character = self._without_lost_words(character.id, character)
        return redact_character(self._identities, character, self.place, self._scores)

    def _dispute(self, key: str, dispute: Dispute) -> Dispute | None:
        if self._is_secret(dispute.id):
            return None
        return self._without_lost_words(dispute.id, dispute)

    def _verdict(self, key: str, verdict: Verdict) -> Verdict | None:
        return verdict if self._entries.sees(verdict.entry) else None

    def _owed(self, key: str, rolls: list[Owed]) -> list[Owed]:
        seen = (
            self._without_lost_words(owed.debtor, owed)
            for owed in rolls
            if self._entries.sees(owed.entry)
        )
        return [
            owed.without_scores() if self._identities.of(owed.debtor).scores_hidden else owed
            for owed in seen
        ]

    def _named(self, records: RecordTable[int, Any], key: str, named: Named) -> Named:
        def known(one: int) -> bool:
            if self._identities.of(one).at(self.place) or self._is_secret(one):
                return False
            name = records[one].name
            return not self._lost or self._lost.name(one, name) == name

        return Named(list(filter(known, named.whole)), list(filter(known, named.tail)))

    def _named_or_masked(self, key: str, named: Named) -> Named:
        named = self._named(self._truth.cast, key, named)
        for who, alias in self._masks(key):
            if key == normalise(alias):
                insort(named.whole, who)
            elif key in handles(alias):
                insort(named.tail, who)
        return named

    def _masks(self, start: str) -> Iterator[tuple[int, str]]:
        """Each character who is masked here, and their alias, if a word of it may begin so."""
        identities = self._identities
        log = identities.story.state.visibility  # The present's: a mask holds in the past too.
        for who in log.masked(bare(start)) if start else identities.with_changes:
            if (alias := identities.of(who).at(self.place)) and self._truth.cast.has(who):
                yield who, alias

    def _roster(self, key: str, members: list[int]) -> list[int]:
        roster, paged, _ = key.partition("/")
        kind = roster.rstrip("0123456789 ")
        owner = "".join(_NUMBER.findall(roster))
        if not self._hides_subjects and kind not in (Roster.CHALLENGED, Roster.OPEN_NOTES):
            return members
        if not paged:
            # A character is bound ever more often, and reading all those pages would be slow.
            if kind == OwnRoster.BOUND and not self._is_secret(int(owner)):
                return members
            name = self._truth.rosters.table.name
            return [page for page in members if self.get(f"{name}:{roster}/{page}")]
        if kind == Roster.CHALLENGED:
            return [on for on in members if self._entries.sees(self._truth.verdicts[on].entry)]
        if kind == Roster.OPEN_NOTES:
            return list(filter(self._entries.sees_note, members))
        if kind in (Roster.OWED, Roster.ASKED):
            return [place for place in members if self._owed(key, self._truth.owed[place])]
        if kind not in _PUBLIC_ROSTERS and not self._by_key(owner, members):
            return []
        if kind == OwnRoster.REACTS_TO:
            return [member for member in members if self._by_key(str(member), members)]
        return [member for member in members if not self._is_secret(member)]


class RedactedTallies:
    """Each character's tally, of only the entries that an audience may see.

    It starts from the stored tally of entries recorded in public, and recounts those that may show
    otherwise by now.
    """

    def __init__(
        self, moment: Moment, secrets: EntrySecrecy, show: EntryRedactor, audience: Audience
    ) -> None:
        self._stored = moment.tallies()
        self._extra = defaultdict[int, Tally](Tally)
        self._referee = audience.referee
        self._identities = secrets.identities
        if audience.referee:
            return
        for entry in moment.story.corrected_among(_exceptions(moment, secrets, audience)):
            shown = show.in_force(entry)
            if entry.struck and shown.taken_back:
                continue
            if not entry.head.secret:
                count(self._extra, entry, -1)
            count(self._extra, shown, 1)
            if secrets.identities.is_secret(entry.number):
                count_result(self._extra, self._stored.results[entry.number], -1)

    def of(self, who: int) -> Tally:
        if self._referee:
            return self._stored.open[who] + self._stored.secret[who]
        hidden = self._identities.of(who).scores_hidden
        return Tally() if hidden else self._stored.open[who] + self._extra[who]


def _exceptions(moment: Moment, secrets: EntrySecrecy, audience: Audience) -> Iterator[int]:
    """The entries that this audience may see more or less of than the stored tallies assume."""
    identities = secrets.identities
    marks = moment.story.marks
    yield from secrets.disclosed
    yield from marks.each(PlayerMark.SHARED_WITH.of(audience.player))
    if secrets.taken_back.any_since(moment.story):
        yield from (version.number for version in secrets.taken_back.since(moment.story))
    if identities.in_use:
        yield from marks.each(Mark.REVISED)
    for who in identities.with_changes:
        if identities.is_secret(who, 0):
            about = every(moment.index.about(who))
            yield from (n for n in about if identities.is_secret(who, moment.story.place(n)))

"""The campaign at a moment: its records, and the lists and indexes by which they are found."""

from collections.abc import Iterator
from copy import copy
from enum import StrEnum
from typing import Any

from tracker.domain import records
from tracker.domain.counters import Cast
from tracker.domain.ids import NOW, DisputeId
from tracker.domain.names import bare, choose, handles, meanings, near_twins, normalise
from tracker.domain.records import (
    Character,
    Dispute,
    Impression,
    Owed,
    Reaction,
    Record,
    Scene,
    Verdict,
)
from tracker.domain.tables import Archive, NoArchive, RecordTable, Rosters
from tracker.domain.visibility import VisibilityLog

_LATELY = 20
_MOST_KEPT = 5000


class Roster(StrEnum):
    """The name of a set in `State.rosters`, which lists ids or entries' numbers."""

    PLAYERS = "players"
    FOLLOWERS = "followers"
    TROUBLED = "troubled"
    UNFINISHED = "unfinished"
    BINDING = "binding"
    CHOOSING = "choosing"
    OWED = "owed"
    ASKED = "asked"  # The part of what is owed that the referee asked for.
    CHALLENGED = "challenged"
    OPEN_NOTES = "open notes"


class OwnRoster(StrEnum):
    """A kind of roster of which each character has their own."""

    BOUND = "bound"
    ACCEPTS = "accepts"  # The verdicts and spectacles whose winner they follow.
    HAS_MET = "met"
    CHOICES = "choices"
    OWED = "owed"
    REMEMBERED_BY = "remember"
    REMEMBERS = "remembers"
    REACTS_TO = "reacts"

    def of(self, who: int) -> str:
        return f"{self} {who}"


class Named(Record):
    """Who has this as their whole name, and who else may be meant: see `handles`."""

    whole: list[int] = []
    tail: list[int] = []


class Revision(Record, array_like=True):
    """Where a fix stored its version of an entry."""

    fix: int
    slot: int


class Mark(StrEnum):
    """A flag on an entry's number, such as "undone". Each names a set in `State.marks`."""

    STEP = "step"  # It is an undo or a redo.
    FIX = "fix"
    MERGE = "merge"  # It is a fix that made one character of two.
    UNDONE = "undone"
    UNDONE_ALONE = "undone alone"  # An undo took it back, and no other entry.
    REVISED = "revised"  # A fix changed it, or inserted an entry after it.
    REVISED_OPENING = "revised opening"  # In a fix, it brings in a character or dispute.
    REWORDED_SECRET = "reworded secret"
    DISCLOSED = "revealed or concealed"
    VISIBILITY_CHANGED = "veiled"  # A reveal or conceal named the character who entered in it.
    CROSSED = "crossed"  # It begins a chapter, and a later correction reached back past it.


class PlayerMark(StrEnum):
    """A kind of mark of which each player has their own."""

    SHARED_WITH = "shared with"
    CHALLENGED_BY = "challenged by"

    def of(self, player: int) -> str:
        return f"{self} {player}"


class State:
    """All the tables of a campaign, just after `entry`.

    Events change working copies of the records. `commit` keeps those changes, and `discard` drops
    them.
    """

    def __init__(self, archive: Archive | None = None, entry: int = 0) -> None:
        self.entry = entry
        self._kept: list[Any] = []

        # The game's records.
        self.scenes = RecordTable("scene", int, Scene, Scene)
        self.cast = Cast()
        self.disputes = RecordTable("dispute", int, Dispute)
        self.owed = RecordTable("owed", int, list[Owed], list)
        self.impressions = RecordTable("impression", str, Impression)
        self.sessions = RecordTable("session", int, records.Session)
        self.verdicts = RecordTable("verdict", int, Verdict)
        game: list[RecordTable[Any, Any]] = [
            self.scenes,
            self.cast,
            self.cast.counters,
            self.disputes,
            self.owed,
            self.impressions,
            self.sessions,
            self.verdicts,
        ]
        self.game = {table.name: table for table in game}

        # Ways to find those records.
        self.character_names = RecordTable("character-name", str, Named, Named)
        self.dispute_names = RecordTable("dispute-name", str, Named, Named)
        self.rosters = Rosters("roster")

        # All of the above is the fold of the corrected story.
        self.story_tables = [*game, self.character_names, self.dispute_names, self.rosters.table]

        # What has happened to the entries themselves. No correction takes this back.
        self.marks = Rosters("mark")
        self._revisions = RecordTable("revision", str, Revision)
        self.insertions = RecordTable("insertion", int, list[int], list)
        self.fix_places = RecordTable("fix-place", int, int)
        self.fix_steps = RecordTable("fix-steps", int, list[int], list)  # Its undos and redos.
        self.scripts = RecordTable("script", str, list[int], list)
        self.moves = RecordTable("move", str, list[int], list)
        self.visibility = VisibilityLog()

        # How to take each chapter, and each far fix, back: see `journal.savepoints`.
        self.before_images = RecordTable("before", int, dict[str, dict[str, str]], dict)
        self.fix_images = RecordTable("unfixed", int, dict[str, dict[str, str]], dict)

        self.tables: list[RecordTable[Any, Any]] = [
            *self.story_tables,
            self.marks.table,
            self._revisions,
            self.insertions,
            self.fix_places,
            self.fix_steps,
            self.scripts,
            self.moves,
            self.before_images,
            self.fix_images,
            self.visibility.changes,
            self.visibility.aliases,
            self.visibility.merged,
            self.visibility.applying,
        ]
        for table in self.tables:
            table.archive = archive or NoArchive()

    def story_only(self) -> "State":
        """A state that shares the records, but whose marks and visibility are thrown away.

        Events that are applied a second time, after a correction, go through it.
        """
        shared = copy(self)
        shared.marks = Rosters("mark")
        shared.visibility = VisibilityLog()
        return shared

    @property
    def scene(self) -> Scene:
        return self.scenes[0]

    @property
    def current(self) -> Dispute | None:
        current = self.scene.current
        return self.disputes[current] if current else None

    def record(self, subject: int) -> Character | Dispute | None:
        return self.cast.find(subject) or self.disputes.find(subject)

    def commit(self) -> None:
        """Make this the point that `discard` returns to."""
        self._kept.clear()
        for table in self.tables:
            if table:
                table.commit()

    def keep(self, events: list[Any]) -> None:
        """As `commit`, if these events are all that was applied since.

        It saves encoding records.
        """
        self._kept += events
        if len(self._kept) > _MOST_KEPT:
            self.commit()

    def discard(self) -> None:
        """Go back to the last `commit` or `keep`, by applying the kept events again."""
        for table in self.tables:
            table.clear()
        for event in self._kept:
            event.apply(self)
        self.commit()

    def fork(self) -> "State":
        """An independent copy."""
        self.commit()
        fork = State(entry=self.entry)
        for table, twin in zip(self.tables, fork.tables, strict=True):
            twin.archive = table.archive
            twin.loaded = table.loaded
            twin.committed = table.committed.copy()
        return fork

    def revise(self, number: int, revision: Revision) -> None:
        """Note a fix's version of an entry. Revisions are a linked list, with the latest first."""
        if earlier := self._revisions.find(f"{number}/{NOW}"):
            self._revisions[f"{number}/{revision.fix}"] = earlier
        self._revisions[f"{number}/{NOW}"] = revision

    def revisions(self, number: int, fix: int = NOW) -> Iterator[Revision]:
        """An entry's revisions from the latest back, or only those before one of its fixes."""
        while (revision := self._revisions.find(f"{number}/{fix}")) and revision.fix < fix:
            yield revision
            fix = revision.fix

    def owing(
        self, kind: records.OwedKind | None = None, debtor: int = 0, since: int = 0
    ) -> Iterator[Owed]:
        """The rolls that are owed, oldest first, from a place in the story on."""
        roster: str = OwnRoster.OWED.of(debtor) if debtor else Roster.OWED
        for place in self.rosters.each(Roster.ASKED if kind == "asked" else roster, since):
            for owed in tuple(self.owed[place]):
                if kind in (None, owed.kind) and debtor in (0, owed.debtor):
                    yield owed

    def session_start(self, back: int = 0) -> int:
        """Where the latest session began, or one `back` before it. 0 if none came before that."""
        session = self._session(back)
        return session.first if session else 0

    def _session(self, back: int) -> records.Session | None:
        session = self.latest_session
        for _ in range(back):
            session = session and self.session_before(session)
        return session if session and session.previous is not None else None

    def session_before(self, session: records.Session) -> records.Session | None:
        return None if session.previous is None else self.sessions[session.previous]

    @property
    def latest_session(self) -> records.Session | None:
        return self.sessions.find(self.scene.sessions)

    @property
    def open_session(self) -> records.Session | None:
        return self.latest_session if self.scene.in_session else None

    def players(self) -> list[Character]:
        """Those who are still in play."""
        return [one for one in self.cast.among(self.rosters.each(Roster.PLAYERS)) if one.in_play]

    def reactions_to(self, who: int) -> list[tuple[Character, Reaction]]:
        """Each reaction to a character, with whoever holds it, if this state knows them."""
        held = self.cast[who].reactions
        return [(other, one) for one in held if (other := self.cast.find(one.other))]

    def unfinished(self) -> list[Dispute]:
        return [self.disputes[dispute] for dispute in self.rosters.each(Roster.UNFINISHED)]

    def lately(self, roster: Roster, back: int = 0) -> list[Dispute]:
        """The roster's disputes that were played in the latest session, or up to `back` before."""
        session = self._session(back)
        since = session.number if session else 0
        listed = (self.disputes[key] for key in list(self.rosters.each(roster))[-_LATELY:])
        return [one for one in listed if one.session >= since or one.id == self.scene.current]

    def commitments(self, who: int) -> list[DisputeId]:
        return list(map(DisputeId, self.rosters.each(OwnRoster.BOUND.of(who))))

    def merged_into(self, who: int) -> list[int]:
        """A character, and each duplicate that was merged into them."""
        found = [who]
        for one in found:
            merged = self.visibility.merged[one]
            found += [other for other in merged if not (other in found or self.cast.find(other))]
        return found

    def named(self, name: str) -> Character | Dispute | None:
        """Whoever or whatever has exactly this name."""
        normal = normalise(name)
        if ids := self.character_names[normal].whole:
            return self.cast[ids[0]]
        if ids := self.dispute_names[normal].whole:
            return self.disputes[ids[0]]
        return None

    def look_up(self, typed: str, *, characters: bool = True, disputes: bool = False) -> int:
        """The id that a typed name, or part of one, means."""
        sources: dict[str, tuple[RecordTable[str, Named], RecordTable[int, Any]]] = {}
        if characters:
            sources["character"] = self.character_names, self.cast
        if disputes:
            sources["dispute"] = self.dispute_names, self.disputes
        normal = normalise(typed)
        for names, _ in sources.values():
            if ids := names[normal].whole:
                return ids[0]
        found = {
            key: table[key]
            for names, table in sources.values()
            for named in names.scan(bare(typed)).values()
            for key in named.whole + named.tail
        }
        found_names = {key: record.name for key, record in found.items()}
        meant = [found[key] for key in meanings(typed, found_names)]
        in_play = [one for one in meant if not (isinstance(one, Character) and one.retired)]
        pool = in_play or meant
        if not pool:  # `choose` then fails, and suggests the nearest of all names.
            pool = [record for _, table in sources.values() for record in table.scan().values()]
        return choose(typed, {record.id: record.name for record in pool}, " or ".join(sources))

    def names_at(self, word: str) -> list[str]:
        """The names, among others, that have this as their first word of several."""
        start = bare(word)
        found = []
        if named := self.character_names.find(start):
            found += [self.cast[who].name for who in named.tail]
        if named := self.dispute_names.find(start):
            found += [self.disputes[dispute].name for dispute in named.tail]
        return found

    def near_twins(self, who: int) -> list[str]:
        """The names of other characters that could be a slip for this one's."""
        name = self.cast[who].name
        alike = self.character_names.scan(bare(name)[:1]).items()
        near = (named for key, named in alike if abs(len(key) - len(name)) < 4)
        others = sorted({other for named in near for other in named.whole + named.tail} - {who})
        other_names = (self.cast[other].name for other in others)
        return [other for other in other_names if near_twins(name, other)]

    def file_name(self, record: Character | Dispute, listed: bool = True) -> None:
        names = self.character_names if isinstance(record, Character) else self.dispute_names
        others = [names[handle].tail for handle in handles(record.name)]
        for ids in (names[normalise(record.name)].whole, *others):
            if listed:
                ids.append(record.id)
                ids.sort()
            else:
                ids.remove(record.id)

    def file_kind(self, character: Character) -> None:
        self.rosters.mark(Roster.PLAYERS, character.id, character.kind == "player")
        self.rosters.mark(Roster.FOLLOWERS, character.id, character.kind == "follower")

    def file(self, record: Any, listed: bool = True) -> None:
        """Enter a new record in the look-ups, or take a replaced one out of them."""
        mark = self.rosters.mark
        match record:
            case Character():
                self.file_name(record, listed)
                self.file_kind(record)
            case Dispute():
                self.file_name(record, listed)
                mark(Roster.UNFINISHED, record.id, listed and record.unfinished)
            case Impression(remembered=True):
                mark(OwnRoster.REMEMBERED_BY.of(record.who), record.audience, listed)
                mark(OwnRoster.REMEMBERS.of(record.audience), record.who, listed)
            case Verdict():
                mark(Roster.CHALLENGED, record.on, listed and record.status == "challenged")

"""The campaign at a moment: its records, and the ways to find them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from tracker.domain.names import choose, fold, tails
from tracker.domain.records import (
    Character,
    Dispute,
    Impression,
    Owed,
    OwedKind,
    Record,
    Scene,
    Secrecy,
    Session,
    Verdict,
)
from tracker.domain.shelves import Archive, NoArchive, Rosters, Table


class Named(Record):
    """Who has this as their whole name, and whose names end with it."""

    whole: list[int] = []
    tail: list[int] = []


class Revision(Record):
    """Where a fix stored its version of an entry."""

    fix: int
    slot: int


class State:
    def __init__(self, archive: Archive | None = None, entry: int = 0) -> None:
        self.entry = entry

        # The game itself: what undo and fix restore.
        self.scenes = Table("scene", int, Scene, Scene)
        self.cast = Table("character", int, Character)
        self.disputes = Table("dispute", int, Dispute)
        self.owed = Table("owed", int, list[Owed], list)
        self.impressions = Table("impression", str, Impression)
        self.sessions = Table("session", int, Session)
        self.verdicts = Table("verdict", int, Verdict)
        self.secrecy = Table("secrecy", int, Secrecy)
        game: list[Table[Any, Any]] = [
            *(self.scenes, self.cast, self.disputes, self.owed),
            *(self.impressions, self.sessions, self.verdicts, self.secrecy),
        ]
        self.game = {table.name: table for table in game}

        # Ways to find those records. They follow from them: see `file`.
        self.character_names = Table("character-name", str, Named, Named)
        self.dispute_names = Table("dispute-name", str, Named, Named)
        self.rosters = Rosters("roster")

        # What has befallen the entries. No undo takes this back.
        self.marks = Rosters("mark")
        self.revisions = Table("revision", int, list[Revision], list)
        self.insertions = Table("insertion", int, list[int], list)
        self.fix_places = Table("fix-place", int, int)
        self.scripts = Table("script", str, list[int], list)
        self.mentions: defaultdict[int, list[int]] = defaultdict(list)

        self.tables: list[Table[Any, Any]] = [
            *game,
            *(self.character_names, self.dispute_names, self.rosters.table, self.marks.table),
            *(self.revisions, self.insertions, self.fix_places, self.scripts),
        ]
        for table in self.tables:
            table.archive = archive or NoArchive()

    @property
    def scene(self) -> Scene:
        return self.scenes[0]

    @property
    def current(self) -> Dispute | None:
        return self.disputes[current] if (current := self.scene.current) else None

    def keep(self) -> None:
        """Make this the point that `discard` returns to."""
        for table in self.tables:
            if table:
                table.keep()

    def discard(self) -> None:
        for table in self.tables:
            table.clear()

    def fork(self) -> "State":
        """An independent copy, whose tables report their changes from here on."""
        self.keep()
        fork = State(self.scenes.archive, self.entry)
        for table, copy in zip(self.tables, fork.tables, strict=True):
            copy.images = table.images.copy()
        return fork

    def owing(self, kind: OwedKind | None = None, debtor: int = 0) -> Iterator[Owed]:
        """The rolls that are owed, oldest first."""
        for place in self.rosters.each(f"owed {debtor}" if debtor else "owed"):
            for owed in tuple(self.owed[place]):
                if kind in (None, owed.kind) and debtor in (0, owed.debtor):
                    yield owed

    def unfinished(self) -> list[Dispute]:
        return [self.disputes[dispute] for dispute in self.rosters.each("unfinished")]

    def commitments(self, who: int) -> list[int]:
        return list(self.rosters.each(f"bound {who}"))

    def named(self, name: str) -> Character | Dispute | None:
        """Whoever or whatever has exactly this name."""
        folded = fold(name)
        if ids := self.character_names[folded].whole:
            return self.cast[ids[0]]
        return self.disputes[ids[0]] if (ids := self.dispute_names[folded].whole) else None

    def look_up(self, typed: str, *, characters: bool = True, disputes: bool = False) -> int:
        """The id that a typed name, or part of one, means."""
        sources: dict[str, tuple[Table[str, Named], Table[int, Any]]] = {}
        if characters:
            sources["character"] = self.character_names, self.cast
        if disputes:
            sources["dispute"] = self.dispute_names, self.disputes
        folded = fold(typed)
        for names, _ in sources.values():
            if ids := names[folded].whole:
                return ids[0]
        found = [
            records[key]
            for names, records in sources.values()
            for named in names.scan(folded).values()
            for key in named.whole + named.tail
        ]
        in_play = [record for record in found if not getattr(record, "retired", False)]
        pool = in_play or found or [r for _, t in sources.values() for r in t.scan().values()]
        return choose(typed, {record.id: record.name for record in pool}, " or ".join(sources))

    def file_name(self, record: Character | Dispute, listed: bool = True) -> None:
        names = self.character_names if isinstance(record, Character) else self.dispute_names
        folded = fold(record.name)
        for ids in (names[folded].whole, *[names[tail].tail for tail in tails(folded)]):
            if listed:
                ids.append(record.id)
                ids.sort()
            else:
                ids.remove(record.id)

    def file(self, record: Any, listed: bool = True) -> None:
        """Enter a whole record in the look-ups, or take it out of them."""
        mark = self.rosters.mark
        match record:
            case Character():
                self.file_name(record, listed)
                mark("troubled", record.id, listed and record.troubled)
            case Dispute():
                self.file_name(record, listed)
                mark("unfinished", record.id, listed and record.unfinished)
                for who in record.bound():
                    mark(f"bound {who}", record.id, listed)
                    mark("binding", record.id, listed)
            case [Owed(), *_]:
                for owed in record:
                    mark("owed", owed.place, listed)
                    mark(f"owed {owed.debtor}", owed.place, listed)
            case Impression(remembered=True):
                mark(f"remember {record.who}", record.audience, listed)
            case Verdict():
                mark("challenged", record.on, listed and record.status == "challenged")

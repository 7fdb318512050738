"""The base class of both databases: one stream of events, and snapshots of each record.

It uses two parts of `eventsourcing`, and none of its aggregates, repository or projections:

- The persistence layer. Its recorders create the tables, and `append` calls their `insert_events`.
  Both databases override that method, so the SQL that inserts rows is ours: a many-row INSERT in
  `sqlite.py`, and COPY in `postgres.py`. SQLite's snapshots bypass the recorder altogether.
- The notification log, which `notified` reads for `Campaign.follow`.

Every other read is a plain SELECT, since an object for each row would cost as much as folding it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain
from operator import attrgetter
from pathlib import Path
from threading import RLock
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType
from msgspec import defstruct

from tracker.domain.errors import BadInput, Refusal
from tracker.journal.mapper import (
    MAPPER,
    PAGE,
    SPAN,
    STREAM,
    DamagedEntry,
    Row,
    claimed_seal,
    row_of,
    sealed_entries,
)

LOCK_SECONDS = 10
_NOTHING_RECORDED = "Nothing was recorded. "

_COLUMN_NAMES = "originator_id", "originator_version", "topic", "state"
COLUMNS = attrgetter(*_COLUMN_NAMES)

_stored_event = cast(type[StoredEvent], defstruct("StoredEvent", _COLUMN_NAMES, gc=False))
"""A stand-in for the library's `StoredEvent`, with the same fields and much quicker to make."""

Snapshot = tuple[str, int, bytes]
"""A record's key, the entry after which it was taken, and its JSON."""


class NoCampaign(BadInput):
    """There is nothing at that location, or something other than a campaign."""


class StorageError(Refusal):
    """The database would not do it: locked, full, read-only, unreachable or malformed."""

    def __init__(self, store: "Store", cause: str, hint: str) -> None:
        super().__init__(f"{store.label} {cause}", hint)
        self.store = store

    def __str__(self) -> str:
        return f"{self.cause} {self.hint}"


class Malformed(StorageError):
    """The database's own structure is damaged, beneath the events."""

    def __init__(self, store: "Store") -> None:
        hint = "`tracker -c NEW restore --rescue FILE` saves all that can still be read."
        super().__init__(store, "is damaged.", hint)


@contextmanager
def nothing_recorded() -> Iterator[None]:
    """Add "Nothing was recorded." to the hint of a StorageError that the block raises.

    It is for transactions only, since a read may fail after an entry was stored.
    """
    try:
        yield
    except StorageError as error:
        # One store's transaction may enclose another's.
        error.hint = _NOTHING_RECORDED + error.hint.removeprefix(_NOTHING_RECORDED)
        raise


class Store(Application[str]):
    """What SQLite and PostgreSQL share. It is an `Application` only for the parts named above.

    Threads take turns at the one connection: `lock` is held for each statement, and through the
    whole of a transaction.
    """

    log_section_size = PAGE

    events_table: str
    snapshots_table: str
    notification_id: str
    latest_of_each: str
    label: str
    address: str
    file: Path | None = None

    def __init__(self, settings: EnvType) -> None:
        self.lock = RLock()
        super().__init__(settings)
        assert self.snapshots
        self.snapshot_recorder = self.snapshots.recorder

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The stock one lets the user's environment variables swap the store or the codec.
        fixed = {"CREATE_TABLE": "no", "IS_SNAPSHOTTING_ENABLED": "yes"}
        return Environment(name, {**fixed, **(env or {})})

    def construct_mapper(self) -> Mapper[str]:
        return MAPPER

    def query(self, statement: str, *values: object) -> list[Any]:
        raise NotImplementedError

    def explained(self) -> AbstractContextManager[None]:
        """Hold the connection's lock, and turn the driver's errors into ones for a referee."""
        raise NotImplementedError

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One transaction that keeps other writers out, committed unless it raises.

        Inside another, it is part of that one.
        """
        with self.lock, nullcontext() if self.in_transaction else self.transaction():
            yield

    def reading(self) -> AbstractContextManager[None]:
        """Make a short burst of small reads faster, where the database can. It allows no write."""
        return nullcontext()

    @property
    def in_transaction(self) -> bool:
        raise NotImplementedError

    def transaction(self) -> AbstractContextManager[None]:
        raise NotImplementedError

    def clear_snapshots(self) -> None:
        raise NotImplementedError

    def has_snapshots_table(self) -> bool:
        raise NotImplementedError

    def checking_file(self) -> AbstractContextManager[None]:
        """Checks the file's structure while the block runs, and fails at its end if damaged."""
        return nullcontext()

    def check_seals(self) -> None:
        """Fail unless every entry is there and matches its seal, and the file is sound."""
        last = self.last_entry()
        with self.checking_file():
            self.check_entries(0, max(last, 0))

    def check_entries(self, first: int, last: int) -> None:
        seal = self.seal(first - 1)
        if first and not seal:
            raise DamagedEntry(first - 1, "has lost its seal")
        rows = chain.from_iterable(self.pages(first, last))
        reached = first + sum(1 for _ in sealed_entries(rows, first, seal))
        if reached <= last:
            raise DamagedEntry(reached, "is missing")

    def seal(self, entry: int) -> str:
        """The seal that an entry carries, unchecked, or "" if there is no such entry."""
        return "".join(map(claimed_seal, self.rows(entry * SPAN, entry * SPAN + 1)))

    def delete_after(self, entry: int) -> None:
        """Delete every later entry.

        It is only for overwriting a history that is saved elsewhere.
        """
        statement = f"DELETE FROM {self.events_table} WHERE originator_version >= ?"
        self.query(statement, (entry + 1) * SPAN)

    def append(self, rows: Iterable[Row]) -> None:
        with self.explained():
            self.recorder.insert_events([_stored_event(STREAM, *row) for row in rows])

    def keep_snapshots(self, snapshots: Sequence[Snapshot]) -> None:
        stored = [_stored_event(key, entry, "", encoded) for key, entry, encoded in snapshots]
        with self.explained():
            self.snapshot_recorder.insert_events(stored)

    def rows(self, start: int, stop: int, limit: int = SPAN) -> list[Row]:
        """The rows with versions from `start` up to, but not including, `stop`."""
        return self.query(
            f"SELECT originator_version, topic, state FROM {self.events_table}"
            " WHERE originator_id = ? AND originator_version >= ? AND originator_version < ?"
            " ORDER BY originator_version LIMIT ?",
            STREAM,
            start,
            stop,
            limit,
        )

    def pages(self, first: int, last: int, size: int = PAGE) -> Iterator[list[Row]]:
        """The rows of these entries, in pages that never split an entry."""
        start = first * SPAN
        stop = (last + 1) * SPAN
        while start < stop and (page := self.rows(start, stop, size)):
            start = (page[-1][0] // SPAN + 1) * SPAN
            yield self._whole(page)

    def notified(self, after: int) -> Iterator[list[Row]]:
        """The entries after this one as the notification log gives them, in the same pages."""
        while found := self.query(
            f"SELECT {self.notification_id} FROM {self.events_table} WHERE originator_id = ?"
            " AND originator_version >= ? ORDER BY originator_version LIMIT 1",
            STREAM,
            (after + 1) * SPAN,
        ):
            with self.explained():
                page = list(map(row_of, self.notification_log.select(found[0][0], PAGE)))
            after = max(after + 1, page[-1][0] // SPAN)
            yield self._whole(page)

    def _whole(self, page: list[Row]) -> list[Row]:
        """A page, with the rest of the entry in which it ends."""
        if len(page) < PAGE:
            return page
        version = page[-1][0]
        return page + self.rows(version + 1, (version // SPAN + 1) * SPAN)

    def every_row(self) -> Iterator[Row]:
        for page in self.pages(0, self.last_entry()):
            yield from page

    def salvaged_rows(self) -> Iterator[Row | None]:
        """Every row that can be read in spite of damage, and None where some could not."""
        return self.every_row()

    def last_entry(self) -> int:
        """The latest entry's number, or -1 if there is none."""
        rows = self.query(
            f"SELECT originator_version FROM {self.events_table} WHERE originator_id = ?"
            " AND originator_version < ? ORDER BY originator_version DESC LIMIT 1",
            STREAM,
            2**62,
        )
        return int(rows[0][0] // SPAN) if rows else -1

    def latest_seal(self) -> tuple[int, str]:
        """The latest entry's number and its seal, unchecked, by one statement."""
        heads = self.query(
            f"SELECT originator_version, topic, state FROM {self.events_table}"
            " WHERE originator_id = ? AND originator_version = ("
            f"SELECT originator_version / {SPAN} * {SPAN} FROM {self.events_table}"
            " WHERE originator_id = ? ORDER BY originator_version DESC LIMIT 1)",
            STREAM,
            STREAM,
        )
        return (heads[0][0] // SPAN, claimed_seal(heads[0])) if heads else (-1, "")

    def snapshots_of(self, key: str, last: int, limit: int = SPAN) -> list[tuple[int, bytes]]:
        """One record's snapshots up to an entry, the latest first.

        To page backwards, ask again from just before the earliest one given.
        """
        return self.query(
            f"SELECT originator_version, state FROM {self.snapshots_table}"
            " WHERE originator_id = ? AND originator_version <= ?"
            " ORDER BY originator_version DESC LIMIT ?",
            key,
            last,
            limit,
        )

    def latest_snapshots(self, prefix: str, last: int) -> dict[str, bytes]:
        """The latest snapshot up to an entry of each key that has this prefix."""
        rows = self.query(self.latest_of_each, prefix, prefix + "\U0010ffff", last)
        return {row[0]: row[1] for row in rows}

    def every_snapshot(self) -> Iterator[Snapshot]:
        after = "", -1
        while page := self.query(
            f"SELECT originator_id, originator_version, state FROM {self.snapshots_table}"
            " WHERE (originator_id, originator_version) > (?, ?)"
            " ORDER BY originator_id, originator_version LIMIT ?",
            *after,
            PAGE,
        ):
            yield from page
            after = page[-1][:2]

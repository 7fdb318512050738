"""The eventsourcing application: one stream of events, and snapshots of each record."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from tracker.domain.errors import Refusal
from tracker.journal.mapper import SPAN, Row, read_row

STREAM = "log"
PAGE = 4096
LOCK_SECONDS = 10

Snapshot = tuple[str, int, bytes]
"""A record's key, the entry after which it was taken, and its JSON."""


class StorageError(Refusal):
    """The database would not do it: locked, full, read-only, unreachable or malformed."""

    def __init__(self, store: "Store", cause: str, hint: str) -> None:
        super().__init__(f"{store.label} {cause}", hint)
        self.store = store


class ClosedMapper(Mapper[str]):
    """Knows only the fixed tags, where the stock mapper imports whatever a topic names."""

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return read_row((stored_event.originator_version, stored_event.topic, stored_event.state))


class Store(Application[str]):
    """What SQLite and PostgreSQL share.

    The library's recorders own the tables and make every write. Reads are plain selects on
    its connection, since wrapping each row in an object would cost as much as folding it.
    """

    events_table: str
    snapshots_table: str
    latest_of_each: str
    label: str
    address: str

    def __init__(self, factory: InfrastructureFactory) -> None:
        self._factory = factory
        super().__init__()
        assert self.snapshots
        self.snapshot_recorder = self.snapshots.recorder

    @staticmethod
    def settings(name: str = "") -> Environment:
        return Environment(name, {"CREATE_TABLE": "no", "IS_SNAPSHOTTING_ENABLED": "yes"})

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # The stock one lets the user's environment variables swap the store or the codec.
        return self._factory.env

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        return self._factory

    def construct_mapper(self) -> Mapper[str]:
        return ClosedMapper(self.construct_transcoder())

    def query(self, statement: str, *values: object) -> list[Any]:
        raise NotImplementedError

    def explained(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into ones that a referee can act on."""
        raise NotImplementedError

    def locked(self) -> AbstractContextManager[None]:
        """One transaction that keeps other writers out, committed unless it raises."""
        raise NotImplementedError

    def clear_snapshots(self) -> None:
        raise NotImplementedError

    def has_snapshots_table(self) -> bool:
        raise NotImplementedError

    def checking_file(self) -> AbstractContextManager[None]:
        """Looks meanwhile for damage that reading by the index would pass over."""
        return nullcontext()

    def append(self, rows: Iterable[Row]) -> None:
        with self.explained():
            self.recorder.insert_events([StoredEvent(STREAM, *row) for row in rows])

    def keep_snapshots(self, snapshots: Iterable[Snapshot]) -> None:
        stored = [StoredEvent(key, entry, "", image) for key, entry, image in snapshots]
        with self.explained():
            self.snapshot_recorder.insert_events(stored)

    def rows(self, start: int, stop: int, limit: int = SPAN) -> list[Row]:
        return self.query(
            f"SELECT originator_version, topic, state FROM {self.events_table}"
            " WHERE originator_id = ? AND originator_version >= ? AND originator_version < ?"
            " ORDER BY originator_version LIMIT ?",
            *(STREAM, start, stop, limit),
        )

    def pages(self, first: int, last: int) -> Iterator[list[Row]]:
        """The rows of these entries, in pages that never split an entry."""
        start, stop = first * SPAN, (last + 1) * SPAN
        while start < stop and (page := self.rows(start, stop, PAGE)):
            start = (page[-1][0] // SPAN + 1) * SPAN
            yield page + self.rows(page[-1][0] + 1, start) if len(page) == PAGE else page

    def every_row(self) -> Iterator[Row]:
        for page in self.pages(0, self.last_entry()):
            yield from page

    def last_entry(self) -> int:
        """The latest entry's number, or -1 if there is none."""
        rows = self.query(
            f"SELECT originator_version FROM {self.events_table} WHERE originator_id = ?"
            " AND originator_version < ? ORDER BY originator_version DESC LIMIT 1",
            *(STREAM, 2**62),
        )
        return int(rows[0][0] // SPAN) if rows else -1

    def entries_with(self, tags: Sequence[str], last: int) -> list[int]:
        rows = self.query(
            f"SELECT originator_version FROM {self.events_table}"
            f" WHERE topic IN ({', '.join('?' * len(tags))})",
            *tags,
        )
        return sorted({number for (version,) in rows if (number := version // SPAN) <= last})

    def snapshots_of(self, key: str, last: int, limit: int = SPAN) -> list[tuple[int, bytes]]:
        """One record's snapshots up to an entry, the latest first."""
        return self.query(
            f"SELECT originator_version, state FROM {self.snapshots_table}"
            " WHERE originator_id = ? AND originator_version <= ?"
            " ORDER BY originator_version DESC LIMIT ?",
            *(key, last, limit),
        )

    def latest_snapshots(self, prefix: str, last: int) -> dict[str, bytes]:
        rows = self.query(self.latest_of_each, prefix, prefix + "\U0010ffff", last)
        return {row[0]: row[1] for row in rows}

    def every_snapshot(self) -> Iterator[Snapshot]:
        after = "", -1
        while page := self.query(
            f"SELECT originator_id, originator_version, state FROM {self.snapshots_table}"
            " WHERE (originator_id, originator_version) > (?, ?)"
            " ORDER BY originator_id, originator_version LIMIT ?",
            *(*after, PAGE),
        ):
            yield from page
            after = page[-1][:2]

"""A campaign in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.sqlite import SQLiteCursor, SQLiteDatastore, SQLiteFactory, SQLiteRecorder

from tracker.domain.errors import BadInput, TrackerError
from tracker.journal.mapper import SPAN, Damage, Row
from tracker.journal.store import LOCK_SECONDS, StorageError, Store

SIGNATURE = b"SQLite format 3\0"

# SQLite's message about a damaged table may quote bytes that are not text.
_FAILURES = sqlite3.Error, UnicodeDecodeError
_CHECK = "PRAGMA integrity_check(1)"
_MALFORMED = "is damaged.", "`tracker -c NEW restore --rescue FILE` saves what can be read."
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: ("is locked by another program.", "Close it and try again."),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full.", "Free some space."),
    sqlite3.SQLITE_IOERR: ("met a disk error.", "Check that the disk is not full."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened.", "Check its permissions and its folder's."),
    sqlite3.SQLITE_READONLY: ("is read-only.", "Make the file and its folder writable."),
    sqlite3.SQLITE_READONLY_DBMOVED: ("was moved or replaced.", "Give the command again."),
    sqlite3.SQLITE_CORRUPT: _MALFORMED,
}


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, timeout=LOCK_SECONDS, isolation_level=None, uri=True)


class _Datastore(SQLiteDatastore):
    """One connection, whose transactions the store begins and ends.

    The stock pool forces WAL, under which a plain copy of an open file misses entries, and
    begins each transaction without the write lock.
    """

    def __init__(self, uri: str) -> None:
        super().__init__(uri, originator_id_type="text")
        self.connection = _connect(uri)

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        cursor = self.connection.cursor()
        cursor.row_factory = cast(Any, sqlite3.Row)
        yield SQLiteCursor(cursor)


class _Factory(SQLiteFactory):
    def __init__(self, datastore: _Datastore) -> None:
        InfrastructureFactory.__init__(self, Store.settings())
        self.datastore = datastore


class SQLiteStore(Store):
    events_table = "stored_events"
    snapshots_table = "stored_snapshots"
    # SQLite takes the bare column from the row that holds the maximum.
    latest_of_each = (
        "SELECT originator_id, state, MAX(originator_version) FROM stored_snapshots"
        " WHERE originator_id >= ? AND originator_id < ? AND originator_version <= ?"
        " GROUP BY originator_id"
    )

    def __init__(self, path: Path, label: str = "") -> None:
        self.label, self.address = label or str(path), str(path.resolve())
        # Asked for by the mode bits, so that root too leaves a protected file alone.
        mode = "rw" if path.stat().st_mode & 0o222 else "ro"
        self._uri = f"{path.resolve().as_uri()}?mode={mode}"
        with self.explained():
            datastore = _Datastore(self._uri)
        self.connection = datastore.connection
        super().__init__(cast(InfrastructureFactory, _Factory(datastore)))

    def close(self) -> None:
        self.connection.close()
        super().close()

    def query(self, statement: str, *values: object) -> list[Any]:
        try:
            return self.connection.execute(statement, values).fetchall()
        except _FAILURES as error:
            raise self._explain(error) from error

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> TrackerError:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = code if code in _EXPLANATIONS else code & 0xFF
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            hint = "A script is for `run`, a cast for `import`, and an export for `restore`."
            return BadInput(f"{self.label} is not a campaign.", hint)
        cause, hint = _EXPLANATIONS.get(code, (f"failed: {error}.", "Try `tracker verify`."))
        return StorageError(self, cause, hint)

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            # With a rollback journal, only EXTRA keeps a commit through a power cut.
            self.query("PRAGMA synchronous = EXTRA")
            self.query("BEGIN IMMEDIATE")
            try:
                yield
                self.query("COMMIT")
            except BaseException:
                self._roll_back()
                raise
        except StorageError as error:
            # Said only here: a read can also fail after its command's entry was stored.
            error.hint = f"Nothing was recorded. {error.hint}"
            raise

    def _roll_back(self) -> None:
        with suppress(*_FAILURES):
            self.connection.rollback()
            # After a disk error, SQLite leaves the file half written until it is next read.
            self.connection.execute("PRAGMA schema_version")

    def create_tables(self) -> None:
        with self.explained():
            cast(SQLiteRecorder, self.recorder).create_table()
        self.clear_snapshots()

    def clear_snapshots(self) -> None:
        self.query(f"DROP TABLE IF EXISTS {self.snapshots_table}")
        with self.explained():
            cast(SQLiteRecorder, self.snapshot_recorder).create_table()

    def has_snapshots_table(self) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = ?", self.snapshots_table))

    def salvaged_rows(self) -> Iterator[Row]:
        """The events in the order written, for as long as a damaged file yields them."""
        # This setting also makes SQLite open a file that is shorter than its header says.
        self.query("PRAGMA writable_schema = ON")
        statement = f"SELECT originator_version, topic, state FROM {self.events_table}"
        row: Any = None
        with self.explained():
            for row in self.connection.execute(f"{statement} ORDER BY rowid"):
                yield row
        if row and (reached := row[0] // SPAN) < self.last_entry():
            raise Damage(reached + 1, "is missing")

    @contextmanager
    def checking_file(self) -> Iterator[None]:
        from concurrent.futures import ThreadPoolExecutor

        def check() -> list[Any]:
            with closing(_connect(self._uri)) as connection:
                return connection.execute(_CHECK).fetchall()

        with ThreadPoolExecutor(1) as other_core:
            # A script holds the lock, which would keep a second connection out.
            checking = None if self.connection.in_transaction else other_core.submit(check)
            yield
            with self.explained():
                if (checking.result() if checking else self.query(_CHECK)) != [("ok",)]:
                    raise StorageError(self, *_MALFORMED)

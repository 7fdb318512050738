"""A campaign in one SQLite file."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self, cast

from eventsourcing.persistence import InfrastructureFactory, StoredEvent
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteCursor,
    SQLiteDatastore,
    SQLiteFactory,
    SQLiteRecorder,
)
from eventsourcing.utils import Environment

from tracker.domain.errors import TrackerError
from tracker.journal.mapper import PAGE, Row
from tracker.journal.store import (
    COLUMNS,
    LOCK_SECONDS,
    Malformed,
    NoCampaign,
    Snapshot,
    StorageError,
    Store,
    nothing_recorded,
)

SIGNATURE = b"SQLite format 3\0"

# SQLite's message about a damaged table may quote bytes that are not text.
_FAILURES = sqlite3.Error, UnicodeDecodeError
_CHECK = "PRAGMA integrity_check(1)"
_SMALLEST_ROW = 16
_ROWS_AT_ONCE = 200
_EXPLANATIONS = {
    sqlite3.SQLITE_BUSY: ("is locked by another program.", "Close it and try again."),
    sqlite3.SQLITE_FULL: ("cannot grow: the disk is full.", "Free some space."),
    sqlite3.SQLITE_IOERR: ("met a disk error.", "Check that the disk is not full."),
    sqlite3.SQLITE_CANTOPEN: ("cannot be opened.", "Check its permissions and its folder's."),
    sqlite3.SQLITE_READONLY: ("is read-only.", "Make the file and its folder writable."),
    sqlite3.SQLITE_READONLY_DBMOVED: ("was moved or replaced.", "Give the command again."),
}


def file_uri(path: PurePath) -> str:
    """A path as a URI for SQLite. That takes no host, so a network drive's goes into the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def _connect(path: Path) -> sqlite3.Connection:
    # Chosen by the mode bits, so that root too leaves a protected file alone.
    uri = f"{file_uri(path)}?mode={'rw' if path.stat().st_mode & 0o222 else 'ro'}"
    return sqlite3.connect(
        uri, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )


class _FileVersion(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int


def _file_version(path: Path) -> _FileVersion:
    status = path.stat()
    return _FileVersion(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


class _SQLiteDatastore(SQLiteDatastore):
    """One connection, whose transactions the store begins and ends.

    The stock pool forces WAL, under which a plain copy of an open file misses entries, and
    begins each transaction without the write lock.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(str(path), originator_id_type="text")
        self._path = path
        self._version = _file_version(path)
        self.connection = _connect(path)

    def reopen_if_changed(self) -> None:
        """Connect again if the file has changed on the disk.

        SQLite stays with a file that was replaced, and may miss that one was copied over.
        """
        with suppress(OSError):  # A synced folder may take the file away for a moment.
            if (version := _file_version(self._path)) != self._version:
                old = self.connection
                self.connection = _connect(self._path)
                self._version = version
                old.close()

    def note_own_write(self) -> None:
        """Take the file as this connection has left it, so that a commit costs no reconnection."""
        with suppress(OSError):
            if (version := _file_version(self._path)).inode == self._version.inode:
                self._version = version

    @contextmanager
    def transaction(self, *, commit: bool) -> Iterator[SQLiteCursor]:
        cursor = self.connection.cursor()
        cursor.row_factory = cast(Any, sqlite3.Row)
        yield SQLiteCursor(cursor)


class _SQLiteRecorder(SQLiteApplicationRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Insert many rows with each statement. The stock recorder inserts them singly."""
        with self.datastore.transaction(commit=True) as cursor:
            for start in range(0, len(stored_events), _ROWS_AT_ONCE):
                some = stored_events[start : start + _ROWS_AT_ONCE]
                slots = ",".join(["(?,?,?,?)"] * len(some))
                values = list(chain.from_iterable(map(COLUMNS, some)))
                cursor.execute(f"INSERT INTO {self.events_table_name} VALUES {slots}", values)


class _SQLiteFactory(SQLiteFactory):
    application_recorder_class = _SQLiteRecorder


class SQLiteStore(Store):
    events_table = "stored_events"
    snapshots_table = "stored_snapshots"
    notification_id = "rowid"
    # SQLite takes the bare column from the row that holds the maximum.
    latest_of_each = (
        "SELECT originator_id, state, MAX(originator_version) FROM stored_snapshots"
        " WHERE originator_id >= ? AND originator_id < ? AND originator_version <= ?"
        " GROUP BY originator_id"
    )

    def __init__(self, path: Path, label: str = "", shared: bool = True) -> None:
        """With `shared` false, nobody else may read the file while it is written."""
        self._path = path.resolve()
        self.file = self._path
        self.label = label or str(path)
        self.address = str(self._path)
        self._shared = shared
        super().__init__({_SQLiteFactory.SQLITE_DBNAME: self.address})

    @classmethod
    @contextmanager
    def filling(cls, draft: Path, label: str) -> Iterator[Self]:
        """Makes the tables in an empty file, and keeps their transaction open for the block."""
        with closing(cls(draft, label, shared=False)) as store, store.locked():
            with store.explained():
                cast(SQLiteRecorder, store.recorder).create_table()
            store.clear_snapshots()
            yield store

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        factory = _SQLiteFactory(env)
        with self.explained():
            self._datastore = _SQLiteDatastore(self._path)
        factory.datastore = self._datastore
        return cast(InfrastructureFactory, factory)

    @property
    def connection(self) -> sqlite3.Connection:
        return self._datastore.connection

    def last_entry(self) -> int:
        self._follow_file()
        return super().last_entry()

    def latest_seal(self) -> tuple[int, str]:
        self._follow_file()
        return super().latest_seal()

    def _follow_file(self) -> None:
        with self.explained():
            if not self.connection.in_transaction:
                self._datastore.reopen_if_changed()

    def close(self) -> None:
        with self.lock:
            self.connection.close()
        super().close()

    def query(self, statement: str, *values: object) -> list[Any]:
        try:
            with self.lock:
                return self.connection.execute(statement, values).fetchall()
        except _FAILURES as error:
            raise self._explain(error) from error

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except _FAILURES as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> TrackerError:
        if isinstance(error, sqlite3.ProgrammingError) and self.closing.is_set():
            return StorageError(self, "has been closed.", "Open it again.")
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = code if code in _EXPLANATIONS else code & 0xFF
        if code == sqlite3.SQLITE_CORRUPT:
            return Malformed(self)
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            hint = "A script is for `run`, a cast for `import`, and an export for `restore`."
            return NoCampaign(f"{self.label} is not a campaign.", hint)
        cause, hint = _EXPLANATIONS.get(code, (f"failed: {error}.", "Try `tracker verify`."))
        return StorageError(self, cause, hint)

    @property
    def in_transaction(self) -> bool:
        with self.explained():
            return self.connection.in_transaction

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with nothing_recorded():
            self._follow_file()
            # With a rollback journal, only EXTRA keeps a commit through a power cut. On macOS
            # it also takes the call that empties the drive's own cache.
            self.query("PRAGMA synchronous = EXTRA")
            self.query("PRAGMA fullfsync = ON")
            # Changes that spill into the file before the commit keep every reader out until then.
            self.query(f"PRAGMA cache_spill = {'OFF' if self._shared else 'ON'}")
            self.query("BEGIN IMMEDIATE")
            changes = self.connection.total_changes
            try:
                yield
                self.query("COMMIT")
            except BaseException:
                self._roll_back()
                raise
            if self.connection.total_changes > changes:
                self._datastore.note_own_write()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Takes the file's lock once for many reads. Taking it costs more than a small read."""
        with self.lock:
            self.query("SAVEPOINT reading")
            try:
                yield
            finally:
                with suppress(*_FAILURES):  # A read that fails may have ended it.
                    self.connection.execute("RELEASE reading")

    def _roll_back(self) -> None:
        with suppress(*_FAILURES):
            self.connection.rollback()
            # After a disk error, SQLite leaves the file half written until it is next read.
            self.connection.execute("PRAGMA schema_version")

    def clear_snapshots(self) -> None:
        self.query(f"DROP TABLE IF EXISTS {self.snapshots_table}")
        with self.explained():
            cast(SQLiteRecorder, self.snapshot_recorder).create_table()

    def keep_snapshots(self, snapshots: Sequence[Snapshot]) -> None:
        """Insert them directly. The recorder's object for each row would double the cost."""
        statement = f"INSERT INTO {self.snapshots_table} VALUES (?, ?, '', ?)"
        with self.explained():
            self.connection.executemany(statement, snapshots)

    def has_snapshots_table(self) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = ?", self.snapshots_table))

    def salvaged_rows(self) -> Iterator[Row | None]:
        """Read the rows in the order written, stepping over each bad page. No index is used."""
        # This setting also makes SQLite open a file that is shorter than its header says.
        self.query("PRAGMA writable_schema = ON")
        statement = (
            "SELECT rowid, originator_version, topic, CAST(state AS BLOB)"
            f" FROM {self.events_table} WHERE rowid > ? ORDER BY rowid LIMIT ?"
        )
        most = self._path.stat().st_size // _SMALLEST_ROW
        after = 0
        size = PAGE
        misses = 0
        while after < most:
            page = None
            with suppress(Malformed):
                page = self.query(statement, after, size)
            if page == []:
                return
            if page and after < page[-1][0] <= most:
                yield from (row[1:] for row in page)
                after = page[-1][0]
                size = min(size * 2, PAGE)
                misses = 0
            elif size > 1:
                size = 1
            else:
                yield None
                # Row by row at first, and in longer strides over a long stretch of damage.
                after += 1 + misses // 1000
                misses += 1

    def copy_pages(self, target: "SQLiteStore") -> None:
        """Copy into an empty file, with SQLite's own backup. The caller syncs it to the disk."""
        # Writers wait for as long as this takes, and a slow disk is slowest to sync.
        target.query("PRAGMA synchronous = OFF")
        # The backup would wait for ever for a locked file, so a read takes the lock first.
        with self.reading(), target.explained():
            self.last_entry()
            self.connection.backup(target.connection)

    def copy_bytes(self, target: Path) -> None:
        """Copy the file with any damage that it has, while writers wait."""
        with self.reading():
            with suppress(Malformed):
                self.last_entry()
            target.write_bytes(self._path.read_bytes())

    @contextmanager
    def checking_file(self) -> Iterator[None]:
        from concurrent.futures import ThreadPoolExecutor

        def check() -> list[Any]:
            with closing(_connect(self._path)) as connection:
                return connection.execute(_CHECK).fetchall()

        with ThreadPoolExecutor(1) as other_core:
            # A script holds the lock, which would keep a second connection out.
            checking = None if self.in_transaction else other_core.submit(check)
            yield
            with self.explained():
                result = checking.result() if checking else self.query(_CHECK)
                if result != [("ok",)]:
                    raise Malformed(self)

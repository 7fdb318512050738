"""A campaign in a PostgreSQL database, which may hold many."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar, cast
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError, StoredEvent
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
    PostgresRecorder,
)
from eventsourcing.utils import Environment
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import DictRow, dict_row, tuple_row

from tracker.domain.errors import BadInput
from tracker.journal.mapper import SPAN
from tracker.journal.snapshot_cache import SnapshotCache
from tracker.journal.store import (
    COLUMNS,
    LOCK_SECONDS,
    Snapshot,
    StorageError,
    Store,
    nothing_recorded,
)

T = TypeVar("T")

_KEEP_ALIVE = {"keepalives_idle": 60, "keepalives_interval": 5, "keepalives_count": 3}
"""TCP keepalives. A router drops an idle connection silently, and a command would hang on it."""

_UNANSWERED = {"tcp_user_timeout": 20_000} if psycopg.pq.version() >= 120_000 else {}
"""How many milliseconds a query may go unacknowledged, as on a changed network.

No keepalive is sent meanwhile. libpq ignores this on macOS and Windows, which have no
TCP_USER_TIMEOUT.
"""

SILENCE_SECONDS = 30
"""On every system, a server that says nothing for this long is taken to be out of reach."""

_SHAPE = "Write postgresql://USER@HOST/DATABASE?campaign=NAME, with a password percent-encoded."


def read_url(url: str) -> tuple[dict[str, Any], str]:
    """Connection settings and the campaign's name. No error repeats any part of the URL."""
    address, _, query = url.partition("?")
    options = [option for option in query.split("&") if option]
    names = [one.removeprefix("campaign=") for one in options if one.startswith("campaign=")]
    others = "&".join(option for option in options if not option.startswith("campaign="))
    # A stray @, / or ? in a password would pass the rest of it off as a host or a database.
    if re.search("[@/?].*@", url.partition("://")[2], re.DOTALL) or len(names) > 1:
        raise BadInput("That PostgreSQL address is ambiguous.", _SHAPE)
    try:
        settings: dict[str, Any] = conninfo_to_dict(f"{address}?{others}")
    except (psycopg.Error, ValueError):
        raise BadInput("That is not a PostgreSQL address.", _SHAPE) from None
    if not re.fullmatch(r"[\d,]*", settings.get("port", "")):
        raise BadInput("That PostgreSQL address has no valid port.", _SHAPE)
    name = unquote(names[0]) if names else "main"
    # The name goes into those of tables and indexes, which PostgreSQL cuts at 63 bytes.
    if not re.fullmatch("[A-Za-z0-9_-]{1,28}", name):
        hint = "Use up to 28 letters from a to z, digits, dashes and underscores."
        raise BadInput("That cannot name a campaign in PostgreSQL.", hint)
    defaults = {"connect_timeout": LOCK_SECONDS, **_KEEP_ALIVE, **_UNANSWERED}
    return {**defaults, **settings, "client_encoding": "UTF8"}, name


class _Connection(psycopg.Connection[DictRow]):
    """Gives up on a silent server. psycopg would wait for as long as the socket is open."""

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._until_silence(gen), *args, **kwargs)

    def _until_silence(self, exchange: PQGen[T]) -> PQGen[T]:
        """Pass an exchange on, and close the connection after SILENCE_SECONDS with no answer.

        psycopg resumes an exchange ten times a second, and says whether the socket is ready.
        """
        heard = monotonic()
        try:
            wanted = next(exchange)
            while monotonic() - heard < SILENCE_SECONDS:
                ready = yield wanted
                if ready:
                    heard = monotonic()
                wanted = exchange.send(ready)
        except StopIteration as finished:
            return cast(T, finished.value)
        # Unlike `close`, this leaves the connection `broken`, so that it is made again.
        self.pgconn.finish()
        raise psycopg.OperationalError(f"the server has not answered for {SILENCE_SECONDS} seconds")


class _Datastore(PostgresDatastore):
    """One connection, so that a whole script is one transaction.

    The stock pool also hides a wrong password or host behind a time-out.
    """

    connection: psycopg.Connection[DictRow]

    def __init__(self, settings: dict[str, Any]) -> None:
        super().__init__("", "", "", "", "", originator_id_type="text")
        self.settings = settings
        self.connect()

    def connect(self) -> None:
        # Behind a pooler, the next transaction may meet a server that has prepared nothing.
        self.connection = _Connection.connect(
            autocommit=True, row_factory=dict_row, prepare_threshold=None, **self.settings
        )

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        yield self.connection

    @contextmanager
    def transaction(self, *, commit: bool = False) -> Iterator[psycopg.Cursor[DictRow]]:
        """A step of the store's transaction, which outlives an error that the library ignores."""
        with super().transaction(commit=commit) as cursor:
            yield cursor
            if self.connection.info.transaction_status == TransactionStatus.INERROR:
                raise psycopg.Rollback

    def register_type_adapters(self) -> None:
        """Do nothing. COPY needs no adapters, and looking them up would slow every command."""


class _CopyRecorder(PostgresAggregateRecorder):
    def insert_events(self, stored_events: Sequence[StoredEvent], **kwargs: Any) -> None:
        """Insert by COPY, which is several times as fast as the stock recorder's array.

        It takes no lock, since the store already holds that of the events table.
        """
        statement = (
            f'COPY public."{self.events_table_name}"'
            " (originator_id, originator_version, topic, state) FROM STDIN (FORMAT BINARY)"
        )
        with self.datastore.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types(["text", "bigint", "text", "bytea"])
            for stored in stored_events:
                copy.write_row(COLUMNS(stored))


class _Recorder(_CopyRecorder, PostgresApplicationRecorder):
    def __init__(self, datastore: PostgresDatastore, **names: str) -> None:
        super().__init__(datastore, **names)
        # Nothing calls this function, and only a database's first referee could replace it.
        self.sql_create_statements.remove(self.sql_create_pg_function_insert_events)


class _Factory(PostgresFactory):
    aggregate_recorder_class = _CopyRecorder
    application_recorder_class = _Recorder


class PostgresStore(Store):
    notification_id = "notification_id"

    def __init__(self, url: str) -> None:
        settings, name = read_url(url)
        host = settings.get("host", "")
        place = (f"[{host}]" if ":" in host else host) + "/" + settings.get("dbname", "")
        self.address = f"postgresql://{place}?campaign={name.lower()}"
        self.label = self.address
        self.name = f"tracker_{name.lower()}"
        self.events_table = f'public."{self.name}_events"'
        self.snapshots_table = f'public."{self.name}_snapshots"'
        self.latest_of_each = (
            "SELECT DISTINCT ON (originator_id) originator_id, state, originator_version"
            f" FROM {self.snapshots_table}"
            " WHERE originator_id >= ? AND originator_id < ? AND originator_version <= ?"
            " ORDER BY originator_id DESC, originator_version DESC"
        )
        # Set for each transaction, since behind a pooler a session is everybody's. Every read can
        # follow a primary key, but until a new table has statistics the planner would sort all
        # the rest of it for each page.
        self._tuning = (
            f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true),"
            " set_config('enable_sort', 'off', true), set_config('jit', 'off', true)"
        )
        self._settings = settings
        self._in_transaction = False
        self._cache = SnapshotCache(self)
        # The factory insists on these for its own datastore, which is never opened.
        super().__init__({f"POSTGRES_{key}": "" for key in ("DBNAME", "HOST", "USER", "PASSWORD")})

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        factory = _Factory(env)
        with self.explained():
            self._datastore = _Datastore(self._settings)
        factory.datastore = self._datastore
        return cast(InfrastructureFactory, factory)

    @property
    def connection(self) -> psycopg.Connection[DictRow]:
        return self._datastore.connection

    def close(self) -> None:
        with self.lock:
            self.connection.close()
        super().close()

    def query(self, statement: str, *values: object) -> list[Any]:
        statement = statement.replace("?", "%s")
        with self.explained():
            if not self._in_transaction:
                return self._reconnecting(lambda: self._read_alone(statement, values))
            with self.connection.cursor(binary=True, row_factory=tuple_row) as cursor:
                cursor.execute(statement, values)
                return [] if cursor.rownumber is None else cursor.fetchall()

    def _read_alone(self, statement: str, values: Sequence[object]) -> list[Any]:
        """Run a read outside a transaction, in one message with the settings that it needs.

        A pipeline would now and then hang PgBouncer.
        """
        with psycopg.ClientCursor(self.connection, row_factory=tuple_row) as cursor:
            cursor.execute(f"{self._tuning}; {statement}", values).nextset()
            return cursor.fetchall()

    def _reconnecting(self, step: Callable[[], T]) -> T:
        """Take a step that changes nothing, again if the server had dropped the connection."""
        try:
            return step()
        except psycopg.Error:
            if not self.connection.broken:
                raise
        self._datastore.connect()
        return step()

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            with self.lock:
                yield
        except psycopg.errors.LockNotAvailable as error:
            raise StorageError(self, "is locked by another program.", "Try again.") from error
        except (psycopg.Error, PersistenceError, UnicodeError) as error:
            said = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
            hint = "Check the server, the address and your rights."
            raise StorageError(self, f"failed: {said.rstrip('.')}.", hint) from error

    @property
    def in_transaction(self) -> bool:
        return self._in_transaction

    def transaction(self) -> AbstractContextManager[None]:
        return self._transaction(f"LOCK TABLE {self.events_table} IN EXCLUSIVE MODE")

    @contextmanager
    def _transaction(self, locking: str) -> Iterator[None]:
        # Under a stricter default, it would not see what the lock's last holder recorded.
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; {self._tuning}; {locking}"
        with self.lock:
            try:
                with nothing_recorded(), self.explained():
                    self._reconnecting(lambda: self.connection.execute(begin))
                    self._in_transaction = True
                    yield
                self._commit()
            finally:
                self._in_transaction = False
                self._cache.forget()
                with suppress(psycopg.Error):
                    self.connection.rollback()

    def _commit(self) -> None:
        try:
            with nothing_recorded(), self.explained():
                # The server would answer COMMIT by rolling back, and report no error.
                if self.connection.info.transaction_status != TransactionStatus.INTRANS:
                    raise StorageError(self, "broke off the transaction.", "Try again.")
                self.connection.commit()
        except StorageError as error:
            if error.__cause__ and self.connection.broken:
                error.hint = "It may or may not have been recorded: look at `log` first."
            raise

    @contextmanager
    def founding(self) -> Iterator[None]:
        """One transaction in which to create the campaign, so that a failure leaves no table."""
        if self.connection.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
            hint = "Create the database with ENCODING 'UTF8'."
            raise StorageError(self, "is in a database that cannot hold every name.", hint)
        row_type = f"public.{cast(_Recorder, self.recorder).stored_event_type_name}"
        with self._transaction(f"SELECT pg_advisory_xact_lock(hashtext('{self.events_table}'))"):
            # The first campaign of a database makes the library's row type for all of them.
            self.query(
                "SELECT pg_advisory_xact_lock(hashtext(?)) WHERE to_regtype(?) IS NULL",
                row_type,
                row_type,
            )
            yield

    def exists(self) -> bool:
        return self._has(self.events_table) and self.last_entry() >= 0

    def has_snapshots_table(self) -> bool:
        return self._has(self.snapshots_table)

    def _has(self, table: str) -> bool:
        return bool(self.query("SELECT to_regclass(?) IS NOT NULL", table)[0][0])

    def create_tables(self) -> None:
        with self.explained():
            cast(PostgresRecorder, self.recorder).create_table()
        self.clear_snapshots()

    def snapshots_of(self, key: str, last: int, limit: int = SPAN) -> list[tuple[int, bytes]]:
        with self.lock:
            found = self._cache.latest(key, last) if self._in_transaction and limit == 1 else None
            return super().snapshots_of(key, last, limit) if found is None else found

    def keep_snapshots(self, snapshots: Sequence[Snapshot]) -> None:
        super().keep_snapshots(snapshots)
        self._cache.add(snapshots)

    def clear_snapshots(self) -> None:
        self._cache.forget()
        if self.has_snapshots_table():
            # Not TRUNCATE or DROP, which would block readers and show them an empty table.
            self.query(f"DELETE FROM {self.snapshots_table}")
            return
        with self.explained():
            cast(PostgresRecorder, self.snapshot_recorder).create_table()
        # Keys are scanned by prefix, which needs the order of their bytes.
        self.query(f'ALTER TABLE {self.snapshots_table} ALTER originator_id TYPE text COLLATE "C"')

"""A campaign in a PostgreSQL database, which may hold many."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.postgres import (
    PostgresAggregateRecorder,
    PostgresApplicationRecorder,
    PostgresDatastore,
    PostgresFactory,
    PostgresRecorder,
)
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from tracker.domain.errors import BadInput
from tracker.journal.store import LOCK_SECONDS, StorageError, Store

_SHAPE = "Write postgresql://USER@HOST/DATABASE?campaign=NAME, with a password percent-encoded."


def read_url(url: str) -> tuple[dict[str, Any], str]:
    """Connection settings and the campaign's name. No error repeats any part of the URL."""
    address, _, query = url.partition("?")
    options = [option for option in query.split("&") if option]
    names = [o.removeprefix("campaign=") for o in options if o.startswith("campaign=")]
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
    return {"connect_timeout": LOCK_SECONDS, **settings, "client_encoding": "UTF8"}, name


class _Datastore(PostgresDatastore):
    """One connection, so that a whole script is one transaction.

    The stock pool also hides a wrong password or host behind a time-out.
    """

    def __init__(self, connection: psycopg.Connection[DictRow]) -> None:
        super().__init__("", "", "", "", "", lock_timeout=LOCK_SECONDS, originator_id_type="text")
        self.connection = connection

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        yield self.connection


class _Recorder(PostgresApplicationRecorder):
    # Inside our transaction, the stock insert loses the server's reason for a failure.
    insert_events = PostgresAggregateRecorder.insert_events


class _Factory(PostgresFactory):
    application_recorder_class = _Recorder

    def __init__(self, datastore: _Datastore, name: str) -> None:
        InfrastructureFactory.__init__(self, Store.settings(name))
        self.datastore = datastore


class PostgresStore(Store):
    def __init__(self, url: str) -> None:
        settings, name = read_url(url)
        host = settings.get("host", "")
        place = (f"[{host}]" if ":" in host else host) + "/" + settings.get("dbname", "")
        self.label = self.address = f"postgresql://{place}?campaign={name.lower()}"
        prefix = f"tracker_{name.lower()}"
        self.events_table = f'public."{prefix}_events"'
        self.snapshots_table = f'public."{prefix}_snapshots"'
        self.latest_of_each = (
            f"SELECT DISTINCT ON (originator_id) originator_id, state FROM {self.snapshots_table}"
            " WHERE originator_id >= ? AND originator_id < ? AND originator_version <= ?"
            " ORDER BY originator_id DESC, originator_version DESC"
        )
        with self.explained():
            self.connection = psycopg.connect(autocommit=True, row_factory=dict_row, **settings)
            self.query(f"SET lock_timeout = '{LOCK_SECONDS}s'")
            # Every read can follow a primary key. Until a new table has statistics, the planner
            # would sort all the rest of it for each page.
            self.query("SET enable_sort = off")
            self.query("SET jit = off")
            factory = _Factory(_Datastore(self.connection), prefix)
            super().__init__(cast(InfrastructureFactory, factory))

    def close(self) -> None:
        self.connection.close()
        super().close()

    def query(self, statement: str, *values: object) -> list[Any]:
        with self.explained(), self.connection.cursor(binary=True, row_factory=tuple_row) as cursor:
            cursor.execute(statement.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except psycopg.errors.LockNotAvailable as error:
            cause = "is locked by another program."
            raise StorageError(self, cause, "Nothing was recorded. Try again.") from error
        except (psycopg.Error, PersistenceError, UnicodeError) as error:
            said = str(error).strip().partition("\n")[0].removeprefix("connection failed: ")
            hint = "Check the server, the address and your rights."
            raise StorageError(self, f"failed: {said.rstrip('.')}.", hint) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.explained(), self.connection.transaction():
            self.query(f"LOCK TABLE {self.events_table} IN EXCLUSIVE MODE")
            yield

    @contextmanager
    def founding(self) -> Iterator[None]:
        """One transaction in which to create the campaign, so that a failure leaves no table."""
        if self.connection.info.parameter_status("server_encoding") not in ("UTF8", "SQL_ASCII"):
            hint = "Create the database with ENCODING 'UTF8'."
            raise StorageError(self, "is in a database that cannot hold every name.", hint)
        recorder = cast(PostgresRecorder, self.recorder)
        with self.explained():
            # All the campaigns of a database share the library's row type.
            if not recorder.datastore.psycopg_type_adapters:
                with suppress(psycopg.errors.DuplicateObject, psycopg.errors.UniqueViolation):
                    self._create(recorder, "TYPE")
                recorder.datastore.register_type_adapters()
            with self.connection.transaction():
                self.query("SELECT pg_advisory_xact_lock(hashtext(?))", self.events_table)
                yield

    def _create(self, recorder: object, what: str) -> None:
        """Part of the library's `create_table`.

        The whole also replaces a function that nothing here calls, which only the first
        referee of a database would have the right to do.
        """
        for statement in cast(PostgresRecorder, recorder).sql_create_statements:
            if statement.as_string().startswith(f"CREATE {what}"):
                self.connection.execute(statement)

    def exists(self) -> bool:
        return self._has(self.events_table) and self.last_entry() >= 0

    def has_snapshots_table(self) -> bool:
        return self._has(self.snapshots_table)

    def _has(self, table: str) -> bool:
        return bool(self.query("SELECT to_regclass(?) IS NOT NULL", table)[0][0])

    def create_tables(self) -> None:
        with self.explained():
            self._create(self.recorder, "TABLE")
            self._create(self.recorder, "UNIQUE INDEX")
        self.clear_snapshots()

    def clear_snapshots(self) -> None:
        if self.has_snapshots_table():
            # Not TRUNCATE or DROP, which would block readers and show them an empty table.
            self.query(f"DELETE FROM {self.snapshots_table}")
            return
        with self.explained():
            self._create(self.snapshot_recorder, "TABLE")
        # Keys are scanned by prefix, which needs the order of their bytes.
        self.query(f'ALTER TABLE {self.snapshots_table} ALTER originator_id TYPE text COLLATE "C"')

"""A campaign in a PostgreSQL database, which may hold many."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast
from urllib.parse import unquote

import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.postgres import PostgresDatastore, PostgresFactory, PostgresRecorder
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row, tuple_row

from tracker.domain.errors import BadInput
from tracker.journal.store import LOCK_SECONDS, StorageError, Store

_SHAPE = "Write postgresql://USER@HOST/DATABASE?campaign=NAME, with a password percent-encoded."


def _read_url(url: str) -> tuple[dict[str, Any], str]:
    """Connection settings and the campaign's name. No error repeats any part of the URL."""
    address, _, query = url.partition("?")
    options = [option for option in query.split("&") if option]
    names = [o.removeprefix("campaign=") for o in options if o.startswith("campaign=")]
    others = "&".join(option for option in options if not option.startswith("campaign="))
    # A stray @, / or ? in a password would pass the rest of it off as a host or a database.
    if re.search("[@/?].*@", url.partition("://")[2]):
        raise BadInput("That PostgreSQL address is ambiguous.", _SHAPE)
    try:
        settings: dict[str, Any] = conninfo_to_dict(f"{address}?{others}")
    except (psycopg.Error, ValueError):
        raise BadInput("That is not a PostgreSQL address.", _SHAPE) from None
    if not re.fullmatch(r"[\d,]*", settings.get("port", "")):
        raise BadInput("That PostgreSQL address has no valid port.", _SHAPE)
    name = unquote(names[-1]).lower() if names else "main"
    if not re.fullmatch("[a-z0-9_-]{1,28}", name):
        hint = "Use up to 28 letters, digits, dashes and underscores."
        raise BadInput("That cannot name a campaign in PostgreSQL.", hint)
    return {"connect_timeout": LOCK_SECONDS, **settings}, name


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


class _Factory(PostgresFactory):
    def __init__(self, datastore: _Datastore, name: str) -> None:
        InfrastructureFactory.__init__(self, Store.settings(name))
        self.datastore = datastore


class PostgresStore(Store):
    def __init__(self, url: str) -> None:
        settings, self.campaign = _read_url(url)
        place = f"{settings.get('host', '')}/{settings.get('dbname', '')}"
        self.label = self.address = f"postgresql://{place}?campaign={self.campaign}"
        prefix = f"tracker_{self.campaign}"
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
        except (psycopg.Error, PersistenceError) as error:
            cause = f"failed: {str(error).strip().partition(chr(10))[0]}."
            raise StorageError(
                self, cause, "Check the server, the address and your rights."
            ) from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.explained(), self.connection.transaction():
            self.query(f"LOCK TABLE {self.events_table} IN EXCLUSIVE MODE")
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

    def clear_snapshots(self) -> None:
        if self.has_snapshots_table():
            # Not TRUNCATE or DROP, which would block readers and show them an empty table.
            self.query(f"DELETE FROM {self.snapshots_table}")
            return
        recorder = cast(PostgresRecorder, self.snapshot_recorder)
        with self.explained():
            self.connection.execute(recorder.sql_create_statements[0])
        # Keys are scanned by prefix, which needs the order of their bytes.
        self.query(f'ALTER TABLE {self.snapshots_table} ALTER originator_id TYPE text COLLATE "C"')

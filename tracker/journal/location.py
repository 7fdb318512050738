"""Which campaign `-c` means, and opening or creating it."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.domain.errors import BadInput, Refusal
from tracker.journal.files import new_file
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Store

if TYPE_CHECKING:
    from tracker.journal.postgres import PostgresStore

FOLDER = Path("campaigns")
_ANOTHER = "Pick another name: no campaign is ever overwritten."


def is_url(location: str) -> bool:
    return bool(re.match(r"(?i)postgres\w*:|[\w+]{2,}:/|.*password=", location))


def path_of(location: str) -> Path:
    if not location.strip():
        raise BadInput("The campaign's name is empty.", "Give a name or a path.")
    path = Path(location).expanduser()
    bare = path.name == location and path.suffix.lower() not in (".db", ".sqlite", ".sqlite3")
    return FOLDER / f"{location}.db" if bare else path


def campaign_name(location: str) -> str:
    """What a new campaign at this location is called."""
    if is_url(location):
        named = re.search("[?&]campaign=([^&]*)", location)
        return named[1] if named else "main"
    return path_of(location).stem


def only_campaign() -> str:
    found = sorted(FOLDER.glob("*.db"))
    if len(found) == 1:
        return str(found[0])
    if found:
        names = ", ".join(path.stem for path in found)
        hint = "Choose one with `tracker -c NAME` or TRACKER_CAMPAIGN."
        raise BadInput(f"There are several campaigns here: {names}.", hint)
    hint = "Start one with `tracker init NAME`, or name one with -c."
    raise BadInput(f"There is no campaign in ./{FOLDER}/.", hint)


def open_store(location: str) -> Store:
    if is_url(location):
        server = _postgres(location)
        if server.exists():
            return server
        server.close()
        missing = server.label
    elif (path := path_of(location)).is_file():
        return SQLiteStore(path)
    else:
        missing = str(path)
    raise BadInput(f"There is no campaign at {missing}.", "Check the name, or `tracker init` it.")


@contextmanager
def new_store(location: str) -> Iterator[Store]:
    """An empty store, locked for writing. It becomes a campaign only if the block succeeds."""
    if is_url(location):
        with closing(_postgres(location)) as server:
            server.create_tables()
            with server.locked():
                if server.exists():
                    raise Refusal(f"{server.label} already exists.", _ANOTHER)
                server.clear_snapshots()
                yield server
        return
    path = path_of(location)
    if path.parent == FOLDER:
        FOLDER.mkdir(exist_ok=True)
    with new_campaign_file(path, hint=_ANOTHER) as store:
        yield store


@contextmanager
def new_campaign_file(path: Path, overwrite: bool = False, hint: str = "") -> Iterator[Store]:
    # SQLite would play an old file's rollback journal into the new one.
    if Path(f"{path}-journal").exists() and not path.exists():
        raise Refusal(f"{path}-journal belongs to an earlier campaign.", "Pick another name.")
    with (
        new_file(path, overwrite, hint) as draft,
        closing(SQLiteStore(draft, str(path))) as store,
        store.locked(),
    ):
        store.create_tables()
        yield store


def _postgres(url: str) -> "PostgresStore":
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInput("That is not a PostgreSQL address.", "Begin it with postgresql://.")
    try:
        from tracker.journal.postgres import PostgresStore
    except ImportError:
        hint = "In the tracker's folder, run `pip install '.[postgres]'`."
        raise BadInput("PostgreSQL support is not installed.", hint) from None
    return PostgresStore(url)

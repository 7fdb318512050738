"""Which campaign `-c` means, and opening or creating it."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.domain.errors import BadInput, Refusal
from tracker.journal.files import ANYONE, Access, new_file
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Store

if TYPE_CHECKING:
    from tracker.journal.postgres import PostgresStore

FOLDER = Path("campaigns")
_ANOTHER = "Pick another name: no campaign is ever overwritten."

_sandboxes: dict[str, Callable[[], Store]] = {}
"""How to open each sandbox of this process. No file says so: an address may hold a password."""


def is_url(location: str) -> bool:
    """True of a mistyped address too, so that no password ends up in a file's name."""
    return bool(re.search(r"(?i)postgres\w*:|\w\w:/|password\s*=|\w\w:.*@", location))


def at_home(typed: str) -> Path:
    """A path with its ~ spelled out. `Path.expanduser` fails on a name like ~notes."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def path_of(location: str) -> Path:
    if not location.strip():
        raise BadInput("The campaign's name is empty.", "Give a name or a path.")
    path = at_home(location)
    bare = path.name == location and path.suffix.lower() not in (".db", ".sqlite", ".sqlite3")
    return FOLDER / f"{location}.db" if bare else path


def campaign_name(location: str) -> str:
    """What a new campaign at this location is called."""
    if is_url(location):
        from tracker.journal.postgres import read_url

        return read_url(location)[1]
    return path_of(location).stem


def campaigns_here() -> list[Path]:
    """Hidden files do not count: macOS puts a ._NAME.db beside each file on a memory stick."""
    return sorted(FOLDER.glob("[!.]*.db"))


def only_campaign() -> str:
    found = campaigns_here()
    if len(found) == 1:
        return str(found[0])
    if found:
        names = ", ".join(path.stem for path in found)
        hint = "Choose one with `tracker -c NAME` or TRACKER_CAMPAIGN."
        raise BadInput(f"There are several campaigns here: {names}.", hint)
    hint = "Name one with -c, or make one: `tracker init NAME`, `tracker -c NAME restore FILE`."
    raise BadInput(f"There is no campaign in ./{FOLDER}/.", hint)


def open_store(location: str) -> Store:
    hint = "Check the name, or `tracker init` it."
    if location in _sandboxes:
        return _sandboxes[location]()
    if is_url(location):
        server = _postgres(location)
        if server.exists():
            return server
        server.close()
        missing = server.label
    elif (path := path_of(location)).is_file():
        return SQLiteStore(path)
    elif path.is_dir():
        raise BadInput(f"{path} is a folder, not a campaign.", "Name the .db file itself.")
    else:
        missing = str(path)
        if Path(location).is_file():
            hint = f"For the file in this folder, give `-c ./{location}`."
    raise BadInput(f"There is no campaign at {missing}.", hint)


@contextmanager
def sandbox(location: str) -> Iterator[str]:
    """The location, for this process, of a throwaway copy of the campaign as it stands."""
    from tempfile import TemporaryDirectory

    from tracker.journal.sandbox import SandboxStore

    with closing(open_store(location)) as campaign:
        last = campaign.last_entry()
    with TemporaryDirectory(prefix="tracker-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder, "sandbox.db")
        with new_campaign_file(scratch):
            pass
        _sandboxes[str(scratch)] = lambda: SandboxStore(scratch, open_store(location), last)
        try:
            yield str(scratch)
        finally:
            del _sandboxes[str(scratch)]


@contextmanager
def new_store(location: str, within: Access = ANYONE) -> Iterator[Store]:
    """An empty store, locked for writing. It becomes a campaign only if the block succeeds."""
    if is_url(location):
        with closing(_postgres(location)) as server, server.founding():
            if server.exists():
                raise Refusal(f"{server.label} already exists.", _ANOTHER)
            server.create_tables()
            yield server
        return
    path = path_of(location)
    if path.parent == FOLDER:
        FOLDER.mkdir(exist_ok=True)
    with new_campaign_file(path, hint=_ANOTHER, within=within) as store:
        yield store


@contextmanager
def new_campaign_file(
    path: Path, overwrite: bool = False, hint: str = "", within: Access = ANYONE
) -> Iterator[Store]:
    refuse_side_files(path, overwrite)
    with (
        new_file(path, overwrite, hint, within) as draft,
        closing(SQLiteStore(draft, str(path), shared=False)) as store,
        store.locked(),
    ):
        store.create_tables()
        yield store


def refuse_side_files(path: Path, overwrite: bool) -> None:
    """SQLite would play an old file's unfinished writes into the new one."""
    for side_file in (Path(f"{path}-journal"), Path(f"{path}-wal")):
        if side_file.exists() and (overwrite or not path.exists()):
            raise Refusal(f"{side_file} belongs to an earlier campaign.", "Pick another name.")


def _postgres(url: str) -> "PostgresStore":
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInput("That is not a PostgreSQL address.", "Begin it with postgresql://.")
    try:
        from tracker.journal.postgres import PostgresStore
    except ImportError:
        hint = "In the tracker's folder, run `pip install '.[postgres]'`."
        raise BadInput("PostgreSQL support is not installed.", hint) from None
    return PostgresStore(url)

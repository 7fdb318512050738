"""Which campaign `-c` means, and opening or creating it."""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.domain.errors import BadInput, Refusal
from tracker.journal.files import ANYONE, Access, at_home, new_file
from tracker.journal.sqlite import SIGNATURE, SQLiteStore
from tracker.journal.store import NoCampaign, Store

if TYPE_CHECKING:
    from tracker.journal.postgres import PostgresStore

FOLDER = Path("campaigns")
_DRIVER = '"psycopg[binary,pool]"'
_ANOTHER = "Pick another name. `restore --catch-up` brings a campaign up to date."

sandboxes: dict[str, Path | None] = {}
"""The location of each sandbox of this process, and the file that it is a copy of."""


def is_url(location: str) -> bool:
    """Whether a location looks like a database's address, even a mistyped one.

    It is lenient so that no password ends up in a file's name.
    """
    return bool(re.search(r"(?i)postgres\w*:|\w\w:/|password\s*=|\w\w:.*@", location))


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
    """The campaigns in ./campaigns, except set-aside copies and macOS's ._NAME.db files."""
    return sorted(set(FOLDER.glob("[!.]*.db")) - set(FOLDER.glob("*.older-*.db")))


def only_campaign() -> str:
    found = campaigns_here()
    if len(found) == 1:
        return str(found[0])
    if found:
        names = ", ".join(path.stem for path in found)
        hint = "Choose one with `tracker -c NAME` or TRACKER_CAMPAIGN."
        raise BadInput(f"There are several campaigns here: {names}.", hint)
    hint = "Name one with -c, or make one: `tracker init NAME`, `tracker -c NAME restore FILE`."
    raise NoCampaign(f"There is no campaign in ./{FOLDER}/.", hint)


def open_store(location: str) -> Store:
    hint = "Check the name, or `tracker init` it."
    if location in sandboxes:
        sandbox = SQLiteStore(Path(location), "The sandbox")
        sandbox.file = sandboxes[location]
        return sandbox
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
    raise NoCampaign(f"There is no campaign at {missing}.", hint)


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
    refuse_side_files(path, overwrite=False)
    with (
        new_file(path, hint=_ANOTHER, within=within) as draft,
        SQLiteStore.filling(draft, str(path)) as store,
    ):
        yield store


def holds_history(path: Path) -> bool:
    """Whether a file is a SQLite database, or an export in UTF-8 or UTF-16."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(100)
    return start.startswith(SIGNATURE) or b'"campaign-tracker"' in start.replace(b"\0", b"")


def refuse_side_files(path: Path, overwrite: bool) -> None:
    """Refuse a path with an old journal or WAL, which SQLite would apply to the new file."""
    for side_file in (Path(f"{path}-journal"), Path(f"{path}-wal")):
        if side_file.exists() and (overwrite or not path.exists()):
            raise Refusal(f"{side_file} belongs to an earlier campaign.", "Pick another name.")


def _postgres(url: str) -> "PostgresStore":
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInput("That is not a PostgreSQL address.", "Begin it with postgresql://.")
    try:
        from tracker.journal.postgres import PostgresStore
    except ImportError:
        hint = f"Run `{_installer()} {_DRIVER}`."
        raise BadInput("The extra [postgres] is not installed.", hint) from None
    return PostgresStore(url)


def _installer() -> str:
    """The command that adds a package to this installation, in any shell."""
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return "pipx inject campaign-tracker"
    if not find_spec("pip"):
        return f'uv pip install --python "{sys.executable}"'
    if " " in sys.executable:  # PowerShell runs no program whose name is in quotes.
        return f'pip --python "{sys.executable}" install'
    return f"{sys.executable} -m pip install"

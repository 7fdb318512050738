"""A campaign as a whole: where it is, copies of it, and proof that it is sound.

A location is what `-c` takes: a name, a path or a PostgreSQL address. Every command imports this
module, so each function imports the rest of what it needs.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tracker.domain import values
from tracker.domain.errors import BadInput, Refusal
from tracker.journal import fold
from tracker.journal.files import OWNER, Access, access_to, new_file
from tracker.journal.journal import campaign_start
from tracker.journal.location import (
    FOLDER,
    at_home,
    campaign_name,
    campaigns_here,
    is_url,
    new_store,
    only_campaign,
    open_store,
    sandbox,
)
from tracker.journal.log import Progress, unwatched
from tracker.journal.mapper import claimed_seal
from tracker.journal.store import StorageError, Store

if TYPE_CHECKING:
    from tracker.journal.transfer import Copied
    from tracker.journal.verify import Verified
    from tracker.recording.rescue import Rescued

__all__ = [
    "FOLDER",
    "StorageError",
    "at_home",
    "backup",
    "campaign_name",
    "campaigns_here",
    "export",
    "identity",
    "is_url",
    "only_campaign",
    "output_file",
    "private_file",
    "private_path",
    "rebuild",
    "rescue",
    "restore",
    "sandbox",
    "verify",
]


@contextmanager
def _opened(location: str) -> Iterator[Store]:
    """The store, not folded: its snapshots may be damaged."""
    with closing(open_store(location)) as store:
        campaign_start(store)
        yield store


def identity(location: str) -> str:
    """What tells this campaign from any other for life: its first seal. Its copies share it."""
    with _opened(location) as store:
        return "".join(map(claimed_seal, store.rows(0, 1)))


def private_path(location: str, purpose: str) -> Path:
    """Where to keep what belongs to a campaign but to no copy of it, such as players' links.

    That is beside a file, and in the user's settings folder for a campaign on a server.
    """
    import click

    with _opened(location) as store:
        if store.file:
            return Path(f"{store.address}.{purpose}")
    name = sha256(f"{store.address} {identity(location)}".encode()).hexdigest()[:16]
    return Path(click.get_app_dir("campaign-tracker"), f"{name}.{purpose}")


def private_file(path: Path) -> AbstractContextManager[Path]:
    """A draft that only its owner can read, which replaces `path` if all goes well."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return new_file(path, overwrite=True, within=OWNER)


def output_file(location: str, path: Path, overwrite: bool = False) -> AbstractContextManager[Path]:
    """A draft that becomes `path` if all goes well, open to no more people than the campaign."""
    with closing(open_store(location)) as store:
        return new_file(path, overwrite, within=_access_for(path, store))


def _access_for(path: Path, store: Store) -> Access:
    if is_url(str(path)):
        hint = "To move a campaign to PostgreSQL, give `tracker -c URL restore FILE`."
        raise BadInput("That is an address, and a file is needed.", hint)
    if store.file and path.exists() and path.samefile(store.file):
        raise Refusal(f"{path} is the campaign itself.", "Pick another name.")
    return access_to(store.file)


def backup(
    location: str, path: Path, overwrite: bool = False, progress: Progress = unwatched
) -> "Copied":
    """Copy the campaign to a file, even while others record, and even if it is damaged."""
    from tracker.journal import transfer

    with closing(open_store(location)) as store:
        return transfer.backup(store, path, overwrite, _access_for(path, store), progress)


def export(location: str, out: BinaryIO, progress: Progress = unwatched) -> int:
    """Write the whole journal as JSON Lines, checking every seal. Counts the entries."""
    from tracker.journal.exports import write_export

    with _opened(location) as store:
        return write_export(store, out, progress)


def restore(source: str, location: str, progress: Progress = unwatched) -> "Copied":
    """Make a new campaign from an export, a backup or an address, checking every seal."""
    from tracker.journal import sources, transfer

    with sources.opened(source) as given, new_store(location, given.access) as target:
        return transfer.copy(given, target, progress)


def rescue(
    source: str, location: str, author: str, older: str = "", progress: Progress = unwatched
) -> "Rescued":
    """As `restore`, but keeping whatever can be read, or else taken from an `older` copy."""
    from tracker.journal import sources
    from tracker.recording import rescue as saving

    with (
        sources.opened(source, damaged=True) as damaged,
        sources.opened(older, damaged=True) if older else nullcontext() as spare,
        new_store(location, damaged.access) as target,
    ):
        name = campaign_name(location)
        return saving.rescue(damaged, spare, target, name, values.author(author), progress)


def verify(location: str, seal: str = "", progress: Progress = unwatched) -> "Verified":
    """Prove that nothing stored was changed, and that some entry carries `seal`, if given."""
    from tracker.journal import verify as proof

    with closing(open_store(location)) as store:
        return proof.verify(store, progress, seal)


def rebuild(location: str, progress: Progress = unwatched) -> tuple[int, int]:
    """Make every snapshot and index anew. Counts the entries and the events."""
    with _opened(location) as store, store.locked():
        return fold.rebuild(store, progress)

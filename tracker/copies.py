"""Where a campaign is, the files made from it, and the checks of its store.

A location is what `-c` takes: a name, a path or a PostgreSQL address. Every command imports this
module, so the heavier copying is in `tracker.backup_restore`.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from hashlib import sha256
from pathlib import Path

import click

from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.journal import backups, fold
from tracker.journal import verify as proof
from tracker.journal.files import OWNER, Access, access_to, at_home, new_file, new_folder
from tracker.journal.journal import campaign_start
from tracker.journal.location import (
    FOLDER,
    campaigns_here,
    holds_history,
    is_url,
    new_store,
    only_campaign,
    open_store,
    path_of,
    sandboxes,
)
from tracker.journal.log import Progress, unwatched
from tracker.journal.mapper import DamagedEntry
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Malformed, NoCampaign, StorageError, Store

__all__ = ["StorageError", "at_home", "campaigns_here", "is_url", "only_campaign"]
"""What the clients need of the journal, besides the functions below."""


@contextmanager
def opened_store(location: str) -> Iterator[Store]:
    """Open a campaign's store without folding it, since its snapshots may be damaged."""
    with closing(open_store(location)) as store:
        campaign_start(store)
        yield store


def private_path(location: str, purpose: str) -> Path:
    """Where to keep what belongs to a campaign but to no copy of it, such as players' links.

    That is beside a file, and in the user's settings folder for a campaign on a server.
    """
    with opened_store(location) as store:
        if store.file:
            return Path(f"{store.address}.{purpose}")
        name = sha256(f"{store.address} {store.seal(0)}".encode()).hexdigest()[:16]
    return Path(click.get_app_dir("campaign-tracker"), f"{name}.{purpose}")


def private_file(path: Path) -> AbstractContextManager[Path]:
    """A draft that only its owner can read, which replaces `path` if all goes well."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return new_file(path, overwrite=True, within=OWNER)


def output_file(location: str, path: Path, overwrite: bool = False) -> AbstractContextManager[Path]:
    """A draft that becomes `path` if all goes well, open to no more people than the campaign."""
    with closing(open_store(location)) as store:
        within = access_for(path, store)
    if holds_history(path):
        raise Refusal(f"{path} is a campaign or an export.", "Pick another name.")
    return new_file(path, overwrite, within=within)


def folder_writer(location: str, root: Path) -> Callable[[Path, bytes], None]:
    """Saves files under a folder, all open to no more people than the campaign."""
    with closing(open_store(location)) as store:
        within = access_to(store.file)

    def save(path: Path, data: bytes) -> None:
        for folder in (root, path.parent):
            new_folder(folder, within)
        with new_file(path, overwrite=True, within=within) as draft:
            draft.write_bytes(data)

    return save


def access_for(path: Path, store: Store) -> Access:
    """The most access that a file made from the store may give. Refuses the store's own file."""
    if is_url(str(path)):
        hint = "To move a campaign to PostgreSQL, give `tracker -c URL restore FILE`."
        raise BadInput("That is an address, and a file is needed.", hint)
    if store.file and path.exists() and path.samefile(store.file):
        raise Refusal(f"{path} is the campaign itself.", "Pick another name.")
    return access_to(store.file)


def automatic_backup(location: str) -> backups.Saved | None:
    """Add to the campaign's backups, if it is a file and anything is new. Gives the new one."""
    if is_url(location):
        return None
    with closing(open_store(location)) as store:
        return backups.back_up(store)


def has_longer_backup(location: str, last: int) -> bool:
    """Whether the latest backup beside the campaign goes past that entry, judging by its name.

    This is quick enough for every command. A folder elsewhere may be on a disk that is asleep.
    """
    if is_url(location):
        return False
    file = path_of(location).resolve()
    found = backups.backups_in(backups.local_folder(file.parent), file.stem)
    return bool(found) and found[-1].entry > last


def point_to_backup(error: TrackerError, location: str | None) -> None:
    """If the error is that the campaign is missing or damaged, name its latest backup."""
    if not isinstance(error, NoCampaign | Malformed | DamagedEntry) or is_url(location or ""):
        return
    if location:
        found = backups.backups_made_of(path_of(location))
    else:
        found = backups.backups_named(FOLDER)
    if found and found[-1].path.name not in error.hint:
        advice = "" if "restore" in error.hint else " `tracker -c NEW restore FILE` brings it back."
        error.hint += f" The latest backup is {found[-1].path}.{advice}"


@contextmanager
def sandbox(location: str) -> Iterator[str]:
    """The location, for this process, of a throwaway copy of the campaign as it stands."""
    from tracker.journal import transfer

    with transfer.scratch_file() as scratch:
        with closing(open_store(location)) as store:
            if isinstance(store, SQLiteStore):
                scratch.touch()
                with closing(SQLiteStore(scratch)) as target:
                    store.copy_pages(target)
            else:
                with new_store(str(scratch)) as filled:
                    transfer.copy(transfer.source_of(store), filled, unwatched)
        sandboxes[str(scratch)] = store.file
        try:
            yield str(scratch)
        finally:
            del sandboxes[str(scratch)]


def verify(location: str, seal: str = "", progress: Progress = unwatched) -> proof.Verified:
    """Prove that nothing stored was changed, and that some entry carries `seal`, if given."""
    with closing(open_store(location)) as store:
        return proof.verify(store, progress, seal)


def rebuild(location: str, progress: Progress = unwatched) -> tuple[int, int]:
    """Make every snapshot and index anew. Counts the entries and the events."""
    with opened_store(location) as store, store.locked():
        return fold.rebuild(store, progress)

"""A campaign as a whole: where it is, copies of it, and proof that it is sound.

A location is what `-c` takes: a name, a path or a PostgreSQL address. Every command imports this
module, so the code that only one verb needs is loaded with that verb's function.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from tracker.domain import values
from tracker.domain.errors import BadInput, Fault, Refusal, TrackerError
from tracker.journal import backups, fold
from tracker.journal import verify as proof
from tracker.journal.files import OWNER, Access, access_to, at_home, new_file, new_folder
from tracker.journal.journal import campaign_start
from tracker.journal.location import (
    FOLDER,
    campaign_name,
    campaigns_here,
    is_url,
    new_store,
    only_campaign,
    open_store,
    path_of,
    sandboxes,
)
from tracker.journal.log import Progress, unwatched
from tracker.journal.mapper import DamagedEntry
from tracker.journal.store import Malformed, NoCampaign, StorageError, Store

if TYPE_CHECKING:
    from tracker.journal.transfer import CaughtUp, Copied
    from tracker.recording.rescue import Rescued

__all__ = ["StorageError", "at_home", "campaigns_here", "is_url", "only_campaign"]
"""What the clients need of the journal, besides the functions below."""


@contextmanager
def _opened(location: str) -> Iterator[Store]:
    """The store, not folded: its snapshots may be damaged."""
    with closing(open_store(location)) as store:
        campaign_start(store)
        yield store


def private_path(location: str, purpose: str) -> Path:
    """Where to keep what belongs to a campaign but to no copy of it, such as players' links.

    That is beside a file, and in the user's settings folder for a campaign on a server.
    """
    with _opened(location) as store:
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
    from tracker.journal.sources import holds_history

    with closing(open_store(location)) as store:
        within = _access_for(path, store)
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


def automatic_backup(location: str) -> Path | None:
    """Add to the campaign's backups, if it is a file and anything is new. Gives the new one."""
    if is_url(location):
        return None
    with closing(open_store(location)) as store:
        made = backups.back_up(store)
    return made and _nearby(made)


def point_to_backup(error: TrackerError, location: str | None) -> None:
    """If the error is that the campaign is missing or damaged, name its latest backup."""
    if not isinstance(error, NoCampaign | Malformed | DamagedEntry) or is_url(location or ""):
        return
    found = backups.backups_of(path_of(location)) if location else backups.backups_in(FOLDER)
    if found and found[-1].path.name not in error.hint:
        advice = "" if "restore" in error.hint else " `tracker -c NEW restore FILE` brings it back."
        error.hint += f" The latest backup is {_nearby(found[-1].path)}.{advice}"


def _nearby(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def export_file(
    location: str, path: Path, overwrite: bool = False, progress: Progress = unwatched
) -> "Copied":
    from tracker.journal import transfer

    with _opened(location) as store:
        return transfer.export(store, path, overwrite, _access_for(path, store), progress)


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


@contextmanager
def catching_up(
    source: str, location: str, overwrite: bool = False, progress: Progress = unwatched
) -> Iterator["CaughtUp"]:
    """Give a campaign the entries that it lacks and `source` has, unless the two have parted.

    The source is first restored into a scratch file, which can be opened until the block ends.
    """
    from tracker.journal import transfer

    with _opened(location) as ours, transfer.scratch_file() as scratch:
        try:
            restore(source, str(scratch), progress)
        except DamagedEntry as damage:
            raise Fault(f"The source is damaged. {damage.cause}", damage.hint) from None
        with closing(open_store(str(scratch))) as theirs:
            found = transfer.catch_up(ours, theirs, overwrite, progress)
        yield found


@contextmanager
def sandbox(location: str, progress: Progress = unwatched) -> Iterator[str]:
    """The location, for this process, of a throwaway copy of the campaign as it stands."""
    from tracker.journal import transfer

    with transfer.scratch_file() as scratch:
        with closing(open_store(location)) as store:
            transfer.copy_for_sandbox(store, scratch, progress)
        sandboxes[str(scratch)] = store.file
        try:
            yield str(scratch)
        finally:
            del sandboxes[str(scratch)]


def rescue(
    source: str, location: str, author: str, older: str = "", progress: Progress = unwatched
) -> tuple["Rescued", str]:
    """As `restore`, but keeping whatever can be read, or else taken from an `older` copy.

    That is by default the source's latest backup of the same history. Gives the one used.
    """
    from tracker.journal import salvage, sources
    from tracker.recording import rescue as saving

    def attempt(older: str) -> tuple["Rescued", str]:
        gone = older and not (is_url(source) or source == "-" or at_home(source).exists())
        with (
            sources.opened(older if gone else source, damaged=True) as damaged,
            sources.opened(older, damaged=True) if older else nullcontext() as spare,
            new_store(location, damaged.access) as target,
        ):
            name, by = campaign_name(location), values.author(author)
            saved = saving.rescue(damaged, spare, target, name, by, progress)
        # If the source does not say where it ended, it may have gone on after the older copy.
        if gone or (saved.entries in saved.report.borrowed and damaged.last < saved.entries):
            saved.whole = False
        return saved, older

    if not (older or is_url(source) or source == "-"):
        for found in filter(backups.is_sound, reversed(backups.backups_of(at_home(source)))):
            with suppress(salvage.OtherHistory):
                return attempt(str(_nearby(found.path)))
    return attempt(older)


def verify(location: str, seal: str = "", progress: Progress = unwatched) -> proof.Verified:
    """Prove that nothing stored was changed, and that some entry carries `seal`, if given."""
    with closing(open_store(location)) as store:
        return proof.verify(store, progress, seal)


def rebuild(location: str, progress: Progress = unwatched) -> tuple[int, int]:
    """Make every snapshot and index anew. Counts the entries and the events."""
    with _opened(location) as store, store.locked():
        return fold.rebuild(store, progress)

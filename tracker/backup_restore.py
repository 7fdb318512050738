"""Copying a campaign whole: backup, export, restore, rescue and catching up.

None of these replaces a history that its source lacks without keeping it.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct

from tracker.copies import access_for, opened_store
from tracker.domain import values
from tracker.domain.errors import Fault, Refusal, TrackerError
from tracker.journal import backups
from tracker.journal.exports import write_export
from tracker.journal.files import access_to, at_home, new_file, new_folder, rename
from tracker.journal.fold import rebuild
from tracker.journal.location import (
    campaign_name,
    holds_history,
    is_url,
    new_store,
    open_store,
    refuse_side_files,
)
from tracker.journal.log import Progress, unwatched
from tracker.journal.mapper import DamagedEntry, sealed_entries
from tracker.journal.salvage import OtherHistory
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Malformed, Store
from tracker.journal.transfer import Copied, copy, opened_source, scratch_file, source_of
from tracker.journal.verify import check_start
from tracker.recording import rescue as rescuing


def backup(location: str, path: Path, overwrite: bool, progress: Progress = unwatched) -> Copied:
    """Copy the campaign to a file, even while others record. A damaged one is copied as it is."""
    with closing(open_store(location)) as store:
        within = access_for(path, store)
        refuse_side_files(path, overwrite)
        try:
            check_start(store)
            with new_file(path, overwrite, within=within) as draft:
                with SQLiteStore.filling(draft, str(path)) as target, store.checking_file():
                    copied = copy(source_of(store), target, progress)
                copied.set_aside = _set_aside_other_history(path, store) if overwrite else None
                return copied
        except (Fault, Malformed) as flaw:
            with new_file(path, overwrite, within=within) as draft:
                _copy_unchecked(store, draft, str(path))
                # A nightly backup must not wipe out the last sound one, which a rescue needs.
                set_aside = _set_aside(path) if overwrite and path.exists() else None
            return Copied(str(path), flaw=flaw, set_aside=set_aside)


def _copy_unchecked(store: Store, draft: Path, label: str) -> None:
    if isinstance(store, SQLiteStore):
        store.copy_bytes(draft)
        return
    with SQLiteStore.filling(draft, label) as target:
        for page in store.pages(0, store.last_entry()):
            target.append(page)


def export(
    location: str, to: Path | BinaryIO, overwrite: bool = False, progress: Progress = unwatched
) -> Copied:
    """Write the whole journal as JSON Lines, checking every seal."""
    with opened_store(location) as store:
        if not isinstance(to, Path):
            return Copied("-", write_export(store, to, progress))
        with new_file(to, overwrite, within=access_for(to, store)) as draft:
            with draft.open("wb") as out:
                last = write_export(store, out, progress)
            set_aside = _set_aside_other_history(to, store) if overwrite else None
        return Copied(str(to), last, set_aside=set_aside)


def _set_aside_other_history(path: Path, store: Store) -> Path | None:
    """Rename a campaign's file or an export, unless the store is shown to have all its entries."""
    if not holds_history(path):
        return None
    with suppress(TrackerError), opened_source(str(path.resolve())) as old:
        for last, (_, seal) in deque(enumerate(sealed_entries(old.rows())), maxlen=1):
            if last >= old.last and seal == store.seal(last):
                return None
    return _set_aside(path)


def _set_aside(path: Path) -> Path:
    rename(path.resolve(), older := _older_name(path), in_use=path)
    return older


def _older_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.older-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def restore(source: str, location: str, progress: Progress = unwatched) -> Copied:
    """Make a new campaign from an export, a backup or an address, checking every seal."""
    with opened_source(source) as given, new_store(location, given.access) as target:
        return copy(given, target, progress)


def rescue(
    source: str, location: str, author: str, older: str = "", progress: Progress = unwatched
) -> tuple[rescuing.Rescued, str]:
    """As `restore`, but keeping whatever can be read, or else taken from an `older` copy.

    That is by default the source's latest backup of the same history. Gives the one used.
    """
    is_file = not is_url(source) and source != "-"

    def attempt(older: str) -> tuple[rescuing.Rescued, str]:
        gone = older and is_file and not at_home(source).exists()
        with (
            opened_source(older if gone else source, damaged=True) as damaged,
            opened_source(older, damaged=True) if older else nullcontext() as spare,
            new_store(location, damaged.access) as target,
        ):
            name, by = campaign_name(location), values.author(author)
            saved = rescuing.rescue(damaged, spare, target, name, by, progress)
        # If the source does not say where it ended, it may have gone on after the older copy.
        if gone or (saved.entries in saved.report.borrowed and damaged.last < saved.entries):
            saved.whole = False
        return saved, older

    if is_file and not older:
        for found in filter(backups.is_sound, reversed(backups.backups_of(at_home(source)))):
            with suppress(OtherHistory):
                return attempt(str(found.path))
    return attempt(older)


class CaughtUp(Struct):
    """The last entry that two copies shared, and the last of each, before any was taken.

    `copy` is the location of the other. `set_aside` is the backup of an overwritten history.
    """

    copy: str
    shared: int
    ours: int
    theirs: int
    set_aside: Path | None = None

    @property
    def parted(self) -> bool:
        return self.shared < min(self.ours, self.theirs)


@contextmanager
def catching_up(
    source: str, location: str, overwrite: bool = False, progress: Progress = unwatched
) -> Iterator[CaughtUp]:
    """Take the entries that `source` has more, all or none. Copies that have parted take none.

    With `overwrite`, the campaign's own entries give way, once it is saved as a backup.
    The source is first restored into a scratch file, which can be opened until the block ends.
    """
    with opened_store(location) as ours, scratch_file() as scratch:
        try:
            restore(source, str(scratch), progress)
        except (DamagedEntry, Malformed) as damage:
            raise Fault(f"The source is damaged. {damage.cause}", damage.hint) from None
        with closing(SQLiteStore(scratch)) as theirs, ours.locked():
            found = _compare(ours, theirs)
            if found.parted and overwrite:
                found.set_aside = _save_history(ours, progress)
                ours.delete_after(found.shared)
            if found.set_aside or found.shared == found.ours < found.theirs:
                for page in theirs.pages(found.shared + 1, found.theirs):
                    ours.append(page)
                rebuild(ours, progress)
        yield found


def _compare(ours: Store, theirs: Store) -> CaughtUp:
    ours.check_seals()
    lasts = ours.last_entry(), theirs.last_entry()
    # Each seal covers those before it, so once two differ all later ones do.
    alike = bisect_left(range(min(lasts) + 1), True, key=lambda n: ours.seal(n) != theirs.seal(n))
    if not alike:
        raise Refusal(f"That is another campaign than {ours.label}.", "Give a copy of this one.")
    return CaughtUp(theirs.address, alike - 1, *lasts)


def _save_history(store: Store, progress: Progress) -> Path:
    beside = store.file.parent if store.file else Path()
    folder = backups.backups_folder(beside)
    new_folder(folder, access_to(store.file), access_to(beside))
    path = _older_name(folder / f"{campaign_name(store.address)}.db")
    with new_store(str(path.resolve()), access_to(store.file)) as target:
        copy(source_of(store), target, progress)
    return path

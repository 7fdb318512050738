"""Copying sealed entries from one store to another: backup, restore and catching up."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tracker.domain.errors import Fault, Refusal, TrackerError
from tracker.journal.backups import backups_folder
from tracker.journal.exports import write_export
from tracker.journal.files import Access, access_to, new_file, new_folder, rename
from tracker.journal.fold import rebuild
from tracker.journal.location import campaign_name, new_campaign_file, refuse_side_files
from tracker.journal.log import Progress
from tracker.journal.mapper import SPAN, DamagedEntry, Row, sealed_entries
from tracker.journal.sources import RestoreSource, holds_history, opened, source_of
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import PAGE, Malformed, Store
from tracker.journal.verify import check_start


class Copied(Struct):
    """A copy's name, last entry and seal.

    With a `flaw` it is as damaged as its source. `set_aside` is the new name of a file that it
    replaced, if that may hold entries which the copy lacks.
    """

    label: str
    entries: int = -1
    seal: str = ""
    flaw: TrackerError | None = None
    set_aside: Path | None = None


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


def copy(source: RestoreSource, target: Store, progress: Progress) -> Copied:
    """Fill an empty store. Any damage is an error."""
    copied = Copied(target.label)

    def entries() -> Iterator[list[Row]]:
        for entry, copied.seal in sealed_entries(source.rows()):
            copied.entries += 1
            yield entry

    fill(target, entries(), progress, source.last)
    if copied.entries < max(source.last, 0):
        raise DamagedEntry(copied.entries + 1, "is missing: the file was cut short")
    if source.seal and (source.last, source.seal) != (copied.entries, copied.seal):
        raise Fault("The first line does not match the entries.", "--rescue ignores it.")
    rebuild(target, progress)
    return copied


def fill(target: Store, entries: Iterable[list[Row]], progress: Progress, last: int) -> None:
    page: list[Row] = []
    for entry in entries:
        page += entry
        if len(page) >= PAGE:
            target.append(page)
            progress(page[-1][0] // SPAN, last)
            page = []
    target.append(page)


def catch_up(ours: Store, theirs: Store, overwrite: bool, progress: Progress) -> CaughtUp:
    """Take what a checked copy has more, in one transaction. If they have parted, take nothing.

    With `overwrite`, our own entries are first saved in a backup, and then give way.
    """
    with ours.locked():
        ours.check_seals()
        lasts = ours.last_entry(), theirs.last_entry()
        # Each seal covers those before it, so once two differ all later ones do.
        in_both = range(min(lasts) + 1)
        shared = bisect_left(in_both, True, key=lambda n: ours.seal(n) != theirs.seal(n)) - 1
        if shared < 0:
            hint = "Only a copy of the same campaign can be caught up with."
            raise Refusal(f"That is another campaign than {ours.label}.", hint)
        found = CaughtUp(theirs.address, shared, *lasts)
        if shared == found.theirs or (found.parted and not overwrite):
            return found
        if found.parted:
            found.set_aside = _save_history(ours, progress)
            ours.delete_after(shared)
        fill(ours, theirs.pages(shared + 1, found.theirs), progress, found.theirs)
        rebuild(ours, progress)
    return found


def _save_history(store: Store, progress: Progress) -> Path:
    beside = store.file.parent if store.file else Path()
    folder = backups_folder(beside)
    new_folder(folder, access_to(store.file), access_to(beside))
    path = _older_name(folder / f"{campaign_name(store.address)}.db")
    with new_campaign_file(path, within=access_to(store.file)) as target:
        copy(source_of(store), target, progress)
    return path


def backup(store: Store, path: Path, overwrite: bool, within: Access, progress: Progress) -> Copied:
    """Copy a campaign to a file. A damaged one is copied as it is."""
    try:
        check_start(store)
        refuse_side_files(path, overwrite)
        with new_file(path, overwrite, within=within) as draft:
            with SQLiteStore.filling(draft, str(path)) as target, store.checking_file():
                copied = copy(source_of(store), target, progress)
            copied.set_aside = _set_aside_other_history(path, store) if overwrite else None
            return copied
    except (Fault, Malformed) as flaw:
        return Copied(str(path), flaw=flaw, set_aside=_copy_damaged(store, path, overwrite, within))


def _copy_damaged(store: Store, path: Path, overwrite: bool, within: Access) -> Path | None:
    refuse_side_files(path, overwrite)
    with new_file(path, overwrite, within=within) as draft:
        if isinstance(store, SQLiteStore):
            store.copy_bytes(draft)
        else:
            with SQLiteStore.filling(draft, str(path)) as target:
                for page in store.pages(0, store.last_entry()):
                    target.append(page)
        # A nightly backup must not wipe out the last sound one, which a rescue needs.
        return _set_aside(path) if overwrite and path.exists() else None


def export(store: Store, path: Path, overwrite: bool, within: Access, progress: Progress) -> Copied:
    with new_file(path, overwrite, within=within) as draft:
        with draft.open("wb") as out:
            last = write_export(store, out, progress)
        set_aside = _set_aside_other_history(path, store) if overwrite else None
    return Copied(str(path), last, store.seal(last), set_aside=set_aside)


def _set_aside_other_history(path: Path, store: Store) -> Path | None:
    """Rename a campaign's file or an export, unless the store is shown to have all its entries."""
    if not holds_history(path):
        return None
    with suppress(TrackerError), opened(str(path.resolve())) as old:
        seals = (seal for _, seal in sealed_entries(old.rows()))
        [(last, seal)] = deque(enumerate(seals), maxlen=1) or [(0, "")]
        if last >= old.last and seal == store.seal(last):
            return None
    return _set_aside(path)


def _set_aside(path: Path) -> Path:
    rename(path.resolve(), older := _older_name(path), in_use=path)
    return older


def _older_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.older-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def scratch_file() -> Iterator[Path]:
    """An unused path in a private folder, which is deleted after the block."""
    with TemporaryDirectory(prefix="tracker-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "copy.db")


def copy_for_sandbox(store: Store, path: Path, progress: Progress) -> None:
    if isinstance(store, SQLiteStore):
        path.touch()
        with closing(SQLiteStore(path)) as target:
            store.copy_pages(target)
    else:
        with new_campaign_file(path) as filled:
            copy(source_of(store), filled, progress)

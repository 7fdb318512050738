"""Moving a campaign whole: copying its sealed entries into a new store."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

from msgspec import Struct

from tracker.domain.errors import Fault, TrackerError
from tracker.journal.files import Access, new_file
from tracker.journal.fold import rebuild
from tracker.journal.location import new_campaign_file, refuse_side_files
from tracker.journal.log import Progress
from tracker.journal.mapper import SPAN, DamagedEntry, Row, sealed_entries
from tracker.journal.sources import RestoreSource, source_of
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import PAGE, Malformed, Store
from tracker.journal.verify import check_start


class Copied(Struct):
    """What a copy holds, and what to call it.

    With a `flaw` it is as unsound as its source, and any file that it replaced was `set_aside`.
    """

    label: str
    entries: int = -1
    seal: str = ""
    flaw: TrackerError | None = None
    set_aside: Path | None = None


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


def backup(store: Store, path: Path, overwrite: bool, within: Access, progress: Progress) -> Copied:
    try:
        check_start(store)
        with new_campaign_file(path, overwrite, within=within) as target, store.checking_file():
            return copy(source_of(store), target, progress)
    except (Fault, Malformed) as flaw:
        set_aside = _copy_unchecked(store, path, overwrite, within)
        return Copied(str(path), flaw=flaw, set_aside=set_aside)


def _copy_unchecked(store: Store, path: Path, overwrite: bool, within: Access) -> Path | None:
    if isinstance(store, SQLiteStore) and store.file == Path(store.address):
        refuse_side_files(path, overwrite)
        with new_file(path, overwrite, within=within) as draft:
            store.copy_file(draft)
            return _set_aside(path) if overwrite else None
    with new_campaign_file(path, overwrite, within=within) as target:
        for page in store.pages(0, store.last_entry()):
            target.append(page)
        return _set_aside(path) if overwrite else None


def _set_aside(path: Path) -> Path | None:
    """A nightly backup must not wipe out the last sound one, which a rescue needs."""
    if not path.exists():
        return None
    names = (path.with_stem(f"{path.stem}.older-{number}") for number in count(1))
    return path.resolve().rename(next(name for name in names if not name.exists()))

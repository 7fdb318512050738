"""Copying sealed entries into a new store."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tracker.domain.errors import Fault, TrackerError
from tracker.journal.fold import fold_anew
from tracker.journal.log import Progress
from tracker.journal.mapper import DamagedEntry, Row, in_pages, sealed_entries
from tracker.journal.sources import RestoreSource
from tracker.journal.store import Store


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
    return copied


def fill(target: Store, entries: Iterable[list[Row]], progress: Progress, last: int) -> None:
    """Store entries from the first on, and fold them as they come."""

    def stored() -> Iterator[list[Row]]:
        for page in in_pages(entries):
            target.append(page)
            yield page

    fold_anew(target, stored(), progress, last)


@contextmanager
def scratch_file() -> Iterator[Path]:
    """An unused path in a private folder, which is deleted after the block."""
    with TemporaryDirectory(prefix="tracker-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "copy.db")

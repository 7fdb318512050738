"""Copying sealed entries from an export, a campaign's file or a server into a new store."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct

from tracker.domain.errors import BadInput, Fault, TrackerError
from tracker.journal.exports import Export
from tracker.journal.files import Access, access_to, at_home
from tracker.journal.fold import fold_anew
from tracker.journal.location import is_url, open_store
from tracker.journal.log import Progress
from tracker.journal.mapper import DamagedEntry, Row, in_pages, sealed_entries
from tracker.journal.sqlite import SIGNATURE, SQLiteStore
from tracker.journal.store import Malformed, Store
from tracker.journal.verify import check_start, last_checkpoint

_POWERSHELL = (
    "If PowerShell's > or | wrote this file, it changed the accents: export again with"
    " `tracker export FILE`, which writes the file itself. Otherwise"
)


class RestoreSource(Struct):
    """An export or a store to copy from.

    `last` and `seal` are what an export's first line claims. A store gives only `last`. `rows`
    raises at damage. `remains` goes on, with None where something could not be read.
    """

    rows: Callable[[], Iterable[Row]]
    remains: Callable[[], Iterable[Row | None]]
    access: Access
    last: int = -1
    seal: str = ""


def source_of(store: Store) -> RestoreSource:
    source = RestoreSource(store.every_row, store.salvaged_rows, access_to(store.file))
    with suppress(Malformed, TypeError):
        source.last = store.last_entry()
        # A checkpoint past the last entry shows that entries were cut off the end.
        source.last = max(source.last, last_checkpoint(store))
    return source


@contextmanager
def opened_source(location: str, damaged: bool = False) -> Iterator[RestoreSource]:
    if not is_url(location):
        path = at_home(location)
        piped = location == "-"
        with open(0, "rb", closefd=False) if piped else path.open("rb") as file:
            if piped or not file.peek().startswith(SIGNATURE):
                export = Export(file, "<stdin>" if piped else location)
                with _reading(export, access_to(None if piped else path), damaged) as source:
                    yield source
                return
    store = open_store(location) if is_url(location) else SQLiteStore(at_home(location))
    with closing(store):
        if not damaged:
            with store.checking_file():
                check_start(store)
        yield source_of(store)


@contextmanager
def _reading(export: Export, access: Access, damaged: bool) -> Iterator[RestoreSource]:
    source = RestoreSource(export.rows, export.remains, access)
    if export.heading:
        source.last = export.heading.entries
        source.seal = export.heading.seal
    elif not damaged:
        hint = "Give a file from `export` or `backup`. --rescue passes over a bad first line."
        raise BadInput(f"{export.label} is not an export.", hint)
    try:
        yield source
    except DamagedEntry as damage:
        if export.saved_on_windows:
            damage.hint = f"{_POWERSHELL} {damage.hint}"
        raise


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


def whole_entries(source: RestoreSource) -> Iterator[tuple[list[Row], str]]:
    """Each entry with its seal. Any damage is an error, and so is a source that was cut short."""
    last = -1
    seal = ""
    for entry, seal in sealed_entries(source.rows()):
        last += 1
        yield entry, seal
    if last < max(source.last, 0):
        raise DamagedEntry(last + 1, "is missing: the file was cut short")
    if source.seal and (source.last, source.seal) != (last, seal):
        raise Fault("The first line does not match the entries.", "--rescue ignores it.")


def copy(source: RestoreSource, target: Store, progress: Progress) -> Copied:
    """Fill an empty store. Any damage is an error."""
    copied = Copied(target.label)

    def entries() -> Iterator[list[Row]]:
        for entry, seal in whole_entries(source):
            copied.seal = seal
            copied.entries += 1
            yield entry

    fill(target, entries(), progress, source.last)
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

"""What a campaign can be restored from: an export, a campaign's file, or a server."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress

from msgspec import Struct

from tracker.domain.errors import BadInput
from tracker.journal.exports import Export
from tracker.journal.files import Access, access_to, at_home
from tracker.journal.location import is_url, open_store
from tracker.journal.mapper import DamagedEntry, Row
from tracker.journal.sqlite import SIGNATURE, SQLiteStore
from tracker.journal.store import Malformed, Store
from tracker.journal.verify import check_start, last_checkpoint

_POWERSHELL = (
    "If PowerShell's > or | wrote this file, it changed the accents: export again with"
    " `tracker export FILE`, which writes the file itself. Otherwise"
)


class RestoreSource(Struct):
    """`last` and `seal` are what an export's first line claims. A store gives only `last`.

    `rows` fails at damage. `remains` goes on, with None where something could not be read.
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
        # A checkpoint may remember entries that were cut off the end.
        source.last = max(source.last, last_checkpoint(store))
    return source


@contextmanager
def opened(location: str, damaged: bool = False) -> Iterator[RestoreSource]:
    if not is_url(location):
        path, piped = at_home(location), location == "-"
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
    def rows() -> Iterator[Row]:
        for row in export.rows():
            if isinstance(row, BadInput):
                raise row
            yield row

    def remains() -> Iterator[Row | None]:
        return (None if isinstance(row, BadInput) else row for row in export.rows())

    source = RestoreSource(rows, remains, access)
    if export.heading:
        source.last, source.seal = export.heading.entries, export.heading.seal
    elif not damaged:
        hint = "Give a file from `export` or `backup`. --rescue passes over a bad first line."
        raise BadInput(f"{export.label} is not an export.", hint)
    try:
        yield source
    except DamagedEntry as damage:
        if export.saved_on_windows:
            damage.hint = f"{_POWERSHELL} {damage.hint}"
        raise

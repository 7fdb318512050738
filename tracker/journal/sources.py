"""What a campaign can be restored from: an export, a campaign's file, or a server."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from tracker.journal.files import OWNER, Access, access_to
from tracker.journal.journal import campaign_start
from tracker.journal.location import at_home, is_url, open_store
from tracker.journal.mapper import Row
from tracker.journal.sqlite import SIGNATURE, SQLiteStore
from tracker.journal.transfer import Export, Heading


@contextmanager
def opened(source: str, rescue: bool) -> Iterator[tuple[Iterable[Row], Heading | None, Access]]:
    if is_url(source):
        with closing(open_store(source)) as server:
            yield server.every_row(), None, OWNER
        return
    path = at_home(source)
    with path.open("rb") if source != "-" else open(0, "rb", closefd=False) as file:
        access = OWNER if source == "-" else access_to(path)
        if source == "-" or not file.peek().startswith(SIGNATURE):
            exported = Export(file, "<stdin>" if source == "-" else source, rescue)
            yield exported.rows(), exported.heading, access
            return
    with closing(SQLiteStore(path)) as store:
        if rescue:
            yield store.salvaged_rows(), None, access
            return
        with store.checking_file():
            campaign_start(store)
        yield store.every_row(), None, access

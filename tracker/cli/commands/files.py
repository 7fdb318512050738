"""Copies of a campaign, and proof that it is whole."""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from projections.page import Line, Page, Row, entries
from tracker.cli.arguments import FILE, OVERWRITE
from tracker.cli.language.params import Argument, Option, literal
from tracker.cli.output.outfile import output_file, refuse_campaign
from tracker.cli.request import Request
from tracker.cli.verb import FORMAT, action
from tracker.domain.errors import BadInput, quoted
from tracker.journal import fold, mapper, transfer
from tracker.journal import verify as proof
from tracker.journal.journal import campaign_start
from tracker.journal.location import at_home, is_url, new_campaign_file, new_store, open_store
from tracker.journal.sqlite import SIGNATURE, SQLiteStore
from tracker.journal.store import Store

_NO_SCRIPT = ("shell", "prompt")
_HOLDS_SECRETS = "It is complete, so it holds the secrets too."


def _campaign(request: Request) -> Store:
    """The store, without folding it: these commands must cope with damaged snapshots."""
    campaign_start(request.console.store)
    return request.console.store


@action("backup kittiwake-2026.db", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def backup(request: Request, path: Path, overwrite: bool = False) -> None:
    """Copy the campaign to a file, even in the middle of play."""
    store = _campaign(request)
    refuse_campaign(request.console, path)
    with new_campaign_file(path, overwrite) as target:
        copied = transfer.copy(store.every_row(), target, request.console.progress)
    request.console.say([Line(f"Copied {entries(copied.entries)} to {path}. {_HOLDS_SECRETS}")])


@action("export kittiwake.jsonl", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def export(request: Request, path: Path, overwrite: bool = False) -> None:
    """Write the whole journal as JSON Lines.

    With - for FILE, it goes to standard output.
    """
    store = _campaign(request)
    if str(path) == "-":
        transfer.export(store, sys.stdout.buffer, request.console.progress)
        print(_HOLDS_SECRETS, file=sys.stderr)
        return
    with output_file(request.console, path, overwrite) as draft, draft.open("wb") as out:
        copied = transfer.export(store, out, request.console.progress)
    request.console.say([Line(f"Wrote {entries(copied.entries)} to {path}. {_HOLDS_SECRETS}")])


@action(
    "restore kittiwake.jsonl",
    Argument("source", literal("FILE", str)),
    Option("--rescue", None, "Keep the entries before any damage, and say where it stopped."),
    places=("shell",),
)
def restore(request: Request, source: str, rescue: bool = False) -> None:
    """Make the -c campaign from an export or a backup.

    Every seal is checked. The campaign must not exist yet: `tracker -c NEW restore FILE`.
    """
    console = request.console
    if console.location is None:
        raise BadInput("The new campaign needs a name.", "Give `tracker -c NEW restore FILE`.")
    with _rows_of(source, rescue) as (rows, heading), new_store(console.location) as target:
        copied = transfer.copy(rows, target, console.progress, heading, rescue)
    told = f"{entries(copied.entries)} into {target.label}."
    if copied.stopped:
        told = f"Rescued {told} It stopped after entry {copied.entries}: {copied.stopped}"
    console.say([Line(told if copied.stopped else f"Restored {told}"), Line(f"Seal {copied.seal}")])


@contextmanager
def _rows_of(
    source: str, rescue: bool
) -> Iterator[tuple[Iterable[mapper.Row], transfer.Heading | None]]:
    if is_url(source):
        with closing(open_store(source)) as server:
            yield server.every_row(), None
        return
    path = at_home(source)
    with path.open("rb") if source != "-" else open(0, "rb", closefd=False) as file:
        if source == "-" or not file.peek().startswith(SIGNATURE):
            exported = transfer.Export(file, "<stdin>" if source == "-" else source, rescue)
            yield exported.rows(), exported.heading
            return
    with closing(SQLiteStore(path)) as store:
        if rescue:
            yield store.salvaged_rows(), None
            return
        with store.checking_file():
            campaign_start(store)
        yield store.every_row(), None


def _seal(typed: str) -> str:
    if re.fullmatch("[0-9a-f]{16,64}", seal := typed.strip().lower()):
        return seal
    raise BadInput(f"{quoted(typed)} is not a seal.", "Give at least its first 16 characters.")


def _report(request: Request, data: Row, *lines: str) -> None:
    request.show(Page(data, [Line(line) for line in lines], [data]))


@action(
    "verify", Option("--seal", literal("HASH", _seal), "A seal that was kept elsewhere."), FORMAT
)
def verify(request: Request, seal: str = "") -> None:
    """Prove that no stored event was changed, removed or moved.

    A cut tail or a full rewrite shows only against --seal.
    """
    if request.console.place == "script":
        request.console.journal.flush()
    found = proof.verify(request.console.store, request.console.progress, seal)
    lines = [f"{entries(found.entries)} and {found.events:,} events are as they were written."]
    if seal:
        lines.append(f"The journal still holds the history sealed at entry {found.sealed_at}.")
    _report(request, msgspec.structs.asdict(found), *lines, f"Seal {found.seal}")


@action("rebuild", FORMAT, places=_NO_SCRIPT)
def rebuild(request: Request) -> None:
    """Make every snapshot and index anew from the events."""
    store = _campaign(request)
    with store.locked():
        last, events = fold.rebuild(store, request.console.progress)
    request.console.close()
    told = f"Rebuilt every projection from {events:,} events in {entries(last)}."
    _report(request, {"entries": last, "events": events}, told)

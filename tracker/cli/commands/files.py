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
from tracker.cli.request import Call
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


def _campaign(call: Call) -> Store:
    """The store, without folding it: these commands must cope with damaged snapshots."""
    campaign_start(call.desk.store)
    return call.desk.store


@action("backup kittiwake-2026.db", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def backup(call: Call, path: Path, overwrite: bool = False) -> None:
    """Copy the campaign to a file, even in the middle of play."""
    store = _campaign(call)
    refuse_campaign(call.desk, path)
    with new_campaign_file(path, overwrite) as target:
        copied = transfer.copy(store.every_row(), target, call.desk.progress)
    call.desk.say([Line(f"Copied {entries(copied.entries)} to {path}. {_HOLDS_SECRETS}")])


@action("export kittiwake.jsonl", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def export(call: Call, path: Path, overwrite: bool = False) -> None:
    """Write the whole journal as JSON Lines.

    With - for FILE, it goes to standard output.
    """
    store = _campaign(call)
    if str(path) == "-":
        transfer.export(store, sys.stdout.buffer, call.desk.progress)
        print(_HOLDS_SECRETS, file=sys.stderr)
        return
    with output_file(call.desk, path, overwrite) as draft, draft.open("wb") as out:
        copied = transfer.export(store, out, call.desk.progress)
    call.desk.say([Line(f"Wrote {entries(copied.entries)} to {path}. {_HOLDS_SECRETS}")])


@action(
    "restore kittiwake.jsonl",
    Argument("source", literal("FILE", str)),
    Option("--rescue", None, "Keep the entries before any damage, and say where it stopped."),
    places=("shell",),
)
def restore(call: Call, source: str, rescue: bool = False) -> None:
    """Make the -c campaign from an export or a backup.

    Every seal is checked. The campaign must not exist yet: `tracker -c NEW restore FILE`.
    """
    desk = call.desk
    if desk.location is None:
        raise BadInput("The new campaign needs a name.", "Give `tracker -c NEW restore FILE`.")
    with _rows_of(source, rescue) as (rows, heading), new_store(desk.location) as target:
        copied = transfer.copy(rows, target, desk.progress, heading, rescue)
    told = f"{entries(copied.entries)} into {target.label}."
    if copied.stopped:
        told = f"Rescued {told} It stopped after entry {copied.entries}: {copied.stopped}"
    desk.say([Line(told if copied.stopped else f"Restored {told}"), Line(f"Seal {copied.seal}")])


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


def _report(call: Call, data: Row, *lines: str) -> None:
    call.show(Page(data, [Line(line) for line in lines], [data]))


@action(
    "verify", Option("--seal", literal("HASH", _seal), "A seal that was kept elsewhere."), FORMAT
)
def verify(call: Call, seal: str = "") -> None:
    """Prove that no stored event was changed, removed or moved.

    A cut tail or a full rewrite shows only against --seal.
    """
    if call.desk.place == "script":
        call.desk.journal.flush()
    found = proof.verify(call.desk.store, call.desk.progress, seal)
    lines = [f"{entries(found.entries)} and {found.events:,} events are as they were written."]
    if seal:
        lines.append(f"The journal still holds the history sealed at entry {found.sealed_at}.")
    _report(call, msgspec.structs.asdict(found), *lines, f"Seal {found.seal}")


@action("rebuild", FORMAT, places=_NO_SCRIPT)
def rebuild(call: Call) -> None:
    """Make every snapshot and index anew from the events."""
    store = _campaign(call)
    with store.locked():
        last, events = fold.rebuild(store, call.desk.progress)
    call.desk.close()
    told = f"Rebuilt every projection from {events:,} events in {entries(last)}."
    _report(call, {"entries": last, "events": events}, told)

"""Copies of a campaign, and proof that it is whole."""

import re
import sys
from pathlib import Path

import msgspec

from tracker import backup_restore, copies
from tracker.cli.arguments import FILE, FORMAT, OVERWRITE
from tracker.cli.joining.catch_up import catch_up_with
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.domain.errors import BadInput, quoted
from tracker.language.params import Argument, Option, literal
from tracker.presentation.narration.register import fates
from tracker.presentation.page import Line, Page, Row, entries

_NO_SCRIPT = ("shell", "prompt")
_HOLDS_SECRETS = "It is complete, so it holds the secrets too."


@action("backup kittiwake-2026.db", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def backup(request: Request, path: Path, overwrite: bool = False) -> None:
    """Copy the campaign to a file, even in the middle of play.

    A damaged campaign is copied as it is, with a warning.
    """
    console = request.console
    copied = backup_restore.backup(console.locate(), path, overwrite, console.progress)
    if not copied.flaw:
        _tell_copy(request, f"Copied {entries(copied.entries)} to {path}.", copied.set_aside)
        return
    _tell_copy(request, f"Copied the campaign to {path} as it is.", copied.set_aside)
    print(f"Warning: the campaign is not sound, nor is this copy. {copied.flaw}", file=sys.stderr)


def _tell_copy(request: Request, done: str, set_aside: Path | None) -> None:
    lines = [Line(f"{done} {_HOLDS_SECRETS}")]
    if set_aside:
        kept = f"The file that was there has entries that this may lack. It is kept as {set_aside}."
        lines.append(Line(kept, tone="alert"))
    request.console.say(lines)


@action("export kittiwake.jsonl", Argument("path", FILE), OVERWRITE, places=_NO_SCRIPT)
def export(request: Request, path: Path, overwrite: bool = False) -> None:
    """Write the whole journal as JSON Lines.

    With - for FILE, it goes to standard output.
    """
    location = request.console.locate()
    if str(path) == "-":
        backup_restore.export(location, sys.stdout.buffer, progress=request.console.progress)
        print(_HOLDS_SECRETS, file=sys.stderr)
        return
    copied = backup_restore.export(location, path, overwrite, request.console.progress)
    _tell_copy(request, f"Wrote {entries(copied.entries)} to {path}.", copied.set_aside)


@action(
    "restore kittiwake.jsonl",
    Argument("source", literal("SOURCE", str)),
    Argument("older", literal("OLDER", str), optional=True),
    Option("--rescue", None, "Keep every entry that can still be read, and say what is lost."),
    Option("--catch-up", None, "Into a campaign that exists: take the entries that it lacks."),
    Option("--tail", FILE, "Where the two have parted, write SOURCE's own entries as a script."),
    Option("--overwrite", None, "Where they have parted, take SOURCE's history. A backup is kept."),
    Option("--yes", None, "Overwrite without asking, though SOURCE has not carried every entry."),
    places=_NO_SCRIPT,
)
def restore(
    request: Request,
    source: str,
    older: str = "",
    rescue: bool = False,
    catch_up: bool = False,
    tail: Path | None = None,
    overwrite: bool = False,
    yes: bool = False,
) -> None:
    """Make a campaign from a copy, or bring one up to date.

    SOURCE is an export, a backup or an address, and every seal is checked. A new campaign needs
    a name: `tracker -c NEW restore SOURCE`. With --rescue, damaged entries are taken from the
    latest backup, or from an OLDER copy that you name.
    """
    console = request.console
    if older and not rescue:
        raise BadInput("A second file is only for a rescue.", "Add --rescue, or leave it out.")
    if (tail or overwrite) and not catch_up:
        raise BadInput("--tail and --overwrite are for catching up.", "Add --catch-up.")
    if catch_up and (rescue or (tail and overwrite)):
        raise BadInput("--catch-up takes --tail or --overwrite, or neither.", "Leave the rest out.")
    if yes and not overwrite:
        raise BadInput("--yes is for --overwrite.", "Leave it out.")
    if not catch_up or source == "-":
        console.allow("restore -" if catch_up else "restore", ("shell",))
    if catch_up:
        catch_up_with(request, source, tail, overwrite, yes)
        return
    if console.location is None:
        raise BadInput("The new campaign needs a name.", "Give `tracker -c NEW restore FILE`.")
    if rescue:
        _rescue(request, source, older, console.location)
        return
    copied = backup_restore.restore(source, console.location, console.progress)
    told = f"Restored {entries(copied.entries)} into {copied.label}."
    console.say([Line(told), Line(f"Seal {copied.seal}")])


def _rescue(request: Request, source: str, older: str, location: str) -> None:
    progress = request.console.progress
    saved, used = backup_restore.rescue(source, location, request.author, older, progress)
    told = [f"Rescued {entries(saved.entries)} into {saved.label}.", *fates(saved.report)]
    if used and not older:
        told.append(f"The older copy is the backup {used}.")
    if saved.whole:
        told.append("Nothing is lost: the seals prove it whole.")
    elif not saved.report.lost:
        told.append("Whatever was recorded after the older copy was made is lost.")
    else:
        told.append(
            "`fix NUMBER COMMAND` enters a lost entry again, and brings back what it struck."
        )
    if saved.withheld:
        told.append(
            f"A lost entry may have concealed something, so entry {saved.withheld} conceals all"
            " that it could have. Look with --referee. If you are sure, `undo` lifts that now;"
            " later it takes a `reveal` of each."
        )
    request.console.say(map(Line, [*told, f"Seal {saved.seal}"]))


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
        found = request.campaign.verify(seal)
    else:
        found = copies.verify(request.console.locate(), seal, request.console.progress)
    lines = [f"{entries(found.entries)} and {found.events:,} events are as they were written."]
    if seal:
        lines.append(f"The journal still holds the history sealed at entry {found.sealed_at}.")
    _report(request, msgspec.structs.asdict(found), *lines, f"Seal {found.seal}")


@action("rebuild", FORMAT, places=_NO_SCRIPT)
def rebuild(request: Request) -> None:
    """Make every snapshot and index anew from the events."""
    last, events = copies.rebuild(request.console.locate(), request.console.progress)
    request.console.close()
    told = f"Rebuilt every projection from {events:,} events in {entries(last)}."
    _report(request, {"entries": last, "events": events}, told)

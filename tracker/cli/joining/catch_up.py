"""`restore --catch-up`: taking another copy's entries, or saying where the two have parted."""

import sys
from collections.abc import Iterator
from pathlib import Path

from tracker import Campaign, Entry, View, copies
from tracker.backup_restore import OtherCopy, other_copy
from tracker.cli.joining.shown import may_tell_entries
from tracker.cli.joining.tail import already_carried, told
from tracker.cli.joining.tail_file import write_tail
from tracker.cli.request import Request
from tracker.domain.errors import Refusal
from tracker.presentation.page import Line, entries, joined

_ENTRIES_SHOWN = 5
_ONLY_FOR_THE_REFEREE = Line("With --referee it shows them all.", " ", "quiet")


def catch_up_with(
    request: Request, source: str, tail: Path | None, overwrite: bool, yes: bool
) -> None:
    console = request.console
    with other_copy(source, console.locate(), console.progress) as other:
        if other.shared == other.theirs == other.ours:
            console.say([Line(f"{other.label} is already up to date.")])
        elif other.shared == other.theirs:
            more = entries(other.ours - other.shared)
            console.say([Line(f"{other.label} has all of those entries, and {more} more.")])
        elif other.shared == other.ours:
            _take(request, other)
        else:
            with Campaign.open(other.whole(), progress=console.progress) as theirs:
                if not overwrite:
                    _tell_parting(request, source, theirs, other.shared)
                    _join(request, theirs, other.shared, tail)
                elif _may_overwrite(request, theirs, other.shared, yes):
                    _take(request, other)


def _take(request: Request, other: OtherCopy) -> None:
    set_aside = other.take()
    taken = entries(other.theirs - other.shared)
    request.console.say([Line(f"Took {taken} into {other.label}, which is now up to date.")])
    if set_aside:
        own = f"Its own {entries(other.ours - other.shared)} after #{other.shared} gave way"
        request.console.say([Line(f"{own}. It is kept as it was in {set_aside}.")])


def _tell_parting(request: Request, source: str, theirs: Campaign, shared: int) -> None:
    name = "The other copy" if copies.is_url(source) or source == "-" else source
    say = request.console.say
    say([Line(f"The copies have parted after entry {shared}.")])
    may_tell = may_tell_entries(request, theirs, shared)
    for label, campaign in ((request.campaign.label, request.campaign), (name, theirs)):
        view = campaign.view(audience=request.audience)
        own = list(view.recorded(shared + 1, view.last))
        say([_summary(label, own)])
        if may_tell:
            say(_first_few(view, own))
    if not may_tell:
        say([_ONLY_FOR_THE_REFEREE])


def _summary(label: str, own: list[Entry]) -> Line:
    authors = joined(list(dict.fromkeys(entry.head.author for entry in own)))
    latest = own[-1].head.time[:16].replace("T", " ")
    return Line(f"{label} has {entries(len(own))} since, by {authors}, the last at {latest}.")


def _first_few(view: View, own: list[Entry]) -> Iterator[Line]:
    for entry in own[:_ENTRIES_SHOWN]:
        yield Line(told(view, entry), f"#{entry.number}")
    if len(own) > _ENTRIES_SHOWN:
        yield Line(f"and {len(own) - _ENTRIES_SHOWN:,} more", " ", "quiet")


def _join(request: Request, theirs: Campaign, shared: int, tail: Path | None) -> None:
    ours = request.campaign
    if carried := already_carried(ours, theirs, shared):
        cause = f"Nothing was changed. The other has run this copy's tail, up to #{max(carried)}."
        if len(carried) < ours.last - shared:
            raise Refusal(cause, "Carry the rest there too, with --tail. Then give --overwrite.")
        raise Refusal(cause, "--overwrite takes its history.")
    if not tail:
        hint = "--tail FILE writes the other's entries as a script to `run` here."
        raise Refusal("Nothing was changed.", f"{hint} --overwrite takes its history.")
    write_tail(request, theirs, shared, tail)


def _may_overwrite(request: Request, theirs: Campaign, shared: int, yes: bool) -> bool:
    """Whether this copy may be overwritten. It lists the entries that would be lost, and asks."""
    console = request.console
    view = request.latest()
    carried = already_carried(request.campaign, theirs, shared)
    lost = [one for one in view.recorded(shared + 1, view.last) if one.number not in carried]
    if not lost:
        return True
    console.say([Line(f"The other copy lacks {entries(len(lost))} of this one's:", tone="alert")])
    may_tell = may_tell_entries(request, theirs, shared)
    for entry in lost:
        what = told(view, entry) if may_tell else f"By {entry.head.author}."
        console.say([Line(what, f"#{entry.number}")])
    if not may_tell or any(entry.hidden for entry in lost):
        console.say([_ONLY_FOR_THE_REFEREE])
    if yes:
        return True
    if not sys.stdin.isatty():
        hint = "Carry them there first, with --tail. To let them go, add --yes."
        raise Refusal("Nothing was changed.", hint)
    return console.confirm([], "Let them go? A backup will keep them.")

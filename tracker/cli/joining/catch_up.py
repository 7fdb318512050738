"""`restore --catch-up`: taking another copy's entries, or saying where the two have parted."""

import sys
from collections.abc import Iterator
from pathlib import Path

from tracker import Campaign, View, copies
from tracker.backup_restore import OtherCopy, other_copy
from tracker.cli.joining.shown import may_show_other
from tracker.cli.joining.tail import already_carried, told
from tracker.cli.joining.tail_file import write_tail
from tracker.cli.request import Request
from tracker.domain.errors import Refusal
from tracker.presentation.page import Line, entries, joined

_ENTRIES_SHOWN = 5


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
    say(_since(shared, request.campaign.label, request.latest()))
    if may_show_other(request, theirs, shared):
        say(_since(shared, name, theirs.view(audience=request.audience)))
    else:
        count = entries(theirs.last - shared)
        say([Line(f"{name} has {count} since, which --referee shows.")])


def _since(shared: int, label: str, view: View) -> Iterator[Line]:
    own = list(view.recorded(shared + 1, view.last))
    authors = joined(list(dict.fromkeys(entry.head.author for entry in own)))
    latest = own[-1].head.time[:16].replace("T", " ")
    yield Line(f"{label} has {entries(len(own))} since, by {authors}, the last at {latest}:")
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
    console.say(Line(told(view, entry), f"#{entry.number}") for entry in lost)
    if any(entry.hidden for entry in lost):
        console.say([Line("With --referee it shows the secrets.", " ", "quiet")])
    if yes:
        return True
    if not sys.stdin.isatty():
        hint = "Carry them there first, with --tail. To let them go, add --yes."
        raise Refusal("Nothing was changed.", hint)
    return console.confirm([], "Let them go? A backup will keep them.")

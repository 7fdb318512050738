"""A character's whole sheet: the blocks that the terminal prints, at a place in the story."""

from collections.abc import Iterable

from msgspec import Raw, Struct
from msgspec.json import encode

from tracker.presentation.html.right_to_left import isolated_within
from tracker.presentation.page import Line
from tracker.presentation.reports.replay import Scope
from tracker.presentation.reports.sheets import sheet
from tracker.reading.view import View


class DatedSheet(Struct):
    """A whole sheet as it stood at `place`. A file shows it there and at any earlier place."""

    place: int
    blocks: Raw


def whole_sheet(view: View, who: int, place: int) -> Raw:
    """The sheet at a place in the corrected story or, for 0, in the present."""
    then = view.corrected_until(place) if place else view
    return Raw(isolated_within(_encoded(then, who, dated=bool(place))))


def sheets_of_a_file(view: View, scope: Scope, cast: Iterable[int]) -> dict[int, list[DatedSheet]]:
    """Each sheet at the end of a scope, and before each unmasking that it would give away.

    The earliest comes first. A sheet for every entry would make a file many times as long.
    """
    end = view.corrected_until(scope.last)
    sheets = {who: [(scope.last, _encoded(end, who))] for who in cast}
    for place, name in sorted(_unmaskings(view), reverse=True):
        if scope.first < place <= scope.last:
            before = view.corrected_until(place - 1)
            name_in_json = encode(name).strip(b'"')
            for who, versions in sheets.items():
                _, earliest = versions[0]
                if name_in_json in earliest:
                    versions.insert(0, (place - 1, _encoded(before, who)))
    return {
        who: [DatedSheet(place, Raw(isolated_within(blocks))) for place, blocks in versions]
        for who, versions in sheets.items()
    }


def _unmaskings(view: View) -> list[tuple[int, str]]:
    """Each place where a mask gives way to another or to the true name, with the new name."""
    masked = view.once_hidden() if view.has_masks else []
    return [change for who in masked for change in view.known_names(who)[1:]]


def _encoded(view: View, who: int, dated: bool = True) -> bytes:
    if not view.state.cast.find(who):
        return encode([])
    blocks = sheet(view, who, everything=True).blocks
    if dated:
        blocks.insert(1, Line(f"As it stood after entry {view.last}.", tone="quiet"))
    return encode(blocks)

"""The cast. Its CSV is what `import` reads."""

from projections.models.sheet import Profile
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.names import normalise
from tracker.domain.records import SKILLS
from tracker.presentation.narration.characters import role
from tracker.presentation.page import Block, Line, Page, Row, Table
from tracker.presentation.reports.hidden import kept_from_players, visibility_fields
from tracker.reading.view import View

_FIRST = (
    "name",
    "kind",
    "size",
    "influence",
    *SKILLS,
    "resolve",
    "grit",
    "languages",
    "impression",
    "sway",
    "trouble",
    "condition",
    "retired",
    "follows",
    "reminder",
)
_LEFT_TO_THE_SHEET = ("control", "wit", "rank", "range", "cost", "modifiers")
_COLUMNS = "name", "kind", "influence", "sway", "cmd/neg/perf", "condition"


def cast(view: View, everything: bool = False, kind: str = "") -> Page:
    everyone = [one for one in view.cast() if everything or not one.retired]
    listed = [one for one in everyone if kind in ("", one.kind)]
    if not listed:
        start = "Nobody yet. Start with `add NAME INFLUENCE --as player`."
        return Page([], [Line(f"There is no {kind}." if everyone else start)], [], _FIRST)
    names = {one.name for one in everyone}
    highest = _highest(everyone)
    rows = [_row(one, names) for one in listed]
    data = [
        row | {"counters": one.scores and dict(one.scores.counters), "highest": one.id in highest}
        for one, row in zip(listed, rows, strict=True)
    ]
    blocks: list[Block] = [Table(_COLUMNS, [_line(one, one.id in highest) for one in listed])]
    if any(one.id in highest for one in listed):
        shown = "" if all(one.scores for one in everyone) else " of those that are not hidden"
        blocks.append(Line(f"* The highest sway{shown}.", tone="quiet"))
    blocks += kept_from_players(view, (one.id for one in listed))
    blocks += [Line(f"{one.name}: {one.reminder}") for one in listed if one.reminder]
    flat = [row | counters for row, counters in zip(rows, _counters(listed), strict=True)]
    return Page(data, blocks, flat)


def _highest(everyone: list[Profile]) -> set[int]:
    """The characters in play who have the highest visible sway, if that is above 0."""
    sways = {one.id: one.scores.sway for one in everyone if one.scores and one.in_play}
    most = max(sways.values(), default=0)
    return {who for who, sway in sways.items() if sway == most > 0}


def _row(one: Profile, names: set[str]) -> Row:
    fields = (name for name in (*_FIRST, *SHEET_FIELDS) if name not in _LEFT_TO_THE_SHEET)
    return {name: one.fields.get(name) for name in fields} | {
        "follows": one.follows if one.follows in names else None,
        "reminder": one.reminder or None,
        "status": one.scores and one.scores.status,
        **visibility_fields(one.veil),
    }


def _counters(listed: list[Profile]) -> list[Row]:
    """One column for each counter, however each character spells it."""
    held = [one.scores.counters if one.scores else {} for one in listed]
    columns: dict[str, str] = {}
    rows = [
        {columns.setdefault(normalise(name), f"counter: {name}"): own[name] for name in own}
        for own in held
    ]
    return [dict.fromkeys(columns.values()) | row for row in rows]


def _line(one: Profile, highest: bool) -> list[object]:
    name = one.name + (" *" if highest else "")
    kind = role(one.kind, one.size)
    condition = "retired" if one.retired else one.condition
    if not one.scores:
        return [name, kind, None, None, "hidden", condition]
    skills = "/".join(str(one.fields[skill]) for skill in SKILLS)
    return [name, kind, one.scores.influence, one.scores.sway, skills, condition]

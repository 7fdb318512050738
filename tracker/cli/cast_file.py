"""A cast in CSV: which columns it has, and what each cell says."""

import re
from typing import Any, NamedTuple

from tracker.cli.output.formats import FORMULA
from tracker.domain import values
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.fields import SETTABLE_CHARACTER
from tracker.domain.names import normalise
from tracker.domain.records import SKILLS
from tracker.language.spreadsheet import Row, Spreadsheet

AT_ENTRANCE = (
    *("influence", "kind", "size", "follows", "languages", *SKILLS, "resolve", "grit"),
    *("impression", "reminder"),
)
"""What `add` takes."""

_SINCE = ("sway", "trouble", "doubt", "agony", "infamy", "status", "eliminated", "retired")
VEILS = ("secret", "known_as", "scores_hidden")
COLUMNS = ("name", *AT_ENTRANCE, *_SINCE, *VEILS)
"""In the order in which they are applied. Counters come last."""

COUNTER = "counter: "

_PARSERS = SETTABLE_CHARACTER | {"name": values.name, "known_as": values.name}
_FREE_TEXT = ("name", "known_as", "follows", "impression", "reminder")
_FLAGS = ("grit", "eliminated", "retired", "secret", "scores_hidden")
_DERIVED = ("condition",)
_ALIASES = {
    "character": "name",
    "as": "kind",
    "speaks": "languages",
    "language": "languages",
    "alias": "known_as",
    "character_name": "name",
}
_NOTHING = ("-", "--", "n/a", "none")
_LIKE_A_VEIL = re.compile(r"(?<![a-z])(sec[re]+t|hid|conceal|mask|privat|unknown|known|alias|aka)")
_DOUBTFUL = "? "
_TICKS = ("x", "✓", "✔")
_SUM = re.compile(r"((grand |sub-? ?)?totals?|sum|average|mean)\W*")


class Member(NamedTuple):
    """One row. `fields` has the value of each filled cell but the name, by column."""

    row: int
    name: str
    fields: dict[str, Any]

    @property
    def veiled(self) -> bool:
        return any(map(self.fields.get, VEILS))


class CastFile:
    """Unless it is read by the `referee`, an error repeats nothing from a row that is veiled."""

    def __init__(self, label: str, text: str, referee: bool) -> None:
        self.label = label
        self._referee = referee
        self._sheet = sheet = Spreadsheet(label, text, _column, key="name")
        self._doubtful = [column for column in sheet.columns if column.startswith(_DOUBTFUL)]
        self.ignored = [heading for heading in sheet.ignored if heading not in _DERIVED]
        self.ignored += [column.removeprefix(_DOUBTFUL) for column in self._doubtful]
        self._order = [*COLUMNS, *(c for c in sheet.columns if c.startswith(COUNTER))]
        if not sheet.rows:
            raise BadInput(f"{label} has no characters.", "Put one in each row under the header.")
        self.members = list(map(self._member, sheet.rows))
        first: dict[str, int] = {}
        for member in self.members:
            if (row := first.setdefault(normalise(member.name), member.row)) != member.row:
                twice = Refusal(f"Row {row} has that name too.", "Keep one of them.")
                raise self.placed(twice, member.row, "name")

    def placed(self, error: TrackerError, row: int, column: str) -> TrackerError:
        error.hint = f"{error.hint} Nothing was imported.".strip()
        error.secret |= column == "reminder"
        return self._sheet.placed(error, row, column)

    def _refuse_doubtful(self, row: Row) -> None:
        """To pass over a tick under "Hidden", or a name under "Mask", would publish a secret."""
        for column in filter(row.cells.get, self._doubtful):
            heading, cell = column.removeprefix(_DOUBTFUL), row.cells[column]
            is_mask = re.search("mask|known|alias|aka", normalise(heading))
            if _is_ticked(cell) or (is_mask and _tidied("known_as", cell)):
                hint = "Call it secret, known-as or scores-hidden, or else something unlike them."
                error = BadInput("That column may be meant to hide them.", hint)
                raise self.placed(error, row.number, heading)

    def _member(self, row: Row) -> Member:
        self._refuse_doubtful(row)
        fields, column = {}, "name"
        try:
            if "name" not in row.cells:
                raise BadInput("It is empty.", "Give each character a name.")
            if _SUM.fullmatch(normalise(row.cells["name"])) and "kind" not in row.cells:
                hint = "Delete the row or, if it is a character, fill in their kind."
                raise BadInput("That looks like a row of totals, not a character.", hint)
            for column in filter(row.cells.get, self._order):
                if text := _tidied(column, row.cells[column]):
                    fields[column] = _parsed(column, text)
        except TrackerError as error:
            said = (normalise(row.cells.get(veil, "no")) for veil in VEILS)
            error.secret = not self._referee and any(s not in ("no", "false") for s in said)
            raise self.placed(error, row.number, column) from None
        return Member(row.number, fields.pop("name"), fields)


def _column(heading: str) -> str:
    if counter := re.fullmatch(r"\s*counter\s*:\s*(\S.*)", heading, re.IGNORECASE):
        return COUNTER + counter[1]
    name = re.sub("[ -]", "_", normalise(heading).partition("(")[0].strip(":*? "))
    name = _ALIASES.get(name, name)
    if name in COLUMNS:
        return name
    return _DOUBTFUL + heading if _LIKE_A_VEIL.search(name) else ""


def _is_ticked(text: str) -> bool:
    return normalise(text).rstrip(".! ") in (*_TICKS, *values.YES)


def _tidied(column: str, text: str) -> str:
    """A cell without what a spreadsheet, or a habit of writing sentences, has added."""
    text = text[1:] if text.startswith("'") and FORMULA.match(text) else text
    if column in ("known_as", "follows"):
        return "" if normalise(text) in (*_NOTHING, "no", "false") else text
    if column in _FREE_TEXT:
        return text
    text = "" if normalise(text) in _NOTHING else text.rstrip(".! ")
    return re.sub(r"^'?([+-]?\d+)([.,]0{1,2})?$", r"\1", re.sub(r"^[−–](?=\d)", "-", text))


def _parsed(column: str, text: str) -> Any:
    if column in _FLAGS:
        return _is_ticked(text) or values.flag(text)
    if column.startswith(COUNTER):
        return values.signed(text)
    if column == "languages":
        text = re.sub(r"\.+\s*(?=[,;|/\n])", "", text)
        text = text if ";" in text else re.sub(r"\s(and|&)\s", ",", text)
    return _PARSERS[column](text)

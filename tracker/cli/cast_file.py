"""A cast in CSV: which columns it has, and what each cell says."""

import re
from difflib import get_close_matches
from typing import Any, NamedTuple

from tracker.cli.output.formats import FORMULA
from tracker.domain import values
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.fields import SETTABLE_CHARACTER, SHEET_FIELDS
from tracker.domain.names import normalise
from tracker.domain.records import CHARACTER_KINDS, SKILLS
from tracker.domain.visibility import SEEN_BY_ALL
from tracker.language.spreadsheet import Row, Spreadsheet

AT_ENTRANCE = (
    "influence",
    "kind",
    "size",
    "follows",
    "languages",
    *SKILLS,
    "resolve",
    "grit",
    "impression",
    "reminder",
)
"""The columns that `add` takes."""

_SET_LATER = [
    name for name in SHEET_FIELDS if name in SETTABLE_CHARACTER and name not in AT_ENTRANCE
]
"""The other columns of a sheet that `set` can change."""

HIDING_COLUMNS = ("secret", "known_as", "scores_hidden")
"""The columns that hide a character, their name or their scores."""
COLUMNS = ("name", *AT_ENTRANCE, *_SET_LATER, *HIDING_COLUMNS)
"""Every column, in the order in which they are applied. Counters come after them."""

COUNTER = "counter: "

_PARSERS = SETTABLE_CHARACTER | {"name": values.name, "known_as": values.name}
_FREE_TEXT = ("name", "known_as", "follows", "impression", "reminder")
_FLAGS = ["secret", "scores_hidden"]
_FLAGS += [column for column, parse in _PARSERS.items() if parse is values.flag]
_ALIASES = {
    **dict.fromkeys(("character", "character_name", "canonical_name", "full_name"), "name"),
    **dict.fromkeys(("speaks", "language"), "languages"),
    "as": "kind",
    "alias": "known_as",
    "inf": "influence",
    "cmd": "command",
    "neg": "negotiate",
    "perf": "perform",
}
_KINDS = {kind: kind for kind in CHARACTER_KINDS} | {"pc": "player", "npc": "personality"}
_NOTHING = ("-", "--", "n/a", "none")
_LIKE_A_HIDING_COLUMN = re.compile(
    r"(?<![a-z])(sec[re]+t|hid|conceal|mask|privat|unknown|known|alias|aka)"
)
_LIKE_THE_NAME = re.compile(r"(\w+_)?(n?pc|character|member)s?|\w+_names?")
_ANOTHER_NAME = re.compile(r"(first|last|given|family|nick|player|user)_name")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+.*|\d+(-|\. ?)[^\W\d]{3,9}(-\d+)?|[^\W\d]{3,9}[- ]\d+")
_OF_A_LOG = re.compile(r"(?i)\b(roll(s|ed)?|dice|result|margin|timestamp)\b")
_TICKS = ("x", "✓", "✔", *values.YES)
_SUM = re.compile(r"((grand |sub-? ?)?totals?|sum|average|mean)\W*")
_ERRORS_SHOWN = 50


class Member(NamedTuple):
    """One row. `fields` has the value of each filled cell but the name, by column."""

    row: int
    name: str
    fields: dict[str, Any]

    @property
    def hidden(self) -> bool:
        return any(map(self.fields.get, HIDING_COLUMNS))

    @property
    def is_unknown(self) -> bool:
        """Whether players are not to know this name."""
        return bool(self.fields.get("secret") or self.fields.get("known_as"))


class CastFile:
    """A cast file, parsed. `members` are the rows that could be read.

    Errors are collected until `raise_errors`. Unless it is read by the `referee`, an error repeats
    nothing from the row of a hidden character, nor a score if the campaign `hides_scores`.
    """

    def __init__(self, label: str, text: str, referee: bool, hides_scores: bool) -> None:
        self.label = label
        self._referee = referee
        self._hides_scores = hides_scores
        self._errors: list[tuple[int, TrackerError]] = []
        sheet = Spreadsheet(label, text, _column, "name", _may_be_the_name)
        self._sheet = sheet
        if normalise(sheet.key_heading) in _KINDS and any(map(_names_a_kind, sheet.rows)):
            raise sheet.lacks_key()
        self._columns = set(sheet.columns) - {""}
        self._order = [
            *COLUMNS,
            *(column for column in sheet.columns if column.startswith(COUNTER)),
        ]
        if not sheet.rows:
            raise BadInput(f"{label} has no characters.", "Put one in each row under the header.")
        self._refuse_a_log()
        # An exported cast has a column for the condition, which follows from the trouble.
        self.ignored = [
            heading
            for heading in sheet.ignored
            if heading != "condition" and self._passes_over(heading)
        ]
        self.members: list[Member] = []
        self._first_with: dict[tuple[str, str], int] = {}
        for row in sheet.rows:
            self._read(row)

    def reject(self, error: TrackerError, row: int, column: str) -> None:
        error.secret |= column == "reminder"
        self._errors.append((row, self._sheet.placed(error, row, column)))

    def raise_errors(self) -> None:
        if not self._errors:
            return
        errors = [error for _, error in sorted(self._errors, key=lambda placed: placed[0])]
        if more := errors[_ERRORS_SHOWN:]:
            errors[_ERRORS_SHOWN:] = [BadInput(f"There are {len(more):,} more errors.")]
        errors[-1].hint = f"{errors[-1].hint} Nothing was imported.".strip()
        errors[0].others = tuple(errors[1:])
        raise errors[0]

    def _refuse_a_log(self) -> None:
        """Refuse a file that shows two of three signs of being a log of rolls."""
        names = [row.cells.get("name") for row in self._sheet.rows]
        signs = [
            len(set(names)) < len(names),
            bool(self._sheet.ignored) and self._columns == {"name"},
            any(map(_OF_A_LOG.search, self._sheet.ignored)),
        ]
        if sum(signs) > 1:
            hint = "A cast has one row for each character. Rolls go in a script, for `run`."
            raise BadInput(f"{self.label} looks like a log, and is no cast.", hint)

    def _passes_over(self, heading: str) -> bool:
        """Decide what to do with an unknown column. Returns False if it is read as the kind.

        Any other is ignored, but one that may be meant as a known column also gets an error.
        """
        rows = [row for row in self._sheet.rows if row.others.get(heading)]
        cells = {normalise(row.others[heading]) for row in rows}
        name = _plain_heading(heading)
        if not rows or heading.startswith("#"):
            return True
        if _LIKE_A_HIDING_COLUMN.search(name):
            # To pass over a tick under "Hidden", or a name under "Mask", would publish a secret.
            is_mask = re.search("mask|known|alias|aka", name)
            if any(_is_ticked(cell) or (is_mask and _tidied("known_as", cell)) for cell in cells):
                hint = "Call it secret, known-as or scores-hidden, or begin it with #."
                error = BadInput("That column may be meant to hide someone.", hint)
                self.reject(error, self._sheet.header_row, heading)
        elif "kind" not in self._columns and cells <= _KINDS.keys():
            self._columns.add("kind")
            for row in rows:
                row.cells["kind"] = row.others[heading]
            return False
        elif meant := self._column_like(name, cells):
            hint = f"Call it {meant} or, to leave it out, begin it with #."
            error = BadInput(f"That heading is not known, and may mean {meant}.", hint)
            self.reject(error, self._sheet.header_row, heading)
        return True

    def _column_like(self, name: str, cells: set[str]) -> str:
        """The missing column that an unknown heading and its cells seem to mean, or ""."""
        missing = [column for column in (*AT_ENTRANCE, *_SET_LATER) if column not in self._columns]
        words = [word for word in name.split("_") if len(word) > 2]
        like = [column for column in missing if any(map(column.startswith, words))]
        like += get_close_matches(name, missing, cutoff=0.8)
        is_role = re.search("player|pc", name) and any(map(_is_ticked, cells))
        if "kind" in missing and (is_role or name == "type" or cells & _KINDS.keys()):
            like.append("kind")
        are_scores = all(cell.isdecimal() and 7 <= int(cell[:9]) <= 16 for cell in cells)
        if are_scores and "influence" in missing and "sway" in missing:
            like.append("influence")
        return like[0] if like else ""

    def _read(self, row: Row) -> None:
        fields = {}
        failed = False
        in_the_open = all(
            normalise(row.cells.get(hiding, "no")) in ("no", "false") for hiding in HIDING_COLUMNS
        )
        for column in self._order:
            if column != "name" and column not in row.cells:
                continue
            try:
                text = _tidied(column, row.cells.get(column, ""))
                if text or column == "name":
                    fields[column] = _parsed(column, text)
                if column in ("name", "known_as") and text:
                    self._check_name(row, column, fields[column])
            except TrackerError as error:
                public = in_the_open and (column in SEEN_BY_ALL or not self._hides_scores)
                error.secret = not (self._referee or public)
                failed = True
                self.reject(error, row.number, column)
        if not failed:
            self.members.append(Member(row.number, fields.pop("name"), fields))

    def _check_name(self, row: Row, column: str, name: str) -> None:
        if column == "name" and _SUM.fullmatch(normalise(name)) and "kind" not in row.cells:
            hint = "Delete the row or, if it is a character, fill in their kind."
            raise BadInput("That looks like a row of totals, not a character.", hint)
        first = self._first_with.setdefault((column, normalise(name)), row.number)
        if first != row.number:
            what = "name" if column == "name" else "alias"
            raise Refusal(f"Row {first} has that {what} too.", "Change one of them.")


def _plain_heading(heading: str) -> str:
    return re.sub("[ -]", "_", normalise(heading).partition("(")[0].strip(":*?. "))


def _column(heading: str) -> str:
    """The column that a heading stands for, or "" if it is unknown."""
    if counter := re.fullmatch(r"\s*counter\s*:\s*(\S.*)", heading, re.IGNORECASE):
        return COUNTER + counter[1]
    name = _plain_heading(heading)
    name = _ALIASES.get(name, name)
    return name if name in COLUMNS else ""


def _may_be_the_name(heading: str) -> bool:
    """Whether a heading is like `NPC` or `Party Member Name`, not `Last Name` or `Mask Name`."""
    plain = _plain_heading(heading)
    is_another = _ANOTHER_NAME.match(plain) or _LIKE_A_HIDING_COLUMN.search(plain)
    return bool(_LIKE_THE_NAME.fullmatch(plain)) and not is_another


def _names_a_kind(row: Row) -> bool:
    """Whether what was taken for the name, under `NPC`, only says what kind of character it is."""
    name = row.cells.get("name", "")
    return normalise(name) in _KINDS or _is_ticked(name)


def _is_ticked(text: str) -> bool:
    return normalise(text).rstrip(".! ") in _TICKS


def _tidied(column: str, text: str) -> str:
    """A cell without stray marks, such as a closing full stop or a spreadsheet's ".0"."""
    text = text[1:] if text.startswith("'") and FORMULA.match(text) else text
    if column in ("known_as", "follows"):
        return "" if normalise(text) in (*_NOTHING, "no", "false") else text
    if column in _FREE_TEXT:
        return text
    text = "" if normalise(text) in _NOTHING else text.rstrip(".! ")
    return re.sub(r"^'?([+-]?\d+)([.,]0{1,2})?$", r"\1", re.sub(r"^[−–](?=\d)", "-", text))


def _parsed(column: str, text: str) -> Any:
    if not text:
        raise BadInput("It is empty.", "Give each character a name.")
    if column in _FLAGS:
        return _is_ticked(text) or values.flag(text)
    if column.startswith(COUNTER):
        return values.signed(re.sub(r"(?<=\d)[,\s](?=\d{3}(\D|$))", "", text))  # 1,400
    if column == "kind":
        text = _KINDS.get(normalise(text), text)
    elif column == "sway":
        if _DATE.fullmatch(text):
            hint = "Write the present sway alone: 9, not 9/14."
            raise BadInput("That is a date, which a spreadsheet makes of a fraction.", hint)
        text = re.sub(r"^(\d+) *(/|of) *\d+$", r"\1", text)
    elif column == "languages":
        text = re.sub(r"\.+\s*(?=[,;|/\n])", "", text)
        text = text if ";" in text else re.sub(r"\s(and|&)\s", ",", text)
    return _PARSERS[column](text)

"""A cast in CSV, as spreadsheets save it. Each row becomes an `add`."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from tracker.cli.commands.characters import add
from tracker.cli.language.binding import Binding
from tracker.cli.language.textfile import lines
from tracker.cli.language.words import Word
from tracker.cli.output.formats import FORMULA
from tracker.cli.request import Request
from tracker.copies import StorageError
from tracker.domain import limits, values
from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.names import normalise
from tracker.domain.odds import rehearse
from tracker.domain.records import SKILLS
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.reading.setting import Setting

_NUMBERS = ("influence", "size", *SKILLS, "resolve")
_WHO = ("name", "influence", "kind", "size", "follows", "languages")
COLUMNS = (*_WHO, *SKILLS, "resolve", "grit", "impression", "reminder")
_ALIASES = {"character": "name", "as": "kind", "speaks": "languages", "language": "languages"}
_OPTIONS = {"kind": "--as", "languages": "--speaks"}
_HEADER_WITHIN = 50


class CastRow(NamedTuple):
    """`cells` holds those that are filled, in the order of COLUMNS."""

    number: int
    cells: dict[str, str]


class CastFile:
    def __init__(self, label: str, text: str) -> None:
        self.label = label
        self.text = text
        self.ignored: list[str] = []
        self.rows = list(islice(self._read(), limits.CAST_ROWS + 1))
        if len(self.rows) > limits.CAST_ROWS:
            raise BadInput(f"{label} has more than {limits.CAST_ROWS:,} rows.", "Split it up.")
        if not self.rows:
            raise BadInput(f"{label} has no characters.", "Put one in each row under the header.")

    def _lines(self) -> Iterator[str]:
        for number, line in enumerate(lines(self.text), 1):
            if len(line) > limits.CAST_LINE:
                cause = f"{self.label}: line {number} has over {limits.CAST_LINE:,} characters."
                raise BadInput(cause, "Shorten it.")
            yield f"{line}\n"

    def _records(
        self, source: Iterator[str], delimiter: str, after: int = 0
    ) -> Iterator[tuple[int, list[str]]]:
        """Numbered rows. Quotes must pair up only `after` the header, since a title is prose."""
        reader = csv.reader(
            source, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=bool(after)
        )
        number = after
        try:
            for number, cells in enumerate(reader, after + 1):
                yield number, [cell.strip() for cell in cells]
        except csv.Error as error:
            if after:
                cause = f"{self.label}: row {number + 1} cannot be read: {error}."
                raise BadInput(cause, "Check its double quotes.") from None

    def _header(self) -> tuple[str, int]:
        """The delimiter and row that show the most known columns, a name among them."""
        declared = re.match(r"(?i)sep=([,;\t|])[\r\n]", self.text)
        delimiters, found = declared[1] if declared else ",;\t", []
        for at, delimiter in enumerate(delimiters):
            for number, cells in islice(self._records(self._lines(), delimiter), _HEADER_WITHIN):
                known = set(map(_column, cells)).intersection(COLUMNS)
                if "name" in known:
                    found.append((-len(known), number, -len(cells), at))
        if not found:
            hint = "Begin with a header such as name,influence,kind."
            raise BadInput(f"{self.label} has no column called name.", hint)
        _, number, _, at = min(found)
        return delimiters[at], number

    def _read(self) -> Iterator[CastRow]:
        delimiter, header_row = self._header()
        source = self._lines()
        _, header = next(islice(self._records(source, delimiter), header_row - 1, None))
        columns = list(map(_column, header))
        self.ignored = [cell for cell in header if cell and _column(cell) not in COLUMNS]
        for column in COLUMNS:
            if columns.count(column) > 1:
                raise self._bad(header_row, column, BadInput("It appears twice.", "Keep one."))
        for number, cells in self._records(source, delimiter, after=header_row):
            if any(cells[len(columns) :]):
                error = BadInput("It has no heading.", f"Quote any cell that holds {delimiter!r}.")
                raise self._bad(number, str(len(cells)), error)
            by_column = dict(zip(columns, cells, strict=False))
            filled = {c: _cell(c, by_column[c]) for c in COLUMNS if by_column.get(c)}
            if filled and cells != header:
                yield CastRow(number, filled)

    def _bad(self, row: int, column: str, error: TrackerError) -> TrackerError:
        error.where = f"{self.label}: row {row}, column {column}: "
        error.hint = f"{error.hint} Nobody was added.".strip()
        error.secret = column == "reminder"
        return error

    def record(self, request: Request, force: str) -> list[int]:
        """Add every row, in a journal that is held for writing."""
        added: list[int] = []
        for row in self._leaders_first(request.state):
            try:
                entry = request.campaign.record(
                    partial(_command, request, row.cells, force),
                    author=request.author,
                    audience=request.audience,
                )
            except StorageError:
                raise
            except TrackerError as error:
                raise self._bad(row.number, _culprit(request, row.cells, force), error) from None
            added += filter(None, [entry])
            request.console.progress(len(added), len(self.rows))
        return added

    def _leaders_first(self, state: State) -> list[CastRow]:
        """File order, but a follower waits for a player who is further down."""
        places = {normalise(row.cells.get("name", "")): row.number for row in self.rows}

        def turn(row: CastRow) -> tuple[int, int]:
            follows, leader = row.cells.get("follows"), 0
            if follows and not state.named(follows):
                # Part of a name is safe to look up only when everyone is there.
                leader = places.get(normalise(follows), self.rows[-1].number)
            return (leader, row.number) if leader > row.number else (row.number, 0)

        return sorted(self.rows, key=turn)


def _column(heading: str) -> str:
    name = normalise(heading).partition("(")[0].strip(":* ")
    return _ALIASES.get(name, name)


def _cell(column: str, text: str) -> str:
    if column in _NUMBERS:
        return re.sub(r"[.,]0{1,2}$", "", text.removeprefix("'"))
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _command(
    request: Request, cells: dict[str, str], force: str, setting: Setting
) -> tuple[Command, str]:
    if "name" not in cells:
        raise BadInput("It is empty.", "Give each character a name.")
    words = [Word("--force"), Word(force, quoted=True)] if force else []
    for column, text in cells.items():
        if column == "grit":
            words += [] if values.flag(text) else [Word("--no-grit")]
        elif column in ("name", "influence"):
            words.append(Word(text, quoted=True))
        # A sheet gives everyone a size, and one person's is 1.
        elif (column, text) != ("size", "1"):
            words += [Word(_OPTIONS.get(column, f"--{column}")), Word(text, quoted=True)]
    binding = Binding(add.signature, words)
    binding.complete()
    command = add.build(Request(request.console, binding, setting))
    if "grit" in cells:
        setattr(command, "grit", values.flag(cells["grit"]))  # noqa: B010 (a group may have grit)
    return command, binding.line


def _culprit(request: Request, cells: dict[str, str], force: str) -> str:
    """The first column with which the row goes wrong."""
    tried: dict[str, str] = {}
    view = request.latest()
    for column in COLUMNS:
        tried |= {column: cells[column]} if column in cells else {}
        try:
            rehearse(view.state, _command(request, tried, force, view.setting)[0])
        except TrackerError:
            return column
    return "name"

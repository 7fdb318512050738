"""A table in CSV, as spreadsheets and people save it."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from tracker.domain import limits
from tracker.domain.errors import BadInput, TrackerError

_HEADER_WITHIN = 50
_LINE = re.compile(r".*\n?")


class Row(NamedTuple):
    """One row of the table. `number` is as a spreadsheet shows it.

    `cells` holds the filled cells of known columns, by column, and `others` the rest, by heading.
    """

    number: int
    cells: dict[str, str]
    others: dict[str, str]


class _Records:
    """The rows that hold anything, numbered. Empty ones are passed over without being parsed."""

    def __init__(self, label: str, text: str, delimiter: str) -> None:
        self.label = label
        self.text = text
        self.delimiter = delimiter
        self.at = 0
        self.number = 0
        self._empty = re.compile(rf"[\s{re.escape(delimiter)}]*+")

    def _lines(self) -> Iterator[str]:
        while (line := _LINE.match(self.text, self.at, self.at + limits.CAST_LINE + 2)) and line[0]:
            if len(line[0].removesuffix("\n")) > limits.CAST_LINE:
                number = self.text.count("\n", 0, self.at) + 1
                cause = f"{self.label}: line {number} has over {limits.CAST_LINE:,} characters."
                raise BadInput(cause, "Shorten it.")
            self.at = line.end()
            yield line[0]

    def _skip_empty(self) -> None:
        if empty := self._empty.match(self.text, self.at):
            self.number += self.text.count("\n", self.at, empty.end())
            self.at = max(self.at, self.text.rfind("\n", self.at, empty.end()) + 1)

    def read(self, strict: bool) -> Iterator[tuple[int, list[str]]]:
        """Yield each row's number and cells, from where the last reading stopped.

        Quotes must pair up only if `strict`.
        """
        spaced = self.delimiter != "\t"
        reader = csv.reader(
            self._lines(), delimiter=self.delimiter, skipinitialspace=spaced, strict=strict
        )
        self._skip_empty()
        try:
            for cells in reader:
                self.number += 1
                yield self.number, [cell.strip() for cell in cells]
                self._skip_empty()
        except csv.Error as error:
            if strict:
                cause = f"{self.label}: row {self.number + 1} cannot be read: {error}."
                raise BadInput(cause, "Check its double quotes.") from None


class Spreadsheet:
    """The `rows` of a CSV text. It finds the delimiter and the header by itself.

    `column_of` gives the column that a heading stands for, or "". One must be `key`. In a header
    that has no `key`, a heading that `may_be_key` takes its place.
    """

    def __init__(
        self,
        label: str,
        text: str,
        column_of: Callable[[str], str],
        key: str,
        may_be_key: Callable[[str], bool],
    ) -> None:
        self.label = label
        self._column_of = column_of
        self._key = key
        self._may_be_key = may_be_key
        delimiter, header_row = self._find_header(text)
        self.header_row = header_row
        records = _Records(label, text, delimiter)
        # A title is prose, so its quotes need not pair up.
        self._header = next(cells for n, cells in records.read(strict=False) if n == header_row)
        self.columns = self._columns_of(self._header)
        self.key_heading = self._header[self.columns.index(key)]
        headed = zip(self._header, self.columns, strict=True)
        self.ignored = [heading for heading, column in headed if heading and not column]
        for column in filter(None, self.columns):
            if self.columns.count(column) > 1:
                raise self.placed(BadInput("It appears twice.", "Keep one."), header_row, column)
        self.rows = list(islice(self._rows(records), limits.CAST_ROWS + 1))
        if len(self.rows) > limits.CAST_ROWS:
            raise BadInput(f"{label} has more than {limits.CAST_ROWS:,} rows.", "Split it up.")

    def placed(self, error: TrackerError, row: int, column: str) -> TrackerError:
        """The error, marked with the file, row and column that it is about."""
        error.where = f"{self.label}: row {row}, column {column}: "
        return error

    def lacks_key(self) -> BadInput:
        hint = f"Begin with a header that has it, such as {self._key},influence,kind."
        return BadInput(f"{self.label} has no column called {self._key}.", hint)

    def _columns_of(self, header: list[str]) -> list[str]:
        columns = list(map(self._column_of, header))
        if self._key in columns:
            return columns
        return [self._key if self._may_be_key(cell) else self._column_of(cell) for cell in header]

    def _find_header(self, text: str) -> tuple[str, int]:
        """The delimiter and row that show the most known columns, the key among them."""
        declared = re.match(r"(?i)sep=([,;\t|])\n", text)
        delimiters = declared[1] if declared else ",;\t"
        found = []
        for at, delimiter in enumerate(delimiters):
            records = _Records(self.label, text, delimiter).read(strict=False)
            for number, cells in islice(records, _HEADER_WITHIN):
                known = set(self._columns_of(cells)) - {""}
                if self._key in known:
                    is_loose = self._key not in map(self._column_of, cells)
                    found.append((-len(known), is_loose, number, -len(cells), at))
        if not found:
            raise self.lacks_key()
        _, _, number, _, at = min(found)
        return delimiters[at], number

    def _rows(self, records: _Records) -> Iterator[Row]:
        for number, cells in records.read(strict=True):
            if any(cells[len(self.columns) :]):
                hint = f"Quote any cell that holds {records.delimiter!r}."
                raise self.placed(BadInput("It has no heading.", hint), number, str(len(cells)))
            row = Row(number, {}, {})
            for column, heading, cell in zip(self.columns, self._header, cells, strict=False):
                if cell and column:
                    row.cells[column] = cell
                elif cell:
                    row.others[heading] = cell
            if row.cells and cells != self._header:
                yield row

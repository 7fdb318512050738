"""The export format: a heading, and then each stored row as a line of JSON."""

import codecs
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Annotated, BinaryIO, Literal

from msgspec import Meta, Raw, Struct
from msgspec.json import Decoder

from tracker.domain import limits
from tracker.domain.errors import BadInput
from tracker.domain.tables import decoder, encode
from tracker.journal.log import Progress
from tracker.journal.mapper import (
    FORMAT,
    SPAN,
    UNREADABLE,
    DamagedEntry,
    Row,
    check_format,
    sealed_entries,
)
from tracker.journal.store import Store


class ExportHeader(Struct):
    """The first line of an export. Its count and seal show a file that was cut short."""

    export: Literal["campaign-tracker"]
    format: int
    entries: int
    seal: str


class ExportLine(Struct, forbid_unknown_fields=True, gc=False):
    entry: Annotated[int, Meta(ge=0, lt=10**11)]
    slot: Annotated[int, Meta(ge=0, lt=SPAN)]
    type: str
    data: Raw


_LINES = Decoder(ExportLine)


def write_export(store: Store, out: BinaryIO, progress: Progress) -> int:
    last = store.last_entry()
    out.write(encode(ExportHeader("campaign-tracker", FORMAT, last, store.seal(last))) + b"\n")
    rows = chain.from_iterable(store.pages(0, last))
    number = -1
    for number, (entry, _) in enumerate(sealed_entries(rows)):
        for slot, (_, tag, data) in enumerate(entry):
            out.write(encode(ExportLine(number, slot, tag, Raw(data))) + b"\n")
        progress(number, last)
    if number != last:
        raise DamagedEntry(number + 1, "is missing")
    return last


class Export:
    """An export being read. Its `heading` is None if the first line is not one."""

    def __init__(self, file: io.BufferedReader, label: str) -> None:
        self.label = label
        self._wide = file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # A byte that is no text is replaced, and so breaks the seal of just its own entry.
        self._text = io.TextIOWrapper(file, "utf-16" if self._wide else "utf-8-sig", "replace")
        lines = iter(partial(self._text.readline, limits.EXPORT_LINE_BYTES + 1), "")
        self._lines = enumerate(lines, 1)
        first = next((line for _, line in self._lines if not line.isspace()), "")
        self.heading: ExportHeader | None = None
        with suppress(*UNREADABLE):
            self.heading = decoder(ExportHeader)(first.encode())
        if self.heading:
            check_format(first.encode())
        # If the heading was cut off, this is the first row.
        self._first = [] if self.heading else [(1, first)]

    @property
    def saved_on_windows(self) -> bool:
        return self._wide or self._text.newlines == "\r\n"

    def rows(self) -> Iterator[Row]:
        return filter(None, self.remains(strict=True))

    def remains(self, strict: bool = False) -> Iterator[Row | None]:
        """The rows, and None for each line that is no row. If `strict`, such a line is an error."""
        for number, text in chain(self._first, self._lines):
            try:
                line = _LINES.decode(text)
                yield line.entry * SPAN + line.slot, line.type, bytes(line.data)
            except UNREADABLE:
                if text.isspace():
                    continue
                if strict:
                    raise self._not_a_row(number, text) from None
                yield None

    def _not_a_row(self, number: int, text: str) -> BadInput:
        flaw = "is cut off or is not an event"
        if len(text) > limits.EXPORT_LINE_BYTES:
            flaw = f"is longer than {limits.EXPORT_LINE_BYTES:,} bytes"
        return BadInput(
            f"{self.label}:{number} {flaw}.", "--rescue saves all that can still be read."
        )

"""The export format: a heading, and then each stored row as a line of JSON."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import accumulate, chain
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

_BLOCK = 2**18
_ALL_BUT_OPENINGS = bytes(set(range(256)) - set(b"[{\n"))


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
    """An export being read, in bounded blocks of whole lines."""

    def __init__(self, file: io.BufferedReader, label: str) -> None:
        self.label = label
        wide = file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # A byte that is no text is replaced, and so breaks the seal of just its own entry.
        self._text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", "replace")
        self._wide = wide
        self._first = self._text.read(_BLOCK)
        first = self._first.lstrip().partition("\n")[0]
        self.heading: ExportHeader | None
        try:
            self.heading = decoder(ExportHeader)(first.encode())
        except UNREADABLE:
            self.heading = None
        else:
            check_format(first.encode())
            self._first = self._first.replace(first, "", 1)

    @property
    def saved_on_windows(self) -> bool:
        return self._wide or self._text.newlines == "\r\n"

    def pages(self) -> Iterator[list[Row] | BadInput]:
        """The rows, and an error in the place of each line that is none."""
        number = 1
        for text in chain([self._first], iter(lambda: self._text.read(_BLOCK), "")):
            # Only the last line of a block can be too long.
            whole, _, last = text.rpartition("\n")
            yield from self._read(whole.encode(), number)
            number += text.count("\n")
            line = (last + self._text.readline(limits.EXPORT_LINE_BYTES + 1)).encode()
            if len(line) > limits.EXPORT_LINE_BYTES:
                yield self._bad(number, f"is longer than {limits.EXPORT_LINE_BYTES:,} bytes")
            else:
                yield from self._read(line, number)
            number += line.endswith(b"\n")

    def _read(self, block: bytes, number: int) -> Iterator[list[Row] | BadInput]:
        if block.isspace():
            return
        flaw = f"nests deeper than {limits.EXPORT_NESTING} levels"
        if not _too_deep(block):
            try:
                lines = _LINES.decode_lines(block)
            except UNREADABLE:
                flaw = "is cut off or is not an event"
            else:
                yield [(x.entry * SPAN + x.slot, x.type, bytes(x.data)) for x in lines]
                return
        if len(each := block.removesuffix(b"\n").split(b"\n")) == 1:
            yield self._bad(number, flaw)
            return
        for offset, line in enumerate(each):
            yield from self._read(line, number + offset)

    def _bad(self, line: int, what: str) -> BadInput:
        hint = "--rescue saves all that can still be read."
        return BadInput(f"{self.label}:{line} {what}.", hint)


def _too_deep(block: bytes) -> bool:
    """Whether any line nests too deep. Few have enough brackets to need a closer look."""
    openings = block.translate(None, _ALL_BUT_OPENINGS).replace(b"[", b"{")
    if b"{" * (limits.EXPORT_NESTING + 1) not in openings:
        return False
    lines = zip(block.split(b"\n"), openings.split(b"\n"), strict=True)
    return any(
        depth > limits.EXPORT_NESTING
        for line, opened in lines
        if len(opened) > limits.EXPORT_NESTING
        for depth in _depths(line)
    )


def _depths(line: bytes) -> Iterator[int]:
    tokens = re.finditer(rb'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', line, re.DOTALL)
    return accumulate((token[0] in b"[{") - (token[0] in b"]}") for token in tokens)

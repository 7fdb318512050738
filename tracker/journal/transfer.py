"""Moving a campaign whole: export as JSON Lines, and copying sealed entries into a new store."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, count
from typing import Annotated, BinaryIO, Literal

from msgspec import Meta, Raw, Struct

from tracker.domain import limits
from tracker.domain.errors import BadInput, Fault, TrackerError
from tracker.domain.shelves import decoder, encode
from tracker.journal.fold import Progress, rebuild
from tracker.journal.mapper import (
    FORMAT,
    SPAN,
    UNREADABLE,
    Damage,
    Row,
    check_format,
    read_row,
    sealed_entries,
)
from tracker.journal.store import PAGE, StorageError, Store


class Heading(Struct):
    """The first line of an export. Its count and seal show a file that was cut short."""

    export: Literal["campaign-tracker"]
    format: int
    entries: int
    seal: str


class Line(Struct, forbid_unknown_fields=True):
    entry: Annotated[int, Meta(ge=0, lt=10**11)]
    slot: Annotated[int, Meta(ge=0, lt=SPAN)]
    type: str
    data: Raw


class Copied(Struct):
    entries: int
    seal: str
    stopped: str = ""
    label: str = ""


def export(store: Store, out: BinaryIO, progress: Progress) -> Copied:
    last = store.last_entry()
    heads = store.rows(last * SPAN, last * SPAN + 1)
    seal = getattr(read_row(heads[0]), "seal", "") if heads else ""
    out.write(encode(Heading("campaign-tracker", FORMAT, last, seal)) + b"\n")
    rows = (row for page in store.pages(0, last) for row in page)
    number = -1
    for number, (entry, _) in enumerate(sealed_entries(rows)):
        for slot, (_, tag, data) in enumerate(entry):
            out.write(encode(Line(number, slot, tag, Raw(data))) + b"\n")
        progress(number, last)
    if number != last:
        raise Damage(number + 1, "is missing")
    return Copied(last, seal)


class Export:
    """An export being read, one bounded line at a time."""

    def __init__(self, file: io.BufferedReader, label: str, rescue: bool = False) -> None:
        self.label = label
        self.heading: Heading | None = None
        wide = file.peek().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        # A byte that is no text is replaced, and so breaks the seal of just its own entry.
        self._text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", "replace")
        self._lines = self._read_lines()
        first = next(self._lines, (1, b""))
        try:
            self.heading = decoder(Heading)(first[1])
        except UNREADABLE:
            if not rescue:
                hint = (
                    "Give a file from `export` or `backup`. --rescue passes over a bad first line."
                )
                raise BadInput(f"{label} is not an export.", hint) from None
            if first[1].startswith(b'{"entry":0,'):
                self._lines = chain([first], self._lines)
        else:
            check_format(first[1])

    def _read_lines(self) -> Iterator[tuple[int, bytes]]:
        for number in count(1):
            line = self._text.readline(limits.EXPORT_LINE_BYTES + 1).encode()
            if not line:
                return
            if len(line) > limits.EXPORT_LINE_BYTES:
                raise self._bad(number, f"is longer than {limits.EXPORT_LINE_BYTES:,} bytes")
            if _too_deep(line):
                raise self._bad(number, f"nests deeper than {limits.EXPORT_NESTING} levels")
            if line.strip():
                yield number, line

    def _bad(self, line: int, what: str) -> BadInput:
        return BadInput(f"{self.label}:{line} {what}.", "--rescue saves the entries before it.")

    def rows(self) -> Iterator[Row]:
        read = decoder(Line)
        for number, text in self._lines:
            try:
                line: Line = read(text)
            except UNREADABLE:
                raise self._bad(number, "is cut off or is not an event") from None
            yield line.entry * SPAN + line.slot, line.type, bytes(line.data)


def _too_deep(line: bytes) -> bool:
    if line.count(b"{") + line.count(b"[") <= limits.EXPORT_NESTING:
        return False
    tokens = re.finditer(rb'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', line, re.DOTALL)
    steps = ((token[0] in b"[{") - (token[0] in b"]}") for token in tokens)
    return any(depth > limits.EXPORT_NESTING for depth in accumulate(steps))


def copy(
    rows: Iterable[Row],
    target: Store,
    progress: Progress,
    heading: Heading | None = None,
    rescue: bool = False,
) -> Copied:
    """Fill an empty store. Damage is an error or, in a rescue, where the copy ends."""
    copied, page = Copied(-1, "", label=target.label), list[Row]()
    try:
        for entry, seal in sealed_entries(rows):
            copied.entries, copied.seal = copied.entries + 1, seal
            page += entry
            if len(page) >= PAGE:
                target.append(page)
                progress(copied.entries, heading.entries if heading else 0)
                page = []
        if copied.entries < max(heading.entries if heading else 0, 0):
            raise Damage(copied.entries + 1, "is missing: the file was cut short")
        if heading and (heading.entries, heading.seal) != (copied.entries, copied.seal):
            raise Fault("The first line does not match the entries.", "--rescue ignores it.")
    except TrackerError as error:
        target_failed = isinstance(error, StorageError) and error.store is target
        if copied.entries < 0 and "--rescue" in error.hint:
            error.hint = "No whole entry comes before that, so nothing can be rescued."
        if not rescue or copied.entries < 0 or target_failed:
            raise
        copied.stopped = error.cause
    target.append(page)
    rebuild(target, progress)
    return copied

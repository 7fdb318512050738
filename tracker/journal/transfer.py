"""Moving a campaign whole: export as JSON Lines, and copying sealed entries into a new store."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, count
from typing import Annotated, BinaryIO, Literal

from msgspec import Meta, Raw, Struct

from tracker.domain import limits
from tracker.domain.errors import BadInput, Fault, TrackerError
from tracker.domain.tables import decoder, encode
from tracker.journal.fold import Fold, Progress, SnapshotBatch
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


def export(store: Store, out: BinaryIO, progress: Progress) -> Copied:
    last = store.last_entry()
    seal = getattr(read_row(store.rows(last * SPAN, (last + 1) * SPAN, 1)[0]), "seal", "")
    out.write(encode(Heading("campaign-tracker", FORMAT, last, seal)) + b"\n")
    rows = (row for page in store.pages(0, last) for row in page)
    for entry, _ in sealed_entries(rows):
        for version, tag, data in entry:
            out.write(encode(Line(*divmod(version, SPAN), tag, Raw(data))) + b"\n")
        progress(entry[0][0] // SPAN, last)
    return Copied(last, seal)


class Export:
    """An export being read, one bounded line at a time."""

    def __init__(self, file: BinaryIO, label: str) -> None:
        self.label = label
        self._lines = self._read_lines(file)
        _, first = next(self._lines, (1, b""))
        try:
            self.heading: Heading = decoder(Heading)(first.removeprefix(b"\xef\xbb\xbf"))
        except UNREADABLE:
            hint = "Give the UTF-8 file that `tracker export` wrote, or a campaign file."
            raise BadInput(f"{label} is not an export.", hint) from None
        check_format(encode(self.heading))

    def _read_lines(self, file: BinaryIO) -> Iterator[tuple[int, bytes]]:
        for number in count(1):
            line = file.readline(limits.EXPORT_LINE_BYTES + 1)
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
    copied, fold, batch, page = Copied(-1, ""), Fold(), SnapshotBatch(target), list[Row]()
    try:
        for entry, seal in sealed_entries(rows):
            fold.take(entry, batch.add)
            copied.entries, copied.seal = copied.entries + 1, seal
            page += entry
            if len(page) >= PAGE:
                target.append(page)
                progress(copied.entries, heading.entries if heading else 0)
                page = []
        if copied.entries < (heading.entries if heading else 0):
            raise Damage(copied.entries + 1, "is missing: the file was cut short")
        if heading and (heading.entries, heading.seal) != (copied.entries, copied.seal):
            raise Fault("The first line does not match the entries.", "--rescue ignores it.")
    except TrackerError as error:
        target_failed = isinstance(error, StorageError) and error.store is target
        if not rescue or copied.entries < 0 or target_failed:
            raise
        copied.stopped = error.cause
    target.append(page)
    batch.save()
    return copied

"""Reading a file that someone saved."""

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from tracker.domain import limits
from tracker.domain.errors import BadInput

_DOCUMENTS = {
    b"{\\rtf": "rich text (.rtf)",
    b"PK\3\4": "a document or workbook (such as .docx, .xlsx or .odt)",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file (.doc or .xls)",
    b"%PDF-": "a PDF",
    b"SQLite format 3\0": "a database",
}
_SAVE_IT = "Save a script as plain text, or a cast as CSV, in UTF-8."
_COMMAND = re.compile(r"(?:\s++|#.*+)*+(.+)?")


def read_text(path: Path) -> str:
    """The text of a file, or of standard input for `-`, with plain line ends."""
    from charset_normalizer import from_bytes

    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    name = label(path)
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{name} is larger than {limits.FILE_BYTES:,} bytes.", "Split it up.")
    if data.startswith(b'{"export":"campaign-tracker"'):
        raise BadInput(f"{name} is an export.", "Give `tracker -c NEW restore FILE`.")
    for signature, document in _DOCUMENTS.items():
        if data.startswith(signature):
            raise BadInput(f"{name} is {document}, not plain text.", _SAVE_IT)
    # Judged by its looks, a short UTF-8 `£5` is read as `Â£5`, and a note full of symbols is
    # rejected. With a sample of one byte, what counts is whether the whole file decodes.
    best = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in (text := str(best)):
        kinds = "UTF-8, Windows-1252, or UTF-16 with a byte order mark"
        raise BadInput(f"{name} is not plain text in {kinds}.", _SAVE_IT)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def label(path: Path) -> str:
    return "<stdin>" if str(path) == "-" else str(path)


def command_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is neither blank nor a comment, with the number that an editor gives it."""
    return ((number, found[1]) for number, found in numbered_matches(_COMMAND, text) if found[1])


def numbered_matches(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match of a pattern, with the number of the line on which it ends."""
    number = 1
    counted = 0
    for found in pattern.finditer(text):
        number += text.count("\n", counted, found.end())
        counted = found.end()
        yield number, found

"""Reading a file that someone saved."""

import sys
from contextlib import nullcontext
from pathlib import Path

from tracker.domain import limits
from tracker.domain.errors import BadInput


def read_text(path: Path) -> str:
    """The text of a file, or of standard input for `-`."""
    from charset_normalizer import from_bytes

    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"{path} is larger than {limits.FILE_BYTES:,} bytes.", "Split it up.")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise BadInput(f"{path} is not plain text.", "Save it as plain text or CSV, in UTF-8.")
    return str(text)

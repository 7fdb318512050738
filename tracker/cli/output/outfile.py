"""Where a command may write a file, and in what form."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from tracker import copies
from tracker.domain.errors import BadInput

_FORMATS = {".csv": "csv", ".json": "json", ".md": "markdown", ".markdown": "markdown"}
_NOT_TEXT = (".html", ".htm", ".xlsx", ".xls", ".ods", ".docx", ".doc", ".odt", ".pdf", ".db")


class Located(Protocol):
    location: str | None


def location_of(console: Located) -> str:
    """The campaign's location, found without opening it: it may be too damaged for that."""
    return copies.only_campaign() if console.location is None else console.location


def output_file(console: Located, path: Path, overwrite: bool) -> AbstractContextManager[Path]:
    return copies.output_file(location_of(console), path, overwrite)


def format_for(path: Path) -> str:
    """The format that a file's ending asks for, if any."""
    ending = path.suffix.lower()
    if ending in _NOT_TEXT:
        hint = "End it in .csv, .md, .json or .txt, or give --format. `replay --html` makes a page."
        raise BadInput(f"A view cannot be written as {ending}.", hint)
    return "table" if ending == ".txt" else _FORMATS.get(ending, "")


def encoded(text: str, form: str) -> bytes:
    """Excel reads CSV as UTF-8 only after a byte order mark."""
    return text.encode("utf-8-sig" if form == "csv" else "utf-8")

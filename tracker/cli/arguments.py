"""The values and options that views and file commands share."""

from pathlib import Path

from tracker.cli.request import Request
from tracker.copies import at_home
from tracker.domain.errors import BadInput
from tracker.language.params import Option, Value, choice, literal

RECENT = 20
FORMATS = ("table", "markdown", "csv", "json")
_ENDINGS = {".csv": "csv", ".json": "json", ".md": "markdown", ".markdown": "markdown"}
_NOT_TEXT = (".html", ".htm", ".xlsx", ".xls", ".ods", ".docx", ".doc", ".odt", ".pdf", ".db")


def _path(typed: str) -> Path:
    if not typed:
        raise BadInput("The file's name is empty.", "Give a path.")
    return at_home(typed)


FILE = literal("FILE", _path)
POINT = Value("ENTRY|session:N", Request.point)
OVERWRITE = Option("--overwrite", None, "Replace the file if it exists.")
ALL = Option("--all everything", None, "Leave nothing out.")
FORMAT = Option("--format", choice(FORMATS), "How to print it.")


def latest(request: Request, everything: bool) -> int:
    """How many rows to show, or 0 for all. CSV and JSON always get all."""
    return 0 if everything or request.format in ("csv", "json") else RECENT


def format_for(path: Path) -> str:
    """The format that a file's ending asks for, if any."""
    ending = path.suffix.lower()
    if ending in _NOT_TEXT:
        hint = "End it in .csv, .md, .json or .txt, or give --format. `replay --html` makes a page."
        raise BadInput(f"A view cannot be written as {ending}.", hint)
    return "table" if ending == ".txt" else _ENDINGS.get(ending, "")

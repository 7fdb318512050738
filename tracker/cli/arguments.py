"""The values and options that views and file commands share."""

from pathlib import Path

from tracker.cli.request import Request
from tracker.copies import at_home
from tracker.domain.errors import BadInput
from tracker.language.params import Option, Value, literal

RECENT = 20


def _path(typed: str) -> Path:
    if not typed:
        raise BadInput("The file's name is empty.", "Give a path.")
    return at_home(typed)


FILE = literal("FILE", _path)
POINT = Value("ENTRY|session:N", Request.point)

OVERWRITE = Option("--overwrite", None, "Replace the file if it exists.")
ALL = Option("--all everything", None, "Leave nothing out.")


def latest(request: Request, everything: bool) -> int:
    """How many rows to show, or 0 for all. CSV and JSON always get all."""
    return 0 if everything or request.format in ("csv", "json") else RECENT

"""The values and options that views and file commands share."""

from pathlib import Path
from typing import Any

from tracker.cli.request import Request
from tracker.copies import at_home
from tracker.domain.errors import BadInput
from tracker.language.arguments import CHARACTER as CHARACTER
from tracker.language.arguments import DISPUTE, POSITIVE
from tracker.language.params import Option, Value, list_of, literal
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.log import kinds_of_event

RECENT = 20


def _path(typed: str) -> Path:
    if not typed:
        raise BadInput("The file's name is empty.", "Give a path.")
    return at_home(typed)


FILE = literal("FILE", _path)
POINT = Value("ENTRY|session:N", Request.point)

OVERWRITE = Option("--overwrite", None, "Replace the file if it exists.")
ALL = Option("--all everything", None, "Leave nothing out.")
FOCUS = (
    Option("--character", CHARACTER, "Only what concerns them."),
    Option("--dispute", DISPUTE, "Only what concerns it."),
    Option("--session", POSITIVE, "Only that session."),
)
KIND = Option(
    "--kind kinds",
    list_of("KIND", kinds_of_event),
    "Only such events: scorn, roll, hit, recovery, platform, note and so on.",
    multiple=True,
)


def latest(request: Request, everything: bool) -> int:
    """How many rows to show, or 0 for all. CSV and JSON always get all."""
    return 0 if everything or request.format in ("csv", "json") else RECENT


def filter_for(request: Request, given: dict[str, Any]) -> Filter:
    return Filter(request.view, *(given.get(option.key, 0) for option in FOCUS))

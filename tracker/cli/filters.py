"""The options that narrow or lengthen a list."""

from typing import Any

from tracker.cli.arguments import CHARACTER, DISPUTE, POSITIVE
from tracker.cli.request import Request
from tracker.domain.events import Event
from tracker.language.params import Option, literal
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.log import kinds_of_event

RECENT = 20

FOCUS = (
    Option("--character", CHARACTER, "Only what concerns them."),
    Option("--dispute", DISPUTE, "Only what concerns it."),
    Option("--session", POSITIVE, "Only that session."),
)
KIND = Option(
    "--kind kinds",
    literal("KIND", kinds_of_event),
    "Only such events: scorn, roll, hit, recovery, platform, note and so on.",
    multiple=True,
)


def latest(request: Request, everything: bool) -> int:
    """How many rows people see, or 0 for all, which programs always get."""
    return 0 if everything or request.format in ("csv", "json") else RECENT


def focus(request: Request, given: dict[str, Any]) -> Filter:
    return Filter(request.view, *(given.get(option.key, 0) for option in FOCUS))


def kinds(given: dict[str, Any]) -> list[type[Event]]:
    return [kind for listed in given.get(KIND.key, ()) for kind in listed]

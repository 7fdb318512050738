"""The everyday views."""

from typing import Any

from projections.page import Page
from projections.reports import disputes as dispute_views
from projections.reports import log as log_views
from projections.reports import sessions as session_views
from projections.reports import sheets
from projections.reports import status as status_views
from tracker.cli import filters
from tracker.cli.arguments import DISPUTE, POSITIVE, WHO
from tracker.cli.filters import ALL, FOCUS, KIND, latest
from tracker.cli.language.params import Argument, Option
from tracker.cli.request import Request
from tracker.cli.verb import shows


@shows("status", ALL)
def status(request: Request, everything: bool = False) -> Page:
    """Where were we?"""
    return status_views.status(request.view, everything)


@shows("cast --format csv", ALL)
def cast(request: Request, everything: bool = False) -> Page:
    """List the characters.

    With --all, the retired are listed too.
    """
    return sheets.cast(request.view, everything)


@shows("sheet Pete --at session:1", WHO, ALL)
def sheet(request: Request, who: int, everything: bool = False) -> Page:
    """Show a character's sheet."""
    return sheets.sheet(request.view, who, everything)


@shows("disputes", ALL)
def disputes(request: Request, everything: bool = False) -> Page:
    """List the disputes."""
    return dispute_views.disputes(request.view, latest(request, everything))


@shows("history mutiny", Argument("dispute", DISPUTE))
def history(request: Request, dispute: int) -> Page:
    """Show a dispute step by step, and its outcome."""
    return dispute_views.history(request.view, dispute)


@shows("sessions", ALL)
def sessions(request: Request, everything: bool = False) -> Page:
    """List the sessions."""
    return session_views.sessions(request.view, latest(request, everything))


@shows(
    "log --character Pete --kind scorn",
    *FOCUS,
    KIND,
    Option("--secrets", None, "Only entries that hold a secret. Add --referee to read them."),
    Option("--last", POSITIVE, f"So many entries. {filters.RECENT} by default."),
    ALL,
)
def log(
    request: Request, last: int = 0, everything: bool = False, secrets: bool = False, **given: Any
) -> Page:
    """List entries as they were recorded, corrections included."""
    focus, kinds = filters.focus(request, given), filters.kinds(given)
    return log_views.log(
        request.view, focus, kinds, last or (0 if everything else filters.RECENT), secrets
    )

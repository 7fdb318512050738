"""The everyday views."""

from projections.page import Page
from projections.reports import disputes as dispute_views
from projections.reports import sheets
from projections.reports import status as status_views
from tracker.cli.arguments import WHO
from tracker.cli.filters import ALL, latest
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

"""Where things stand."""

from tracker.cli.arguments import ALL
from tracker.cli.filters import latest
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.presentation.page import Page
from tracker.presentation.reports import disputes as dispute_views
from tracker.presentation.reports import status as status_views


@shows("status", ALL)
def status(request: Request, everything: bool = False) -> Page:
    """Where were we?"""
    return status_views.status(request.view, everything)


@shows("disputes", ALL)
def disputes(request: Request, everything: bool = False) -> Page:
    """List the disputes."""
    return dispute_views.disputes(request.view, latest(request, everything))

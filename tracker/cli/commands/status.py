"""`status` and `disputes`."""

from tracker.cli.arguments import ALL, latest
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.presentation.page import Page
from tracker.presentation.reports import disputes as dispute_views
from tracker.presentation.reports import status as status_views
from tracker.recording.moves import offered


@shows("status", ALL)
def status(request: Request, everything: bool = False) -> Page:
    """Show where things stand, and what is owed."""
    view = request.view
    page = status_views.status(view, everything)
    if view.audience.player and request.format == "json":
        page.data["moves"] = [
            {"id": move.id, "line": move.line, "needs": move.needs, "chance": move.chance}
            for move in offered(view)
        ]
    return page


@shows("disputes", ALL)
def disputes(request: Request, everything: bool = False) -> Page:
    """List the disputes."""
    return dispute_views.disputes(request.view, latest(request, everything))

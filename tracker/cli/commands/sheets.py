"""`cast` and `sheet`."""

from tracker.cli.arguments import ALL
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.domain.records import CHARACTER_KINDS
from tracker.language.arguments import WHO
from tracker.language.params import Option, choice
from tracker.presentation.page import Page
from tracker.presentation.reports import cast as cast_views
from tracker.presentation.reports import sheets


@shows("cast --format csv", Option("--kind", choice(CHARACTER_KINDS), "Only this kind."), ALL)
def cast(request: Request, kind: str = "", everything: bool = False) -> Page:
    """List the characters, and mark the highest sway.

    With --all, the retired are listed too. With --referee, its CSV is a file for `import`.
    """
    return cast_views.cast(request.view, everything, kind)


@shows("sheet Pete --at session:1", WHO, ALL)
def sheet(request: Request, who: int, everything: bool = False) -> Page:
    """Show a character's sheet."""
    return sheets.sheet(request.view, who, everything)

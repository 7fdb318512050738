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
from tracker.cli.request import Call
from tracker.cli.verb import view


@view("status", ALL)
def status(call: Call, everything: bool = False) -> Page:
    """Where were we?"""
    return status_views.status(call.screen, everything)


@view("cast --format csv", ALL)
def cast(call: Call, everything: bool = False) -> Page:
    """List the characters.

    With --all, the retired are listed too.
    """
    return sheets.cast(call.screen, everything)


@view("sheet Pete --at session:1", WHO, ALL)
def sheet(call: Call, who: int, everything: bool = False) -> Page:
    """Show a character's sheet."""
    return sheets.sheet(call.screen, who, everything)


@view("disputes", ALL)
def disputes(call: Call, everything: bool = False) -> Page:
    """List the disputes."""
    return dispute_views.disputes(call.screen, latest(everything))


@view("history mutiny", Argument("dispute", DISPUTE))
def history(call: Call, dispute: int) -> Page:
    """Show a dispute step by step, and its outcome."""
    return dispute_views.history(call.screen, dispute)


@view("sessions", ALL)
def sessions(call: Call, everything: bool = False) -> Page:
    """List the sessions."""
    return session_views.sessions(call.screen, latest(everything))


@view(
    "log --character Pete --kind scorn",
    *FOCUS,
    KIND,
    Option("--secrets", None, "Only entries that hold a secret. Add --referee to read them."),
    Option("--last", POSITIVE, f"So many entries. {filters.RECENT} by default."),
    ALL,
)
def log(
    call: Call, last: int = 0, everything: bool = False, secrets: bool = False, **given: Any
) -> Page:
    """List entries as they were recorded, corrections included."""
    focus, kinds = filters.focus(call, given), filters.kinds(given)
    return log_views.log(call.screen, focus, kinds, last or latest(everything), secrets)

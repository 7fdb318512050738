"""`history`, `sessions`, `log`, `search`, `stats` and `diff`."""

from contextlib import suppress
from typing import Any

from tracker.cli.arguments import ALL, FOCUS, KIND, POINT, RECENT, filter_for, latest
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.domain.errors import BadInput
from tracker.language.arguments import CHARACTER, NAMED, POSITIVE, TEXT
from tracker.language.params import Argument, Option, Value
from tracker.presentation.page import Page
from tracker.presentation.reports import changes
from tracker.presentation.reports import disputes as dispute_views
from tracker.presentation.reports import log as log_views
from tracker.presentation.reports import search as search_views
from tracker.presentation.reports import sessions as session_views
from tracker.presentation.reports import stats as stats_views
from tracker.presentation.reports.career import history as career

_SESSIONS = 10


def _subject(request: Request, typed: str) -> int:
    """A part of a name means a dispute, if it can."""
    if not request.resolver.named(typed):
        with suppress(BadInput):
            return request.look_up(typed, characters=False, disputes=True)
    return request.look_up(typed, disputes=True)


@shows("history mutiny", Argument("subject", Value("NAME", _subject, NAMED.offer)), ALL)
def history(request: Request, subject: int, everything: bool = False) -> Page:
    """Show a dispute step by step, or a character session by session."""
    if request.view.state.disputes.find(subject):
        return dispute_views.history(request.view, subject)
    return career(request.view, subject, _SESSIONS if latest(request, everything) else 0)


@shows("sessions", ALL)
def sessions(request: Request, everything: bool = False) -> Page:
    """List the sessions."""
    return session_views.sessions(request.view, latest(request, everything))


@shows(
    "log --character Pete --kind scorn",
    *FOCUS,
    KIND,
    Option("--secrets", None, "Only entries that hold a secret. Add --referee to read them."),
    Option("--last", POSITIVE, f"So many entries. {RECENT} by default."),
    ALL,
)
def log(
    request: Request, last: int = 0, everything: bool = False, secrets: bool = False, **given: Any
) -> Page:
    """List entries as they were recorded, corrections included."""
    focus, kinds = filter_for(request, given), given.get("kinds", [])
    return log_views.log(request.view, focus, kinds, last or (0 if everything else RECENT), secrets)


@shows("search ladle", Argument("text", TEXT, takes="joined"), *FOCUS, KIND, ALL)
def search(request: Request, text: str, everything: bool = False, **given: Any) -> Page:
    """Find words in notes, intents, rulings, reasons and names."""
    focus, kinds = filter_for(request, given), given.get("kinds", [])
    return search_views.search(request.view, text, focus, kinds, latest(request, everything))


@shows("stats Pete", Argument("who", CHARACTER, optional=True), ALL)
def stats(request: Request, who: int = 0, everything: bool = False) -> Page:
    """Show luck against the odds, scorn, and disputes won."""
    return stats_views.stats(request.view, who, everything)


@shows(
    "diff 5 session:1",
    Argument("first", POINT, "FROM"),
    Argument("last", POINT, "TO", optional=True),
)
def diff(request: Request, first: int, last: int | None = None) -> Page:
    """Show what changed between two points.

    Each is an entry's number or session:N, which means the end of that session.
    """
    return changes.diff(
        request.view.at(first), request.view if last is None else request.view.at(last)
    )

"""The verbs that look back: histories, lists, searches, the register and the audit."""

from typing import Any

from tracker.cli.arguments import ALL, POINT, RECENT, latest
from tracker.cli.request import Request
from tracker.cli.subjects import SUBJECT
from tracker.cli.verb import shows
from tracker.domain.errors import BadInput, Fault, quoted
from tracker.domain.rulebook import parse_house_rule
from tracker.language.arguments import CHARACTER, DISPUTE, NUMBER, POSITIVE, TEXT
from tracker.language.params import Argument, Option, Value, choice, list_of
from tracker.presentation.page import Page, entries
from tracker.presentation.reports import audit as audit_views
from tracker.presentation.reports import career, changes, disputes
from tracker.presentation.reports import log as log_views
from tracker.presentation.reports import rulings as ruling_views
from tracker.presentation.reports import search as search_views
from tracker.presentation.reports import sessions as session_views
from tracker.presentation.reports import stats as stats_views
from tracker.presentation.reports.focus import Filter

_SESSIONS = 10
_FOCUS = (
    Option("--character", CHARACTER, "Only what concerns them."),
    Option("--dispute", DISPUTE, "Only what concerns it."),
    Option("--session", NUMBER, "Only that session."),
)
_KIND = Option(
    "--kind kinds",
    list_of("KIND", log_views.kinds_of_event),
    "Only such events: scorn, roll, hit, recovery, platform, note and so on.",
    multiple=True,
)


def _query(request: Request) -> str:
    """The words to look for, with the quotes that the line reader took off a phrase."""
    words = request.binding.loose
    return " ".join(f'"{word.text}"' if word.quoted else word.text for word in words)


@shows("history mutiny", Argument("subject", SUBJECT), ALL)
def history(request: Request, subject: int, everything: bool = False) -> Page:
    """Show a dispute step by step, or a character session by session."""
    if request.view.state.disputes.find(subject):
        return disputes.history(request.view, subject)
    return career.history(request.view, subject, _SESSIONS if latest(request, everything) else 0)


@shows("sessions", ALL)
def sessions(request: Request, everything: bool = False) -> Page:
    """List the sessions."""
    return session_views.sessions(request.view, latest(request, everything))


@shows(
    "log --character Pete --kind scorn",
    *_FOCUS,
    _KIND,
    Option("--secrets", None, "Only entries that hold a secret. Add --referee to read them."),
    Option("--last", POSITIVE, f"So many entries. {RECENT} by default."),
    ALL,
)
def log(
    request: Request, last: int = 0, everything: bool = False, secrets: bool = False, **given: Any
) -> Page:
    """List entries as they were recorded, corrections included."""
    kinds = given.pop("kinds", [])
    focus = Filter(request.view, **given)
    return log_views.log(request.view, focus, kinds, last or (0 if everything else RECENT), secrets)


@shows("search ladle", Argument("text", TEXT, takes="joined"), *_FOCUS, _KIND, ALL)
def search(request: Request, text: str, everything: bool = False, **given: Any) -> Page:
    """Find entries by their text, by who was involved, or by what happened."""
    kinds = given.pop("kinds", [])
    focus = Filter(request.view, **given)
    return search_views.search(
        request.view, _query(request), focus, kinds, latest(request, everything)
    )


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
    view = request.view
    return changes.diff(view.at(first), view if last is None else view.at(last))


@shows(
    "rulings --status open",
    Argument("text", TEXT, takes="joined", optional=True),
    Option("--kind", choice(ruling_views.KINDS, "KIND"), "Only these."),
    Option("--status", choice(ruling_views.STATUSES, "STATUS"), "Only these."),
    *_FOCUS,
    ALL,
)
def rulings(
    request: Request,
    text: str = "",
    kind: str = "",
    status: str = "",
    everything: bool = False,
    **given: int,
) -> Page:
    """How did we rule this last time?

    KIND is ruling, forced, house-rule, challenge, verdict or fix. STATUS is stands, open,
    challenged, upheld, overturned, replaced, unneeded or undone.
    """
    view = request.view
    rows = latest(request, everything)
    return ruling_views.rulings(view, Filter(view, **given), kind, status, _query(request), rows)


@shows("rules --at 40")
def rules(request: Request) -> Page:
    """List the house rules in force, with their sources."""
    return ruling_views.house_rules(request.view)


def _proposal(_: Request, typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals:
        raise BadInput(f"{quoted(typed)} is not KEY=VALUE.", "Try --if modifiers=stack.")
    return parse_house_rule(key, value)


@shows(
    "audit --if modifiers=stack",
    Option(
        "--if proposals",
        Value("KEY=VALUE", _proposal),
        "Show what this house rule would have changed.",
        multiple=True,
    ),
    ALL,
)
def audit(
    request: Request, proposals: list[tuple[str, str]] | None = None, everything: bool = False
) -> None:
    """Decide every entry again from its dice.

    It exits with 1 if one is not what the rules give. It also lists what rests on the
    referee's word.
    """
    view = request.view
    proposed = dict(proposals or ())
    found = request.campaign.audit(view.last, proposed)
    if proposed:
        request.show(audit_views.proposal_report(view, proposed, found.differing, everything))
        return
    checked = found.entries + view.uncounted()
    request.show(
        audit_views.audit_report(view, checked, found.differing, found.on_trust, everything)
    )
    if found.differing:
        cause = f"The rules would not give {entries(len(found.differing))}."
        raise Fault(cause, "See `why ENTRY` and `verify`.")

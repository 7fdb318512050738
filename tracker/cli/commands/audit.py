"""`rulings`, `rules` and `audit`."""

from tracker.cli.arguments import ALL, FOCUS, filter_for, latest
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.domain.errors import BadInput, Fault, quoted
from tracker.domain.house import parse_house_rule
from tracker.language.arguments import TEXT
from tracker.language.params import Argument, Option, Value, choice
from tracker.presentation.page import Page, entries
from tracker.presentation.reports import audit as audit_views
from tracker.presentation.reports import rulings as ruling_views


@shows(
    "rulings --status open",
    Argument("text", TEXT, takes="joined", optional=True),
    Option("--kind", choice(dict.fromkeys(ruling_views.KINDS.values()), "KIND"), "Only these."),
    Option("--status", choice(ruling_views.STATUSES, "STATUS"), "Only these."),
    *FOCUS,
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
    focus = filter_for(request, given)
    return ruling_views.rulings(
        request.view, focus, kind, status, text, latest(request, everything)
    )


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
    view, proposed = request.view, dict(proposals or ())
    found = request.campaign.audit(view.last, proposed)
    if proposed:
        request.show(audit_views.proposal_report(view, proposed, found.differing, everything))
        return
    faults = found.differing, found.stray_records, found.on_trust
    request.show(
        audit_views.audit_report(view, found.entries + view.uncounted(), *faults, everything)
    )
    if found.differing:
        cause = f"The rules would not give {entries(len(found.differing))}."
        raise Fault(cause, "See `why ENTRY` and `verify`.")
    if found.stray_records:
        raise Fault("The campaign is not as its entries leave it.", "See `verify`.")

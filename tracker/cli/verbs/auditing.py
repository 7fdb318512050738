"""Explaining numbers, and checking the record against the rules and the paper."""

from typing import Any

from projections import audit as audit_views
from projections import chain
from projections import rulings as ruling_views
from projections import why as why_views
from projections.page import Line, Page, entries, plain
from tracker.cli import filters
from tracker.cli.call import Call
from tracker.cli.filters import ALL, FOCUS, latest
from tracker.cli.params import Argument, Option, Value, choice
from tracker.cli.values import SUBJECT, TEXT, WORD, Subject, find_platform
from tracker.cli.verb import action, view
from tracker.domain import fields, limits, values
from tracker.domain.errors import BadInput, Fault, quoted
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.house import parse_house_rule
from tracker.domain.names import fold
from tracker.domain.state import State
from tracker.journal.screen import Screen
from tracker.recording import audit as auditor

_NAME = Value("NAME", WORD.read, SUBJECT.offer)
_FIELD = Value("FIELD", WORD.read, lambda state: [*fields.SHEET_FIELDS, *fields.TABLE_FIELDS])
_NOBODY = ("none", "nobody", "no", "-")


def _fields_of(state: State, subject: Subject) -> tuple[str, dict[str, Any]]:
    """A subject's full name, and its fields."""
    if character := state.cast.find(subject.id):
        return character.name, fields.character_fields(state, character)
    dispute = state.disputes[subject.id]
    if platform := dispute.platforms.get(subject.platform):
        return f"{dispute.name}/{platform.name}", fields.platform_fields(platform)
    return dispute.name, fields.dispute_fields(state, dispute)


def _field(typed: str, known: dict[str, Any]) -> str:
    spellings = {fold(name): name for name in known}
    return spellings[values.one_of(fold(typed), spellings)]


@view(
    "why Pete sway",
    Argument("typed", _NAME, "ENTRY|NAME"),
    Argument("field", _FIELD, takes="joined", optional=True),
    ALL,
)
def why(call: Call, typed: str, field: str = "", everything: bool = False) -> Page:
    """Explain an entry, or list the entries that made a number.

    NAME is a character, a dispute or DISPUTE/PLATFORM.
    """
    screen = call.screen
    if not field:
        if typed[:1].isalpha() and typed.lower() != "last":
            raise BadInput("FIELD is missing.", "Try `why NAME sway`, or `why ENTRY`.")
        return why_views.why(screen, call.entry(typed))
    subject = SUBJECT.read(call, typed)
    name, known = _fields_of(screen.state, subject)
    field = _field(field, known)
    if screen.state.cast.find(subject.id):
        links = chain.character_chain(screen, subject.id, field)
    else:
        links = chain.dispute_chain(screen, subject.id, subject.platform, field)
    return chain.why_field(screen, f"{name}'s {field}", known[field], links, latest(everything))


@view(
    "rulings --status open",
    Argument("text", TEXT, takes="joined", optional=True),
    Option("--kind", choice(dict.fromkeys(ruling_views.KINDS.values()), "KIND"), "Only these."),
    Option("--status", choice(ruling_views.STATUSES, "STATUS"), "Only these."),
    *FOCUS,
    ALL,
)
def rulings(
    call: Call,
    text: str = "",
    kind: str = "",
    status: str = "",
    everything: bool = False,
    **given: int,
) -> Page:
    """How did we rule this last time?

    KIND is ruling, forced, house-rule, challenge, verdict or fix. STATUS is stands, open,
    challenged, upheld, overturned, replaced or undone.
    """
    focus = filters.focus(call, given)
    return ruling_views.rulings(call.screen, focus, kind, status, text, latest(everything))


@view("rules --at 40")
def rules(call: Call) -> Page:
    """List the house rules in force, with their sources."""
    return ruling_views.house_rules(call.screen)


@action(
    "expect Pete sway 12",
    Argument("typed", _NAME, "SUBJECT"),
    Argument("field", _FIELD),
    Argument("value", WORD, "VALUE", takes="joined"),
)
def expect(call: Call, typed: str, field: str, value: str) -> None:
    """Check the record against the paper sheet.

    SUBJECT is a character, a dispute, DISPUTE/PLATFORM, or `last` for the latest check.
    A mismatch exits with 1 and stops a script.
    """
    hidden, subject = False, None
    if fold(typed) == "last":
        name, (known, hidden) = "The last check", _last_check(call)
    else:
        subject = SUBJECT.read(call, typed)
        name, known = _fields_of(call.state, subject)
    field = _field(field, known)
    actual = known[field]
    if subject and field == "winner" and actual and fold(value) not in _NOBODY:
        dispute = call.state.disputes[subject.id]
        value = dispute.platforms[find_platform(dispute, value)].name
    fact = f"{name}'s {field} is {'secret' if hidden else plain(actual) or 'none'}"
    if not _agrees(actual, value):
        error = Fault(f"{fact}, not {quoted(value)}.", "`why` explains any number.")
        error.secret = hidden
        raise error
    if call.desk.answering:
        call.desk.say([Line(f"{fact}, as expected.")])


def _last_check(call: Call) -> tuple[dict[str, Any], bool]:
    if not (number := call.state.scene.last_check):
        raise Fault("No check has been made.", "Record one first.")
    entry = Screen(call.desk.journal, referee=True).entry(number)
    check = [event for event in entry.events if isinstance(event, CheckRolled)][-1]
    known = {"target": check.target, "margin": check.margin, "success": check.success}
    return known | {"roll": check.roll.total}, entry.secret and not call.referee


def _agrees(actual: Any, typed: str) -> bool:
    if isinstance(actual, bool):
        return actual == values.flag(typed)
    if isinstance(actual, int):
        return actual == values.number(typed, -(limits.NUMBER**2), limits.NUMBER**2)
    return fold(plain(actual)) == fold(typed) or (not actual and fold(typed) in _NOBODY)


def _proposal(_: Call, typed: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals:
        raise BadInput(f"{quoted(typed)} is not KEY=VALUE.", "Try --if modifiers=stack.")
    return parse_house_rule(key, value)


@view(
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
    call: Call, proposals: list[tuple[str, str]] | None = None, everything: bool = False
) -> None:
    """Decide every entry again from its dice.

    It exits with 1 if one is not what the rules give. It also lists what rests on the
    referee's word.
    """
    screen, proposed = call.screen, dict(proposals or ())
    if proposed:
        changed = auditor.what_if(call.desk.journal, screen.last, proposed)
        call.show(audit_views.proposal_report(screen, proposed, changed, everything))
        return
    found = auditor.audit(call.desk.journal, screen.last)
    faults = found.differing, found.stray_records
    call.show(audit_views.audit_report(screen, found.entries, *faults, everything))
    if found.differing:
        cause = f"The rules would not give {entries(len(found.differing))}."
        raise Fault(cause, "See `why ENTRY` and `verify`.")
    if found.stray_records:
        raise Fault("The campaign is not as its entries leave it.", "See `verify`.")

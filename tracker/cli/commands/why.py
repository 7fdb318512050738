"""`why`, `expect` and `odds`."""

from typing import Any

from tracker.cli import catalogue
from tracker.cli.arguments import ALL, latest
from tracker.cli.recording import Recording
from tracker.cli.request import Request
from tracker.cli.verb import action, shows
from tracker.domain import fields, limits, values
from tracker.domain.errors import BadInput, Fault, Refusal, quoted
from tracker.domain.events.redacted import CheckSeen
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.names import normalise
from tracker.language.arguments import (
    NUMBER,
    SIGNED,
    SUBJECT,
    WORD,
    Subject,
    find_platform,
)
from tracker.language.binding import Binding
from tracker.language.params import Argument, Option, Value
from tracker.language.words import Word
from tracker.presentation.page import Line, Page, plain
from tracker.presentation.reports import chain
from tracker.presentation.reports import odds as odds_views
from tracker.presentation.reports import why as why_views
from tracker.reading.view import View

_NAME = Value("NAME", WORD.read, SUBJECT.offer)
_FIELD = Value("FIELD", WORD.read, lambda state: [*fields.SHEET_FIELDS, *fields.TABLE_FIELDS])
_HIDDEN = object()
_NOBODY = ("none", "nobody", "no", "-")


def _fields_of(view: View, subject: Subject) -> tuple[str, dict[str, Any]]:
    """A subject's full name, and its fields."""
    known = chain.subject_fields(view, subject)
    if subject.platform:
        return f"{view.state.disputes[subject.id].name}/{known['name']}", known
    hidden = fields.SHEET_FIELDS if view.state.cast.find(subject.id) else ()
    return known["name"], dict.fromkeys(hidden, _HIDDEN) | known


def _field(typed: str, known: dict[str, Any]) -> str:
    """The known field that a typed name means. Refuses a hidden one.

    If any are hidden, an unknown name gets the same refusal, since it may be a hidden counter.
    """
    spellings = {normalise(name): name for name in known}
    value = known.get(spellings.get(normalise(typed), ""), _HIDDEN)
    if value is _HIDDEN and _HIDDEN in known.values():
        raise Refusal("That is hidden.", "Add --referee.")
    return spellings[values.one_of(normalise(typed), spellings)]


@shows(
    "why Pete sway",
    Argument("typed", _NAME, "ENTRY|NAME"),
    Argument("field", _FIELD, takes="joined", optional=True),
    Option("--session", NUMBER, "Only the entries of that session."),
    ALL,
)
def why(
    request: Request,
    typed: str,
    field: str = "",
    session: int | None = None,
    everything: bool = False,
) -> Page:
    """Explain an entry, or list the entries that made a number.

    NAME is a character, a dispute or DISPUTE/PLATFORM.
    """
    view = request.view
    if not field:
        if session is not None or (typed[:1].isalpha() and typed.lower() != "last"):
            raise BadInput("FIELD is missing.", "Try `why NAME sway`, or `why ENTRY`.")
        return why_views.why(view, request.entry(typed))
    subject = SUBJECT.read(request, typed)
    name, known = _fields_of(view, subject)
    field = _field(field, known)
    label = f"{name}'s {field}"
    rows = latest(request, everything)
    return chain.why_field(view, label, subject, field, known[field], rows, session)


@action(
    "expect Pete sway 12",
    Argument("typed", _NAME, "SUBJECT"),
    Argument("field", _FIELD),
    Argument("value", WORD, "VALUE", takes="joined"),
)
def expect(request: Request, typed: str, field: str, value: str) -> None:
    """Check the record against the paper sheet.

    SUBJECT is a character, a dispute, DISPUTE/PLATFORM, or `last` for the latest check.
    A mismatch exits with 1 and stops a script.
    """
    subject = None
    if normalise(typed) == "last":
        name = "The last check"
        known = _last_check(request.view)
    else:
        subject = SUBJECT.read(request, typed)
        name, known = _fields_of(request.view, subject)
    field = _field(field, known)
    actual = known[field]
    if subject and field == "winner" and actual and normalise(value) not in _NOBODY:
        dispute = request.state.disputes[subject.id]
        value = dispute.platforms[find_platform(dispute, value)].name
    fact = f"{name}'s {field} is {plain(actual) or 'none'}"
    if not _agrees(actual, value):
        raise Fault(f"{fact}, not {quoted(value)}.", "`why` explains any number.")
    if request.console.answering:
        request.console.say([Line(f"{fact}, as expected.")])


def _last_check(view: View) -> dict[str, Any]:
    """The latest check's fields. Refused if a later, secret entry may be a check."""
    entry = next(view.holding(CheckRolled), None)
    events = []
    if entry:
        since = view.recorded(entry.place + 1, view.last)
        if not any(later.hidden and not later.undone for later in since):
            events = entry.events
    match [event for event in events if isinstance(event, CheckRolled | CheckSeen)][-1:]:
        case [CheckRolled() as check]:
            known = {"target": check.target, "margin": check.margin, "success": check.success}
            return known | {"roll": check.roll.total}
        case [CheckSeen() as seen]:
            margin = _HIDDEN if seen.margin is None else seen.margin
            return {"target": _HIDDEN, "margin": margin, "success": seen.success, "roll": _HIDDEN}
    raise Refusal("No check has been made, or the last may be secret.", "Add --referee to see.")


def _agrees(actual: Any, typed: str) -> bool:
    if isinstance(actual, bool):
        return actual == values.flag(typed)
    if isinstance(actual, int):
        return actual == values.number(typed, -(limits.NUMBER**2), limits.NUMBER**2)
    said = normalise(typed)
    return said == normalise(plain(actual)) or (not actual and said in _NOBODY)


@shows(
    "odds taunt Mara Orrin",
    Argument("words", WORD, "SCORE|COMMAND", takes="command"),
    Option("--margin", SIGNED, "The margin that a check against SCORE needs."),
    lenient=True,
)
def odds(request: Request, words: list[Word], margin: int | None = None) -> Page:
    """Give the exact odds of a check, an attack or an owed roll.

    Nothing is recorded.
    """
    if not words[0].text[:1].isalpha():
        score = SIGNED.read(request, " ".join(word.value() for word in words))
        return odds_views.plain_odds(request.view, score, margin or 0)
    verb = catalogue.find(words[0].text)
    if not isinstance(verb, Recording) or margin is not None:
        hint = "Try `odds 12 --margin 3` or `odds taunt A B`."
        raise BadInput("There are no odds on that.", hint)
    binding = Binding(verb.signature, words[1:])
    binding.complete()
    command = verb.build(Request(request.console, binding, request.resolver))
    return odds_views.command_odds(request.view, command)

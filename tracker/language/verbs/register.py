"""Sessions, notes, house rules, rulings, challenges and verdicts."""

import datetime
import re
from contextlib import suppress

from tracker.domain.errors import BadInput, quoted
from tracker.domain.rulebook import HOUSE_RULES, parse_house_rule
from tracker.domain.rules import register as rules
from tracker.domain.rules.draft import Command
from tracker.language.arguments import (
    ENTRY,
    NUMBER,
    SECRET,
    TEXT,
    TO,
    WHY,
    WORD,
    Context,
    NameLookup,
)
from tracker.language.params import Argument, Option, choice, literal
from tracker.language.verb import Given, Verb

_DAY = literal("DAY", lambda typed: read_day(typed).isoformat())
_ON = Argument("on", ENTRY)
_TEXT = Argument("text", TEXT, takes="text")
_REMARK = Argument("text", TEXT, takes="text", optional=True)

_DAY_FORMS = "%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %B %d", "%Y %b %d"
_FILLERS = r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:of|the|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*)\b"
_DAY_HINT = 'Write it like 2026-04-03 or "3 April 2026".'


def read_day(typed: str) -> datetime.date:
    """A day as people write it."""
    text = re.sub(r"\bsept\b", "sep", re.sub(_FILLERS, " ", typed.lower()))
    parts = " ".join(re.findall(r"\d+|[^\W\d]+", text))
    parts = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", parts)
    if re.fullmatch(r"\d\d? \d\d? (\d\d){1,2}", parts):
        cause = f"{quoted(typed)} is ambiguous: the day or the month may come first."
        raise BadInput(cause, _DAY_HINT)
    for form in _DAY_FORMS:
        with suppress(ValueError):
            return datetime.datetime.strptime(parts, form).date()
    raise BadInput(f"{quoted(typed)} is not a day.", _DAY_HINT)


def _session(
    context: Context, step: str, title: str = "", date: str = "", number: int | None = None
) -> Command:
    if step == "end":
        if title or date or number is not None:
            raise BadInput(
                "`session end` takes no title, date or number.",
                "Give closing words as --reason, or in a `note`.",
            )
        return rules.EndSession()
    if not (date or context.resolver.in_the_past):
        date = datetime.date.today().isoformat()
    if number is not None:
        return rules.StartNumberedSession(date, title, number=number)
    return rules.StartSession(date, title)


def _unbuild_session(command: Command, _: NameLookup) -> Given:
    if isinstance(command, rules.StartNumberedSession):
        # As text, since a 0 would be taken for an option that was left out.
        return {"step": "start", "number": str(command.number)}
    return {"step": "end" if isinstance(command, rules.EndSession) else "start"}


SESSIONS = [
    Verb(
        "session start --date 2026-10-02 The Kittiwake",
        "Start or end a session. Starting one ends any that is open. Ending one prints the seal.",
        (rules.StartSession, rules.StartNumberedSession, rules.EndSession),
        Argument("step", choice(("start", "end"))),
        Argument("title", TEXT, takes="text", optional=True),
        Option("--date", _DAY, 'Like 2026-10-02 or "2 Oct 2026". Today by default.'),
        Option(
            "--number", NUMBER, "Any above the last, or 0 before the first. The next by default."
        ),
        WHY,
        build=_session,
        unbuild=_unbuild_session,
    ),
    Verb(
        "note --secret the duke did it",
        "Write something down. A note on a secret entry is secret too.",
        rules.Note,
        _TEXT,
        Option("--on", ENTRY, "The entry whose reason it gives."),
        Option("--open", None, "A promise, debt or lead. It is listed until `complete ENTRY`."),
        SECRET,
        TO,
    ),
]

RULINGS = [
    Verb(
        "rule modifiers stack",
        "Set a house rule from here on. `rules` lists the keys and their values.",
        rules.SetRule,
        Argument("key", choice(HOUSE_RULES, "KEY")),
        Argument("value", WORD, "VALUE"),
        build=lambda _, key, value: rules.SetRule(*parse_house_rule(key, value)),
    ),
    Verb(
        "ruling --on 12 a cocked die is rolled again",
        "Put a ruling in the register. A ruling on a secret entry is secret too.",
        rules.Ruling,
        _TEXT,
        Option("--on", ENTRY, "The entry that it is about."),
        SECRET,
        TO,
    ),
    Verb(
        "challenge 12 that was a 9",
        "Question an entry. It stays open until it is settled.",
        rules.Challenge,
        _ON,
        _TEXT,
    ),
    Verb(
        "uphold 12 the photo shows 11", "Settle that an entry stands.", rules.Uphold, _ON, _REMARK
    ),
    Verb(
        "overturn 12 the photo shows 9",
        "Settle that an entry was wrong. This holds from now on, and takes back a house rule. "
        "To change the past, use `fix`.",
        rules.Overturn,
        _ON,
        _REMARK,
    ),
]

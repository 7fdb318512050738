"""House rules, rulings, challenges and verdicts."""

from tracker.cli.arguments import ENTRY, SECRET, TEXT, WORD
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain.house import HOUSE_RULES, parse_house_rule
from tracker.domain.rules.draft import Command
from tracker.domain.rules.register import Challenge, Overturn, Ruling, SetRule, Uphold
from tracker.language.params import Argument, Option, choice

_VERDICT = (
    Argument("on", ENTRY),
    Argument("text", TEXT, takes="text", optional=True),
)


@records(
    "rule modifiers stack",
    Argument("key", choice(HOUSE_RULES, "KEY")),
    Argument("value", WORD, "VALUE"),
)
def rule(_: Request, key: str, value: str) -> Command:
    """Set a house rule from here on.

    `rules` lists the keys and their values.
    """
    return SetRule(*parse_house_rule(key, value))


@records(
    "ruling --on 12 a cocked die is rolled again",
    Argument("text", TEXT, takes="text"),
    Option("--on", ENTRY, "The entry that it is about."),
    SECRET,
)
def ruling(_: Request, text: str, on: int = 0, secret: bool = False) -> Command:
    """Put a ruling in the register.

    A ruling on a secret entry is secret too.
    """
    return Ruling(text, on, secret)


@records("challenge 12 that was a 9", Argument("on", ENTRY), Argument("text", TEXT, takes="text"))
def challenge(_: Request, on: int, text: str) -> Command:
    """Question an entry. It stays open until it is settled."""
    return Challenge(on, text)


@records("uphold 12 the photo shows 11", *_VERDICT)
def uphold(_: Request, on: int, text: str = "") -> Command:
    """Settle that an entry stands."""
    return Uphold(on, text)


@records("overturn 12 the photo shows 9", *_VERDICT)
def overturn(_: Request, on: int, text: str = "") -> Command:
    """Settle that an entry was wrong.

    This holds from now on, and takes back a house rule. To change the past, use `fix`.
    """
    return Overturn(on, text)

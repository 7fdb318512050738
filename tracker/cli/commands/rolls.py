"""Scorn, trouble, recovery, and rolls outside a dispute."""

from typing import Any

from tracker.cli.arguments import CHARACTER, CHECK, POSITIVE, ROLL, SECRET, TEXT, WHO
from tracker.cli.commands.naming import CHARACTERS, Several, everyone
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain import values
from tracker.domain.dice import notation
from tracker.domain.ids import CharacterId
from tracker.domain.rules import scorn as rules
from tracker.domain.rules.auto import Auto
from tracker.domain.rules.checks import SCORES, Check, RollDice
from tracker.domain.rules.draft import Command
from tracker.language.params import Argument, Option, Value, literal

_SEVERAL = Argument("who", CHARACTERS, takes="many")
_PURPOSE = Option("--for text", TEXT, "What it is for.")


@records("scorn Pete 15", WHO, Argument("amount", POSITIVE))
def scorn(_: Request, who: CharacterId, amount: int) -> Command:
    """Deal scorn."""
    return rules.Scorn(who, amount)


@records("trouble Pete 9", WHO, *CHECK)
def trouble(_: Request, who: CharacterId, **check: Any) -> Command:
    """Make the oldest trouble check that is owed."""
    return rules.Trouble(who, **check)


@records("ap Mara Pete 3", _SEVERAL, Argument("points", POSITIVE))
def ap(request: Request, who: Several, points: int) -> Command:
    """Award AP, which recovers as much sway."""
    return rules.Recover(everyone(request, who), points)


@records("loyalty Pete", _SEVERAL)
def loyalty(request: Request, who: Several) -> Command:
    """Award loyalty, which recovers all sway."""
    return rules.Recover(everyone(request, who))


@records("focus Pete", _SEVERAL)
def focus(request: Request, who: Several) -> Command:
    """Regain focus, which clears trouble."""
    listed = everyone(request, who)
    return rules.FocusTogether(listed) if listed[1:] else rules.Focus(listed[0])


@records("court Mara Orrin 11", WHO, Argument("partner", CHARACTER, "PARTNER"), *CHECK)
def court(_: Request, who: CharacterId, partner: CharacterId, **check: Any) -> Command:
    """Court someone, who then owes a check in return."""
    return rules.Court(who, partner, **check)


@records("impress Mara Crew 3,3,4", WHO, Argument("audience", CHARACTER, "AUDIENCE"), *CHECK)
def impress(_: Request, who: CharacterId, audience: CharacterId, **check: Any) -> Command:
    """Make a first impression."""
    return rules.Impress(who, audience, **check)


def _score(_: Request, typed: str) -> str | int:
    score: str | int = values.one_of(typed, SCORES) if typed.isalpha() else values.score(typed)
    return score


@records(
    'check Mara negotiate 10 --for "a fair price"',
    WHO,
    Argument("score", Value("SKILL|SCORE", _score, lambda state: SCORES)),
    *CHECK,
    Option("--against", CHARACTER, "Whom it is aimed at, for reactions and languages."),
    _PURPOSE,
    SECRET,
)
def check(_: Request, who: CharacterId, score: str | int, **given: Any) -> Command:
    """Make any other check.

    SKILL is command, negotiate, perform, influence or resolve.
    """
    return Check(who, score, **given)


@records(
    "roll Pete 2d6+1 3,5 --for damage",
    WHO,
    Argument("dice", literal("NdS[+M]", notation, sample="1d6")),
    Argument("roll", ROLL, "TOTAL|FACES", takes="joined", optional=True),
    _PURPOSE,
    SECRET,
)
def roll(_: Request, who: CharacterId, dice: str, **given: Any) -> Command:
    """Make any other roll.

    A TOTAL includes the +M, and FACES do not.
    """
    return RollDice(who, dice, **given)


@records("auto")
def auto(_: Request) -> Command:
    """Have the tool roll whatever is owed."""
    return Auto()

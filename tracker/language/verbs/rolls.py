"""Scorn, trouble, recovery, and rolls outside a dispute."""

from tracker.domain import values
from tracker.domain.dice import notation
from tracker.domain.rules.auto import Auto
from tracker.domain.rules.checks import SCORES, Check, RollDice
from tracker.domain.rules.scorn import Court, Focus, FocusTogether, Impress, Recover, Scorn, Trouble
from tracker.language.arguments import (
    CHARACTER,
    CHECK,
    POSITIVE,
    ROLL,
    SECRET,
    SEVERAL,
    TEXT,
    TO,
    WHO,
    Context,
)
from tracker.language.params import Argument, Option, Value, literal
from tracker.language.verb import Verb

_PURPOSE = Option("--for text", TEXT, "What it is for.")


def _score(_: Context, typed: str) -> str | int:
    score: str | int = values.one_of(typed, SCORES) if typed.isalpha() else values.score(typed)
    return score


ROLLS = [
    Verb("scorn Pete 15", "Deal scorn.", Scorn, WHO, Argument("scorn", POSITIVE)),
    Verb("trouble Pete 9", "Make the oldest trouble check that is owed.", Trouble, WHO, *CHECK),
    Verb(
        "ap Mara Pete 3",
        "Award AP, which recovers as much sway.",
        Recover,
        SEVERAL,
        Argument("ap", POSITIVE),
    ),
    Verb(
        "loyalty Pete", "Award loyalty, which recovers all sway.", Recover, SEVERAL, fixed={"ap": 0}
    ),
    Verb(
        "focus Pete", "Regain focus, which clears trouble.", Focus, SEVERAL, several=FocusTogether
    ),
    Verb(
        "court Mara Orrin 11",
        "Court someone, who then owes a check in return.",
        Court,
        WHO,
        Argument("partner", CHARACTER, "PARTNER"),
        *CHECK,
    ),
    Verb(
        "impress Mara Crew 3,3,4",
        "Make a first impression.",
        Impress,
        WHO,
        Argument("audience", CHARACTER, "AUDIENCE"),
        *CHECK,
    ),
    Verb(
        'check Mara negotiate 10 --for "a fair price"',
        "Check any skill or score. SKILL is command, negotiate, perform, influence or resolve.",
        Check,
        WHO,
        Argument("score", Value("SKILL|SCORE", _score, lambda state: SCORES)),
        *CHECK,
        Option("--against", CHARACTER, "Whom it is aimed at, for reactions and languages."),
        _PURPOSE,
        SECRET,
        TO,
    ),
    Verb(
        "roll Pete 2d6+1 3,5 --for damage",
        "Roll any dice. A TOTAL includes the +M, and FACES do not.",
        RollDice,
        WHO,
        Argument("dice", literal("NdS[+M]", notation, sample="1d6")),
        Argument("roll", ROLL, "TOTAL|FACES", takes="joined", optional=True),
        _PURPOSE,
        SECRET,
        TO,
    ),
    Verb("auto", "Have the tool roll whatever is owed.", Auto),
]

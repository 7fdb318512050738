"""Scorn, trouble, recovery, and rolls outside a dispute."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.dice import Roll, notation
from tracker.domain.errors import BadInput
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.names import normalise
from tracker.domain.records import SCORES
from tracker.domain.rules.checks import Check, RollDice, score_called
from tracker.domain.rules.compound import Auto, FocusTogether
from tracker.domain.rules.scorn import Court, Focus, Impress, Recover, Scorn, Trouble
from tracker.domain.state import State
from tracker.domain.turns import turns
from tracker.language import arguments as arg
from tracker.language.arguments import CHECK, SECRET, SEVERAL, TO, WHO, Context
from tracker.language.params import Argument, Option, Value, literal
from tracker.language.verb import Verb
from tracker.language.verbs.asks import ROLLER, AskableVerb

_PURPOSE = Option("--for text", arg.TEXT, "What it is for.")


def _score(_: Context, typed: str) -> str | int:
    score: str | int = typed if any(map(str.isalpha, typed)) else values.score(typed)
    return score


def _roller(context: Context, typed: str) -> Any:
    if re.fullmatch(r"\d*d\d[\d+-]*", typed.lower()) and not context.resolver.named(typed):
        hint = "To say what they are for, add --for TEXT."
        raise BadInput("After the dice comes their total or their faces.", hint)
    return ROLLER.read(context, typed)


def _scores(state: State) -> Iterable[str]:
    counters = [name for character in state.cast.scan().values() for name in character.counters]
    return dict.fromkeys([*SCORES, *counters])


def _named_for_score(context: Context, word: str | int) -> CharacterId:
    """The character whom the word in the score's place names, or NOBODY if it is a score.

    A word that could be either is taken as a score of whoever is up.
    """
    state = context.state
    up = state.cast.find(turns(state).up)
    if isinstance(word, int) or normalise(word) in SCORES or (up and score_called(state, up, word)):
        return NOBODY
    try:
        return CharacterId(ROLLER.read(context, word))
    except BadInput:
        if not up:
            raise
        return NOBODY


def _check(context: Context, score: str | int, who: CharacterId = NOBODY, **given: Any) -> Check:
    """Build a `check`, whose first word may be a name or the score of whoever is up.

    `check fight 9` and `check Ann 12` have the same form, so it takes the campaign to tell which.
    """
    if who:
        return Check(who, score, **given)
    if not (who := _named_for_score(context, score)):
        return Check(arg.left_out_actor(context), score, **given)
    if not given.pop("roll", None):
        raise context.binding.signature.misuse("SKILL|SCORE is missing.")
    base, *dice = (word.value() for word in context.binding.loose[1:])
    score = values.score(base)
    return Check(who, score, roll=Roll.parse(" ".join(dice)) if dice else None, **given)


ROLLS = [
    Verb("scorn Pete 15", "Deal scorn.", Scorn, WHO, Argument("scorn", arg.POSITIVE)),
    Verb(
        "trouble Pete 9",
        "Make the oldest trouble check that is owed.",
        Trouble,
        WHO,
        *CHECK,
    ),
    Verb(
        "ap Mara Pete 3",
        "Award AP, which recovers as much sway.",
        Recover,
        SEVERAL,
        Argument("ap", arg.POSITIVE),
    ),
    Verb(
        "loyalty Pete",
        "Award loyalty, which recovers all sway.",
        Recover,
        SEVERAL,
        fixed={"ap": 0},
    ),
    Verb(
        "focus Pete",
        "Regain focus, which clears trouble.",
        (Focus, FocusTogether),
        SEVERAL,
        several=True,
    ),
    AskableVerb(
        "court Mara Orrin 11",
        "Court someone, who then owes a check in return.",
        Court,
        Argument("who", ROLLER),
        Argument("partner", arg.CHARACTER, "PARTNER"),
        *CHECK,
    ),
    AskableVerb(
        "impress Mara Crew 3,3,4",
        "Make a first impression.",
        Impress,
        Argument("who", ROLLER),
        Argument("audience", arg.CHARACTER, "AUDIENCE"),
        *CHECK,
    ),
    AskableVerb(
        'check Mara negotiate 10 --for "a fair price"',
        "Check any skill or score. SKILL is command, negotiate, perform, influence, resolve or "
        "one of their counters.",
        Check,
        Argument("who", ROLLER, optional=True),
        Argument("score", Value("SKILL|SCORE", _score, _scores)),
        *CHECK,
        Option("--against", arg.CHARACTER, "Whom it is aimed at, for reactions and languages."),
        _PURPOSE,
        SECRET,
        TO,
        build=_check,
    ),
    AskableVerb(
        "roll Pete 2d6+1 3,5 --for damage",
        "Roll any dice, for a character or for the referee. A TOTAL includes the +M; FACES do not.",
        RollDice,
        Argument("who", replace(ROLLER, read=_roller), default=lambda _: NOBODY),
        Argument("dice", literal("NdS[+M]", notation, sample="1d6")),
        Argument("roll", arg.ROLL, "TOTAL|FACES", takes="joined", optional=True),
        _PURPOSE,
        SECRET,
        TO,
    ),
    Verb("auto", "Have the tool roll whatever is owed.", Auto),
]

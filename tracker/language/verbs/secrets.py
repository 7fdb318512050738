"""`reveal` and `conceal`."""

import re
from functools import partial

from tracker.domain.errors import BadInput
from tracker.domain.ids import NOBODY
from tracker.domain.rules.disclosures import (
    Conceal,
    ConcealCharacter,
    HideScores,
    Reveal,
    RevealCharacter,
)
from tracker.domain.rules.draft import Command
from tracker.language.arguments import (
    CHARACTER,
    ENTRY_NUMBER,
    NEW_NAME,
    TO,
    WORD,
    Context,
    NameLookup,
)
from tracker.language.params import Argument, Option, Value
from tracker.language.verb import Given, Verb

_PARAMS = (
    Argument("typed", Value("ENTRY|NAME", WORD.read, CHARACTER.offer), optional=True),
    Option("--known-as", NEW_NAME, "The only name by which players know them."),
    Option("--scores", None, "Only the scores. Without a NAME: every denizen's."),
)


def _build(
    hide: bool, context: Context, typed: str = "", known_as: str = "", scores: bool = False
) -> Command:
    if known_as and scores:
        raise BadInput("That is two things at once.", "Give --known-as or --scores.")
    if re.fullmatch(ENTRY_NUMBER, typed):
        if known_as or scores:
            raise BadInput("--known-as and --scores are for a character.", "Give a NAME.")
        return (Conceal if hide else Reveal)(context.entry(typed))
    if not (typed or scores):
        raise BadInput("ENTRY or NAME is missing.", "With --scores alone, it is every denizen.")
    who = CHARACTER.read(context, typed) if typed else NOBODY
    if scores:
        return HideScores(hide, who)
    return (ConcealCharacter if hide else RevealCharacter)(who, known_as)


def _unbuild(hide: bool, command: Command, names: NameLookup) -> Given | None:
    match command:
        case Reveal(on) | Conceal(on):
            return {"typed": on}
        case RevealCharacter(who) | ConcealCharacter(who):
            return {"typed": names(who)}
        case HideScores(hidden, who) if hidden == hide:
            return {"typed": names(who) if who else "", "scores": True}
    return None


SECRETS = [
    Verb(
        "reveal 12",
        "Make a secret entry, a true name or hidden scores public. A name is known from this "
        "entry on, and the scores stay hidden. With --known-as, a secret character steps on stage "
        "in a mask.",
        (Reveal, RevealCharacter, HideScores),
        *_PARAMS,
        TO,
        build=partial(_build, False),
        unbuild=partial(_unbuild, False),
    ),
    Verb(
        'conceal Duke --known-as "The Stranger"',
        "Make an entry, a character or their scores secret, in the past too. It mends a forgotten "
        "--secret or --known-as. Of an entry that changed the game, it hides the reason.",
        (Conceal, ConcealCharacter, HideScores),
        *_PARAMS,
        build=partial(_build, True),
        unbuild=partial(_unbuild, True),
    ),
]

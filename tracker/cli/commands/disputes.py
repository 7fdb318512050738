"""Opening and running a dispute."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

from tracker.cli.arguments import (
    CHARACTER,
    DISPUTE,
    NEW_NAME,
    NUMBER,
    PLATFORM,
    POSITIVE,
    TEXT,
    WHO,
)
from tracker.cli.commands.naming import (
    CHARACTERS,
    Several,
    everyone,
    offers,
)
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain import values
from tracker.domain.errors import BadInput
from tracker.domain.ids import (
    NO_DISPUTE,
    NO_PLATFORM,
    NOBODY,
    CharacterId,
    DisputeId,
    PlatformId,
    annotations,
)
from tracker.domain.records import Property, Terms
from tracker.domain.rules import disputes as rules
from tracker.domain.rules.draft import Command
from tracker.domain.rules.kinds import ORDINARY, every_kind
from tracker.domain.rules.platforms import StatePlatform, Steal
from tracker.domain.rules.reckoning import ResetTarget
from tracker.domain.rules.turns import EndRound
from tracker.language.params import Argument, Option, Value, choice, literal

_POINTS = literal("N", values.tension, sample="1")
_SPECIAL = [kind for kind in every_kind() if kind.can_be_opened and kind is not ORDINARY]
_TERMS = {term.option: term for kind in _SPECIAL for term in kind.terms}


def _kind_options() -> Iterator[Option]:
    for kind in _SPECIAL:
        if kind.name not in _TERMS:
            yield Option(f"--{kind.name}", None, kind.help)
    for option, term in _TERMS.items():
        shape = annotations(Terms)[term.field]
        several = shape == list[CharacterId]
        value = CHARACTER if several or shape is CharacterId else TEXT
        yield Option(f"--{option}", value, term.help, multiple=several)


@records(
    "dispute mutiny Mara Pete Orrin Crew --intoxicants",
    Argument("name", NEW_NAME),
    Argument("present", CHARACTERS, "PRESENT", takes="many"),
    Option("--intoxicants", None, "There is drink about."),
    Option("--threshold", NUMBER, "The most tension that it bears."),
    Option("--target", POSITIVE, "The sway that wins it, in place of the count."),
    *_kind_options(),
)
def dispute(request: Request, name: str, present: Several, **given: Any) -> Command:
    """Open a dispute, and put any other on hold."""
    kinds = [kind.name for kind in _SPECIAL if kind.name in given] or [ORDINARY.name]
    if len(kinds) > 1:
        raise BadInput(f"A dispute cannot be both {kinds[0]} and {kinds[1]}.", "Choose one.")
    terms = {term.field: _distinct(given.pop(o)) for o, term in _TERMS.items() if o in given}
    given.pop(kinds[0], None)
    return rules.Open(
        name, everyone(request, present), kinds[0], Terms(**terms) if terms else None, **given
    )


def _distinct(value: Any) -> Any:
    return list(dict.fromkeys(value)) if isinstance(value, list) else value


@records(
    'platform home Mara Pete --radical --intent "Run for harbour"',
    Argument("name", NEW_NAME),
    Argument("supporters", CHARACTERS, "SUPPORTER", takes="many"),
    Option("--conventional", None, "A bonus while the highest status present supports it."),
    Option("--radical", None, "Harder to defend against when there is drink."),
    Option("--questionable", None, "A penalty for its supporters."),
    Option("--intent", TEXT, "What it wants done."),
)
def platform(
    request: Request, name: str, supporters: Several, intent: str = "", **flags: bool
) -> Command:
    """State a platform, with its supporters."""
    return StatePlatform(
        name, everyone(request, supporters), [p for p in get_args(Property) if p in flags], intent
    )


@records(
    "join Crew home",
    Argument("who", Value("NAME", CHARACTERS.read, offers(CHARACTERS, PLATFORM)), takes="many"),
    Argument("platform", PLATFORM, optional=True),
)
def join(request: Request, who: Several, platform: PlatformId = NO_PLATFORM) -> Command:
    """Support a platform or, with one name alone, observe."""
    listed = everyone(request, who)
    return rules.JoinTogether(listed, platform) if listed[1:] else rules.Join(listed[0], platform)


@records("leave Pete", WHO)
def leave(_: Request, who: CharacterId) -> Command:
    """Walk out of the dispute."""
    return rules.Leave(who)


@records(
    "steal raft conventional",
    Argument("platform", PLATFORM),
    Argument("properties", choice(("conventional", "radical")), takes="many"),
)
def steal(
    _: Request, platform: PlatformId, properties: list[Literal["conventional", "radical"]]
) -> Command:
    """Have a late platform take a property from the others."""
    return Steal(platform, properties)


@records("round")
def round_(_: Request) -> Command:
    """End the round. Every fifth ends the exchange.

    With an order, a round ends by itself when all have acted.
    """
    return EndRound()


@records("exchange")
def exchange(_: Request) -> Command:
    """End the round and the exchange now."""
    return EndRound(exchange=True)


@records("interference Pete", WHO)
def interference(_: Request, who: CharacterId) -> Command:
    """Record interference, which raises tension."""
    return rules.Interfere(who)


@records(
    "tension 2 --by Pete a thrown tankard",
    Argument("points", _POINTS),
    Argument("text", TEXT, takes="text", optional=True),
    Option("--by who", CHARACTER, "Who caused it. In a debate, their side owes the backlash."),
)
def tension(_: Request, points: int, who: CharacterId = NOBODY, text: str = "") -> Command:
    """Add tension, or take some away."""
    return rules.CallTension(points, who, text)


@records("target 6", Argument("number", POSITIVE, optional=True))
def target(_: Request, number: int = 0) -> Command:
    """Set the reckoning target, or count it again."""
    return ResetTarget(number)


@records("close", Argument("dispute", DISPUTE, optional=True))
def close(_: Request, dispute: DisputeId = NO_DISPUTE) -> Command:
    """End a dispute with no winner.

    Without a name, it is the current one.
    """
    return rules.Close(dispute)


@records("resume mutiny", Argument("dispute", DISPUTE))
def resume(_: Request, dispute: DisputeId) -> Command:
    """Go back to a dispute that is on hold or adjourned."""
    return rules.Resume(dispute)

"""Opening and running a dispute."""

from functools import partial
from typing import Any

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
from tracker.cli.language.params import Argument, Option, choice, literal
from tracker.cli.request import Request
from tracker.cli.verb import records
from tracker.domain import limits, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import PROPERTIES, Terms
from tracker.domain.rules import disputes as rules
from tracker.domain.rules.draft import Command
from tracker.domain.rules.kinds import KINDS, Kind
from tracker.domain.rules.platforms import StatePlatform, Steal
from tracker.domain.rules.reckoning import ResetTarget

_KIND_OF_TERM = {"charge": "trial", "judge": "trial", "reward": "spectacle"}
_POINTS = literal("N", partial(values.number, low=-limits.TENSION, high=limits.TENSION), sample="1")


@records(
    "dispute mutiny Mara Pete Orrin Crew --intoxicants",
    Argument("name", NEW_NAME),
    Argument("present", CHARACTER, "PRESENT", takes="many"),
    Option("--intoxicants", None, "There is drink about."),
    Option("--threshold", NUMBER, "The most tension that it bears."),
    Option("--target", POSITIVE, "The sway that wins it, in place of the count."),
    Option("--argument", None, "Plain checks, and no attacks."),
    Option("--debate", None, "One speaker a side, and backlash in place of tension."),
    Option("--spectacle", None, "A contest between acts."),
    Option("--reward", TEXT, "What the winner of a spectacle gets."),
    Option("--trial", CHARACTER, "A trial of this defendant."),
    Option("--charge", TEXT, "What the defendant is accused of."),
    Option("--judge", CHARACTER, "A judge. With none, the observers are the jury.", multiple=True),
)
def dispute(_: Request, **given: Any) -> Command:
    """Open a dispute, and put any other on hold."""
    kinds = [kind for kind in KINDS if kind in given]
    if len(kinds) > 1:
        raise BadInput(f"A dispute cannot be both {kinds[0]} and {kinds[1]}.", "Choose one.")
    for term, kind in _KIND_OF_TERM.items():
        if term in given and kind not in kinds:
            raise BadInput(f"--{term} belongs to a {kind}.", f"Add --{kind}.")
    if "trial" in given and "charge" not in given:
        raise BadInput("A trial needs a charge.", "Add --charge TEXT.")
    judges = list(dict.fromkeys(given.pop("judge", ())))
    terms = Terms(given.get("trial", 0), given.pop("charge", ""), judges, given.pop("reward", ""))
    others = {key: value for key, value in given.items() if key not in kinds}
    kind = kinds[0] if kinds else Kind.name
    return rules.Open(kind=kind, terms=None if terms == Terms() else terms, **others)


@records(
    'platform home Mara Pete --radical --intent "Run for harbour"',
    Argument("name", NEW_NAME),
    Argument("supporters", CHARACTER, "SUPPORTER", takes="many"),
    Option("--conventional", None, "A bonus while the highest status present supports it."),
    Option("--radical", None, "Harder to defend against when there is drink."),
    Option("--questionable", None, "A penalty for its supporters."),
    Option("--intent", TEXT, "What it wants done."),
)
def platform(
    _: Request, name: str, supporters: list[CharacterId], intent: str = "", **flags: bool
) -> Command:
    """State a platform, with its supporters."""
    return StatePlatform(name, supporters, [p for p in PROPERTIES if p in flags], intent)


@records("join Crew home", WHO, Argument("platform", PLATFORM, optional=True))
def join(_: Request, who: CharacterId, platform: PlatformId = NO_PLATFORM) -> Command:
    """Support a platform or, with none, observe."""
    return rules.Join(who, platform)


@records("leave Pete", WHO)
def leave(_: Request, who: CharacterId) -> Command:
    """Walk out of the dispute."""
    return rules.Leave(who)


@records(
    "steal raft conventional",
    Argument("platform", PLATFORM),
    Argument("properties", choice(("conventional", "radical")), takes="many"),
)
def steal(_: Request, platform: PlatformId, properties: list[str]) -> Command:
    """Have a late platform take a property from the others."""
    return Steal(platform, properties)


@records("round")
def round_(_: Request) -> Command:
    """End the round. Every fifth ends the exchange."""
    return rules.EndRound()


@records("exchange")
def exchange(_: Request) -> Command:
    """End the round and the exchange now."""
    return rules.EndRound(exchange=True)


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

"""Attacks, defences and hits."""

from typing import Any

from tracker.cli.arguments import CHARACTER, CHECK, EFFECT, PLATFORM, WHO
from tracker.cli.language.params import Argument, Option
from tracker.cli.request import Request
from tracker.cli.verb import records
from tracker.domain.dice import Effect
from tracker.domain.ids import CharacterId
from tracker.domain.rules.attacks import Drop, Hit, MakeAttack
from tracker.domain.rules.defences import Defence, Defend
from tracker.domain.rules.draft import Command

_ACTOR = Argument("actor", CHARACTER, "ACTOR")
_TARGET = Argument("target", CHARACTER, "TARGET")


@records(
    "convince Mara Crew 9",
    _ACTOR,
    Argument("target", CHARACTER, "OBSERVER"),
    *CHECK,
    Option("--for platform", PLATFORM, "Who gains the sway. The actor's own by default."),
)
def convince(_: Request, **attack: Any) -> Command:
    """Win sway for a platform from an observer (negotiate)."""
    return MakeAttack("convince", **attack)


@records("taunt Mara Orrin 2,3,4", _ACTOR, _TARGET, *CHECK)
def taunt(_: Request, **attack: Any) -> Command:
    """Take sway from an opponent's platform (perform).

    Outside a dispute it deals scorn.
    """
    return MakeAttack("taunt", **attack)


@records("threaten Orrin Mara 7", _ACTOR, _TARGET, *CHECK)
def threaten(_: Request, **attack: Any) -> Command:
    """Deal scorn to an opponent (command)."""
    return MakeAttack("threaten", **attack)


@records("deceive Mara stay 6", _ACTOR, Argument("platform", PLATFORM), *CHECK)
def deceive(_: Request, **attack: Any) -> Command:
    """Turn a platform's questionable on or off (perform)."""
    return MakeAttack("deceive", **attack)


@records("defend Pete", Argument("who", CHARACTER, "ACTOR"))
def defend(_: Request, who: CharacterId) -> Command:
    """Take two guards and a screen in place of attacking."""
    return Defend(who)


@records("retort Mara 9", WHO, *CHECK)
def retort(_: Request, who: CharacterId, **check: Any) -> Command:
    """Answer the waiting attack (negotiate)."""
    return Defence("retort", who, **check)


@records("insight Orrin 9", WHO, *CHECK)
def insight(_: Request, who: CharacterId, **check: Any) -> Command:
    """See through a waiting taunt or lie (influence)."""
    return Defence("insight", who, **check)


@records("hit bbg", Argument("effect", EFFECT, takes="joined", optional=True))
def hit(_: Request, effect: Effect | None = None) -> Command:
    """Land the waiting attack.

    DICE are faces (4,5,1) or colours (bbg), one for each point of the attacker's wit.
    """
    return Hit(effect)


@records("drop")
def drop(_: Request) -> Command:
    """Let the waiting attack lapse."""
    return Drop()

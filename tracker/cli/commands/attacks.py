"""Attacks, defences and hits."""

from contextlib import suppress
from typing import Any

from tracker.cli.arguments import CHARACTER, CHECK, EFFECT, PLATFORM, WHO, WORD
from tracker.cli.commands.naming import NAME_OR_ROLL, is_roll, offers, up, with_roll
from tracker.cli.recording import records
from tracker.cli.request import Request
from tracker.domain.dice import Effect
from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import AttackKind
from tracker.domain.rules.attacks import Drop, Hit, MakeAttack, Waive
from tracker.domain.rules.defences import Defence, Defend
from tracker.domain.rules.draft import Command
from tracker.language.params import Argument, Option, Value

_NAME_OR_PLATFORM = Value("NAME", WORD.read, offers(CHARACTER, PLATFORM))

# Words fill arguments from the left, so with the actor left out each stands one place early.
_ACTOR = Argument("first", CHARACTER, "ACTOR", optional=True)


def _aim(label: str, value: Value = NAME_OR_ROLL) -> Argument:
    """It cannot be left out, though its place is empty if the actor and the roll both are."""
    argument = Argument("second", value, label, optional=True)
    argument.metavar = label
    return argument


def _attack(
    request: Request,
    kind: AttackKind,
    first: CharacterId = NOBODY,
    second: CharacterId | str = "",
    **check: Any,
) -> Command:
    if not isinstance(second, str):
        return MakeAttack(kind, first, second, **check)
    missing = request.binding.signature.arguments[1].label
    if not first:
        raise request.binding.signature.misuse(f"{missing} is missing.")
    return MakeAttack(kind, up(request, f"ACTOR or {missing}"), first, **with_roll(second, check))


@records(
    "convince Mara Crew 9",
    _ACTOR,
    _aim("OBSERVER"),
    *CHECK,
    Option("--for platform", PLATFORM, "Who gains the sway. The actor's own by default."),
)
def convince(request: Request, **attack: Any) -> Command:
    """Win sway for a platform from an observer (negotiate)."""
    return _attack(request, "convince", **attack)


@records("taunt Mara Orrin 2,3,4", _ACTOR, _aim("TARGET"), *CHECK)
def taunt(request: Request, **attack: Any) -> Command:
    """Take sway from an opponent's platform (perform).

    Outside a dispute it deals scorn.
    """
    return _attack(request, "taunt", **attack)


@records("threaten Orrin Mara 7", _ACTOR, _aim("TARGET"), *CHECK)
def threaten(request: Request, **attack: Any) -> Command:
    """Deal scorn to an opponent (command)."""
    return _attack(request, "threaten", **attack)


@records(
    "deceive Mara stay 6",
    Argument("first", _NAME_OR_PLATFORM, "ACTOR", optional=True),
    _aim("PLATFORM", Value("PLATFORM", WORD.read, PLATFORM.offer)),
    *CHECK,
)
def deceive(request: Request, first: str = "", second: str = "", **check: Any) -> Command:
    """Turn a platform's questionable on or off (perform)."""
    if not first:
        raise request.binding.signature.misuse("PLATFORM is missing.")
    if second and not is_roll(second):
        actor, about = CHARACTER.read(request, first), second
    else:
        actor, about, check = up(request, "ACTOR or PLATFORM"), first, with_roll(second, check)
    return MakeAttack("deceive", actor, platform=PLATFORM.read(request, about), **check)


@records("defend Pete", _ACTOR)
def defend(request: Request, first: CharacterId = NOBODY) -> Command:
    """Take two guards and a screen in place of attacking."""
    return Defend(first or up(request, "ACTOR"))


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


@records("drop", Argument("debtor", _NAME_OR_PLATFORM, optional=True, takes="joined"))
def drop(request: Request, debtor: str = "") -> Command:
    """Let the waiting attack lapse, or waive a roll that is owed.

    With a NAME and --force, it is the oldest roll that they owe. For a backlash, name the platform.
    """
    if not debtor:
        return Drop()
    readings = []
    with suppress(TrackerError):
        readings.append(Waive(platform=PLATFORM.read(request, debtor)))
    try:
        readings.insert(0, Waive(CHARACTER.read(request, debtor)))
    except BadInput:
        if not readings:
            raise
    # A character and a platform may answer to one name. It means the one that owes.
    return next((waive for waive in readings if waive.rolls(request.state)), readings[0])

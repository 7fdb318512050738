"""Turns, attacks and defences, and the moves of arguments, debates and trials."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.ids import CharacterId
from tracker.domain.records import SKILLS
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import Allow, Drop, Hit, MakeAttack, Waive
from tracker.domain.rules.debate import Backlash, NameSpeaker
from tracker.domain.rules.defences import Defence, Defend
from tracker.domain.rules.draft import Command
from tracker.domain.rules.trial import EnterClue, ExposeFraud
from tracker.domain.rules.turns import EndOrder, GiveOrder, Pass
from tracker.language import arguments as arg
from tracker.language.arguments import CHECK, WHO, Context, NameLookup, actor
from tracker.language.params import Argument, Option, choice
from tracker.language.verb import Given, Verb

_ACTOR = actor("actor", label="ACTOR")
_TARGET = Argument("target", arg.CHARACTER, "TARGET")
_NAME_OR_PLATFORM = arg.CHARACTER.also_offering(arg.PLATFORM)


def _present(context: Context, listed: list[Any]) -> list[CharacterId]:
    current = context.state.current
    return arg.expand_players(context, listed, among=current.seats if current else None)


def _order(_: Context, order: Sequence[CharacterId] = (), end: bool = False) -> Command:
    if order and end:
        raise BadInput("`order --end` takes no names.", "Leave them out.")
    return EndOrder() if end else GiveOrder(list(order))


def _drop(context: Context, debtor: str = "") -> Command:
    if not debtor:
        return Drop()
    readings = []
    with suppress(TrackerError):
        readings.append(Waive(platform=arg.PLATFORM.read(context, debtor)))
    try:
        readings.insert(0, Waive(arg.CHARACTER.read(context, debtor)))
    except BadInput:
        if not readings:
            raise
    # If a character and a platform share the name, it means the one that owes a roll.
    return next((waive for waive in readings if waive.rolls(context.state)), readings[0])


def _unbuild_drop(drop: Drop | Waive, names: NameLookup) -> Given:
    if isinstance(drop, Drop):
        return {}
    return {"debtor": names(drop.who) if drop.who else arg.PLATFORM.write(names, drop.platform)}


TURNS = [
    Verb(
        "order Orrin Mara Pete",
        "Give the turn order, or show it. With an order, an action or a check may leave out the "
        "actor, and rounds end by themselves. In a dispute, `players` stands for those present. "
        "With none current, it keeps the turns of a fight or a chase, and only `pass` ends one.",
        (GiveOrder, EndOrder),
        Argument("order", replace(arg.CHARACTERS, combine=_present), takes="many", optional=True),
        Option("--end", None, "Stop the turns that are kept outside a dispute."),
        build=_order,
        unbuild=lambda command, _: {"end": isinstance(command, EndOrder)},
    ),
    Verb(
        "pass Pete",
        "Give up a turn or, outside a dispute, end it. Without a name, it is whoever is up.",
        Pass,
        actor("who"),
    ),
]


def _attack(example: str, help: str, who: Argument, aim: Argument, *options: Option) -> Verb:
    kind = example.split()[0]
    return Verb(example, help, MakeAttack, who, aim, *CHECK, *options, fixed={"kind": kind})


def _defence(example: str, help: str) -> Verb:
    return Verb(example, help, Defence, WHO, *CHECK, fixed={"kind": example.split()[0]})


ATTACKS = [
    _attack(
        "convince Mara Crew 9",
        "Win sway from an observer (negotiate).",
        _ACTOR,
        Argument("target", arg.CHARACTER, "OBSERVER"),
        Option("--for platform", arg.PLATFORM, "Who gains the sway. The actor's own by default."),
    ),
    _attack(
        "taunt Mara Orrin 2,3,4",
        "Take sway from a rival platform (perform). Outside a dispute it deals scorn.",
        _ACTOR,
        _TARGET,
    ),
    _attack("threaten Orrin Mara 7", "Deal scorn to an opponent (command).", _ACTOR, _TARGET),
    _attack(
        "deceive Mara stay 6",
        "Turn a platform's questionable on or off (perform).",
        actor("actor", value=_NAME_OR_PLATFORM, label="ACTOR"),
        Argument("platform", arg.PLATFORM),
    ),
    Verb(
        "defend Pete",
        "Take two guards and a screen in place of attacking.",
        Defend,
        actor("who", label="ACTOR"),
    ),
    _defence("retort Mara 9", "Answer the waiting attack (negotiate)."),
    _defence("insight Orrin 9", "See through a waiting taunt or lie (influence)."),
    Verb("allow", "Nobody else defends, so the attacker may roll the hit.", Allow),
    Verb(
        "hit bbg",
        "Land the waiting attack. DICE are faces (4,5,1) or colours (bbg), one for each point of "
        "the attacker's wit.",
        Hit,
        Argument("effect", arg.EFFECT, takes="joined", optional=True),
    ),
    Verb(
        "drop",
        "Let the waiting attack lapse or, with a NAME, withdraw a roll that they were asked for. "
        "With --force, waive the oldest other roll that they owe. For a backlash, name the "
        "platform.",
        (Drop, Waive),
        Argument(
            "debtor", arg.WORD.also_offering(_NAME_OR_PLATFORM), "NAME", "joined", optional=True
        ),
        build=_drop,
        unbuild=_unbuild_drop,
    ),
]

SPECIAL = [
    Verb(
        "argue Pete 8",
        "Make a check in an argument.",
        Argue,
        actor("who"),
        *CHECK,
        Option("--skill", choice(SKILLS), "Negotiate by default."),
    ),
    Verb("speaker Mara", "Name a side's speaker for this round of a debate.", NameSpeaker, WHO),
    Verb(
        "backlash 4",
        "Roll the oldest backlash owed in a debate.",
        Backlash,
        Argument("roll", arg.ROLL, "FACE", optional=True),
        Option("--for platform", arg.PLATFORM, "Which opponent gains, if there are several."),
    ),
    Verb(
        "clue guilty ledger",
        "Enter a clue for one side of a trial.",
        EnterClue,
        Argument("platform", arg.PLATFORM),
        Argument("name", arg.NEW_NAME, takes="joined"),
    ),
    Verb(
        "fraud ledger",
        "Expose a clue as a fraud.",
        ExposeFraud,
        Argument("clue", arg.CLUE, takes="joined"),
    ),
]

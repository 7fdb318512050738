"""Rolls and attacks, in sentences."""

from collections.abc import Sequence

from tracker.domain.dice import COLOURS, Effect, Roll
from tracker.domain.events import Event
from tracker.domain.events import rolls as e
from tracker.domain.events.asks import RollAsked, RollNotAsked
from tracker.domain.events.redacted import CheckSeen
from tracker.domain.records import AskedRoll, Owed
from tracker.domain.rulebook import HOUSE_RULES
from tracker.presentation.narration.names import Names
from tracker.presentation.page import joined, possessive

_DOINGS = {
    "convince": "{who} tries to convince {other}",
    "taunt": "{who} taunts {other}",
    "threaten": "{who} threatens {other}",
    "deceive": "{who} lies about {platform}",
    "retort": "{who} retorts to {other}",
    "insight": "{who} tries to see through {other}",
    "court": "{who} courts {other}",
    "impress": "{who} tries to impress {other}",
    "trouble": "{who} checks for trouble",
    "resolve": "{who} checks resolve",
    "argue": "{who} argues",
}
_ATTACKS = {"convince": "plea", "taunt": "taunt", "threaten": "threat", "deceive": "lie"}
_READINGS = {
    "ties": "The margins tie, and ties go to the {value}",
    "first": "This hit both wins and breaks the dispute, and {value} comes first",
    "rivals": "The {value} of the rivals' totals counts",
    "focus": "Focus clears {value} of the markers",
}


def tell(event: Event, names: Names) -> str | tuple[str, str] | None:
    match event:
        case e.CheckRolled():
            return _check(event, names)
        case e.AttackLanded():
            dice = f": {effect(event.effect)}" if event.effect else ""
            return f"{attack(event.kind, event.who, names)} hits{dice}."
        case e.AttackStopped():
            lie = ", and the lie is revealed" if event.lie_revealed else ""
            return f"{attack(event.kind, event.who, names)} is stopped{lie}."
        case e.AttackLapsed():
            return f"{attack(event.kind, event.who, names)} (#{event.answers}) lapses."
        case e.AttackSucceeded():
            return f"The attack waits for defences, at margin {event.attack.margin}."
        case e.DefenceFailed():
            return f"The attack of #{event.answers} still waits."
        case e.AttackAllowed():
            return "Nobody else defends."
        case RollAsked(Owed(asked=AskedRoll() as asked)):
            return f"Asked for {asked_roll(asked, names)}{called(asked)}", names(event.who)
        case RollNotAsked():
            return "Left out, as unable to make it", names(event.who)
        case e.RollOwed():
            return f"{debt(event.owed, names)}."
        case e.RollLapsed(Owed(asked=AskedRoll() as asked)):
            return f"No longer asked for {asked_roll(asked, names)}", names(event.who)
        case e.RollLapsed():
            return f"No longer: {debt(event.owed, names)}."
        case e.RollPaid():
            return f"This answers the {event.owed.kind} roll owed since #{event.owed.entry}."
        case e.DiceRolled():
            reason = f" for {event.text}" if event.text else ""
            who = names(event.who) if event.who else "The referee"
            return f"{who} rolls {event.dice}{reason}: {rolled(event.roll)}."
        case e.ReadingApplied():
            reading = _READINGS[event.key].format(value=event.value)
            return f"{reading} ({source_of(event)}: “{event.key}”)."
    return None


def attack(kind: str, actor: int, names: Names) -> str:
    return f"{possessive(names(actor))} {_ATTACKS[kind]}"


def source_of(reading: e.ReadingApplied) -> str:
    """Where a reading of the rules comes from: the default's source, or "house rule"."""
    rule = HOUSE_RULES[reading.key]
    return rule.source if reading.value == rule.default else "house rule"


def faces(shown: Sequence[int]) -> str:
    return f" ({','.join(map(str, shown))})" if shown else ""


def rolled(roll: Roll) -> str:
    each = faces(roll.faces) if len(roll.faces) > 1 else ""
    return f"{'the tool ' if roll.by_tool else ''}rolled {roll.total}{each}"


def effect(dice: Effect) -> str:
    counts = [
        f"{dice.colours.count(letter)} {colour}"
        for letter, colour in COLOURS.items()
        if letter in dice.colours
    ]
    return f"{'the tool rolled ' if dice.by_tool else ''}{', '.join(counts)}{faces(dice.faces)}"


def asked_roll(asked: AskedRoll, names: Names) -> str:
    """An asked roll in words, like "a negotiate check against Orrin for a fair price"."""
    other = names(asked.other) if asked.other else ""
    purpose = f" for {asked.text}" if asked.text else ""
    match asked.verb:
        case "impress":
            return f"a first impression on {other}"
        case "court":
            return f"a check to court {other}"
        case "roll":
            return f"a roll of {asked.dice}{purpose}" if asked.dice else f"a roll{purpose}"
    against = f" against {other}" if other else ""
    return _check_of(asked.score) + against + purpose


def _check_of(score: str | int) -> str:
    if isinstance(score, int):
        return f"a check at {score}"
    if not score:
        return "a check"
    return f"{'an' if score[0].lower() in 'aeiou' else 'a'} {score} check"


def called(asked: AskedRoll) -> str:
    """The modifiers that came with an asked roll, like ", with a penalty for rain". Or else ""."""
    modifiers = [f"a bonus for {reason}" for reason in asked.bonus]
    modifiers += [f"a penalty for {reason}" for reason in asked.penalty]
    return f", with {joined(modifiers)}" if modifiers else ""


def debt(owed: Owed, names: Names) -> str:
    """Who owes which roll, like "Pete owes a trouble check at margin 2"."""
    if owed.asked:
        return f"{names(owed.character)} owes {asked_roll(owed.asked, names)}"
    if owed.kind == "backlash":
        return f"{names.platform(owed.dispute, owed.platform)} owes a backlash"
    has_margin = owed.kind == "trouble" and not names.view.scores_hidden(owed.character)
    margin = f" at margin {owed.margin}" if has_margin else ""
    return f"{names(owed.character)} owes a {owed.kind} check{margin}"


def arithmetic(check: e.CheckRolled) -> str:
    """A check's target, with the score and the modifiers that made it."""
    base = f"{check.score} {check.base}"
    if not check.modifiers:
        return base
    bonuses = joined([modifier.reason for modifier in check.modifiers if modifier.sign > 0])
    penalties = joined([modifier.reason for modifier in check.modifiers if modifier.sign < 0])
    net = check.target - check.base
    if not net:
        return f"{base} ({bonuses} cancelled by {penalties})"
    if net > 0:
        change = f"plus {net} for {bonuses}"
        outweighed = penalties
    else:
        change = f"less {-net} for {penalties}"
        outweighed = bonuses
    despite = f", despite {outweighed}" if outweighed else ""
    return f"{check.target} ({base}, {change}{despite})"


def doing(check: e.CheckRolled | CheckSeen, names: Names) -> str:
    """Who attempts what in a check, like "Mara taunts Orrin"."""
    who = names(check.who)
    other = names(check.other) if check.other else ""
    platform = names.platform(check.dispute, check.platform) if check.platform else ""
    if check.purpose in _DOINGS:
        told = _DOINGS[check.purpose].format(who=who, other=other, platform=platform)
        return told + (f" for {platform}" if platform and other else "")
    told = f"{who} makes a check" + (f" against {other}" if other else "")
    return told + (f" for {check.text}" if check.text else "")


def _check(check: e.CheckRolled, names: Names) -> str:
    needed = f" of {check.needed} needed" if check.needed else ""
    outcome = "Success" if check.success else "Failure"
    sums = f"{rolled(check.roll)} against {arithmetic(check)}, margin {check.margin}{needed}"
    return f"{doing(check, names)}: {sums}. {outcome}."

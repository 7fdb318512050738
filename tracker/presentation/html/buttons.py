"""What a page needs to show a move: its words, its odds and the keys of its dice pad."""

from tracker.domain.dice import COLOURS, chance_at_most, parse_dice
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.records import Modifier
from tracker.domain.rules.checks import BONUS, PENALTY, net
from tracker.domain.state import State
from tracker.presentation.html.labels import label
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row, count
from tracker.presentation.reports.moves import Move, Offer

_MOST_KEYS = 36
_MOST_HIDDEN_DICE = 4


def button(offer: Offer, names: Names, own_dice: bool) -> Row:
    """The data for one move's button and dice pad.

    `owner` is empty for the reader's own move. A roll is entered by so many `presses` of the
    `keys`.
    """
    move = offer.move
    view = names.view
    said = label(offer, names)
    shown: Row = {
        "id": move.id,
        "line": move.line,
        "owner": "" if move.who in (0, view.audience.player) else isolated(names(move.who)),
        "action": isolated(said.action),
        "option": isolated(said.option),
        "does": isolated(said.does),
        "likely": move.likely,
        "modifiable": move.modifiable,
        "dice": dice_to_roll(move),
        "effect": move.effect,
    }
    if check := offer.check:
        shown["odds"] = [_odds(view.state, check, sign) for sign in (0, BONUS, PENALTY)]
        shown["roll"] = kind_of_roll(check)
        if move.needs is None:
            shown["assumes"] = isolated(f"If {names(check.other)} shares a language.")
    if move.dice and own_dice:
        shown["keys"] = _keys(move)
        shown["presses"] = (_effect_dice(move) or _MOST_HIDDEN_DICE) if move.effect else 1
    return shown


def kind_of_roll(check: CheckRolled) -> str:
    """A key that is the same for two checks that one character makes for the same thing."""
    return f"{check.who} {check.purpose} {check.score} {check.other}"


def dice_to_roll(move: Move) -> str:
    if not move.effect:
        return move.dice
    number = _effect_dice(move)
    return count(number, "effect die", "effect dice") if number else "the effect dice"


def _effect_dice(move: Move) -> int:
    """How many effect dice a move rolls, or 0 if the attacker's wit is hidden."""
    return int(move.dice.removesuffix("d6") or 0)


def _odds(state: State, check: CheckRolled, called: int) -> str:
    """The number to roll and its chance, with any bonus or penalty that the referee calls."""
    modifiers = [*check.modifiers, Modifier("", called)]
    needs = check.base + net(state, modifiers) - check.needed
    return f"{needs} or less · {chance_at_most(check.dice, needs):.0%}"


def _keys(move: Move) -> list[str]:
    """The keys of a move's dice pad: colours, or totals. Large dice get none, and are typed."""
    if move.effect:
        return list(COLOURS.values())
    dice = parse_dice(move.dice)
    return list(map(str, dice.ways())) if dice.count * dice.sides <= _MOST_KEYS else []

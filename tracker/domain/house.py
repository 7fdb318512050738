"""The house rules that a table may change."""

from msgspec import Struct

from tracker.domain import limits, values
from tracker.domain.dice import parse_dice
from tracker.domain.errors import BadInput, quoted


class HouseRule(Struct, frozen=True):
    default: str
    others: tuple[str, ...]
    source: str
    decides: str


HOUSE_RULES = {
    "check-dice": HouseRule("3d6", (), "wiki", "the dice of a check"),
    "modifiers": HouseRule("cancel", ("stack",), "wiki", "whether modifiers add up"),
    "wits": HouseRule("wit", ("sway",), "our reading", "what sets a reckoning target"),
    "sway-faces": HouseRule("blue", ("blue+red",), "our reading", "the dice that move a platform"),
    "ties": HouseRule("defender", ("attacker",), "our reading", "who wins on equal margins"),
    "first": HouseRule("reckoning", ("tension",), "our reading", "a hit that wins and breaks"),
    "rivals": HouseRule("best", ("sum",), "our reading", "whose sway makes a win close"),
    "focus": HouseRule("all", ("one",), "our reading", "markers that focus clears"),
    "threshold": HouseRule("3", (), "book", "tension that a new dispute bears"),
    "debate-tension": HouseRule("all", ("conduct",), "book", "what owes a backlash"),
    "phones": HouseRule("watch", ("dice", "tool"), "our reading", "whether players make moves"),
}


def parse_house_rule(key: str, typed: str) -> tuple[str, str]:
    """A house rule's key and value as they are stored."""
    key = values.one_of(key, HOUSE_RULES)
    if key == "threshold":
        return key, str(values.number(typed))
    if key == "check-dice":
        dice = parse_dice(typed)
        if dice.plus or dice.count > limits.CHECK_DICE or dice.sides > limits.CHECK_SIDES:
            hint = f"Give plain NdS, up to {limits.CHECK_DICE}d{limits.CHECK_SIDES}."
            raise BadInput(f"{quoted(typed)} cannot be the check dice.", hint)
        return key, str(dice)
    return key, values.one_of(typed, (HOUSE_RULES[key].default, *HOUSE_RULES[key].others))

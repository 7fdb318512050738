"""The rules that a refusal or a consequence can cite, and the house rules that a table may set."""

from msgspec import Struct

from tracker.domain import limits, values
from tracker.domain.dice import parse_dice
from tracker.domain.errors import BadInput, quoted

BOOK = "book"
WIKI = "wiki"
OURS = "our reading"


class Rule(Struct, frozen=True):
    source: str
    text: str


RULES: dict[str, Rule] = {
    "check": Rule(WIKI, "A check succeeds at or under its target; the margin is the gap."),
    "effect": Rule(WIKI, "Effect dice: 1-3 is doubt, 4-5 sway or scorn, 6 agony."),
    "tally": Rule(OURS, "Doubt and agony are only counted, on the target of the hit."),
    "kinds": Rule(BOOK, "A character is a player, a player's follower, a personality or a group."),
    "promotion": Rule(BOOK, "A group's member can step out as a personality."),
    "promotion/memory": Rule(OURS, "A member keeps the group's impressions, modifiers and bonds."),
    "influence": Rule(BOOK, "Influence is 7 to 16, and 16 is reached only from 15."),
    "skills": Rule(BOOK, "A skill is 5, plus control, plus what was bought."),
    "standing": Rule(BOOK, "A standing modifier counts on influence and skill checks."),
    "languages": Rule(BOOK, "Control is the number of languages that a character can hold."),
    "sway": Rule(BOOK, "Sway never exceeds influence."),
    "sway/group": Rule(OURS, "A group has no sway."),
    "scorn": Rule(BOOK, "Scorn takes sway; once none is left, the excess risks trouble."),
    "trouble": Rule(BOOK, "Each full 10 of excess scorn is a marker; the rest is a margin."),
    "owed": Rule(OURS, "Owed rolls wait their turn, oldest first, and hold nothing up."),
    "asked": Rule(OURS, "An asked roll is owed until it is made or dropped, or the session ends."),
    "waiver": Rule(OURS, "Only a ruling lets anyone off a roll that is owed."),
    "broken": Rule(OURS, "At 3 markers nobody attacks, defends, argues, courts or impresses."),
    "eliminated": Rule(BOOK, "At 4 markers a character is out of play."),
    "eliminated/idle": Rule(OURS, "Whoever is eliminated rolls and learns nothing."),
    "retired": Rule(OURS, "A retired character keeps their history and takes no part."),
    "recovery": Rule(BOOK, "AP restores as much sway and loyalty all, but not while troubled."),
    "focus": Rule(BOOK, "Focus clears markers."),
    "impress": Rule(BOOK, "A good first impression is remembered, and opens reaction bonuses."),
    "impress/once": Rule(OURS, "There is one first impression on each audience."),
    "reactions": Rule(OURS, "A reaction counts against its giver; a bad impression bars a bonus."),
    "attacks": Rule(BOOK, "A plea is for an observer, and a taunt or threat for an opponent."),
    "attacks/supporters": Rule(OURS, "Only a platform's supporters attack."),
    "waiting": Rule(WIKI, "One successful attack at a time waits for defences, then hits."),
    "defences": Rule(BOOK, "Anyone but the attacker may defend, and must match the margin."),
    "insight": Rule(BOOK, "Insight is for whoever a perform attack is aimed at, and bares it."),
    "guards": Rule(WIKI, "A defence spends a guard, and a turn restores it."),
    "guards/round": Rule(OURS, "Outside the order, a new round restores a guard."),
    "outside": Rule(OURS, "Outside a dispute only the target of an attack defends, once."),
    "presence": Rule(BOOK, "Only those present take part, as observers or supporters."),
    "platforms": Rule(BOOK, "A dispute starts with two platforms that have supporters."),
    "late": Rule(BOOK, "A late platform counts once convinced for, and may then steal."),
    "target": Rule(BOOK, "The target is half the heads present, or the best wit."),
    "target/fixed": Rule(OURS, "The first attack fixes the target."),
    "order": Rule(OURS, "The table deals reflex. A latecomer joins the end of the order."),
    "order/outside": Rule(OURS, "Outside a dispute an order keeps turns, which `pass` ends."),
    "turns": Rule(WIKI, "Each in the order has one action a round."),
    "rounds": Rule(OURS, "A round may end early, once anyone has acted."),
    "tension": Rule(BOOK, "Hits, interference and exchanges add tension; too much breaks it."),
    "reckoning": Rule(BOOK, "A platform that reaches the target wins."),
    "stances": Rule(BOOK, "After a win all present follow, unless grit or resolve holds."),
    "commitment": Rule(BOOK, "Following binds until the course is done or damage is taken."),
    "commitment/oath": Rule(OURS, "An oath binds until it is completed, whatever the damage."),
    "trial/bench": Rule(OURS, "Only judges or jurors are convinced, and they take no side."),
    "trial/court": Rule(OURS, "A judge is a personality, and nobody sits on their own case."),
    "referee": Rule(OURS, "The referee has the last word."),
}
"""The rules by key. A key like "sway/group" is a part of a rule, with a source of its own."""


class HouseRule(Struct, frozen=True):
    default: str
    others: tuple[str, ...]
    source: str
    decides: str


HOUSE_RULES = {
    "check-dice": HouseRule("3d6", (), WIKI, "the dice of a check"),
    "modifiers": HouseRule("cancel", ("stack",), WIKI, "whether modifiers add up"),
    "wits": HouseRule("wit", ("sway",), OURS, "what sets a reckoning target"),
    "sway-faces": HouseRule("blue", ("blue+red",), OURS, "the dice that move a platform"),
    "ties": HouseRule("defender", ("attacker",), OURS, "who wins on equal margins"),
    "first": HouseRule("reckoning", ("tension",), OURS, "a hit that wins and breaks"),
    "rivals": HouseRule("best", ("sum",), OURS, "whose sway makes a win close"),
    "focus": HouseRule("all", ("one",), OURS, "markers that focus clears"),
    "threshold": HouseRule("3", (), BOOK, "tension that a new dispute bears"),
    "debate-tension": HouseRule("all", ("conduct",), BOOK, "what owes a backlash"),
    "phones": HouseRule("watch", ("dice", "tool"), OURS, "whether players make moves"),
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

"""What the table waits for: from the reader of a page, and from everyone else."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

from tracker.domain.records import Attack, Dispute, Platform
from tracker.domain.rules.attacks import effect_dice
from tracker.domain.rules.defences import DEFENCE_SCORES
from tracker.domain.state import Roster
from tracker.domain.turns import speaker, turns
from tracker.presentation.html.buttons import dice_to_roll
from tracker.presentation.html.labels import label
from tracker.presentation.narration import rolls
from tracker.presentation.narration.names import Names
from tracker.presentation.page import joined, possessive
from tracker.presentation.reports.asks import group_rolls
from tracker.presentation.reports.hints import likely_defenders, owed_rolls
from tracker.presentation.reports.moves import Offer

_MOST_LISTED = 5
_OCCASIONS = {
    **dict.fromkeys(("retort", "insight"), "chance to defend"),
    **dict.fromkeys(("trouble", "court", "resolve", "backlash"), "owed roll"),
    "hit": "hit",
    "choose": "choice",
}
_SEPARATORS = {"choice": " or ", "roll": "; "}


def calls(offers: list[Offer], names: Names, has_buttons: bool) -> Iterator[str]:
    """What the table needs from a player and those whom they play, with the numbers to roll.

    A turn's buttons have their own numbers, so its call then names only the likeliest action.
    """
    needed = defaultdict[tuple[int, str], dict[str, str]](dict)
    for offer in offers:
        move = offer.move
        if not (move.urgent and move.likely):
            continue
        roll = offer.asked
        ways = needed[move.who, "roll" if roll else _OCCASIONS.get(move.verb, "turn")]
        check = offer.check
        if roll:
            what = rolls.asked_roll(roll, names)
            ways[what] = f"{what}, on {check.target - check.needed} or less" if check else what
        elif check:
            highest = check.target - check.needed
            ways.setdefault(move.verb, f"{move.verb} on {highest}{'' if ways else ' or less'}")
        elif move.verb == "choose":
            action = label(offer, names).action
            ways[action] = action[0].lower() + action[1:]
        elif move.effect:
            ways[move.verb] = f"roll {dice_to_roll(move)}"
        elif move.dice:
            ways[move.verb] = move.verb
    for (who, occasion), ways in needed.items():
        whose = "Your" if who == names.view.audience.player else possessive(names(who))
        how = _SEPARATORS.get(occasion, ", ").join(ways.values())
        if occasion == "turn" and has_buttons and len(ways) > 1:
            how = f"{next(iter(ways.values()))}, or another move"
        yield f"{whose} {occasion}: {how}." if how else f"{whose} {occasion}."


def waiting_for(names: Names, called: Collection[int]) -> Iterator[str]:
    """Sentences on what the table waits for, leaving out what the `called` have been told."""
    state = names.view.state
    now = turns(state)
    dispute = state.current
    if attack := state.scene.attack:
        yield _attack(attack, names)
    elif dispute and not dispute.started and len(_supported(dispute)) < 2:
        yield f"{names(dispute.id)} waits for two platforms, each with a supporter."
    elif now.up and now.up != names.view.audience.player:
        yield f"Round {now.round}: {names(now.up)} is up, then {names(now.next)}."
    elif dispute and not dispute.order and not called:
        yield _without_an_order(dispute, names)
    groups = group_rolls(names.view)[:_MOST_LISTED]
    yield from (group.summary for group in groups)
    told = set(map(names, called))
    in_groups = {group.entry for group in groups}
    debts = (row for row in owed_rolls(state, names) if row["kind"] != "attack")
    debts = (row for row in debts if row["entry"] not in in_groups)
    for row in islice((row for row in debts if row["who"] not in told), _MOST_LISTED):
        yield f"{row['what']}." if row["needs"] == "a roll" else f"{row['what']}: {row['needs']}."
    for won in state.lately(Roster.CHOOSING):
        choosing = state.cast.among(won.choosing())
        if others := [names(one.id) for one in choosing if one.in_play and one.id not in called]:
            yield f"Yet to choose, after {names(won.id)}: {joined(others)}."


def _supported(dispute: Dispute) -> list[Platform]:
    return [one for one in dispute.platforms.values() if dispute.supporters(one.id)]


def _without_an_order(dispute: Dispute, names: Names) -> str:
    """Who may act. In a debate, that is only a side's speaker once it has one."""
    state = names.view.state
    speakers = {one.name: speaker(state, dispute, one) for one in _supported(dispute)}
    if not any(speakers.values()):
        return "There is no turn order: any supporter may act."
    sides = [f"{names(who) if who else 'anyone'} for {side}" for side, who in speakers.items()]
    return f"Speaking this round: {joined(sides)}."


def _attack(attack: Attack, names: Names) -> str:
    state = names.view.state
    own = attack.actor == names.view.audience.player
    whose = rolls.attack(attack.kind, attack.actor, names)
    if attack.allowed:
        if not effect_dice(state, attack) and not names.view.scores_hidden(attack.actor):
            return f"{whose} is allowed, and waits to land."
        return f"{whose} is allowed, and waits for {'your' if own else 'its'} hit."
    defenders = likely_defenders(names, attack)
    if not defenders:
        return f"{whose} waits for the referee to let it hit."
    parts = [f"{whose} waits for a defence, or for the referee to let it hit."]
    for defence in DEFENCE_SCORES:
        able = [
            one.name if one.highest is None else f"{one.name} on {one.highest} or less"
            for one in defenders
            if one.defence == defence
        ]
        if more := len(able[_MOST_LISTED:]):
            able[_MOST_LISTED:] = [f"and {more} more"]
        if able:
            parts.append(f"{defence.capitalize()}: {', '.join(able)}.")
    return " ".join(parts)

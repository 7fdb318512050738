"""What the table is waiting for, and the command that answers it."""

from collections.abc import Iterator

from projections.narration import rolls
from projections.narration.names import Names
from projections.page import Row, count
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.odds import open_defences
from tracker.domain.records import Attack, Owed
from tracker.domain.rules.attacks import effect_dice
from tracker.domain.rules.debate import opponents
from tracker.domain.rules.scorn import owed_attempt
from tracker.domain.state import State


def typed(name: str) -> str:
    """A name as a command would need it."""
    return f'"{name}"' if " " in name else name


def owed_rolls(state: State, names: Names, debtor: int = 0) -> Iterator[Row]:
    if state.scene.attack and not debtor:
        yield _waiting(state, state.scene.attack, names)
    for owed in state.owing(debtor=debtor):
        yield _owed(state, owed, names)


def _waiting(state: State, attack: Attack, names: Names) -> Row:
    dice = effect_dice(state, attack)
    unseen = dice and names.view.scores_hidden(attack.actor)
    return {
        "entry": attack.entry,
        "kind": "attack",
        "who": names(attack.actor),
        "what": f"{rolls.attack(attack.kind, attack.actor, names)} waits at margin {attack.margin}",
        "needs": "effect dice"
        if unseen
        else count(dice, "effect die", "effect dice")
        if dice
        else "no dice",
        "command": "hit DICE" if dice else "hit",
        "before_roll": "hit" if dice else None,
    }


def _owed(state: State, owed: Owed, names: Names) -> Row:
    """`before_roll` is the command that a bare roll would complete, if that is all it lacks."""
    start: str | None
    if owed.kind == "backlash":
        dispute = state.disputes[owed.dispute]
        who, needs = dispute.platforms[owed.who].name, "1d6"
        start, command = "backlash", "backlash FACE"
        if len(opponents(dispute, owed.who)) > 1:
            start, command = None, "backlash FACE --for PLATFORM"
        if owed.dispute != state.scene.current:
            start, command = None, f"resume {typed(dispute.name)}"
    else:
        who = names(owed.who)
        needs = f"{owed_attempt(state, owed).highest_roll(state)} or less"
        needs = "a roll" if names.view.scores_hidden(owed.who) else needs
        partner = f" {typed(names(owed.partner))}" if owed.partner else ""
        start = f"{owed.kind} {typed(who)}{partner}"
        command = f"{start} ROLL"
    row = {"entry": owed.entry, "kind": owed.kind, "who": who, "what": rolls.debt(owed, names)}
    return row | {"needs": needs, "command": command, "before_roll": start}


def defences(state: State, names: Names, most: int = 4) -> str:
    """Who can still stop the waiting attack, and on what roll. Allies come last."""
    dispute, attack = state.current, state.scene.attack

    def likeliest(check: CheckRolled) -> tuple[bool, int]:
        allied = bool(dispute and attack and dispute.side(check.who) == dispute.side(attack.actor))
        return allied, check.needed - check.target

    def offer(check: CheckRolled) -> str:
        who, highest = f"{check.purpose} {typed(names(check.who))}", check.target - check.needed
        if names.view.scores_hidden(check.who):
            return who
        # The rehearsed roll is the lowest.
        return f"{who} ({highest} or less)" if highest >= check.roll.total else ""

    offers = list(filter(None, map(offer, sorted(open_defences(state), key=likeliest))))
    return ", ".join(offers[:most]) + (", …" if len(offers) > most else "")

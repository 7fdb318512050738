"""What the table is waiting for, and the command that answers it."""

from collections.abc import Iterator

from tracker.domain.records import Attack, Owed
from tracker.domain.rules.attacks import effect_dice
from tracker.domain.rules.debate import opponents
from tracker.domain.rules.scorn import owed_attempt
from tracker.domain.state import State
from tracker.presentation.narration import rolls
from tracker.presentation.narration.names import Names, short_name, typed
from tracker.presentation.page import Row, count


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
        "short_command": "hit DICE" if dice else "hit",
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
        short = command
    else:
        who = names(owed.who)
        involved = list(filter(None, (owed.character, owed.partner)))
        hidden = any(map(names.view.scores_hidden, involved))
        needs = "a roll" if hidden else f"{owed_attempt(state, owed).highest_roll(state)} or less"
        partner = f" {typed(names(owed.partner))}" if owed.partner else ""
        start = f"{owed.kind} {typed(who)}{partner}"
        command = f"{start} ROLL"
        short = " ".join([owed.kind, *(short_name(state, one) for one in involved), "ROLL"])
    row = {"entry": owed.entry, "kind": owed.kind, "who": who, "what": rolls.debt(owed, names)}
    return row | {"needs": needs, "command": command, "before_roll": start, "short_command": short}

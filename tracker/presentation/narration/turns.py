"""The turn order, in words."""

from tracker.domain.turns import Turns
from tracker.presentation.narration.names import Names


def order_line(turns: Turns, names: Names) -> str:
    if not turns.order:
        return "There is no turn order. Give one with `order NAME...`."
    notes = dict.fromkeys(turns.acted, " (acted)") | {turns.up: " (up)"}
    order = ", ".join(names(who) + notes.get(who, "") for who in turns.order)
    return f"Round {turns.round}: {order}." + (f" Next: {names(turns.next)}." if turns.next else "")

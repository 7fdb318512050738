"""Who may make which move: the `phones` rule, and telling a repeat from a stale request."""

from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.dice import Effect, Roll
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.rules.draft import Command
from tracker.presentation.reports.moves import Move, legal_moves, offers
from tracker.reading.view import View
from tracker.secrecy.audience import REFEREE

_CALLED = "called by the referee"


class StaleMove(Refusal):
    """The move is not on offer to this audience now."""


def _may_move(view: View) -> bool:
    return view.referee or view.state.scene.rule("phones") != "watch"


def offered(view: View) -> list[Move]:
    return legal_moves(view) if _may_move(view) else []


def entry_of_move(view: View, id: str) -> int | None:
    """The entry that this audience made with a move, even if it no longer stands."""
    key, _, count = values.text(id).partition("-")
    for earlier, number in enumerate(view.moves_made(key)):
        if str(earlier) == count:
            recorded = next(view.seen_by(REFEREE).recorded_among([number]))
            return number if recorded.head.player == view.audience.player else None
    return None


def standing_entry_of_move(view: View, id: str) -> int | None:
    """As `entry_of_move`, but None if that entry was taken back or concealed."""
    number = entry_of_move(view, id)
    if not number:
        return None
    entry = view.entry(number)
    return None if entry.hidden or entry.struck or entry.undone else number


def chosen_command(
    view: View, id: str, dice: str, bonus: bool, penalty: bool
) -> tuple[Command, str]:
    """The command of a move that is on offer, with its dice, and the key to store it under."""
    if not _may_move(view):
        raise StaleMove("Players do not make their own moves at this table.", "Ask the referee.")
    offer = next(offers(view, only=id), None)
    if not offer:
        raise StaleMove("That move is not open to you now.", "Look at your moves again.")
    move = offer.move
    command = offer.command
    if dice := values.text(dice):
        if not move.dice:
            raise BadInput("That move takes no dice.", "Leave them out.")
        if not view.referee and view.state.scene.rule("phones") == "tool":
            raise BadInput("Only the tool rolls at this table.", "Leave the dice out.")
        rolled = {"effect": Effect.parse(dice)} if move.effect else {"roll": Roll.parse(dice)}
        command = replace(command, **rolled)
    if bonus or penalty:
        if not move.modifiable:
            raise BadInput("That move takes no bonus or penalty.", "Leave it out.")
        called = {"bonus": bonus, "penalty": penalty}
        command = replace(command, **{kind: [_CALLED] for kind, given in called.items() if given})
    return command, id.partition("-")[0]

"""The rules, one module for each part of the book."""

from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput
from tracker.domain.events import Event
from tracker.domain.events.register import ReasonGiven
from tracker.domain.events.secrets import SecretShared
from tracker.domain.rules.checking import tidied_fields
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.rules.reckoning import follow_held_targets, reckon
from tracker.domain.rules.turns import close_round
from tracker.domain.state import State


def check(command: Command, live: bool = True) -> None:
    """Refuse a new command as its typed line would be refused, and tidy it as that would be."""
    for field, value in tidied_fields(command, live).items():
        setattr(command, field, value)
    if command.because and not command.takes_reason:
        raise BadInput("Only `set` takes a reason.", "Leave it out, or add a note.")
    command.check()


def play(draft: Draft, command: Command) -> None:
    """Decide a command, and then the reckoning or end of round that anything can bring about."""
    command.decide(draft)
    if current := draft.state.current:
        reckon(draft, current)
        close_round(draft)


def decide(
    state: State,
    command: Command,
    number: int,
    roller: Roller | None,
    place: int | None = None,
    edition: int = EDITION,
) -> list[Event]:
    """The events of a command, already applied to the state's working copies.

    With a roller the command is new. A `place` puts it in the past.
    A refusal may leave them half changed: `state.commit()` first, and `discard()` after one.
    """
    draft = Draft(state, number, place, roller, edition)
    if roller:
        check(command, draft.live)
    draft.force = command.force
    play(draft, command)
    follow_held_targets(draft)
    if command.because:
        draft.emit(ReasonGiven(command.because))
    if command.to:
        draft.emit(SecretShared(number, list(command.to)))
    return draft.events

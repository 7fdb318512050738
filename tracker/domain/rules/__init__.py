"""The rules, one module for each part of the book. A new kind of dispute is imported here."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec import Raw

from tracker.domain.dice import Roller
from tracker.domain.events import Event
from tracker.domain.events.register import ReasonGiven
from tracker.domain.events.secrets import SecretShared
from tracker.domain.rules import argument, debate, defences, referee, register, secrets, trial  # noqa: F401
from tracker.domain.rules.auto import play
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.shelves import decoder
from tracker.domain.state import State


def decide(
    state: State,
    command: Command,
    number: int,
    roller: Roller | None,
    place: int = 0,
    edition: int = EDITION,
) -> list[Event]:
    """The events of a command, already applied to the state's working copies.

    A refusal may leave them half changed: `state.keep()` first, and `discard()` after one.
    """
    draft = Draft(state, number, place, roller, edition)
    draft.force = command.force
    play(draft, command)
    if command.because:
        draft.emit(ReasonGiven(command.because))
    if command.to:
        draft.emit(SecretShared(number, list(command.to)))
    return draft.events


def read_command(stored: Raw | bytes) -> Command:
    command: Command = decoder(_any_command())(stored)
    return command


@cache
def _any_command() -> Any:
    return reduce(or_, _tagged(Command))


def _tagged(parent: type[Command]) -> Iterator[type[Command]]:
    """The commands that can be stored. A mere base has only its class's name for a tag."""
    for child in parent.__subclasses__():
        if child.__struct_config__.tag != child.__name__:
            yield child
        yield from _tagged(child)

"""The rules, one module for each part of the book. Importing one makes its commands readable."""

from collections.abc import Iterator

from msgspec import Raw, Struct, ValidationError

from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput
from tracker.domain.events import Event
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.events.register import ReasonGiven
from tracker.domain.events.secrets import SecretShared
from tracker.domain.rules import (  # noqa: F401
    argument,
    asks,
    attacks,
    attendance,
    characters,
    checks,
    commitments,
    compound,
    debate,
    defences,
    disclosures,
    disputes,
    losses,
    platforms,
    reckoning,
    referee,
    register,
    scorn,
    trial,
    turns,
)
from tracker.domain.rules.checking import tidied_fields
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.state import State
from tracker.domain.tables import decoder


def check(command: Command, live: bool = True) -> None:
    """Validate and normalise a new command, as the parser does for a typed line."""
    for field, value in tidied_fields(command, live).items():
        setattr(command, field, value)
    if command.because and not command.takes_reason:
        raise BadInput("Only `set` takes `because`.", "Give the reason as `why`.")
    command.check()


def decide(
    state: State,
    command: Command,
    number: int,
    roller: Roller | None,
    place: int | None = None,
    edition: int = EDITION,
) -> list[Event]:
    """The events of a command, already applied to the state's working copies.

    Only a new command has a roller. `place` is its position in the story, if that is in the past.
    A refusal may leave the copies half changed: `state.discard()` takes that back.
    """
    draft = Draft(state, number, place, roller, edition)
    if roller:
        check(command, draft.live)
    draft.force = command.force
    reckoning.play(draft, command)
    reckoning.follow_held_targets(draft)
    if command.because:
        draft.emit(ReasonGiven(command.because))
    if command.why and draft.events:
        draft.emit(ReasonNoted(command.why))
    if command.to:
        draft.emit(SecretShared(number, list(command.to)))
    return draft.events


def _commands(base: type[Command]) -> Iterator[type[Command]]:
    for command in base.__subclasses__():
        # A base class such as `Checked` is never stored, and has only its own name for a tag.
        if command.__struct_config__.tag != command.__name__:
            yield command
        yield from _commands(command)


_BY_TAG = {command.__struct_config__.tag: command for command in _commands(Command)}


class Outline(Struct):
    """What is quick to read of any stored command."""

    verb: str
    force: str = ""

    def is_a(self, kinds: tuple[type[Command], ...]) -> bool:
        return issubclass(_BY_TAG.get(self.verb, Command), kinds)


def read_outline(stored: Raw | bytes) -> Outline:
    outline: Outline = decoder(Outline)(stored)
    return outline


def read_command(stored: Raw | bytes) -> Command:
    tag = read_outline(stored).verb
    if tag not in _BY_TAG:
        raise ValidationError(f"Invalid value {tag!r} - at `$.verb`")
    command: Command = decoder(_BY_TAG[tag])(stored)
    return command


def stored_commands() -> list[type[Command]]:
    return list(_BY_TAG.values())

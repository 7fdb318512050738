"""Decoding the command that is stored with an entry."""

from collections.abc import Iterator

from msgspec import Raw, Struct, ValidationError

from tracker.domain.rules.draft import Command
from tracker.domain.tables import decoder


def _commands(base: type[Command]) -> Iterator[type[Command]]:
    for command in base.__subclasses__():
        # A base class such as `Checked` is never stored, and has only its own name for a tag.
        if command.__struct_config__.tag != command.__name__:
            yield command
        yield from _commands(command)


_BY_TAG = {command.__struct_config__.tag: command for command in _commands(Command)}


class _Tagged(Struct):
    verb: str


def read_command(stored: Raw | bytes) -> Command:
    tag = decoder(_Tagged)(stored).verb
    if tag not in _BY_TAG:
        raise ValidationError(f"Invalid value {tag!r} - at `$.verb`")
    command: Command = decoder(_BY_TAG[tag])(stored)
    return command


def stored_commands() -> list[type[Command]]:
    return list(_BY_TAG.values())

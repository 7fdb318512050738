"""Reading back the command that an entry's head keeps."""

from collections.abc import Iterator
from functools import cache, reduce
from operator import or_
from typing import Any

from msgspec import Raw, Struct

from tracker.domain.rules.draft import Command
from tracker.domain.rules.loading import load_every_rule
from tracker.domain.tables import decoder


class _Tagged(Struct):
    verb: str


def read_command(stored: Raw | bytes) -> Command:
    command: Command = decoder(_shape_of(decoder(_Tagged)(stored).verb))(stored)
    return command


def stored_commands() -> list[type[Command]]:
    load_every_rule()
    return list(_subclasses(Command))


@cache
def _shape_of(verb: str) -> Any:
    """A decoder for every command is slow to make, so it is left for a verb that is not at hand."""
    fitting = (shape for shape in _subclasses(Command) if shape.__struct_config__.tag == verb)
    return next(fitting, None) or reduce(or_, stored_commands())


def _subclasses(parent: type[Command]) -> Iterator[type[Command]]:
    """A mere base, which cannot be stored, has only its class's name for a tag."""
    for child in parent.__subclasses__():
        if child.__struct_config__.tag != child.__name__:
            yield child
        yield from _subclasses(child)

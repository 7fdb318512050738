"""Decoding the command that is stored with an entry."""

from msgspec import Raw, Struct, ValidationError

from tracker.domain.rules import RULE_MODULES
from tracker.domain.rules.draft import Command
from tracker.domain.tables import decoder

# A base class such as `Checked` is never stored, and has only its own name for a tag.
_BY_TAG = {
    found.__struct_config__.tag: found
    for module in RULE_MODULES
    for found in vars(module).values()
    if isinstance(found, type)
    and issubclass(found, Command)
    and found.__struct_config__.tag != found.__name__
}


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

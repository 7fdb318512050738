"""Validating the fields of a new command, from their annotations.

An `Annotated[int, parser]` field accepts what that parser accepts, and the command line uses
the same parser. Stored commands are never checked, so a limit may be tightened.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, NewType, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain import limits, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import annotations, defaults

_LARGEST = 10**18


class _Checks(NamedTuple):
    """For a value of one type: what its items may be, and the marks of its annotation."""

    items: list["_Allowed"]
    marks: list[Any]


_Allowed = dict[type, _Checks]


def tidied_fields(struct: Struct, live: bool) -> dict[str, Any]:
    """The new value of each field that its parser changes, such as a name with stray spaces."""
    changed = {}
    for name, default, allowed, label in _fields(type(struct)):
        value = getattr(struct, name)
        if value is not default and (value != default or type(value) is not type(default)):
            tidy = _tidied(value, allowed, label, live)
            if tidy != value:
                changed[name] = tidy
    return changed


@cache
def _fields(shape: type[Struct]) -> list[tuple[str, Any, _Allowed, str]]:
    return [
        (name, default, _allowed(annotations(shape)[name]), f"{shape.__name__}.{name}")
        for name, default in defaults(shape).items()
    ]


def _allowed(hint: Any) -> _Allowed:
    origin = get_origin(hint)
    parts = get_args(hint)
    if origin is Annotated:
        inner = _allowed(parts[0]).items()
        return {shape: _Checks(items, [*marks, parts[1]]) for shape, (items, marks) in inner}
    if origin in (Union, UnionType):
        return {shape: one for part in parts for shape, one in _allowed(part).items()}
    if origin is Literal:
        choices = {str(choice): choice for choice in parts}
        return {type(parts[0]): _Checks([], [lambda typed: choices[values.one_of(typed, choices)]])}
    shape = int if isinstance(hint, NewType) else origin or hint
    return {shape: _Checks(list(map(_allowed, parts)), [])}


def _tidied(value: Any, allowed: _Allowed, label: str, live: bool) -> Any:
    shape = type(value)
    if shape not in allowed:
        wanted = " or ".join(one.__name__ for one in allowed)
        raise BadInput(f"{label} cannot be of type {shape.__name__}.", f"Give {wanted}.")
    items, marks = allowed[shape]
    if shape is int:
        if abs(value) > _LARGEST:
            raise BadInput(f"{label} is too large.", "Give a smaller number.")
    elif shape is dict:
        value = {
            _tidied(key, items[0], label, live): _tidied(item, items[1], label, live)
            for key, item in value.items()
        }
    elif items:
        if len(value) > limits.WORDS:
            raise BadInput(f"{label} may list at most {limits.WORDS:,}.", "Split it up.")
        value = shape([_tidied(item, items[0], label, live) for item in value])
    elif isinstance(value, Struct) and (changed := tidied_fields(value, live)):
        value = replace(value, **changed)
    for mark in marks:
        if callable(mark):
            value = mark(str(value))
        elif mark is values.SOME and not value:
            raise BadInput(f"{label} is empty.", "Name at least one.")
        elif mark is values.DECIDED and live:
            raise BadInput(f"{label} is for the tracker to fill in.", "Leave it out.")
    return value

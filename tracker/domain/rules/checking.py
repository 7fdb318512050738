"""Validating the fields of a new command, from their annotations.

An `Annotated[int, parser]` field accepts what that parser accepts, and the command line uses
the same parser. Stored commands are never checked, so a limit may be tightened.
"""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain import limits, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import annotations, defaults

_LARGEST = 10**18


def tidied_fields(struct: Struct, live: bool) -> dict[str, Any]:
    """The new value of each field that its parser changes, such as a name with stray spaces."""
    shape, changed = type(struct), {}
    for name, default in defaults(shape).items():
        value = getattr(struct, name)
        if type(value) is not type(default) or value != default:
            tidy = _tidied(value, annotations(shape)[name], f"{shape.__name__}.{name}", live)
            if tidy != value:
                changed[name] = tidy
    return changed


@cache
def _allowed(hint: Any) -> dict[type, tuple[tuple[Any, ...], list[Any]]]:
    """For each type that an annotation allows, the hints of its items, and its checks."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner = _allowed(parts[0]).items()
        return {shape: (items, [*marks, parts[1]]) for shape, (items, marks) in inner}
    if origin in (Union, UnionType):
        return {shape: one for part in parts for shape, one in _allowed(part).items()}
    if origin is Literal:
        choices = {str(choice): choice for choice in parts}
        return {type(parts[0]): ((), [lambda typed: choices[values.one_of(typed, choices)]])}
    return {int if isinstance(hint, NewType) else origin or hint: (parts, [])}


def _tidied(value: Any, hint: Any, label: str, live: bool) -> Any:
    allowed = _allowed(hint)
    if type(value) not in allowed:
        wanted = " or ".join(shape.__name__ for shape in allowed)
        raise BadInput(f"{label} cannot be of type {type(value).__name__}.", f"Give {wanted}.")
    parts, marks = allowed[type(value)]
    match value:
        case int() if abs(value) > _LARGEST:
            raise BadInput(f"{label} is too large.", "Give a smaller number.")
        case list() | tuple():
            if len(value) > limits.WORDS:
                raise BadInput(f"{label} may list at most {limits.WORDS:,}.", "Split it up.")
            value = type(value)(_tidied(item, parts[0], label, live) for item in value)
        case dict():
            value = {
                _tidied(key, parts[0], label, live): _tidied(item, parts[1], label, live)
                for key, item in value.items()
            }
        case Struct():
            value = replace(value, **tidied_fields(value, live))
    for mark in marks:
        if mark is values.SOME and not value:
            raise BadInput(f"{label} is empty.", "Name at least one.")
        if mark is values.DECIDED and live:
            raise BadInput(f"{label} is for the tracker to fill in.", "Leave it out.")
        if callable(mark):
            value = mark(str(value))
    return value

"""Validating the fields of a new command, from their annotations.

An `Annotated[int, parser]` field accepts what that parser accepts, and the command line uses
the same parser. Stored commands are never checked, so a limit may be tightened.
"""

from collections.abc import Callable
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from tracker.domain import limits, values
from tracker.domain.errors import BadInput
from tracker.domain.ids import CharacterId, annotations
from tracker.domain.values import DECIDED, SOME

Characters = Annotated[list[CharacterId], SOME]
Answered = Annotated[int, DECIDED]
"""The entry that a command answers."""

_Checker = Callable[[Any], Any]
_LARGEST = 10**18


def tidied_fields(struct: Struct, live: bool) -> dict[str, Any]:
    """The new value of each field that its parser changes, such as a name with stray spaces."""
    changed = {}
    for name, default, checker in _checkers(type(struct), live):
        value = getattr(struct, name)
        given = type(value) is not type(default) or value != default
        if given and (tidy := checker(value)) != value:
            changed[name] = tidy
    return changed


@cache
def _checkers(shape: type[Struct], live: bool) -> list[tuple[str, Any, _Checker]]:
    return [
        (
            field.name,
            field.default if field.default_factory is NODEFAULT else field.default_factory(),
            _checker(annotations(shape)[field.name], f"{shape.__name__}.{field.name}", live),
        )
        for field in fields(shape)
    ]


def _checker(hint: Any, label: str, live: bool) -> _Checker:
    """Each type that the annotation allows has its own check, and any other is refused."""
    checks = _by_type(hint, label, live)

    def checker(value: Any) -> Any:
        if check := checks.get(type(value)):
            return check(value)
        wanted = " or ".join(shape.__name__ for shape in checks)
        raise BadInput(f"{label} cannot be of type {type(value).__name__}.", f"Give {wanted}.")

    return checker


def _by_type(hint: Any, label: str, live: bool) -> dict[type, _Checker]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner = _by_type(parts[0], label, live).items()
        return {shape: _declared(parts[1], check, label, live) for shape, check in inner}
    if origin in (Union, UnionType):
        return {s: check for part in parts for s, check in _by_type(part, label, live).items()}
    if origin is Literal:
        choices = {str(choice): choice for choice in parts}
        return {type(parts[0]): lambda value: choices[values.one_of(str(value), choices)]}
    if origin in (list, tuple):
        return {origin: partial(_each, origin, _checker(parts[0], label, live), label)}
    if origin is dict:
        key, item = (_checker(part, label, live) for part in parts)
        return {dict: lambda given: {key(k): item(v) for k, v in given.items()}}
    if hint is int or isinstance(hint, NewType):
        return {int: partial(_whole, label)}
    if hint in (str, bool, NoneType):
        return {hint: lambda value: value}
    return {hint: lambda struct: replace(struct, **tidied_fields(struct, live))}


def _declared(declared: Any, check: _Checker, label: str, live: bool) -> _Checker:
    def checker(value: Any) -> Any:
        value = check(value)
        if declared is SOME and not value:
            raise BadInput(f"{label} is empty.", "Name at least one.")
        if declared is DECIDED and live:
            raise BadInput(f"{label} is for the tracker to fill in.", "Leave it out.")
        return declared(str(value)) if callable(declared) else value

    return checker


def _each(shape: Any, check: _Checker, label: str, given: list[Any]) -> Any:
    if len(given) > limits.WORDS:
        raise BadInput(f"{label} may list at most {limits.WORDS:,}.", "Split it up.")
    return shape(map(check, given))


def _whole(label: str, number: int) -> int:
    if abs(number) > _LARGEST:
        raise BadInput(f"{label} is too large.", "Give a smaller number.")
    return number

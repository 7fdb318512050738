"""Ids, and finding them in a command or event. An id is the number of the entry that made it."""

from functools import cache
from typing import Any, NewType, TypeVar, get_args, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

CharacterId = NewType("CharacterId", int)
DisputeId = NewType("DisputeId", int)
PlatformId = NewType("PlatformId", int)
ClueId = NewType("ClueId", int)

NOBODY = CharacterId(0)
NO_DISPUTE = DisputeId(0)
NO_PLATFORM = PlatformId(0)

NOW = 2**62
"""A number above that of every entry. It must not change, since snapshots hold it in keys."""

S = TypeVar("S", bound=Struct)


@cache
def annotations(shape: type[Struct]) -> dict[str, Any]:
    hints = get_type_hints(shape, include_extras=True)
    return {field: hints[field] for field in shape.__struct_fields__}


@cache
def defaults(shape: type[Struct]) -> dict[str, Any]:
    """Each field's default, or NODEFAULT."""
    return {
        one.name: one.default if one.default_factory is NODEFAULT else one.default_factory()
        for one in fields(shape)
    }


def _leads_to(annotation: Any, sort: object) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return bool(_holders(annotation, sort))
    return annotation is sort or any(_leads_to(part, sort) for part in get_args(annotation))


@cache
def _holders(shape: type[Struct], sort: object) -> list[str]:
    """The fields that hold this sort of id, at any depth."""
    return [field for field, hint in annotations(shape).items() if _leads_to(hint, sort)]


def ids_in(value: Struct | list[Any], sort: object) -> list[int]:
    """Each id of this sort that a struct holds."""
    if not isinstance(value, list):
        value = [getattr(value, field) for field in _holders(type(value), sort)]
    found = []
    for item in filter(None, value):
        found += [item] if isinstance(item, int) else ids_in(item, sort)
    return found


def with_id_replaced(struct: S, sort: object, old: int, new: int) -> S:
    def swapped(value: Any) -> Any:
        if isinstance(value, Struct):
            return with_id_replaced(value, sort, old, new)
        if isinstance(value, list):
            return list(map(swapped, value))
        return new if value == old else value

    holders = _holders(type(struct), sort)
    return replace(struct, **{field: swapped(getattr(struct, field)) for field in holders})

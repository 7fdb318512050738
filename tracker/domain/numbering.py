"""A command or event as it would be in a campaign whose entries are numbered otherwise."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.ids import CharacterId, ClueId, DisputeId, PlatformId, annotations

S = TypeVar("S", bound=Struct)

_ENTRY_FIELDS = {"entry", "entries", "on", "answers", "asked", "written", "undo"}
"""A field that holds an entry's number has one of these names."""

_ID_TYPES = {CharacterId, ClueId, DisputeId, PlatformId}
_UNTYPED_IDS = {"who", "other", "players", "dispute", "platform"}


def renumbered(struct: S, new: Callable[[int], int], ids: bool = True) -> S:
    """A copy with each entry's number replaced, at any depth. An id is such a number too."""

    def changed(value: Any, is_number: bool) -> Any:
        if isinstance(value, Struct):
            return renumbered(value, new, ids)
        if isinstance(value, list):
            return [changed(item, is_number) for item in value]
        return new(value) if is_number and type(value) is int and value > 0 else value

    changes = {}
    for field in struct.__struct_fields__:
        is_number = field in _ENTRY_FIELDS or (ids and _holds_id(struct, field))
        changes[field] = changed(getattr(struct, field), is_number)
    return replace(struct, **changes)


def _holds_id(struct: Struct, field: str) -> bool:
    # `set NAME follows LEADER` keeps the leader where other settings keep a score.
    if field in ("value", "was") and getattr(struct, "field", "") == "follows":
        return True
    return field in _UNTYPED_IDS or _is_id(annotations(type(struct))[field])


def _is_id(annotation: Any) -> bool:
    return any(annotation is one for one in _ID_TYPES) or any(map(_is_id, get_args(annotation)))

"""The texts and labels in an event or a record: listing them, and leaving some out."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.ids import annotations
from tracker.domain.values import Keyword

BLANK = "…"


def texts_in(value: Any) -> set[str]:
    """Each text and label in an event, a record or a list of them."""
    match value:
        case str():
            return {value} if value else set()
        case list():
            return set().union(*map(texts_in, value))
        case dict():
            return texts_in([*value, *value.values()])
        case Struct():
            return texts_in([getattr(value, field) for field in _fields_with_text(type(value))])
    return set()


def blanked(value: Any, must_go: Callable[[str], bool]) -> Any:
    """A copy, with "…" for each of its texts and labels that must go."""
    match value:
        case str():
            return BLANK if must_go(value) else value
        case list():
            return [blanked(one, must_go) for one in value]
        case dict():
            return {blanked(key, must_go): blanked(one, must_go) for key, one in value.items()}
        case Struct():
            fields = _fields_with_text(type(value))
            return replace(value, **{f: blanked(getattr(value, f), must_go) for f in fields})
    return value


@cache
def _fields_with_text(shape: type[Struct]) -> list[str]:
    hints = annotations(shape).items()
    return [field for field, hint in hints if hint not in (int, bool) and not _is_keyword(hint)]


def _is_keyword(hint: Any) -> bool:
    return hint == Keyword or get_origin(hint) is Literal or any(map(_is_keyword, get_args(hint)))

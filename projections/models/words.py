"""The words that people typed into an event, and the form in which they are searched."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.events import Event
from tracker.domain.events.base import text_fields
from tracker.domain.ids import annotations
from tracker.domain.names import normalise
from tracker.domain.records import Character
from tracker.domain.values import Keyword

_GAP = r"[\s_-]+"

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def searchable(text: str) -> str:
    if text.isascii():
        return normalise(text)
    parts = unicodedata.normalize("NFD", normalise(text))
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


@cache
def wording(kind: type[Event]) -> Callable[[Any], str] | None:
    """What reads the names and free text from events of a type, if they can have any."""
    return kind.words if text_fields(kind) or kind.words is not Event.words else None


def words(events: list[Event]) -> str:
    return " ".join(event.words() for event in events if wording(type(event)))


def words_and_labels(events: list[Event]) -> str:
    return " ".join([words(events), *(label for event in events for label in event.labels())])


def on_sheet(character: Character) -> list[str]:
    """Each text and label on a sheet."""
    reasons = [one.reason for one in character.modifiers] + [r.reason for r in character.reactions]
    labels = [*character.counters, *character.languages]
    return [character.name, character.impression, *labels, *reasons]


def blanked(value: Any, must_go: Callable[[str], bool]) -> Any:
    """An event or a record, with "…" for each of its texts and labels that must go."""
    match value:
        case str():
            return "…" if must_go(value) else value
        case list():
            return [blanked(one, must_go) for one in value]
        case dict():
            return {blanked(key, must_go): blanked(one, must_go) for key, one in value.items()}
        case Struct():
            hints = annotations(type(value))
            typed = (field for field in hints if not _is_keyword(hints[field]))
            return replace(value, **{f: blanked(getattr(value, f), must_go) for f in typed})
    return value


@cache
def _is_keyword(hint: Any) -> bool:
    return hint == Keyword or get_origin(hint) is Literal or any(map(_is_keyword, get_args(hint)))


def spells(said: str, name: str) -> bool:
    """Whether searchable text holds a whole name. Scripts without spaces have no word ends."""
    if first_word(name) not in said:
        return False
    whole = r"[\W_]*".join(map(re.escape, re.split(_GAP, searchable(name))))
    return bool(re.search(f"(?<![a-z0-9]){whole}(?![a-z0-9])", said))


@lru_cache(maxsize=4096)
def first_word(name: str) -> str:
    """What any searchable text holds that spells this name."""
    return re.split(_GAP, searchable(name))[0]

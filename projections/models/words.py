"""The words that people typed into an event, and the form in which they are searched."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.domain.events import Event
from tracker.domain.events.characters import (
    CharacterAdded,
    CounterChanged,
    FieldSet,
    LanguageLearned,
)
from tracker.domain.events.disputes import DisputeOpened
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.names import normalise

_FREE_TEXT = ("text", "name", "title", "intent", "impression", "reward", "reason", "alias")
_LABELS = ("counter", "language", "languages", "value", "was")

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def searchable(text: str) -> str:
    if text.isascii():
        return normalise(text)
    parts = unicodedata.normalize("NFD", normalise(text))
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


def _of_check(check: CheckRolled) -> str:
    if not check.modifiers:
        return check.text
    return " ".join([check.text, *[modifier.reason for modifier in check.modifiers]])


def _of_opening(opened: DisputeOpened) -> str:
    terms = opened.terms
    return f"{opened.name} {terms.charge} {terms.reward}" if terms else opened.name


def _of_setting(setting: FieldSet) -> str:
    return str(setting.value) if setting.field == "impression" else ""


_NESTED: dict[type[Event], Callable[[Any], str]] = {
    CheckRolled: _of_check,
    DisputeOpened: _of_opening,
    FieldSet: _of_setting,
}


@cache
def wording(kind: type[Event]) -> Callable[[Any], str] | None:
    """What reads the names and free text from events of a type, if they have any."""
    fields = [field for field in _FREE_TEXT if field in kind.__struct_fields__]
    if kind in _NESTED or not fields:
        return _NESTED.get(kind)
    read: Callable[[Any], Any] = attrgetter(*fields)
    return read if len(fields) == 1 else lambda event: " ".join(read(event))


def words(events: list[Event]) -> str:
    return " ".join(read(event) for event in events if (read := wording(type(event))))


def labels(events: list[Event]) -> str:
    """The names of counters and languages. Players read them, but they are too common to search."""
    found: list[str] = []
    for event in events:
        match event:
            case CounterChanged():
                found.append(event.counter)
            case LanguageLearned():
                found.append(event.language)
            case CharacterAdded():
                found += event.languages
            case FieldSet(field="languages", value=list(languages)):
                found += languages
    return " ".join(found)


def without_names(event: Event, names: list[str]) -> Event:
    """An event whose texts and labels are left out where they spell one of these names."""

    def cut(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(cut, value))
        spelt = isinstance(value, str) and any(spells(searchable(value), name) for name in names)
        return "…" if spelt else value

    fields = set(event.__struct_fields__) & {*_FREE_TEXT, *_LABELS}
    return replace(event, **{field: cut(getattr(event, field)) for field in fields})


def spells(said: str, name: str) -> bool:
    """Whether searchable text holds a whole name. Scripts without spaces have no word ends."""
    parts = re.split(r"[\s_-]+", searchable(name))
    whole = r"(?<![a-z0-9])" + r"[\W_]*".join(map(re.escape, parts)) + r"(?![a-z0-9])"
    return parts[0] in said and bool(re.search(whole, said))

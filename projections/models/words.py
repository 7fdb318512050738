"""The words that people typed into an event, and the form in which they are searched."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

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
from tracker.domain.records import Character

_FREE_TEXT = ("text", "name", "title", "intent", "impression", "reward", "reason", "alias")
_WORDED = {*_FREE_TEXT, "charge", "counter", "counters", "language", "languages", "value", "was"}
_GAP = r"[\s_-]+"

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


def on_sheet(character: Character) -> list[str]:
    """Each text and label on a sheet."""
    reasons = [one.reason for one in character.modifiers] + [r.reason for r in character.reactions]
    return [
        character.name,
        character.impression,
        *character.counters,
        *character.languages,
        *reasons,
    ]


def blanked(value: Any, must_go: Callable[[str], bool], worded: bool = False) -> Any:
    """An event or a record, with "…" for each of its texts and labels that must go."""
    match value:
        case str():
            return "…" if worded and must_go(value) else value
        case list():
            return [blanked(one, must_go, worded) for one in value]
        case dict():
            return {blanked(k, must_go, worded): blanked(v, must_go) for k, v in value.items()}
        case Struct():
            fields = asdict(value).items()
            return replace(value, **{f: blanked(v, must_go, f in _WORDED) for f, v in fields})
    return value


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

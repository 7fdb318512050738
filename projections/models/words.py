"""The words that people typed into an event, how they are searched, and whom they name."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from tracker.domain.events import Event
from tracker.domain.events.base import text_fields
from tracker.domain.names import UNACCENTED, normalise, without_marks
from tracker.domain.records import Character

_GAP = r"[\s_-]+"


def searchable(text: str) -> str:
    if text.isascii():
        return normalise(text)
    return without_marks(unicodedata.normalize("NFD", normalise(text))).translate(UNACCENTED)


@cache
def wording(kind: type[Event]) -> Callable[[Any], str] | None:
    """The function that reads the typed text of such events, or None if they have none."""
    return kind.words if text_fields(kind) or kind.words is not Event.words else None


def words(events: list[Event]) -> str:
    return " ".join(event.words() for event in events if wording(type(event)))


def words_and_labels(events: list[Event]) -> str:
    return " ".join([words(events), *(label for event in events for label in event.labels())])


def on_sheet(character: Character) -> list[str]:
    """Each text and label on a sheet."""
    reasons = [modifier.reason for modifier in character.modifiers]
    reasons += [reaction.reason for reaction in character.reactions]
    labels = [*character.counters, *character.languages]
    return [character.name, character.impression, *labels, *reasons]


def spells(said: str, name: str) -> bool:
    """Whether searchable text holds a whole name. Scripts without spaces have no word ends."""
    if first_word(name) not in said:
        return False
    whole = r"[\W_]*".join(map(re.escape, re.split(_GAP, searchable(name))))
    return bool(re.search(f"(?<![a-z0-9]){whole}(?![a-z0-9])", said))


@lru_cache(maxsize=4096)
def first_word(name: str) -> str:
    """The first word of a name, in searchable form. Any text that spells the name holds it."""
    return re.split(_GAP, searchable(name))[0]

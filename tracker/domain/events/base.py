"""What every event has: a fixed tag, and what it does to the state."""

from functools import cache
from typing import Any, ClassVar, dataclass_transform

from msgspec import Struct

from tracker.domain.state import State

EVENTS: dict[str, type["Event"]] = {}
"""The closed set of stored tags."""


@dataclass_transform(frozen_default=True)  # tells mypy that subclasses stay frozen
class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """A fact. It holds its own outcome, so applying it runs no rule.

    Fields named `who`, `other` and `dispute` say whom and what the event is about.
    """

    tag: ClassVar[str]
    rule: ClassVar[str] = ""

    def __init_subclass__(cls, **options: Any) -> None:
        if "tag" in cls.__dict__:
            EVENTS[cls.tag] = cls

    def apply(self, state: State) -> None:
        pass


WORDED = 0
"""The subject of every entry that holds words to search."""

_WORDS = ("text", "name", "title", "intent", "impression", "charge", "reward", "reason")
_SUBJECTS = ("who", "other", "dispute", "on")


@cache
def _fields(kind: type, among: tuple[str, ...]) -> list[str]:
    return [field for field in among if hasattr(kind, field)]


def words(event: Event) -> list[str]:
    """The names and free text that an event brings into the campaign."""
    parts: tuple[Event, ...] = (
        (event, terms) if (terms := getattr(event, "terms", None)) else (event,)
    )
    return [text for p in parts for f in _fields(type(p), _WORDS) if (text := getattr(p, f))]


def subjects(events: list[Event]) -> list[int]:
    """The characters and disputes concerned, any entry referred to (negated), and WORDED."""
    found = {
        -subject if field == "on" else subject
        for event in events
        for field in _fields(type(event), _SUBJECTS)
        if (subject := getattr(event, field))
    }
    return sorted(found | {WORDED} if any(map(words, events)) else found)

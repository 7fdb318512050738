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

    def concerns(self) -> list[int]:
        fields = _fields(type(self), _SUBJECTS)
        return [-getattr(self, f) if f == "on" else getattr(self, f) for f in fields]


_SUBJECTS = ("who", "other", "dispute", "on")


@cache
def _fields(kind: type[Event], among: tuple[str, ...]) -> list[str]:
    return [field for field in among if field in kind.__struct_fields__]


def subjects(events: list[Event]) -> list[int]:
    """The characters and disputes concerned, and any entry referred to (negated)."""
    return sorted({subject for event in events for subject in event.concerns() if subject})

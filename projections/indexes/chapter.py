"""What a stored projection folds: the events since its last position."""

from collections.abc import Iterator
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from tracker.domain.events import Event
from tracker.domain.events.entries import EntryRecorded
from tracker.domain.tables import Archive

E = TypeVar("E", bound=Event)

ByTag = dict[str, list[tuple[int, Any]]]
"""Events with the number of their entry, by tag."""


class Stored(Archive, Protocol):
    """What the projections stored, up to the chapter's start."""

    def versions(self, key: str) -> Iterator[tuple[int, bytes]]:
        """What each chapter stored under a key, with its last entry. The latest comes first."""


class Chapter(Struct):
    """The entries after `start`, up to `last`. `revised` holds what their fixes made of others.

    Events come sorted by type, so that a projection pays only for those that it wants.
    """

    start: int
    last: int
    recorded: ByTag
    revised: ByTag

    def of(self, kind: type[E]) -> list[tuple[int, E]]:
        return self.recorded.get(kind.tag, [])

    @property
    def heads(self) -> list[tuple[int, EntryRecorded]]:
        return self.of(EntryRecorded)

    def every_version(self, tag: str) -> list[tuple[int, Any]]:
        return self.recorded.get(tag, []) + self.revised.get(tag, [])

    @property
    def tags(self) -> list[str]:
        return sorted({*self.recorded, *self.revised})

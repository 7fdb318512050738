"""Whether an entry of another copy comes out the same in this one."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from msgspec import to_builtins

from tracker import Audience, Entry, View
from tracker.domain.events import Event
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.numbering import renumbered

_NO_OUTCOME = {"place", "number", "by_tool", "faces", "refusal"}
"""The fields that are not compared: positions, how dice were given, a refusal's wording."""


class Side(NamedTuple):
    """One copy, as someone sees it. `original` gives the other copy's number for an entry."""

    view: View
    original: Callable[[int], int]

    def seen_by(self, audience: Audience) -> "Side":
        return Side(self.view.seen_by(audience), self.original)

    def outcome(self, entries: Iterable[Entry]) -> list[object]:
        """All that happened in these entries, and to whom."""
        return [self._facts(event) for entry in entries for event in entry.events]

    def _facts(self, event: Event) -> object:
        return event.tag, _outcome_in(to_builtins(renumbered(event, self.original)))

    def reading(self, numbers: list[int]) -> object:
        """How the entries that one command made now read, after any corrections."""
        entries = [self.view.entry(number) for number in numbers]
        standing = {(entry.undone, bool(entry.struck), entry.hidden) for entry in entries}
        if entries[0].is_correction:
            return standing, entries[0].events[0].words()
        masks = {
            (self.original(who), self.view.mask(who, entry.place))
            for entry in entries
            for who in entry.concerned
            if not self.view.referee
        }
        return standing, masks, self.outcome(entries)

    def corrected_by(self, entry: Entry) -> set[int]:
        """The entries that an undo, a redo or a fix changed, and none for any other entry."""
        match entry.events[0]:
            case EntriesUndone() | EntriesRedone() as step:
                return set(map(self.original, step.entries))
            case EntryFixed() as fixed:
                revised = (one.number for one in self.view.revised_by(entry.number))
                return set(map(self.original, [fixed.on, *revised]))
        return set()


def _outcome_in(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _outcome_in(value) for key, value in data.items() if key not in _NO_OUTCOME}
    return data

"""A field's trail: the entries that made it, each with the value that it left."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from typing import Any, NamedTuple

from tracker.domain.entry import Entry
from tracker.domain.events import Event, characters, disputes, rolls
from tracker.domain.events.base import kinds_that_write
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.records import SKILLS, Character


class TrailStep(NamedTuple):
    entry: Entry
    value: Any


_SWAY = characters.ScornTaken, characters.SwayRecovered
_TROUBLE = characters.TroubleGained, characters.FocusRegained
FREQUENT: dict[str, tuple[type[Event], ...]] = {
    **dict.fromkeys(("sway", "rank", "range", "status"), _SWAY),
    **dict.fromkeys(("trouble", "condition"), _TROUBLE),
    **dict.fromkeys(("doubt", "agony"), (characters.HurtTallied,)),
    "infamy": (characters.InfamyGained,),
    "counter": (characters.CounterChanged, characters.ShelvedCounterChanged),
}
"""By field, the events that change it every evening.

To find a field's latest values, only the latest of these are read, with all of its rarer events.
"""

SUMS = ("doubt", "agony", "owes")
"""Fields whose events hold a change, and not the value that it left."""


_SELDOM = {
    "name",
    "kind",
    "size",
    "impression",
    "languages",
    "modifiers",
    "eliminated",
    "retired",
    "influence",
    "control",
    "wit",
    "cost",
    "resolve",
    "grit",
    *SKILLS,
}
"""Fields that no frequent event changes. Listing one only makes its trail quicker to find."""


def rare_events(field: str) -> list[type[Event]]:
    """The events that a field's trail reads in full: all of them, for a field not listed here."""
    listed = field in FREQUENT or field in _SELDOM or field not in SHEET_FIELDS
    frequent = {kind for kinds in FREQUENT.values() for kind in kinds} if listed else set()
    return [kind for kind in kinds_that_write() if kind not in frequent]


def sheet_trail(
    entries: Iterable[Entry], present: Character, read: Callable[[Character], Any]
) -> Iterator[TrailStep]:
    """A sheet's field after each entry. Until the character enters, `present` is the sheet."""
    sheet = deepcopy(present)
    for entry in entries:
        for event in entry.events:
            if isinstance(event, characters.CharacterAdded) and event.who == sheet.id:
                sheet = event.character()
            elif not isinstance(event, characters.SheetEvent) or event.who == sheet.id:
                event.write(sheet)
        yield TrailStep(entry, read(sheet))


def seat_trail(entries: Iterable[Entry], who: int, field: str) -> Iterator[TrailStep]:
    """The value after each entry of a field that is kept in disputes or in the owed rolls."""
    value: Any = 0
    for entry in entries:
        for event in entry.events:
            match field, event:
                case "owes", rolls.OwedEvent() if event.who == who and event.owed.kind == "trouble":
                    value += 1 if isinstance(event, rolls.RollOwed) else -1
                case "guards", disputes.GuardsChanged() if event.who == who:
                    value = event.guards
                case "screens", disputes.GuardsChanged() if event.who == who:
                    value = event.screens
                case "guards", disputes.SideTaken(arrived=True) if event.who == who:
                    value = 1
                case "stance", disputes.StanceTaken() if event.who == who:
                    value = event.stance
        yield TrailStep(entry, value)


def changing(
    trail: Iterable[TrailStep], before: object, might_have: Callable[[Entry], object]
) -> Iterator[TrailStep]:
    """Only the entries that changed the value, and those that might have."""
    for link in trail:
        if link.value != before or might_have(link.entry):
            yield link
        before = link.value

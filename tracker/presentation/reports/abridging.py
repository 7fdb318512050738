"""An entry's account in fewer words, for an answer that must fit."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, Weight, disputes, rolls
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names


def abridged(entry: Entry, names: Names) -> Iterator[str]:
    """Shorter and shorter. What decided something is the last to go."""
    events = entry.events
    main = [event for event in events if event.weight > Weight.DETAIL]
    for kept in (
        [event for event in events if event.weight > Weight.SCOREBOARD],
        [event for event in events if event.weight > Weight.DETAIL or _may_choose(event)],
        list(map(_without_modifiers, main)),
        list(map(_without_arithmetic, main)),
        [event for event in events if event.decisive],
    ):
        if kept and (text := account(replace(entry, events=kept), names)):
            yield text


def _may_choose(event: Event) -> bool:
    return isinstance(event, disputes.StanceTaken) and event.stance == "chooses"


def _without_modifiers(event: Event) -> Event:
    if not (isinstance(event, rolls.CheckRolled) and event.modifiers):
        return event
    return replace(event, score="target", base=event.target, modifiers=[])


def _without_arithmetic(event: Event) -> Event:
    if not isinstance(event, rolls.CheckRolled):
        return event
    return replace(event.without_dice(event.margin if event.success else None), text="")

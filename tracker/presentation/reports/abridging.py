"""An entry's account in fewer words, for an answer that must fit."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, characters, disputes, rolls
from tracker.domain.events.redacted import CheckSeen, TroubleSeen
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names

_TOLD_BELOW = (
    *(disputes.TurnTaken, disputes.RoundEnded, disputes.GuardsChanged),
    *(disputes.TensionChanged, disputes.PlatformSwayChanged),
)
_DETAILS = (
    *(*_TOLD_BELOW, disputes.StanceTaken, disputes.SideTaken, disputes.OrderJoined),
    *(characters.HurtTallied, rolls.ReadingApplied, rolls.RollOwed, rolls.RollLapsed),
)
_DECISIVE = (
    *(disputes.DisputeStopped, rolls.AttackStopped, TroubleSeen),
    *(characters.TroubleGained, characters.CharacterEliminated),
)


def abridged(entry: Entry, names: Names) -> Iterator[str]:
    """Shorter and shorter. What decided something is the last to go."""
    events = entry.events
    main = [event for event in events if not isinstance(event, _DETAILS)]
    for kept in (
        [event for event in events if not isinstance(event, _TOLD_BELOW)],
        [event for event in events if not isinstance(event, _DETAILS) or _may_choose(event)],
        list(map(_without_modifiers, main)),
        list(map(_without_arithmetic, main)),
        [event for event in events if isinstance(event, _DECISIVE)],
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
    outcome = event.purpose, event.success, event.margin if event.success else None
    return CheckSeen(event.who, *outcome, event.other, event.dispute, event.platform, "")

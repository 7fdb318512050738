"""The events that rest on the referee's word alone."""

from tracker.domain.events import Event, characters, disputes
from tracker.domain.events.register import RuleWaived

_ALWAYS = (
    *(characters.FieldSet, characters.SkillSet, characters.InfluenceChanged),
    *(disputes.ThresholdSet, disputes.IntoxicantsSet),
)
_SOMETIMES = disputes.TensionChanged, disputes.PlatformSwayChanged, disputes.PlatformChanged


def by_hand(event: Event) -> bool:
    if isinstance(event, _SOMETIMES):
        return event.cause == "set"
    if isinstance(event, disputes.GuardsChanged):
        return event.cause == "referee"
    return event.by_hand if isinstance(event, disputes.TargetSet) else isinstance(event, _ALWAYS)


_POSSIBLE = {RuleWaived, disputes.GuardsChanged, disputes.TargetSet, *_ALWAYS, *_SOMETIMES}


def on_trust(events: list[Event]) -> bool:
    """Whether any was forced or set by hand."""
    return any(type(e) is RuleWaived or by_hand(e) for e in events if type(e) in _POSSIBLE)

"""The game's own words for what happened, by which a search finds an event that nobody worded."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from projections.models.words import searchable
from tracker.domain.events import Event
from tracker.domain.events.register import UNTOLD_REFUSAL, RuleWaived

FIXED_TERMS = {
    "character-added": "enters",
    "character-renamed": "renamed called",
    "member-promoted": "promoted",
    "influence-changed": "influence",
    "field-set": "set",
    "reminder-given": "reminder",
    "language-learned": "learns language respite",
    "modifier-gained": "standing modifier",
    "modifier-cleared": "standing modifier",
    "reaction-gained": "reaction",
    "reaction-cleared": "reaction",
    "infamy-gained": "infamy",
    "counter-changed": "counter",
    "shelved-counter-changed": "counter",
    "scorn-taken": "takes scorn sway",
    "trouble-gained": "gains trouble marker",
    "character-eliminated": "eliminated",
    "character-retired": "retires",
    "sway-recovered": "gains recovers recovery sway",
    "focus-regained": "regains focus",
    "impression-made": "impression",
    "damage-suffered": "suffers damage",
    "dispute-opened": "dispute opens",
    "dispute-renamed": "renamed called",
    "dispute-held": "hold",
    "dispute-resumed": "resumes",
    "side-taken": "joins",
    "dispute-left": "leaves",
    "platform-stated": "platform",
    "platform-changed": "platform",
    "platform-sway-changed": "sway",
    "target-set": "reckoning target",
    "threshold-set": "set threshold",
    "intoxicants-set": "intoxicants",
    "interference-gained": "interference",
    "tension-called": "tension",
    "tension-changed": "tension",
    "order-dealt": "order",
    "round-ended": "round",
    "dispute-won": "reckoning wins won",
    "dispute-broken": "tension breaks broken",
    "dispute-closed": "closes",
    "trial-adjourned": "adjourns",
    "course-set": "course sworn",
    "course-completed": "course completed",
    "speaker-named": "speaker speaks",
    "backlash-rolled": "backlash",
    "juror-seated": "jury juror",
    "clue-entered": "clue",
    "fraud-exposed": "clue exposed fraud",
    "entry-fixed": "fix",
    "entry-revealed": "revealed",
    "session-started": "session starts",
    "session-ended": "session ends",
    "note-taken": "note",
    "ruling-made": "ruling",
    "rule-waived": "ruling forced",
    "ruling-unneeded": "ruling",
    "house-rule-set": "house rule",
    "entry-challenged": "challenged",
    "entry-upheld": "uphold upheld",
    "entry-overturned": "overturned",
    "check-rolled": "check roll",
    "dice-rolled": "roll",
    "referee-rolled": "roll",
    "attack-stopped": "stopped",
    "attack-lapsed": "lapses",
    "attack-landed": "hit",
    "order-given": "order",
    "round-counted": "round",
    "roll-asked": "asked",
    "player-away": "away",
    "session-zero-started": "session starts",
    "note-attached": "note",
    "note-completed": "completed",
    "reason-given": "reason",
    "reason-noted": "reason",
}
"""By tag, the terms that every such event has."""

_SYNONYMS = {"convince": "convince plea", "threaten": "threaten threat", "deceive": "deceive lie"}


def _check(check: Any) -> str:
    """What players see of a hidden check has no score."""
    outcome = "success succeeds" if check.success else "failure fails"
    return f"{_SYNONYMS.get(check.purpose, check.purpose)} {getattr(check, 'score', '')} {outcome}"


def _attack(event: Any) -> str:
    return _SYNONYMS.get(event.kind, event.kind)


def _hurt(event: Any) -> str:
    doubt = "doubt" if event.doubt else ""
    agony = "agony" if event.agony else ""
    return f"{doubt} {agony}"


def _sign(event: Any) -> str:
    return "bonus" if event.sign > 0 else "penalty"


def _refusal(event: RuleWaived) -> str:
    return "" if event.refusal == UNTOLD_REFUSAL else event.refusal


VARYING_TERMS: dict[str, Callable[[Any], str]] = {
    "skill-set": attrgetter("skill"),
    "field-set": attrgetter("field"),
    "language-learned": attrgetter("language"),
    "modifier-gained": _sign,
    "reaction-gained": _sign,
    "counter-changed": attrgetter("counter"),
    "shelved-counter-changed": attrgetter("counter"),
    "hurt-tallied": _hurt,
    "trouble-gained": attrgetter("condition"),
    "sway-recovered": lambda recovery: "AP" if recovery.ap else "loyalty",
    "dispute-opened": attrgetter("kind"),
    "platform-stated": lambda platform: " ".join(platform.properties),
    "platform-changed": attrgetter("field"),
    "turn-taken": lambda turn: "passes" if turn.passed else "",
    "stance-taken": attrgetter("stance"),
    "rule-waived": _refusal,
    "house-rule-set": lambda rule: f"{rule.key} {rule.value}",
    "check-rolled": _check,
    "attack-stopped": _attack,
    "attack-lapsed": _attack,
    "attack-landed": _attack,
}
"""By tag, what reads the terms that depend on an event's fields.

An event's public form may have fewer terms than the event, but no others: the index lists those of
the event.
"""


def split_words(text: str) -> list[str]:
    """The words of a text, in the form in which they are searched."""
    return re.findall(r"\w+", searchable(text))


def terms(events: Iterable[Event]) -> set[str]:
    found = set[str]()
    for event in events:
        found.update(FIXED_TERMS.get(event.tag, "").split())
        if read := VARYING_TERMS.get(event.tag):
            found.update(split_words(read(event)))
    return found

"""What players see of an event about someone whose scores are hidden.

These have no field for what is hidden, so nothing can show it by mistake. None is stored.
"""

from typing import Any

from tracker.domain.events.base import Event, Public, Weight
from tracker.domain.values import Keyword


class RedactedEvent(Event):
    """Stands for a stored event in players' views, with the same tag, rule and weight."""

    public = Public.WHOLE
    who: int

    def __init_subclass__(cls, **options: Any) -> None:
        """Register nothing, so that the tag stays with the stored event."""


def weight_of_check(purpose: str, text: str) -> Weight:
    if purpose == "court":
        return Weight.CAREER
    return Weight.RECAP if text else Weight.LOG


class EntranceSeen(RedactedEvent):
    tag = "character-added"
    rule = "kinds"
    weight = Weight.CAREER
    gives_name = True
    name: str
    kind: Keyword
    size: int
    impression: str


class CheckSeen(RedactedEvent):
    """A check without its dice.

    `margin` is given only for an attack, as a defence must match it.
    """

    tag = "check-rolled"
    rule = "check"
    purpose: Keyword
    success: bool
    margin: int | None
    other: int
    dispute: int
    platform: int
    text: str

    @property
    def weight(self) -> Weight:
        return weight_of_check(self.purpose, self.text)


class RollSeen(RedactedEvent):
    tag = "dice-rolled"
    weight = Weight.LOG
    text: str


class ScornSeen(RedactedEvent):
    tag = "scorn-taken"
    rule = "scorn"
    weight = Weight.LOG
    scorn: int
    other: int


class TroubleSeen(RedactedEvent):
    tag = "trouble-gained"
    rule = "trouble"
    weight = Weight.CAREER
    decisive = True
    condition: Keyword


class FocusSeen(RedactedEvent):
    tag = "focus-regained"
    rule = "focus"
    weight = Weight.CAREER

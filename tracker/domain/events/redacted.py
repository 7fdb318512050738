"""What players see of an event that befalls someone whose scores are hidden.

A glimpse has no field for what is hidden, so nothing can show it by mistake. None is stored.
"""

from typing import Any

from tracker.domain.events import Event, characters, rolls


class RedactedEvent(Event):
    """It keeps the tag of the event that it stands for."""

    who: int

    def __init_subclass__(cls, **options: Any) -> None:
        pass


class EntranceSeen(RedactedEvent):
    tag = characters.CharacterAdded.tag
    rule = characters.CharacterAdded.rule
    name: str
    kind: str
    size: int
    impression: str


class CheckSeen(RedactedEvent):
    """`margin` is that of an attack which a defence must match."""

    tag = rolls.CheckRolled.tag
    rule = rolls.CheckRolled.rule
    purpose: str
    success: bool
    margin: int | None
    other: int
    dispute: int
    platform: int
    text: str


class RollSeen(RedactedEvent):
    tag = rolls.DiceRolled.tag
    text: str


class ScornSeen(RedactedEvent):
    tag = characters.ScornTaken.tag
    rule = characters.ScornTaken.rule
    scorn: int
    other: int


class TroubleSeen(RedactedEvent):
    tag = characters.TroubleGained.tag
    rule = characters.TroubleGained.rule
    condition: str


class FocusSeen(RedactedEvent):
    tag = characters.FocusRegained.tag
    rule = characters.FocusRegained.rule

"""The events that carry the records from one state to another."""

from collections.abc import Iterable

from msgspec import Raw, Struct

from tracker.domain.events import Event
from tracker.domain.events.corrections import RecordRestored
from tracker.domain.events.entries import NOTHING
from tracker.domain.state import State


class Correction(Struct):
    """The events of an undo, redo or fix, and whom they concern."""

    events: list[Event]
    about: list[int]


def differences(present: State, wanted: State, changed: Iterable[State]) -> list[RecordRestored]:
    """What makes the present as wanted, looking only at records that those states changed."""
    states = [wanted, *changed]
    for state in (present, *states):
        state.commit()
    return [
        RecordRestored(name, key, Raw(encoded) if encoded else NOTHING)
        for name, table in present.game.items()
        for key in sorted({key for state in states for key in state.game[name].earlier})
        if (encoded := wanted.game[name].encoded(key)) != table.encoded(key)
    ]


def correction(events: list[Event], restored: list[RecordRestored], about: set[int]) -> Correction:
    about = about | {int(r.key) for r in restored if r.table in ("character", "dispute")}
    return Correction([*events, *restored], sorted(about))

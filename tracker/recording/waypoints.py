"""Leaving the way back from the end of a retold story to a few places in it."""

from collections.abc import Iterator
from typing import Any

from msgspec import Raw

from tracker.domain.events.corrections import RecordRestored
from tracker.domain.events.entries import NOTHING
from tracker.domain.state import State
from tracker.domain.tables import encode

_FAR = 128
"""A waypoint is worth its bytes once it spares folding this many entries."""

_BEFORE_THE_END = (32, 256, 2048)
_MOST_BYTES = 1_000_000

Images = dict[str, dict[Any, bytes]]


class Waypoints:
    """They lie ever further before the end, and before the latest session."""

    def __init__(self, present: State, retold: State, start: int) -> None:
        session = present.sessions.find(present.scene.sessions)
        places = {present.entry - back for back in _BEFORE_THE_END}
        places.add(session.first - 1 if session else 0)
        self._due = sorted((place for place in places if place >= start + _FAR), reverse=True)
        self._state = retold
        self._place = start
        self._passed: list[tuple[int, Images]] = []

    def reach(self, place: int) -> None:
        """The retelling comes to an entry at this place."""
        if self._due and place > max(self._due[-1], self._place):
            self._due = [due for due in self._due if due >= place]
            self._passed.append((self._place, self._take_earlier()))
        self._place = place

    def finish(self) -> list[tuple[int, Raw]]:
        """Each place, with the records that make the end as it was there."""
        found, since = [], self._take_earlier()
        for place, before in reversed(self._passed):
            found.append((place, Raw(encode(list(_restoring(since))))))
            since = {name: since[name] | before[name] for name in since}
        for name, committed in since.items():
            self._state.game[name].earlier = committed
        return [(place, records) for place, records in found[::-1] if len(records) <= _MOST_BYTES]

    def _take_earlier(self) -> Images:
        """What each record that changed since the last call was then."""
        self._state.commit()
        taken = {name: table.earlier for name, table in self._state.game.items()}
        for table in self._state.game.values():
            table.earlier = {}
        return taken


def _restoring(committed: Images) -> Iterator[RecordRestored]:
    for name, by_key in committed.items():
        for key, encoded in by_key.items():
            yield RecordRestored(name, key, Raw(encoded) if encoded else NOTHING)

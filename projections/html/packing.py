"""Two ways to keep a long campaign's page small. scripts/reel.js undoes them."""

from projections.page import Row

Shared = str | int | tuple["Shared", ...]


class Pool:
    """Holds each distinct value once. A tuple is held as the places of its parts."""

    def __init__(self) -> None:
        self.values: list[str | int | list[int]] = []
        self._places: dict[Shared, int] = {}

    def place(self, value: Shared) -> int:
        place = self._places.get(value)
        if place is None:
            self.values.append(list(map(self.place, value)) if isinstance(value, tuple) else value)
            place = self._places[value] = len(self.values) - 1
        return place


class Track:
    """One record through the replay: at each frame noted, only the fields that changed."""

    def __init__(self) -> None:
        self.changes: list[tuple[int, Row]] = []
        self._latest: Row = {}

    def note(self, frame: int, record: Row) -> None:
        if record != self._latest:
            was, self._latest = self._latest, record
            changed = {k: v for k, v in record.items() if k not in was or was[k] != v}
            self.changes.append((frame, changed))

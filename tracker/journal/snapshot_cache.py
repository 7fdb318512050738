"""A cache that saves a long transaction on a server one round trip for each record."""

from collections import Counter
from collections.abc import Iterable

from tracker.domain.ids import NOW
from tracker.journal.store import Snapshot, Store

OFTEN = 300
"""Look-ups in one record table, after which all of it is fetched. No one command makes so many."""


class SnapshotCache:
    """The latest snapshot of each key in the busy tables. Valid only while the store is locked."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._asked = Counter[str]()
        self._tables: dict[str, dict[str, tuple[int, bytes]]] = {}

    def latest(self, key: str, last: int) -> list[tuple[int, bytes]] | None:
        """The key's latest snapshot up to an entry if it has one, or None if that is not cached."""
        name = key.partition(":")[0]
        if name not in self._tables:
            self._asked[name] += 1
            if self._asked[name] < OFTEN:
                return None
            rows = self._store.query(self._store.latest_of_each, name, f"{name};", NOW)
            self._tables[name] = {each: (entry, encoded) for each, encoded, entry in rows}
        if found := self._tables[name].get(key):
            return [found] if found[0] <= last else None
        return []

    def add(self, snapshots: Iterable[Snapshot]) -> None:
        for key, entry, encoded in snapshots:
            if (table := self._tables.get(key.partition(":")[0])) is not None:
                table[key] = max(table.get(key, (-1, b"")), (entry, encoded))

    def forget(self) -> None:
        self._asked.clear()
        self._tables.clear()

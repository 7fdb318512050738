"""A throwaway copy that copies nothing: old entries are read where they are."""

from collections.abc import Iterator
from heapq import merge
from pathlib import Path

from tracker.journal.mapper import SPAN, Row
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Snapshot, Store


class SandboxStore(SQLiteStore):
    """The campaign up to entry `fork`, which can never change, and then a scratch file's entries.

    The campaign is only ever read.
    """

    def __init__(self, scratch: Path, campaign: Store, fork: int) -> None:
        self._campaign, self._fork = campaign, fork
        super().__init__(scratch, "The sandbox")
        self.file = campaign.file

    def close(self) -> None:
        super().close()
        self._campaign.close()

    def rows(self, start: int, stop: int, limit: int = SPAN) -> list[Row]:
        fork = (self._fork + 1) * SPAN
        old = self._campaign.rows(start, min(stop, fork), limit) if start < fork else []
        return old + super().rows(start, stop, limit - len(old))

    def notified(self, after: int) -> Iterator[list[Row]]:
        return self.pages(after + 1, self.last_entry())

    def last_entry(self) -> int:
        return max(self._fork, super().last_entry())

    def clear_snapshots(self) -> None:
        super().clear_snapshots()
        # Noted in the file, so that a rollback takes it back too.
        self.query("PRAGMA user_version = 1")

    def _inherits_snapshots(self) -> bool:
        return not self.query("PRAGMA user_version")[0][0]

    def has_snapshots_table(self) -> bool:
        return not self._inherits_snapshots() or self._campaign.has_snapshots_table()

    def snapshots_of(self, key: str, last: int, limit: int = SPAN) -> list[tuple[int, bytes]]:
        own = super().snapshots_of(key, last, limit)
        if len(own) == limit or not self._inherits_snapshots():
            return own
        return own + self._campaign.snapshots_of(key, min(last, self._fork), limit - len(own))

    def latest_snapshots(self, prefix: str, last: int) -> dict[str, bytes]:
        own = super().latest_snapshots(prefix, last)
        if not self._inherits_snapshots():
            return own
        return self._campaign.latest_snapshots(prefix, min(last, self._fork)) | own

    def every_snapshot(self) -> Iterator[Snapshot]:
        old = self._campaign.every_snapshot() if self._inherits_snapshots() else ()
        return merge((row for row in old if row[1] <= self._fork), super().every_snapshot())

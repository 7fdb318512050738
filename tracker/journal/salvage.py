"""Sorting what is left of a campaign into entries that are proven, merely legible, or lost."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Literal

from msgspec import Struct

from tracker.domain.errors import Fault, Refusal
from tracker.domain.events import Event
from tracker.domain.events.entries import CampaignStarted, EntryRecorded
from tracker.journal.mapper import (
    SPAN,
    Row,
    check_format,
    claimed_seal,
    read_row,
    sealed_anew,
    stored_seal,
)
from tracker.journal.transfer import RestoreSource

_WIDEST_GAP = 100_000
"""How far an entry's number may exceed the count of rows, before it counts as damage itself."""


class OtherHistory(Refusal):
    """The older copy is not of the damaged one's history."""


class Remains(Struct):
    """What was found of one entry.

    A "legible" entry reads well, but the seal before it, which would prove it, is gone.
    """

    number: int
    rows: list[Row]
    state: Literal["proven", "legible", "lost"]
    seal: str = ""
    borrowed: bool = False

    def events(self) -> list[Event]:
        """Those that can be read, the head among them."""
        events = []
        for row in self.rows:
            with suppress(Fault):
                events.append(read_row(row))
        return events

    def head(self) -> EntryRecorded | None:
        with suppress(Fault):
            head = read_row(self.rows[0]) if self.rows else None
            if isinstance(head, EntryRecorded) and head.number == self.number:
                return head
        return None


class _SortedRows:
    """One source's rows, put in order on disk, and then read entry by entry along their seals."""

    def __init__(self, source: RestoreSource | None) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("CREATE TABLE heap (version INTEGER PRIMARY KEY, tag, data)")
        self._previous_seals = {""}
        self._sure = True
        self._final_seal = source.seal if source else ""
        self.last = self._gather(source) if source else -1

    def close(self) -> None:
        self._db.close()

    def _gather(self, source: RestoreSource) -> int:
        """Load a source's rows, and return the last entry of which there is any sign."""
        before = -1
        count = 0
        broke_off = False
        for row in source.remains():
            if row is None or type(row[0]) is not int or row[0] < 0:
                broke_off = True
                continue
            version, tag, data = row
            # Of two rows with one number, believe the one that stands where it should.
            clash = "REPLACE" if version in (before + 1, (before // SPAN + 1) * SPAN) else "IGNORE"
            values = version, str(tag), data or b""
            self._db.execute(f"INSERT OR {clash} INTO heap VALUES (?, ?, ?)", values)
            before = version
            count += 1
            broke_off = False
        most = count + _WIDEST_GAP
        heads = self._db.execute(
            "SELECT version / :span FROM heap WHERE version % :span = 0 AND version / :span < :most"
            " ORDER BY version DESC",
            {"span": SPAN, "most": most},
        )
        last: int = next((n for (n,) in heads if Remains(n, self._rows(n), "lost").head()), -1)
        if last >= 0 and source.seal and source.seal == claimed_seal(self._rows(last)[0]):
            return last
        while self._rows(last + 1):
            last += 1
        if last <= source.last < most:
            return source.last
        return last + 1 if broke_off else last

    def _rows(self, number: int) -> list[Row]:
        statement = "SELECT * FROM heap WHERE version >= ? AND version < ? ORDER BY version"
        return self._db.execute(statement, (number * SPAN, (number + 1) * SPAN)).fetchall()

    def read(self, number: int) -> Remains:
        """The next entry. A damaged one may still carry the seal that proves its successor."""
        rows = self._rows(number)
        unbroken = [row for slot, row in enumerate(rows) if row[0] == number * SPAN + slot]
        found = self._proven(number, unbroken) if unbroken else None
        if not found:
            found = Remains(number, rows, "lost", claimed_seal(rows[0]) if rows else "")
            legible = found.head() and len(found.events()) == len(rows) == len(unbroken)
            if legible and not self._sure:
                found.state = "legible"
        self._previous_seals = {found.seal}
        self._sure = found.state == "proven" or bool(found.seal and found.head())
        return found

    def _proven(self, number: int, rows: list[Row]) -> Remains | None:
        for previous in self._previous_seals:
            mended, seal = sealed_anew(previous, rows)
            # If only its seal was damaged, the next entry or the heading confirms the right one.
            if mended == rows or seal == self._final_seal or self._follows(seal, number + 1):
                return Remains(number, mended, "proven", seal)
        return None

    def _follows(self, seal: str, number: int) -> bool:
        rows = self._rows(number)
        return bool(rows and stored_seal(seal, rows))

    def borrow(self, found: Remains) -> None:
        """Accept the seal of an entry from the other source, as the one before the next entry."""
        self._previous_seals.add(found.seal)
        self._sure &= len(self._previous_seals) == 1


def salvage(damaged: RestoreSource, older: RestoreSource | None) -> Iterator[Remains]:
    """Every entry from 0, each from the older copy if only that one can prove it."""
    with closing(_SortedRows(damaged)) as ours, closing(_SortedRows(older)) as theirs:
        for number in range(max(ours.last, theirs.last) + 1):
            found = ours.read(number)
            spare = theirs.read(number) if number <= theirs.last else None
            if spare and spare.state == "proven":
                if found.state != "proven":
                    found = spare
                    spare.borrowed = True
                    ours.borrow(spare)
                elif found.seal != spare.seal:
                    cause = f"The older copy holds another history from entry {number}."
                    raise OtherHistory(cause, "Give a copy of this campaign, or leave it out.")
            if not number and found.state == "proven":
                starts = (data for _, tag, data in found.rows if tag == CampaignStarted.tag)
                check_format(next(starts, b""))
            yield found

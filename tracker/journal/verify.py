"""Checking the seals, and comparing every cache with a fold from nothing."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from msgspec import Struct

from tracker.domain.errors import Fault
from tracker.domain.ids import NOW
from tracker.journal.fold import Fold, checkpoint_at
from tracker.journal.log import Progress
from tracker.journal.mapper import (
    DamagedEntry,
    Row,
    check_format,
    in_pages,
    sealed_entries,
)
from tracker.journal.store import Malformed, NoCampaign, Snapshot, Store

SLICE = 1500
"""The most entries in each of the two parts of a spot check."""


class Verified(Struct):
    entries: int
    events: int
    snapshots: int
    seal: str
    sealed_at: int | None


def verify(store: Store, progress: Progress, kept_seal: str = "") -> Verified:
    check_start(store)
    with store.checking_file():
        found, fresh = _read_through(store, progress, kept_seal)
    _compare_snapshots(store, found.entries, fresh)
    return found


def spot_check(store: Store, first: int, last: int, turn: int) -> DamagedEntry | Malformed | None:
    """Look for damage at a bounded cost: in these entries, and in a slice of the older ones.

    Each `turn`, counted from 1, takes the next slice. One slice covers a small campaign.
    """
    first = min(max(first, last - SLICE + 1), last + 1)
    slices = max(ceil(first / SLICE), 1)
    older = (turn - 1) % slices * SLICE
    try:
        store.check_entries(older, min(older + SLICE, first) - 1)
        store.check_entries(first, last)
    except (DamagedEntry, Malformed) as damage:
        return damage
    return None


def _read_through(store: Store, progress: Progress, kept_seal: str) -> tuple[Verified, int]:
    """Check each seal, and hash the snapshots that a fold from nothing makes."""
    found = Verified(-1, 0, 0, "", None)
    fold = Fold(store)
    last = store.last_entry()
    fresh = 0

    def add_up(snapshots: list[Snapshot]) -> None:
        # A sum of hashes compares the two sets of rows without holding either.
        nonlocal fresh
        fresh += sum(map(hash, snapshots))
        found.snapshots += len(snapshots)

    def entries() -> Iterator[list[Row]]:
        for rows, seal in sealed_entries(store.every_row()):
            found.seal = seal
            found.entries += 1
            if kept_seal and found.seal.startswith(kept_seal):
                found.sealed_at = found.entries
            yield rows

    for page in in_pages(entries()):
        fold.take(page, add_up)
        found.events += len(page)
        progress(found.entries, last)
    if found.entries < 0:
        raise DamagedEntry(0, "is missing")
    if kept_seal and found.sealed_at is None:
        hint = "Entries were cut off or rewritten, or the seal is another campaign's."
        raise Fault("No entry carries that seal.", hint)
    return found, fresh


def check_start(store: Store) -> None:
    """Refuse what is no campaign, or a newer one. Any other flaw is for the seals to name."""
    rows = store.rows(0, 2)
    if store.last_entry() < 0:
        raise NoCampaign(f"{store.label} is not a campaign.", "It has no entry.")
    with suppress(DamagedEntry):
        check_format(rows[-1][2] if rows else b"")


def last_checkpoint(store: Store) -> int:
    return checkpoint_at(store, NOW) if store.has_snapshots_table() else -1


def _compare_snapshots(store: Store, last: int, fresh: int) -> None:
    if (checkpoint := last_checkpoint(store)) < 0:
        return  # None is in use, and the next command will make them anew.
    if checkpoint > store.last_entry():
        cause = f"Entry {last + 1} was removed: a snapshot remembers later entries."
        raise Fault(cause, "Restore a backup, or accept the loss with `tracker rebuild`.")
    stored = 0
    latest = last
    for row in store.every_snapshot():
        if type(row[1]) is int and row[1] > last:
            latest = max(latest, row[1])  # Another referee may have recorded since we began.
        else:
            stored += hash(row)
    if stored != fresh or latest > store.last_entry():
        cause = "The entries are sound, but the snapshots and indexes do not match them."
        raise Fault(cause, "`tracker rebuild` makes them anew.")

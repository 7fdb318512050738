"""Noticing that a campaign's file has lost entries, as when a synced folder replaces it."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from tracker.domain.errors import Refusal, TrackerError
from tracker.journal import backups
from tracker.journal.files import access_to
from tracker.journal.location import is_url, new_store, open_store, path_of
from tracker.journal.mapper import SPAN, Row, claimed_seal
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Store

_EARLIER_ENTRIES = 2000
"""How many entries a watch holds from before it began. A backup or the file must have the rest."""


class Lost(NamedTuple):
    """A backup with entries that the campaign lacks, and the last of them with its seal.

    `behind` counts them if the campaign has recorded nothing since, and is 0 if it has.
    """

    backup: Path
    last: int
    seal: str
    behind: int


def _lost(store: Store, backup: Path, entry: int) -> Lost:
    last = store.last_entry()
    is_behind = entry > last and backups.seal_in(backup, last) == store.seal(last)
    return Lost(backup, entry, backups.seal_in(backup, entry), entry - last if is_behind else 0)


def lost_entries(
    location: str, everywhere: bool, was_carried: Callable[[str], bool]
) -> Lost | None:
    """The longest backup that goes on from the campaign, or else one that has parted from it.

    Unless it is to look `everywhere`, it reads only the folder beside the campaign.
    `was_carried` says whether a tail has brought in the entry with a given seal.
    """
    if is_url(location) or backups.are_off():
        return None
    with closing(open_store(location)) as store:
        file = store.file
        if not file or file != Path(store.address):
            return None
        if everywhere:
            found = backups.backups_named(file.parent, file.stem)
        else:
            found = backups.backups_in(backups.local_folder(file.parent), file.stem)[-1:]
        last = store.last_entry()
        for backup in sorted(found, key=lambda backup: -backup.entry):
            if backup.entry > last:
                lost = _lost(store, backup.path, backup.entry)
                if lost.behind:
                    return lost
        return _parted(store, file, found, was_carried) if everywhere else None


def _parted(
    store: Store, file: Path, found: list[backups.Backup], was_carried: Callable[[str], bool]
) -> Lost | None:
    """The longest backup of this campaign whose last entry was not kept, carried or set aside."""
    parted = [backup for backup in found if not backup.is_in(store)]
    for older in backups.set_aside(file):
        parted = backups.not_in(older, parted)
    parted.sort(key=lambda backup: backup.entry)
    while parted:
        longest = parted.pop()
        lost = _lost(store, longest.path, longest.entry)
        if backups.seal_in(longest.path, 0) == store.seal(0) and not was_carried(lost.seal):
            return lost
        # What holds for it holds for the earlier backups of its history.
        parted = backups.not_in(longest.path, parted)
    return None


def name_to_set_aside(location: str, lost: Lost) -> Path:
    """The name under which a backup and the earlier ones of its history are no longer missed."""
    stem = path_of(location).resolve().stem
    return backups.next_older_name(lost.backup.with_stem(stem))


class Watch:
    """Holds the latest entries of a file in memory, to save them if the file loses them.

    Keeping the file open would not do, since it may be overwritten in place. Threads may share it.
    """

    def __init__(self, store: Store, file: Path) -> None:
        self._store = store
        self._file = file
        self._lock = Lock()
        self._begin()

    def _begin(self) -> None:
        self._base = max(self._store.last_entry() - _EARLIER_ENTRIES, -1)
        self._base_seal = self._store.seal(self._base)
        self._last = self._base
        self._seal = self._base_seal
        self._rows: list[Row] = []
        self._read_on()

    def _read_on(self) -> bool:
        """Take in the new entries. Gives False if the file lacks those that are held."""
        store = self._store
        last, seal = store.latest_seal()
        if seal == self._seal:
            return True
        if store.seal(self._last) != self._seal:
            return False
        for page in store.pages(self._last + 1, last):
            head = next((row for row in reversed(page) if not row[0] % SPAN), page[-1])
            self._rows += page
            self._last = head[0] // SPAN
            self._seal = claimed_seal(head)
        return True

    def look(self) -> Lost | None:
        """Save any entries that the file has lost since the last look, or raise a Refusal."""
        with self._lock:
            try:
                if self._read_on():
                    return None
            except TrackerError:
                return None  # The file is locked, or is still being copied.
            last = self._last
            try:
                if backups.was_set_aside(self._file, last, self._seal):
                    return None
                return _lost(self._store, self._save(), last)
            except (TrackerError, OSError) as error:
                cause = f"{self._store.label} was replaced by a copy that lacks entry {last}."
                raise Refusal(cause, f"What it lacks could not be kept: {error}") from None
            finally:
                with suppress(TrackerError):
                    self._begin()

    def _save(self) -> Path:
        found = [one.path for one in backups.backups_named(self._file.parent, self._file.stem)]
        for backup in reversed(found):
            if backups.seal_in(backup, self._last) == self._seal:
                return backup
        for source in [self._file, *reversed(found)]:
            if backups.seal_in(source, self._base) == self._base_seal:
                return self._save_after(source)
        raise Refusal(f"no backup reaches entry {self._base}.")

    def _save_after(self, source: Path) -> Path:
        folder = backups.usable_folder(self._file)
        path = backups.new_backup(folder, self._file, self._last, self._seal).path
        with (
            closing(SQLiteStore(source)) as earlier,
            new_store(str(path.resolve()), access_to(self._file)) as saved,
        ):
            for page in earlier.pages(0, self._base):
                saved.append(page)
            saved.append(self._rows)
        return path

"""Automatic backups of a campaign's file, and the thinning of old ones."""

import os
import re
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker.domain.errors import TrackerError
from tracker.journal.files import access_to, at_home, new_file, new_folder
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Store

_NAME = re.compile(r"(.+)-(\d{4}-\d\d-\d\d-\d{6})-entry(\d+)-([0-9a-f]{8})\.db")
_TIME = "%Y-%m-%d-%H%M%S"
_LATEST_KEPT = 5
_PERIODS_KEPT = {"YYYY-MM-DD": 7, "YYYY-MM": 12, "YYYY": 10}
"""Of the latest so many days, months and years that have a backup, the last of each stays."""

_LONGEST_STEM = 50
_DRAFT_SECONDS = 24 * 60 * 60


class Backup(NamedTuple):
    """What a backup's name says: when it was made, its last entry and the start of that seal."""

    time: str
    entry: int
    seal: str
    path: Path


def _setting() -> str:
    return os.environ.get("TRACKER_BACKUPS", "").strip()


def backups_folder(beside: Path) -> Path:
    """Where the backups of the campaigns in this folder go."""
    folder = beside / "backups" if _setting().lower() in ("", "none") else at_home(_setting())
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def backups_in(beside: Path, stem: str = "") -> list[Backup]:
    """The backups of the campaigns in a folder, or of the one so named, the latest last."""
    return sorted(
        Backup(name[2], int(name[3]), name[4], path)
        for path in backups_folder(beside).glob("*.db")
        if (name := _NAME.fullmatch(path.name)) and stem[:_LONGEST_STEM] in ("", name[1])
    )


def backups_of(campaign: Path) -> list[Backup]:
    file = campaign.resolve()
    return backups_in(file.parent, file.stem)


def back_up(store: Store) -> Path | None:
    """Make a backup and thin out the older ones, unless the latest already has every entry.

    A sandbox and a campaign on a server get none. A copy that fails its checks is not kept.
    """
    if _setting().lower() == "none" or not store.file or store.file != Path(store.address):
        return None
    assert isinstance(store, SQLiteStore)
    last = store.last_entry()
    # Any other backup is of a history that this one lacks, and so is never thinned out.
    own = [b for b in backups_of(store.file) if store.seal(b.entry).startswith(b.seal)]
    if last == 0 or any(backup.entry == last and is_sound(backup) for backup in own):
        return None
    made = _copy(store, store.file)
    _thin_out([backup for backup in own if backup.path != made.path], made)
    return made.path


def _copy(store: SQLiteStore, file: Path) -> Backup:
    folder, time = backups_folder(file.parent), datetime.now().strftime(_TIME)
    new_folder(folder, access_to(file), access_to(file.parent))
    with store.reading():
        last = store.last_entry()
        seal = store.seal(last)[:8]
        path = folder / f"{file.stem[:_LONGEST_STEM]}-{time}-entry{last:05}-{seal}.db"
        with (
            new_file(path, overwrite=True, within=access_to(file)) as draft,
            closing(SQLiteStore(draft, str(path))) as copy,
        ):
            store.copy_pages(copy)
            copy.label = store.label  # Any damage in it came from there.
            copy.check_seals()
    return Backup(time, last, seal, path)


def is_sound(backup: Backup) -> bool:
    with suppress(TrackerError, OSError), closing(SQLiteStore(backup.path)) as copy:
        copy.check_seals()
        return True
    return False


def _thin_out(older: list[Backup], latest: Backup) -> None:
    # By entry, since the clock may have been wrong.
    backups = [*sorted(older, key=lambda backup: backup.entry), latest]
    kept = set(backups[-_LATEST_KEPT:])
    for period, most in _PERIODS_KEPT.items():
        last_of_each = {backup.time[: len(period)]: backup for backup in backups}
        kept.update(list(last_of_each.values())[-most:])
    for backup in set(backups) - kept:
        # One that is open elsewhere can go next time.
        with suppress(TrackerError, OSError):
            with closing(SQLiteStore(backup.path)) as copy:
                nothing_added = copy.last_entry() == backup.entry
            if nothing_added and not backup.path.is_symlink():
                backup.path.unlink()
    for draft in latest.path.parent.glob(".tracker-*.part*"):
        with suppress(OSError):
            if latest.path.stat().st_mtime - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()

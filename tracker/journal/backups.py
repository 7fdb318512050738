"""Automatic backups of a campaign's file: where they go, making them, and thinning old ones."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tracker.domain.errors import TrackerError
from tracker.journal.files import access_to, at_home, new_file, new_folder
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Malformed, StorageError, Store

_NAME = re.compile(r"(.+)-(\d{4}-\d\d-\d\d-\d{6})-entry(\d+)-([0-9a-f]{8})\.db")
_TIME = "%Y-%m-%d-%H%M%S"
_LATEST_KEPT = 5
_PERIODS_KEPT = {"YYYY-MM-DD": 7, "YYYY-MM": 12, "YYYY": 10}
"""How many of the latest days, months and years with a backup keep their last one."""

_LONGEST_STEM = 50
_DRAFT_SECONDS = 24 * 60 * 60


class Backup(NamedTuple):
    """What a backup's name says: when it was made, its last entry and the start of that seal."""

    time: str
    entry: int
    seal: str
    path: Path

    def is_in(self, store: Store) -> bool:
        """Whether a store has all of this backup's entries."""
        return store.seal(self.entry).startswith(self.seal)


class Saved(NamedTuple):
    """A new backup. `instead` says why it is beside the campaign, if it was to go elsewhere."""

    path: Path
    instead: str = ""


def _setting() -> str:
    return os.environ.get("TRACKER_BACKUPS", "").strip()


def are_off() -> bool:
    return _setting().lower() == "none"


def _shortened(folder: Path) -> Path:
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def local_folder(beside: Path) -> Path:
    return _shortened(beside / "backups")


def _chosen_folder(beside: Path) -> Path:
    if are_off() or not _setting():
        return local_folder(beside)
    return _shortened(at_home(_setting()))


def _is_there(folder: Path) -> bool:
    """Whether a folder exists or may be made. An unplugged disk leaves none, or an empty one."""
    with suppress(OSError):
        parent = folder.absolute().parent
        return folder.is_dir() or os.path.ismount(parent) or any(parent.iterdir())
    return False


def usable_folder(file: Path | None) -> Path:
    """The folder for a campaign's backups, made if need be. One on a server has no file."""
    beside = file.parent if file else Path()
    chosen = _chosen_folder(beside)
    folder = chosen if _is_there(chosen) else local_folder(beside)
    new_folder(folder, access_to(file), access_to(beside))
    return folder


def folders(beside: Path) -> set[Path]:
    """Where the campaigns of a folder may have backups."""
    return {_chosen_folder(beside), local_folder(beside)}


def backups_in(folder: Path, stem: str = "") -> list[Backup]:
    """The backups in a folder, or those of the campaigns so named, the latest last."""
    try:
        names = map(_NAME.fullmatch, os.listdir(folder))  # noqa: PTH208
    except OSError:
        return []
    return sorted(
        Backup(name[2], int(name[3]), name[4], folder / name[0])
        for name in names
        if name and stem[:_LONGEST_STEM] in ("", name[1])
    )


def backups_named(beside: Path, stem: str = "") -> list[Backup]:
    """The backups of this name in each folder. In a shared one, some may be another campaign's."""
    return sorted(backup for folder in folders(beside) for backup in backups_in(folder, stem))


def _origin(file: Path) -> int:
    """A number for a campaign's path, which its backups keep as SQLite's `user_version`."""
    return crc32(os.fsencode(file)) % (2**31 - 1) + 1


def backups_made_of(file: Path) -> list[Backup]:
    """The backups of the file at a path, for when it is gone and its seals cannot tell.

    Those of earlier releases do not say where they came from, and are taken by their name.
    """
    file = file.resolve()
    found = []
    for backup in backups_named(file.parent, file.stem):
        with suppress(TrackerError, OSError), closing(SQLiteStore(backup.path)) as copy:
            [(origin,)] = copy.query("PRAGMA user_version")
            if origin in (0, _origin(file)) or backup.path.parent == local_folder(file.parent):
                found.append(backup)
    return found


def seal_in(backup: Path, entry: int) -> str:
    """The seal that an entry carries in a backup, or "" if it cannot be read."""
    with suppress(TrackerError, OSError), closing(SQLiteStore(backup)) as copy:
        return copy.seal(entry)
    return ""


def is_sound(backup: Backup) -> bool:
    with suppress(TrackerError, OSError), closing(SQLiteStore(backup.path)) as copy:
        copy.check_seals()
        return True
    return False


def not_in(copy: Path, found: list[Backup]) -> list[Backup]:
    """Those of the backups whose last entry a copy lacks: all of them, if it cannot be read."""
    with suppress(TrackerError, OSError), closing(SQLiteStore(copy)) as store:
        last = store.last_entry()
        return [backup for backup in found if backup.entry > last or not backup.is_in(store)]
    return found


def _older_names(path: Path) -> Iterator[Path]:
    return (path.with_stem(f"{path.stem}.older-{number}") for number in count(1))


def next_older_name(path: Path) -> Path:
    """The name under which to set a history aside when another overwrites it at this path."""
    return next(name for name in _older_names(path) if not name.exists())


def set_aside(file: Path) -> Iterator[Path]:
    """The histories that a campaign has given up, as by `restore --catch-up --overwrite`."""
    for folder in folders(file.parent):
        yield from takewhile(Path.exists, _older_names(folder / f"{file.stem}.db"))


def was_set_aside(file: Path, entry: int, seal: str) -> bool:
    return any(seal_in(older, entry) == seal for older in set_aside(file))


def new_backup(folder: Path, file: Path, last: int, seal: str) -> Backup:
    """The name for a backup that is made now."""
    time = datetime.now().strftime(_TIME)
    name = f"{file.stem[:_LONGEST_STEM]}-{time}-entry{last:05}-{seal[:8]}.db"
    return Backup(time, last, seal[:8], folder / name)


def back_up(store: Store) -> Saved | None:
    """Make a backup and thin out the older ones, unless the latest already has every entry.

    A sandbox and a campaign on a server get none. A copy that fails its checks is not kept.
    """
    if are_off() or not store.file or store.file != Path(store.address):
        return None
    assert isinstance(store, SQLiteStore)
    chosen = _chosen_folder(store.file.parent)
    local = local_folder(store.file.parent)
    if chosen == local:
        return _back_up_in(local, store, store.file)
    instead = f"{chosen} is not there. Plug its disk in, or make the folder."
    try:
        if _is_there(chosen):
            return _back_up_in(chosen, store, store.file)
    except Malformed:
        raise
    except StorageError as error:
        instead = f"{error.cause} {error.hint}"
    except OSError as error:
        instead = f"{chosen}: {error.strerror}."
    return _back_up_in(local, store, store.file, instead)


def _back_up_in(folder: Path, store: SQLiteStore, file: Path, instead: str = "") -> Saved | None:
    last = store.last_entry()
    # Any other backup is of a history that this one lacks, and so is never thinned out.
    own = [backup for backup in backups_in(folder, file.stem) if backup.is_in(store)]
    if last == 0 or any(backup.entry == last and is_sound(backup) for backup in own):
        return None
    new_folder(folder, access_to(file), access_to(file.parent))
    made = _copy(store, file, folder)
    _thin_out([backup for backup in own if backup.path != made.path], made)
    return Saved(made.path, instead)


def _copy(store: SQLiteStore, file: Path, folder: Path) -> Backup:
    with ExitStack() as finishing:
        # Writers wait for this block only. The check and the sync to the disk come after it.
        with store.reading():
            last = store.last_entry()
            made = new_backup(folder, file, last, store.seal(last))
            draft = finishing.enter_context(new_file(made.path, True, within=access_to(file)))
            copy = finishing.enter_context(closing(SQLiteStore(draft, str(made.path))))
            store.copy_pages(copy)
        copy.query(f"PRAGMA user_version = {_origin(file)}")
        copy.label = store.label  # Any damage in it came from there.
        copy.check_seals()
    return made


def _thin_out(older: list[Backup], latest: Backup) -> None:
    """Delete the older backups that are no longer to be kept, and any abandoned drafts."""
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

"""Copies a campaign whole: backup, export, restore, rescue and catching up.

If one of these would overwrite entries that its source lacks, it first keeps them under another
name.
"""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from tracker.copies import access_for, opened_store
from tracker.domain import values
from tracker.domain.errors import Fault, Refusal, TrackerError
from tracker.journal import backups
from tracker.journal.exports import write_export
from tracker.journal.files import access_to, at_home, new_file, rename
from tracker.journal.fold import fold_onward, rebuild
from tracker.journal.location import (
    campaign_name,
    holds_history,
    is_url,
    new_store,
    open_store,
    refuse_side_files,
)
from tracker.journal.log import Progress, unwatched
from tracker.journal.mapper import SPAN, DamagedEntry, Row, claimed_seal, in_pages, sealed_entries
from tracker.journal.salvage import OtherHistory
from tracker.journal.sqlite import SQLiteStore
from tracker.journal.store import Malformed, Store
from tracker.journal.transfer import (
    Copied,
    RestoreSource,
    copy,
    opened_source,
    scratch_file,
    source_of,
    whole_entries,
)
from tracker.journal.verify import check_start, last_checkpoint
from tracker.recording import rescue as rescuing


def backup(location: str, path: Path, overwrite: bool, progress: Progress = unwatched) -> Copied:
    """Copy the campaign to a file, even while others record. A damaged one is copied as it is."""
    with closing(open_store(location)) as store:
        within = access_for(path, store)
        refuse_side_files(path, overwrite)
        try:
            check_start(store)
            with new_file(path, overwrite, within=within) as draft:
                with SQLiteStore.filling(draft, str(path)) as target, store.checking_file():
                    copied = copy(source_of(store), target, progress)
                copied.set_aside = _set_aside_other_history(path, store) if overwrite else None
                return copied
        except (Fault, Malformed) as flaw:
            with new_file(path, overwrite, within=within) as draft:
                _copy_unchecked(store, draft, str(path))
                # A nightly backup must not wipe out the last sound one, which a rescue needs.
                set_aside = _set_aside(path) if overwrite and path.exists() else None
            return Copied(str(path), flaw=flaw, set_aside=set_aside)


def _copy_unchecked(store: Store, draft: Path, label: str) -> None:
    if isinstance(store, SQLiteStore):
        store.copy_bytes(draft)
        return
    with SQLiteStore.filling(draft, label) as target:
        for page in store.pages(0, store.last_entry()):
            target.append(page)


def export(
    location: str, to: Path | BinaryIO, overwrite: bool = False, progress: Progress = unwatched
) -> Copied:
    """Write the whole journal as JSON Lines, checking every seal."""
    with opened_store(location) as store:
        if not isinstance(to, Path):
            return Copied("-", write_export(store, to, progress))
        with new_file(to, overwrite, within=access_for(to, store)) as draft:
            with draft.open("wb") as out:
                last = write_export(store, out, progress)
            set_aside = _set_aside_other_history(to, store) if overwrite else None
        return Copied(str(to), last, set_aside=set_aside)


def _set_aside_other_history(path: Path, store: Store) -> Path | None:
    """Rename a campaign's file or an export, unless the store is shown to have all its entries."""
    if not holds_history(path):
        return None
    with suppress(TrackerError), opened_source(str(path.resolve())) as old:
        last = -1
        last_seal = ""
        for _, seal in sealed_entries(old.rows()):
            last += 1
            last_seal = seal
        if last >= max(old.last, 0) and last_seal == store.seal(last):
            return None
    return _set_aside(path)


def _set_aside(path: Path) -> Path:
    older = backups.next_older_name(path)
    rename(path.resolve(), older, in_use=path)
    return older


def restore(source: str, location: str, progress: Progress = unwatched) -> Copied:
    """Make a new campaign from an export, a backup or an address, checking every seal."""
    with opened_source(source) as given, new_store(location, given.access) as target:
        return copy(given, target, progress)


def rescue(
    source: str, location: str, author: str, older: str = "", progress: Progress = unwatched
) -> tuple[rescuing.Rescued, str]:
    """As `restore`, but keep whatever can be read, and take the rest from an `older` copy.

    That is by default the source's latest backup of the same history. Returns the result and the
    copy used.
    """
    is_file = not is_url(source) and source != "-"

    def attempt(older: str) -> tuple[rescuing.Rescued, str]:
        gone = older and is_file and not at_home(source).exists()
        with (
            opened_source(older if gone else source, damaged=True) as damaged,
            opened_source(older, damaged=True) if older else nullcontext() as spare,
            new_store(location, damaged.access) as target,
        ):
            name = campaign_name(location)
            by = values.author(author)
            saved = rescuing.rescue(damaged, spare, target, name, by, progress)
        # If the source does not say where it ended, it may have gone on after the older copy.
        if gone or (saved.entries in saved.report.borrowed and damaged.last < saved.entries):
            saved.whole = False
        return saved, older

    if is_file and not older:
        for found in filter(backups.is_sound, reversed(_backups_to_try(source))):
            with suppress(OtherHistory):
                return attempt(str(found.path))
    return attempt(older)


def _backups_to_try(source: str) -> list[backups.Backup]:
    """The backups that may be of a lost or damaged campaign. It refuses if it cannot tell."""
    file = at_home(source).resolve()
    named = backups.backups_named(file.parent, file.stem)
    if not named or _has_a_seal(source):
        return named  # The rescue refuses one of another history.
    own = backups.backups_made_of(file)
    latest_of_each = {backups.seal_in(backup.path, 0): backup.path for backup in own or named}
    latest_of_each.pop("", None)
    if len(latest_of_each) > 1 or (latest_of_each and not own):
        listed = " or ".join(map(str, latest_of_each.values()))
        cause = f"Nothing shows which backup is of {source}, and which of another by that name."
        raise Refusal(cause, f"Name its own after it: {listed}.")
    return own


def _has_a_seal(source: str) -> bool:
    with suppress(TrackerError, OSError), opened_source(source, damaged=True) as damaged:
        return any(row and claimed_seal(row) for row in damaged.remains())
    return False


class OtherCopy:
    """Another copy of a campaign. `ours` and `theirs` are the last entry of each.

    `shared` is the last entry that both have. Only those after it are kept, in a scratch file.
    """

    def __init__(self, store: Store, scratch: Path, progress: Progress) -> None:
        self.label = store.label
        self.ours = store.last_entry()
        self.theirs = -1
        self.shared = -1
        self._seal = store.seal(self.ours)
        self._store = store
        self._scratch = scratch
        self._progress = progress

    def read(self, source: RestoreSource) -> None:
        """Check the seals of the source, and find where it leaves this campaign's history."""
        self._scratch.touch()
        with SQLiteStore.filling(self._scratch, "The scratch copy") as kept:
            for page in in_pages(entry for entry, _ in whole_entries(source)):
                heads = [row for row in page if not row[0] % SPAN]
                if self.shared == self.theirs:
                    self.shared += self._count_shared(heads)
                self.theirs += len(heads)
                if self.shared < 0:
                    cause = f"That is another campaign than {self.label}."
                    raise Refusal(cause, "Give a copy of this one.")
                if self.shared < self.theirs:
                    kept.append(row for row in page if row[0] // SPAN > self.shared)
                self._progress(self.theirs, source.last)

    def _count_shared(self, heads: list[Row]) -> int:
        """How many of these first heads this campaign has too.

        Each seal covers those before it, so once two differ all later ones do.
        """

        def differs(head: Row) -> bool:
            return claimed_seal(head) != self._store.seal(head[0] // SPAN)

        return bisect_left(heads, True, key=differs)

    def whole(self) -> str:
        """Add the shared entries to the scratch file, and return its location to be opened."""
        with closing(SQLiteStore(self._scratch, shared=False)) as kept, kept.locked():
            for page in self._store.pages(0, self.shared):
                kept.append(page)
        return str(self._scratch)

    def take(self) -> Path | None:
        """Take the other copy's entries, all or none.

        If this campaign's own are replaced, returns the backup that has them.
        """
        store = self._store
        with closing(SQLiteStore(self._scratch)) as kept, store.locked():
            if store.seal(store.last_entry()) != self._seal:
                raise Refusal("Someone recorded an entry meanwhile.", "Give the command again.")
            base = last_checkpoint(store)
            set_aside = None
            if self.shared < self.ours:
                set_aside = _save_history(store, self._progress)
                store.delete_after(self.shared)
            for page in kept.pages(self.shared + 1, self.theirs):
                store.append(page)
            if 0 <= base <= self.shared:
                fold_onward(store, base, self._progress)
            else:
                rebuild(store, self._progress)
        return set_aside


@contextmanager
def other_copy(source: str, location: str, progress: Progress = unwatched) -> Iterator[OtherCopy]:
    """Compare the campaign with a copy, once every seal of both has been checked."""
    with opened_store(location) as ours, scratch_file() as scratch:
        other = OtherCopy(ours, scratch, progress)
        ours.check_seals()
        try:
            with opened_source(source) as given:
                other.read(given)
        except (DamagedEntry, Malformed) as damage:
            raise Fault(f"The source is damaged. {damage.cause}", damage.hint) from None
        yield other


def _save_history(store: Store, progress: Progress) -> Path:
    folder = backups.usable_folder(store.file)
    path = backups.next_older_name(folder / f"{campaign_name(store.address)}.db")
    with new_store(str(path.resolve()), access_to(store.file)) as target:
        copy(source_of(store), target, progress)
    return path

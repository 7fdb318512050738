"""Writing a file so that it appears whole or not at all, and over nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.domain.errors import Refusal


@contextmanager
def new_file(path: Path, overwrite: bool = False, hint: str = "") -> Iterator[Path]:
    """Yields an empty draft beside `path`, which takes its place if all goes well."""
    taken = Refusal(f"{path} already exists.", hint or "Pick another name, or add --overwrite.")
    if os.path.lexists(path) and not path.is_file():
        raise Refusal(f"{path} already exists, and is not a file.", "Pick another name.")
    if path.exists() and not overwrite:
        raise taken
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "there is no such folder", str(path.parent))
    target = path.resolve()
    draft = target.with_name(f".tracker-{os.urandom(6).hex()}.part")
    try:
        # A file that was private stays so: a campaign holds secrets.
        draft.touch(target.stat().st_mode & 0o777 | 0o600 if target.exists() else 0o666, False)
        yield draft
        _sync(draft, os.O_RDWR)
        if overwrite:
            draft.replace(target)
        elif not _claim(draft, target):
            raise taken
        with suppress(OSError):  # Not every system can sync a folder.
            _sync(target.parent, os.O_RDONLY)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        for leftover in (draft, Path(f"{draft}-journal")):
            with suppress(OSError):
                leftover.unlink()


def _claim(draft: Path, path: Path) -> bool:
    """Give the draft its name, unless another file has taken it meanwhile."""
    try:
        try:
            os.link(draft, path)
        except OSError:
            # A memory stick's file system has no links.
            path.touch(exist_ok=False)
            draft.replace(path)
    except FileExistsError:
        return False
    return True


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)

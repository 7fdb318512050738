"""Writing a file so that it appears whole or not at all, and is as private as its source."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import reduce
from operator import and_
from pathlib import Path
from time import sleep

from msgspec import Struct

from tracker.domain.errors import Refusal


class Access(Struct, frozen=True):
    """Who may use a file: its mode bits, and its group."""

    mode: int
    group: int | None = None


ANYONE = Access(0o666)
OWNER = Access(0o600)

_IN_USE = 5, 32
"""Windows' errors for a file that another program has open."""

_RETRY_SECONDS = 0.05, 0.1, 0.2, 0.4, 0.8


def at_home(typed: str) -> Path:
    """A path with its ~ spelled out. `Path.expanduser` fails on a name like ~notes."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def access_to(path: Path | None) -> Access:
    """Who may use a file. Without a path, as for a server or a pipe, only the owner may."""
    if path is None:
        return OWNER
    status = path.stat()
    return Access(status.st_mode, status.st_gid)


def new_folder(folder: Path, *bounds: Access) -> None:
    """Make a folder if there is none. Only those whom every bound lets read can list it.

    On Windows the mode comes to 0o777, under which a folder inherits its parent's rights.
    """
    if not folder.is_dir():
        mode = _shared_mode(bounds)
        mode |= (mode & 0o444) >> 2
        folder.mkdir(mode, parents=True, exist_ok=True)
        _limit_other_group(folder, bounds)


@contextmanager
def new_file(
    path: Path, overwrite: bool = False, hint: str = "", within: Access = ANYONE
) -> Iterator[Path]:
    """Yields an empty draft beside `path`, which takes its place if all goes well.

    It gives no more access than `within` does, or than a file that it replaces.
    """
    taken = Refusal(f"{path} already exists.", hint or "Pick another name, or add --overwrite.")
    if os.path.lexists(path) and not path.is_file():
        raise Refusal(f"{path} already exists, and is not a file.", "Pick another name.")
    if path.exists() and not overwrite:
        raise taken
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "there is no such folder", str(path.parent))
    target = path.resolve()
    bounds = [within, access_to(target)] if target.exists() else [within]
    draft = target.with_name(f".tracker-{os.urandom(6).hex()}.part")
    try:
        draft.touch(_shared_mode(bounds), exist_ok=False)
        _limit_other_group(draft, bounds)
        yield draft
        _sync(draft, os.O_RDWR)
        if overwrite:
            rename(draft, target, in_use=path)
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


def rename(old: Path, new: Path, in_use: Path) -> None:
    """Rename a file, and retry for a moment while it is in use.

    Windows renames no open file, and its virus scanner briefly opens each new one.
    """
    for seconds in _RETRY_SECONDS:
        try:
            old.replace(new)
            return
        except PermissionError as error:
            if getattr(error, "winerror", 0) not in _IN_USE:
                raise
        sleep(seconds)
    hint = "Close it in the other program, and try again."
    raise Refusal(f"{in_use} is in use, or is read-only.", hint)


def _shared_mode(bounds: Sequence[Access]) -> int:
    return reduce(and_, (bound.mode for bound in bounds), 0o666) | OWNER.mode


def _limit_other_group(path: Path, bounds: Sequence[Access]) -> None:
    """If the file's group differs from a bound's, give it only the rights of everybody."""
    made = access_to(path)
    if any(bound.group not in (None, made.group) for bound in bounds):
        with suppress(PermissionError):  # A memory stick's file system has no modes.
            path.chmod(made.mode & (0o707 | (made.mode & 0o007) << 3))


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

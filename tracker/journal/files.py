"""Writing a file so that it appears whole or not at all, and over nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from tracker.domain.errors import Refusal


class Access(Struct, frozen=True):
    """Who may use a file: its mode bits, and the group that they speak of."""

    mode: int
    group: int | None = None


ANYONE = Access(0o666)
OWNER = Access(0o600)


def access_to(path: Path | None) -> Access:
    """A copy of what is in no file, as on a server or in a pipe, is its maker's alone."""
    if path is None:
        return OWNER
    status = path.stat()
    return Access(status.st_mode, status.st_gid)


@contextmanager
def new_file(
    path: Path, overwrite: bool = False, hint: str = "", within: Access = ANYONE
) -> Iterator[Path]:
    """Yields an empty draft beside `path`, which takes its place if all goes well.

    It is open to nobody whom `within`, or a file that it replaces, keeps out.
    """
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
        _create(draft, [within, access_to(target)] if target.exists() else [within])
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


def _create(draft: Path, bounds: list[Access]) -> None:
    mode = 0o666
    for bound in bounds:
        mode &= bound.mode | OWNER.mode
    draft.touch(mode, exist_ok=False)
    made = access_to(draft)
    if any(bound.group not in (None, made.group) for bound in bounds):
        # The members of another group get what everybody does.
        with suppress(PermissionError):  # A memory stick's file system has no modes.
            draft.chmod(made.mode & (0o606 | (mode & 0o006) << 3))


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

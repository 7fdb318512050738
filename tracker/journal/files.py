"""Writing a file so that it appears whole or not at all, and over nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.domain.errors import Refusal


@contextmanager
def new_file(path: Path, overwrite: bool = False, hint: str = "") -> Iterator[Path]:
    """Yields an empty draft beside `path`, which takes its place if all goes well."""
    taken = Refusal(f"{path} already exists.", hint or "Pick another name, or add --overwrite.")
    if os.path.lexists(path) and not (overwrite and path.is_file()):
        raise taken
    if not path.parent.is_dir():
        raise FileNotFoundError(0, "there is no such folder", str(path.parent))
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    draft.touch(exist_ok=False)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        try:
            path.touch(exist_ok=overwrite)
        except FileExistsError:
            raise taken from None
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
        Path(f"{draft}-journal").unlink(missing_ok=True)

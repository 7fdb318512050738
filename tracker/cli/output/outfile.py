"""Where a command may write a file."""

from contextlib import AbstractContextManager
from pathlib import Path

from tracker import copies
from tracker.cli.console import Console


def location_of(console: Console) -> str:
    """The campaign's location, found without opening it: it may be too damaged for that."""
    return copies.only_campaign() if console.location is None else console.location


def output_file(console: Console, path: Path, overwrite: bool) -> AbstractContextManager[Path]:
    return copies.output_file(location_of(console), path, overwrite)

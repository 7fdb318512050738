"""What happens when a session or the prompt ends: a check for damage, and a backup."""

import sys
from collections.abc import Iterable, Iterator

from tracker import copies
from tracker.cli.console import Console
from tracker.domain.entry import Entry
from tracker.domain.errors import TrackerError
from tracker.domain.events.register import SessionEnded
from tracker.presentation.page import Line


def after_recording(console: Console, recorded: Iterable[Entry]) -> Iterator[Line]:
    """The end of a session is the time to notice damage, while a backup can still mend it."""
    if not any(isinstance(event, SessionEnded) for entry in recorded for event in entry.events):
        return
    if damage := console.campaign.spot_check():
        copies.point_to_backup(damage, console.location)
        yield Line(f"The campaign is damaged. {damage.cause} {damage.hint}", tone="alert")
    else:
        yield from back_up(console)


def back_up(console: Console) -> Iterator[Line]:
    """A failure is only a warning, since the entries are stored."""
    try:
        if made := copies.automatic_backup(str(console.location)):
            yield Line(f"Backed up in {made.parent}.", " ", "quiet")
    except TrackerError as error:
        copies.point_to_backup(error, console.location)
        _warn(f"{error.cause} {error.hint}")
    except OSError as error:
        _warn(f"{error.filename}: {error.strerror}.")


def _warn(why: str) -> None:
    print(f"Warning: your entries are recorded, but the backup failed. {why}", file=sys.stderr)

"""Where a command may write a file."""

from contextlib import AbstractContextManager
from pathlib import Path

from tracker.cli.console import Desk
from tracker.domain.errors import BadInput, Refusal
from tracker.journal.files import new_file
from tracker.journal.location import is_url


def refuse_campaign(desk: Desk, path: Path) -> None:
    if is_url(str(path)):
        hint = "To move a campaign to PostgreSQL, give `tracker -c URL restore FILE`."
        raise BadInput("That is an address, and a file is needed.", hint)
    campaign = Path(desk.store.address)
    if path.exists() and campaign.exists() and path.samefile(campaign):
        raise Refusal(f"{path} is the campaign itself.", "Pick another name.")


def output_file(desk: Desk, path: Path, overwrite: bool) -> AbstractContextManager[Path]:
    refuse_campaign(desk, path)
    return new_file(path, overwrite)

"""Where a command may write a file."""

from contextlib import AbstractContextManager
from pathlib import Path

from tracker.cli.console import Console
from tracker.domain.errors import BadInput, Refusal
from tracker.journal.files import new_file
from tracker.journal.location import is_url


def refuse_campaign(console: Console, path: Path) -> None:
    if is_url(str(path)):
        hint = "To move a campaign to PostgreSQL, give `tracker -c URL restore FILE`."
        raise BadInput("That is an address, and a file is needed.", hint)
    campaign = Path(console.store.address)
    if path.exists() and campaign.exists() and path.samefile(campaign):
        raise Refusal(f"{path} is the campaign itself.", "Pick another name.")


def output_file(console: Console, path: Path, overwrite: bool) -> AbstractContextManager[Path]:
    refuse_campaign(console, path)
    return new_file(path, overwrite)

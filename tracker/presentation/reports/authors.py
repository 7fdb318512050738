"""What a story calls whoever recorded an entry."""

from collections.abc import Iterable
from getpass import getuser

from msgspec.structs import replace

from tracker.domain.entry import Entry

REFEREE = "the referee"


def unnamed_referee(entries: Iterable[Entry]) -> str:
    """The login under which a lone referee recorded these, for want of a name. Or else ""."""
    referees = {entry.head.author for entry in entries if not entry.head.player}
    try:
        login = getuser()
    except (KeyError, OSError):
        return ""
    return login if referees == {login} else ""


def signed(entry: Entry, unnamed: str) -> Entry:
    """The entry, by "the referee" if its author is that login."""
    if entry.head.author != unnamed or entry.head.player:
        return entry
    return replace(entry, head=replace(entry.head, author=REFEREE))

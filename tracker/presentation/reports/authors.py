"""What a story calls whoever recorded an entry."""

from collections.abc import Iterable
from getpass import getuser

from msgspec.structs import replace

from tracker.domain.entry import Entry

REFEREE = "the referee"


def unnamed_referee(entries: Iterable[Entry]) -> str:
    """The only referee's name on these entries, if it is a login. Or else "".

    Such a referee gave no name, so a story says "the referee".
    """
    referees = {entry.head.author for entry in entries if not entry.head.player}
    name = referees.pop() if len(referees) == 1 else ""
    return name if _is_login(name) else ""


def _is_login(name: str) -> bool:
    """Whether a name is in lower case, as most logins are, or is the reader's own login."""
    try:
        return name.islower() or name == getuser()
    except (KeyError, OSError):
        return False


def signed(entry: Entry, unnamed: str) -> Entry:
    """The entry, with "the referee" as its author if that was the login `unnamed`."""
    if entry.head.author != unnamed or entry.head.player:
        return entry
    return replace(entry, head=replace(entry.head, author=REFEREE))

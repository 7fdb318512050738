"""What a story calls whoever recorded an entry."""

from collections.abc import Iterable
from getpass import getuser

from msgspec.structs import replace

from tracker.domain.entry import Entry

REFEREE = "the referee"


def unnamed_referee(entries: Iterable[Entry]) -> str:
    """This computer's login, if it is the only referee's name on these entries. Or else "".

    Such a referee gave no name, so a story says "the referee".
    """
    referees = {entry.head.author for entry in entries if not entry.head.player}
    try:
        login = getuser()
    except (KeyError, OSError):
        return ""
    return login if referees == {login} else ""


def signed(entry: Entry, unnamed: str) -> Entry:
    """The entry, with "the referee" as its author if that was the login `unnamed`."""
    if entry.head.author != unnamed or entry.head.player:
        return entry
    return replace(entry, head=replace(entry.head, author=REFEREE))

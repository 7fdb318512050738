"""What a story calls whoever recorded an entry."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.domain.entry import Entry

REFEREE = "the referee"


def lone_referee(entries: Iterable[Entry]) -> str:
    """The author of all these entries but the players' own, or "" if there are several.

    A story names referees only to tell them apart, since an author may be just a login.
    """
    referees = {entry.head.author for entry in entries if not entry.head.player}
    return referees.pop() if len(referees) == 1 else ""


def signed(entry: Entry, unnamed: str) -> Entry:
    """The entry, with "the referee" as its author if that was `unnamed`."""
    if entry.head.author != unnamed or entry.head.player:
        return entry
    return replace(entry, head=replace(entry.head, author=REFEREE))

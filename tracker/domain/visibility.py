"""The reveals and conceals of characters, and what they leave players knowing."""

from bisect import bisect_right
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from tracker.domain.names import bare, normalise, tails
from tracker.domain.records import Record
from tracker.domain.tables import RecordTable

VisibilityKind = Literal["born", "concealed", "revealed", "scores concealed", "scores revealed"]
""""born" hides a character as they are added. With an alias, the first three leave a mask on."""


DENIZENS = ("personality", "group")
EVERY_DENIZEN = 0
_SINCE = itemgetter(0)
SEEN_BY_ALL = ("name", "impression", "kind", "size", "condition", "eliminated", "retired")
"""The fields that players see of a character whose scores are hidden."""


class KnownIdentity(Struct, frozen=True):
    """What players know of one character, through the story.

    Each of `steps` is a place and, from there on, the alias that players know: "" for the true
    name, or None if the character is secret. A `stand_in` is a character whose `add` was taken
    back, and who shows only as "someone".
    """

    steps: tuple[tuple[int, str | None], ...] = ((0, ""),)
    scores_hidden: bool = False
    stand_in: bool = False

    def at(self, place: int) -> str | None:
        return self.steps[bisect_right(self.steps, place, key=_SINCE) - 1][1]

    def first_known(self, place: int) -> str | None:
        """As `at`, but looking on to when a secret character is revealed."""
        if (alias := self.at(place)) is not None:
            return alias
        return next((alias for _, alias in self.steps if alias is not None), None)


class VisibilityChange(Record):
    entry: int
    change: VisibilityKind
    alias: str = ""


class VisibilityLog:
    """Every reveal and conceal of a character. `KnownIdentities` says which of them apply.

    Nothing is ever removed from it, so that no undo publishes a secret by accident.
    """

    def __init__(self) -> None:
        self.changes = RecordTable("veil", int, list[VisibilityChange], list)
        self.aliases = RecordTable("alias", str, list[int], list)
        """Who ever had each alias, listed again under "/" and each start of its words.

        Those who were ever secret are listed under "".
        """
        self.merged = RecordTable("merged", int, list[int], list)
        """The characters who were ever merged into each."""
        self.applying = RecordTable("heard", int, int, int)
        """For each former denizen, how many of the changes for every denizen apply to them."""

    def note_kind(self, who: int, was: object) -> None:
        """Note that a character's kind changed, so that scores hidden for denizens stay hidden."""
        if was in DENIZENS and (given := len(self.changes[EVERY_DENIZEN])):
            self.applying[who] = given

    def add(self, who: int, change: VisibilityChange) -> None:
        if change not in self.changes[who]:
            self.changes[who].append(change)
        if change.alias or change.change in ("born", "concealed"):
            whole = bare(change.alias)
            starts = {tail[: n + 1] for tail in (whole, *tails(whole)) for n in range(len(tail))}
            for key in (normalise(change.alias), *(f"/{start}" for start in starts)):
                if who not in self.aliases[key]:
                    self.aliases[key].append(who)

    def anyone_was_secret(self) -> bool:
        return bool(self.aliases.find(""))

    def known_as(self, alias: str) -> list[int]:
        """Whoever has had just this alias."""
        normal = normalise(alias)
        return self.aliases[normal] if normal and not normal.startswith("/") else []

    def masked(self, start: str) -> list[int]:
        """Whoever has had an alias with a word that begins so. `start` is in its `bare` form."""
        return self.aliases.find(f"/{start}") or []

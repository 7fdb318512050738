"""Each word that the referee has given on what players know of a character."""

from typing import Literal

from tracker.domain.names import normalise
from tracker.domain.records import Record
from tracker.domain.tables import RecordTable

VisibilityKind = Literal["born", "concealed", "revealed", "scores concealed", "scores revealed"]
"""With an alias, the first three leave a mask on. "born" is said as a character is added."""


DENIZENS = ("personality", "group")
EVERY_DENIZEN = 0


class VisibilityChange(Record):
    entry: int
    change: VisibilityKind
    alias: str = ""


class VisibilityLog:
    """No undo takes a word away, so none can publish by accident. Readers weigh them."""

    def __init__(self) -> None:
        self.words = RecordTable("veil", int, list[VisibilityChange], list)
        self.aliases = RecordTable("alias", str, list[int], list)
        self.merged = RecordTable("merged", int, list[int], list)
        """The characters who were ever merged into each."""
        self.heard = RecordTable("heard", int, int, int)
        """How many words on every denizen were given while each was one."""

    def note_kind(self, who: int, was: object) -> None:
        """No change of kind, by whatever way, frees a character from the words given so far."""
        if was in DENIZENS and (given := len(self.words[EVERY_DENIZEN])):
            self.heard[who] = given

    def add(self, who: int, veil: VisibilityChange) -> None:
        if veil not in self.words[who]:
            self.words[who].append(veil)
        if veil.alias and who not in (wearers := self.aliases[normalise(veil.alias)]):
            wearers.append(who)

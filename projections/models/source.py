"""What a read model is made from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from tracker.domain.entry import Entry
from tracker.domain.state import State


class Visibility(NamedTuple):
    """What the table does not know of a character."""

    secret: bool = False
    known_as: str = ""
    scores_hidden: bool = False


class Source(Protocol):
    """The folded records and the corrected story, as one audience knows them."""

    last: int

    @property
    def state(self) -> State: ...
    def entry(self, number: int) -> Entry: ...
    def about(self, subject: int) -> list[int]: ...
    def corrected_among(self, numbers: Iterable[int]) -> Iterator[Entry]: ...
    def courted(self, who: int) -> Iterator[int]: ...
    def name(self, subject: int, place: int) -> str: ...
    def scores_hidden(self, who: int) -> bool: ...
    def visibility(self, who: int) -> Visibility: ...

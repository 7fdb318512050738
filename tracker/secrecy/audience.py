"""Who is looking."""

from typing import NamedTuple

Readers = frozenset[int] | None
"""The players who may see something beside the referee, or None for everyone."""

NOBODY: Readers = frozenset()


class Audience(NamedTuple):
    """The table, unless it is the referee or one player's character."""

    player: int = 0
    referee: bool = False

    def among(self, readers: Readers) -> bool:
        return readers is None or self.referee or self.player in readers


TABLE = Audience()
REFEREE = Audience(referee=True)

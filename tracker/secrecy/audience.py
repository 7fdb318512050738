"""The audience of a view: the whole table, one player, or the referee."""

from typing import NamedTuple

Readers = frozenset[int] | None
"""The players who may see something beside the referee, or None for everyone."""

NOBODY: Readers = frozenset()


class Audience(NamedTuple):
    """Who reads a view. `player` is the id of a player's character. The default is the table."""

    player: int = 0
    referee: bool = False

    def among(self, readers: Readers) -> bool:
        """Whether this audience may see something that has these readers."""
        return readers is None or self.referee or self.player in readers


TABLE = Audience()
REFEREE = Audience(referee=True)

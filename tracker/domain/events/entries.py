"""Events about entries themselves."""

from typing import Any

from msgspec import Raw

from tracker.domain.events.base import EVENTS, Event, Public, Weight
from tracker.domain.state import State
from tracker.domain.values import Keyword

NOTHING = Raw()
"""No JSON at all. It is left out when encoded only as this very object."""


class CampaignStarted(Event):
    tag = "campaign-started"
    public, weight = Public.WHOLE, Weight.INTERNAL
    format: int
    name: str


class EntryRecorded(Event):
    """Heads an entry: who gave which command, and when.

    `about` lists its `subjects`, for the index. Releases before 3.0.0 also listed a 0.
    `player` is the character of a player who made it from a page, and `move` that move's key.
    """

    tag = "entry-recorded"
    public, weight = Public.NOTHING, Weight.INTERNAL
    number: int
    time: Keyword
    author: Keyword
    line: Keyword
    command: Raw = NOTHING
    about: list[int] = []
    secret: bool = False
    script: Keyword = ""
    edition: int = 1
    player: int = 0
    move: Keyword = ""
    seal: Keyword = ""

    def apply(self, state: State) -> None:
        state.entry = self.number
        if self.script:
            state.scripts[self.script].append(self.number)
        if self.move:
            state.moves[self.move].append(self.number)


class CorrectionEvent(Event):
    """Part of an undo, redo or fix. It changes the story, and is no part of it.

    `EntryRedactor` shows players only the first event of a correction, so these declarations
    serve every subclass.
    """

    public, weight = Public.NOTHING, Weight.LOG
    changes_identities = True

    def __init_subclass__(cls, **options: Any) -> None:
        if "tag" in cls.__dict__:
            EVENTS[cls.tag] = cls

    def words(self) -> str:
        """The reason for a fix."""
        return getattr(self, "text", "")

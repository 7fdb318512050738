"""Events about entries themselves."""

from msgspec import Raw

from tracker.domain.events.base import Event
from tracker.domain.state import State

NOTHING = Raw()
"""No JSON at all. It is left out when encoded only as this very object."""


class CampaignStarted(Event):
    tag = "campaign-started"
    format: int
    name: str


class EntryRecorded(Event):
    """Heads an entry: who gave which command, and when.

    `about` lists its `subjects`, for the index. Releases before 3.0.0 also listed a 0.
    `player` is the character of a player who made it from a page, and `move` that move's key.
    """

    tag = "entry-recorded"
    number: int
    time: str
    author: str
    line: str
    command: Raw = NOTHING
    about: list[int] = []
    secret: bool = False
    script: str = ""
    edition: int = 1
    player: int = 0
    move: str = ""
    seal: str = ""

    def apply(self, state: State) -> None:
        state.entry = self.number
        if self.script:
            state.scripts[self.script].append(self.number)


class CorrectionEvent(Event):
    """Part of an undo, redo or fix. It changes the story, and is no part of it."""

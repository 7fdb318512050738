"""Which players miss a session, and who plays their characters."""

from tracker.domain.events.base import Event, Public, Weight
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import Absence
from tracker.domain.state import State


class PlayerAway(Event):
    """A player misses the open session or, if none was open, the `next_session`."""

    tag = "player-away"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId
    played_by: CharacterId = NOBODY
    next_session: bool = False

    def apply(self, state: State) -> None:
        others = [absence for absence in state.scene.away if absence.who != self.who]
        state.scene.away = [*others, Absence(self.who, self.played_by)]


class PlayerBack(Event):
    tag = "player-back"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId

    def apply(self, state: State) -> None:
        state.scene.away = [absence for absence in state.scene.away if absence.who != self.who]

"""The base classes of the events about one character."""

from tracker.domain.events.base import Event
from tracker.domain.ids import CharacterId
from tracker.domain.records import Character
from tracker.domain.state import Roster, State


class CharacterEvent(Event):
    who: CharacterId


class SheetEvent(CharacterEvent):
    """Changes one sheet and nothing else, so a sheet can be followed by itself."""

    def write(self, character: Character) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        self.write(state.cast[self.who])


class ConditionEvent(SheetEvent):
    """May change whether the character is listed as troubled."""

    def apply(self, state: State) -> None:
        super().apply(state)
        state.rosters.mark(Roster.TROUBLED, self.who, state.cast[self.who].troubled)

"""What players know of the cast, kept from one command to the next. Weighing it is slow."""

from tracker.domain.events import Event, characters, corrections
from tracker.domain.events.secrets import VeilChanged
from tracker.domain.state import State
from tracker.journal.fold import Moment
from tracker.secrecy.identities import OPENINGS, KnownIdentities

_UNSETTLING = (
    VeilChanged,
    *(characters.CharacterRenamed, characters.FieldSet),
    *OPENINGS,
    *(corrections.EntriesUndone, corrections.EntriesRedone, corrections.EntryFixed),
)
"""All that can change a guise, a true name or which disputes are secret."""


class VisibilityCache:
    def __init__(self) -> None:
        self._kept: tuple[State, int, KnownIdentities] | None = None

    def identities(self, now: Moment, pending: list[Event]) -> KnownIdentities:
        """`pending` are applied to the writer's state, and may yet be refused."""
        if any(type(event) in _UNSETTLING for event in pending):
            return KnownIdentities(now.story)
        settled = now.state, now.count(_UNSETTLING)
        if not self._kept or self._kept[:2] != settled:
            self._kept = *settled, KnownIdentities(now.story)
        return self._kept[2]

"""What players know of the cast, kept from one command to the next because it is slow to find."""

from tracker.domain.events import EVENTS, Event
from tracker.domain.events.characters import CharacterRenamed
from tracker.domain.events.entries import CorrectionEvent, EntryRecorded
from tracker.journal.fold import Moment
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.true_names import NameParts

_RENAMING = CharacterRenamed, CorrectionEvent


class VisibilityCache:
    def __init__(self) -> None:
        self._identity_kinds = [kind for kind in EVENTS.values() if kind.changes_identities]
        self._name_kinds = [kind for kind in self._identity_kinds if issubclass(kind, _RENAMING)]
        self._parts, self._parts_key = NameParts(), object()
        self._identities: tuple[object, KnownIdentities] | None = None

    def get(self, now: Moment, pending: list[Event]) -> tuple[KnownIdentities, NameParts]:
        """`pending` are applied to the writer's state, and may yet be refused."""
        if any(isinstance(event, _RENAMING) for event in pending):
            return KnownIdentities(now.story), NameParts()
        # Counts start again with each chapter, so the keys hold its first entry.
        chapter = now.state, now.story.last - now.count([EntryRecorded])
        if self._parts_key != (key := (chapter, now.count(self._name_kinds))):
            self._parts, self._parts_key = NameParts(), key
        if any(event.changes_identities for event in pending):
            return KnownIdentities(now.story), self._parts
        key = chapter, now.count(self._identity_kinds)
        if not self._identities or self._identities[0] != key:
            self._identities = key, KnownIdentities(now.story)
        return self._identities[1], self._parts

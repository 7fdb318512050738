"""Revealing and concealing. The recorder checks that there is something to reveal or conceal."""

from tracker.domain.events import secrets as events
from tracker.domain.ids import CharacterId
from tracker.domain.rules.characters import Add, Promote
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.visibility import VisibilityKind


class DisclosureCommand(Command):
    """A reveal or conceal. It applies to the present, so `fix` cannot add or change one."""


class Reveal(DisclosureCommand, tag="reveal"):
    """Makes an entry public or, with `to`, known to some players."""

    on: int
    written: int = 0

    def decide(self, draft: Draft) -> None:
        if self.to:
            draft.emit(events.EntryConfided(self.on, self.written, list(self.to)))
        else:
            draft.emit(events.EntryRevealed(self.on, self.written))


class Conceal(DisclosureCommand, tag="conceal"):
    """Makes an entry secret.

    If it added a character who is gone, the recorder sets their `mask`.
    """

    on: int
    mask: str | None = None

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryConcealed(self.on))
        if self.mask is not None:
            draft.emit(events.VisibilityChanged(draft.number, "concealed", self.on, self.mask))


class RevealCharacter(DisclosureCommand, tag="reveal-character"):
    """From this entry on players know the true name, or else this alias."""

    who: CharacterId
    known_as: str = ""

    def decide(self, draft: Draft) -> None:
        draft.emit(events.VisibilityChanged(draft.number, "revealed", self.who, self.known_as))


class ConcealCharacter(DisclosureCommand, tag="conceal-character"):
    """In the past too, players know nothing of the character, or else only this alias."""

    who: CharacterId
    known_as: str = ""

    def decide(self, draft: Draft) -> None:
        draft.emit(events.VisibilityChanged(draft.number, "concealed", self.who, self.known_as))


class HideScores(DisclosureCommand, tag="hide-scores"):
    """Hides or shows a character's scores or, with nobody named, every denizen's."""

    hidden: bool
    who: CharacterId = CharacterId(0)

    def decide(self, draft: Draft) -> None:
        change: VisibilityKind = "scores concealed" if self.hidden else "scores revealed"
        draft.emit(events.VisibilityChanged(draft.number, change, self.who))


class AddUnseen(Add, tag="add-unseen"):
    """Adds a secret character or, with `known_as`, a masked one."""

    known_as: str = ""

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        who = CharacterId(draft.number)
        draft.emit(events.VisibilityChanged(draft.number, "born", who, self.known_as))


class PromoteUnseen(Promote, tag="promote-unseen"):
    """Promotes from a secret group, or one with hidden scores. The member inherits that."""

    offstage: bool = False

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        change: VisibilityKind = "born" if self.offstage else "scores concealed"
        draft.emit(events.VisibilityChanged(draft.number, change, CharacterId(draft.number)))

"""Revealing and concealing."""

from tracker.domain.events import secrets as events
from tracker.domain.rules.draft import Command, Draft


class Reveal(Command, tag="reveal"):
    on: int
    written: int

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryRevealed(self.on, self.written))


class Conceal(Command, tag="conceal"):
    on: int

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryConcealed(self.on))

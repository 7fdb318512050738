"""Many changes to sheets as one entry, as when a cast comes from a spreadsheet."""

from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from tracker.domain.errors import BadInput
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules.characters import Add, Count
from tracker.domain.rules.disclosures import AddUnseen
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.visibility import VisibilityKind

Change = SetCharacter | Count

ONE_STEP = "step from "
"""Marks each entry of an update that took several. The number of the first entry follows it."""


class UpdateCast(Command, tag="update-cast"):
    takes_reason = True

    changes: list[Change]

    def check(self) -> None:
        _check(self.changes)

    def holds_secret(self) -> bool:
        return any(change.holds_secret() for change in self.changes)

    def characters(self) -> set[int]:
        return {who for change in self.changes for who in change.characters()}

    def recast(self, old: int, new: int) -> Self:
        return replace(self, changes=[change.recast(old, new) for change in self.changes])

    def decide(self, draft: Draft) -> None:
        for change in self.changes:
            change.decide(draft)


class AddUnderWay(Add, tag="add-under-way"):
    """Adds a character and applies `changes`, which hold NOBODY since there is no id yet."""

    changes: list[Change] = []
    scores_hidden: bool = False

    def check(self) -> None:
        _check(self.changes, newcomer=True)

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        _apply_changes(draft, self.changes, "scores concealed" if self.scores_hidden else None)


class AddUnseenUnderWay(AddUnseen, tag="add-unseen-under-way"):
    changes: list[Change] = []
    scores_shown: bool = False

    def check(self) -> None:
        _check(self.changes, newcomer=True)

    def decide(self, draft: Draft) -> None:
        super().decide(draft)
        _apply_changes(draft, self.changes, "scores revealed" if self.scores_shown else None)


def _check(changes: Sequence[Change], newcomer: bool = False) -> None:
    for change in changes:
        change.check()
        if newcomer and (change.characters() or change.holds_secret()):
            raise BadInput("A newcomer's changes name nobody, and hold no secret.", "Use `set`.")


def _apply_changes(
    draft: Draft, changes: Sequence[Change], visibility: VisibilityKind | None
) -> None:
    who = CharacterId(draft.number)
    for change in changes:
        change.recast(NOBODY, who).decide(draft)
    if visibility:
        draft.emit(VisibilityChanged(draft.number, visibility, who))

"""Commands that are made of others: `auto`, one verb for several characters, and an import."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Self

from msgspec.structs import astuple, replace

from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.ids import NO_PLATFORM, NOBODY, CharacterId, PlatformId
from tracker.domain.records import Owed
from tracker.domain.rules.asks import Askable, asked_command
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.characters import Add, Count
from tracker.domain.rules.commitments import Choose, ChooseAfter, Complete
from tracker.domain.rules.debate import Backlash, opponents
from tracker.domain.rules.disclosures import AddUnseen
from tracker.domain.rules.disputes import Join
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.reckoning import Resolve, play
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.rules.scorn import Court, Focus, Trouble
from tracker.domain.state import State
from tracker.domain.values import DECIDED, SOME, Characters
from tracker.domain.visibility import VisibilityKind

Payment = Hit | Trouble | Resolve | Backlash | Askable
Change = SetCharacter | Count


def ways_to_pay(state: State, owed: Owed) -> list[Payment]:
    """One command or, for a backlash, one for each opponent, the leader's first."""
    match owed.kind:
        case "trouble":
            return [Trouble(owed.character)]
        case "court":
            return [Court(owed.character, owed.partner)]
        case "resolve":
            return [Resolve(owed.character)]
        case "asked":
            return [asked_command(owed)]
    if owed.dispute != state.scene.current:
        return []
    rivals = opponents(state.disputes[owed.dispute], owed.platform)
    return [Backlash(platform=one.side) for one in sorted(rivals, key=lambda one: -one.sway)]


def _next_payment(state: State) -> Payment | None:
    if state.scene.attack:
        return Hit()
    return next((way for owed in state.owing() for way in ways_to_pay(state, owed)), None)


class Auto(Command, tag="auto"):
    steps: Annotated[list[Payment], DECIDED] = []

    def decide(self, draft: Draft) -> None:
        if draft.roller:
            self.steps = []
            while payment := _next_payment(draft.state):
                self.steps.append(payment)
                play(draft, payment)
            return
        # On replay, skip rolls that are no longer owed. A refused one has emitted nothing.
        for payment in self.steps:
            with suppress(TrackerError):
                play(draft, payment)
        if not draft.events:
            raise Refusal("None of the rolls that it made is owed.")


class Together(Command, tag="together"):
    """Runs one command for each of several characters or courses, in one entry.

    The steps differ only in their first field, which says whom or what each is for. It serves only
    the commands listed here, which are stored with a single subject. A new command for several
    takes a list field instead, as `Recover` and `Away` do.
    """

    steps: Annotated[list[Choose | ChooseAfter | Complete | Count | Focus | Join], SOME]

    def check(self) -> None:
        first = self.steps[0]
        for step in self.steps:
            step.check()
            if type(step) is not type(first) or astuple(step)[1:] != astuple(first)[1:]:
                raise BadInput("Those steps are not alike.", "Record them one by one.")

    def decide(self, draft: Draft) -> None:
        for step in self.steps:
            step.decide(draft)


# Releases before 3 stored these.


class FocusTogether(Command, tag="focus-together"):
    who: Characters

    def decide(self, draft: Draft) -> None:
        Together([Focus(who) for who in dict.fromkeys(self.who)]).decide(draft)


class JoinTogether(Command, tag="join-together"):
    who: Characters
    platform: PlatformId = NO_PLATFORM

    def decide(self, draft: Draft) -> None:
        Together([Join(who, self.platform) for who in dict.fromkeys(self.who)]).decide(draft)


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

"""Letting someone off a roll that they owe."""

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.disputes import StanceTaken
from tracker.domain.ids import NO_PLATFORM, NOBODY, CharacterId, PlatformId
from tracker.domain.records import Owed
from tracker.domain.rules.checking import Answered
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.state import State


class Waive(Command, tag="waive"):
    """The oldest roll of a character or, for a backlash, of a platform in the current dispute."""

    who: CharacterId = NOBODY
    platform: PlatformId = NO_PLATFORM
    answers: Answered = 0

    def check(self) -> None:
        if bool(self.who) == bool(self.platform):
            raise BadInput("A roll is owed by one character or one platform.", "Name one.")

    def rolls(self, state: State) -> list[Owed]:
        owing = state.owing(debtor=self.who or state.scene.current)
        return [owed for owed in owing if owed.platform == self.platform]

    def decide(self, draft: Draft) -> None:
        if self.platform:
            name = draft.platform(draft.dispute(), self.platform).name
        else:
            name = draft.character(self.who).name
        if not (owed := answered(self.rolls(draft.state), self.answers)):
            raise Refusal(f"{name} owes no roll.", "`status` lists what is owed.")
        draft.forbid("waiver", f"{name} owes a {owed.kind} roll.", "Make it")
        self.answers = owed.entry
        draft.lapse([owed])
        if owed.kind == "resolve":
            draft.emit(StanceTaken(owed.dispute, self.who, "chooses", "waiver"))

"""Having the tool roll whatever is owed."""

from contextlib import suppress
from typing import Annotated

from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.records import Owed
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.debate import Backlash, opponents
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.reckoning import Resolve, play
from tracker.domain.rules.scorn import Court, Trouble
from tracker.domain.state import State
from tracker.domain.values import DECIDED

Payment = Hit | Trouble | Court | Resolve | Backlash


def ways_to_pay(state: State, owed: Owed) -> list[Payment]:
    """One command or, for a backlash, one for each opponent, the leader's first."""
    match owed.kind:
        case "trouble":
            return [Trouble(owed.character)]
        case "court":
            return [Court(owed.character, owed.partner)]
        case "resolve":
            return [Resolve(owed.character)]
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

"""Having the tool roll whatever is owed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.debate import Backlash, opponents
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.reckoning import Resolve, play
from tracker.domain.rules.scorn import Court, Trouble
from tracker.domain.state import State
from tracker.domain.values import DECIDED

Payment = Hit | Trouble | Court | Resolve | Backlash


def payments(state: State) -> Iterator[Payment]:
    """A command for each roll that can be made now, the waiting attack's first."""
    if state.scene.attack:
        yield Hit()
    for owed in state.owing():
        match owed.kind:
            case "trouble":
                yield Trouble(owed.character)
            case "court":
                yield Court(owed.character, owed.partner)
            case "resolve":
                yield Resolve(owed.character)
            case "backlash" if owed.dispute == state.scene.current:
                if rivals := opponents(state.disputes[owed.dispute], owed.platform):
                    yield Backlash(platform=max(rivals, key=lambda rival: rival.sway).side)


class Auto(Command, tag="auto"):
    steps: Annotated[list[Payment], DECIDED] = []

    def decide(self, draft: Draft) -> None:
        if draft.roller:
            self.steps = []
            while payment := next(payments(draft.state), None):
                self.steps.append(payment)
                play(draft, payment)
            return
        # On replay, skip rolls that are no longer owed. A refused one has emitted nothing.
        for payment in self.steps:
            with suppress(TrackerError):
                play(draft, payment)
        if not draft.events:
            raise Refusal("None of the rolls that it made is owed.")

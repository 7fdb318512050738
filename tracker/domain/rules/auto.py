"""Having the tool roll whatever is owed."""

from collections.abc import Iterator
from contextlib import suppress

from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.debate import Backlash, opponents
from tracker.domain.rules.draft import Command, Turn
from tracker.domain.rules.reckoning import Resolve, reckon
from tracker.domain.rules.scorn import Court, Trouble
from tracker.domain.state import State

Payment = Hit | Trouble | Court | Resolve | Backlash


def payments(state: State) -> Iterator[Payment]:
    """A command for each roll that can be made now, the waiting attack's first."""
    if state.scene.attack:
        yield Hit()
    for owed in state.owing():
        match owed.kind:
            case "trouble":
                yield Trouble(owed.who)
            case "court":
                yield Court(owed.who, owed.partner)
            case "resolve":
                yield Resolve(owed.who)
            case "backlash" if owed.dispute == state.scene.current:
                if rivals := opponents(state.disputes[owed.dispute], owed.who):
                    yield Backlash(platform=max(rivals, key=lambda rival: rival.sway).id)


def play(turn: Turn, command: Command) -> None:
    """Decide a command, and then the reckoning that almost anything can bring about."""
    command.decide(turn)
    if current := turn.state.current:
        reckon(turn, current)


class Auto(Command, tag="auto"):
    steps: list[Payment] = []

    def decide(self, turn: Turn) -> None:
        if turn.roller:
            while payment := next(payments(turn.state), None):
                self.steps.append(payment)
                play(turn, payment)
            return
        # Decided again, each roll stands or falls by itself. A payment refuses before it emits.
        for payment in self.steps:
            with suppress(TrackerError):
                play(turn, payment)
        if not turn.events:
            raise Refusal("None of the rolls that it made is owed.")

"""Sessions, notes, rulings, challenges, secrets and house rules."""

from tracker.domain.errors import Refusal
from tracker.domain.events import register as events
from tracker.domain.house import HOUSE_RULES
from tracker.domain.rules.draft import Command, Turn


class StartSession(Command, tag="session-start"):
    date: str
    title: str = ""

    def decide(self, turn: Turn) -> None:
        scene = turn.state.scene
        # A start that a fix inserted comes after the entry at its place.
        first = turn.place + (turn.place != turn.number)
        if scene.session:
            turn.emit(events.SessionEnded(scene.session, first - 1))
        turn.emit(events.SessionStarted(scene.sessions + 1, self.date, first, self.title))


class EndSession(Command, tag="session-end"):
    def decide(self, turn: Turn) -> None:
        if not turn.state.scene.session:
            raise Refusal("No session is open.", "Begin one with `session start`.")
        turn.emit(events.SessionEnded(turn.state.scene.session, turn.place))


class SetRule(Command, tag="rule"):
    key: str
    value: str

    def decide(self, turn: Turn) -> None:
        turn.emit(events.HouseRuleSet(turn.number, self.key, self.value, turn.rule(self.key)))


class Note(Command, tag="note"):
    text: str
    secret: bool = False

    def decide(self, turn: Turn) -> None:
        turn.emit(events.NoteTaken(self.text))


class Ruling(Command, tag="ruling"):
    text: str
    on: int = 0
    secret: bool = False

    def decide(self, turn: Turn) -> None:
        turn.emit(events.RulingMade(self.text, self.on))


class Challenge(Command, tag="challenge"):
    on: int
    text: str

    def decide(self, turn: Turn) -> None:
        turn.emit(events.EntryChallenged(turn.number, self.on, self.text))


class Uphold(Command, tag="uphold"):
    on: int
    text: str = ""

    def decide(self, turn: Turn) -> None:
        turn.emit(events.EntryUpheld(turn.number, self.on, self.text))
        _settle_house_rule(turn, self.on)


class Overturn(Command, tag="overturn"):
    on: int
    text: str = ""

    def decide(self, turn: Turn) -> None:
        turn.emit(events.EntryOverturned(turn.number, self.on, self.text))
        _settle_house_rule(turn, self.on)


def _settle_house_rule(turn: Turn, on: int) -> None:
    """After a verdict on a `rule`, the latest one that is not overturned is in force."""
    state = turn.state

    def stands(entry: int) -> bool:
        verdict = state.verdicts.find(entry)
        return not verdict or verdict.status != "overturned"

    for key, given in state.scene.rules_given.items():
        if any(change.entry == on for change in given):
            standing = [change.value for change in given if stands(change.entry)]
            value = standing[-1] if standing else HOUSE_RULES[key].default
            if value != turn.rule(key):
                turn.emit(events.HouseRuleSet(turn.number, key, value, turn.rule(key), True))


class Reveal(Command, tag="reveal"):
    on: int
    written: int

    def decide(self, turn: Turn) -> None:
        turn.emit(events.EntryRevealed(self.on, self.written))


class Conceal(Command, tag="conceal"):
    on: int

    def decide(self, turn: Turn) -> None:
        turn.emit(events.EntryConcealed(self.on))

"""What the referee puts on record: sessions, notes, rulings and house rules."""

from typing import Literal

from tracker.domain.events.base import Event
from tracker.domain.records import RuleChange, Session, Verdict
from tracker.domain.state import State


class SessionStarted(Event):
    tag = "session-started"
    number: int
    date: str
    place: int
    title: str = ""

    def apply(self, state: State) -> None:
        state.sessions[self.number] = Session(self.number, self.date, self.place, self.title)
        state.scene.session = state.scene.sessions = self.number


class SessionEnded(Event):
    tag = "session-ended"
    number: int
    place: int

    def apply(self, state: State) -> None:
        state.sessions[self.number].last = self.place
        state.scene.session = 0


class NoteTaken(Event):
    tag = "note-taken"
    text: str


class RulingMade(Event):
    tag = "ruling-made"
    rule = "referee"
    text: str
    on: int = 0


class RuleWaived(Event):
    """The ruling that `--force` records."""

    tag = "rule-waived"
    rule = "referee"
    waived: str
    refusal: str
    text: str


class ReasonGiven(Event):
    """Why the referee set something by hand."""

    tag = "reason-given"
    rule = "referee"
    text: str


class HouseRuleSet(Event):
    tag = "house-rule-set"
    rule = "referee"
    entry: int
    key: str
    value: str
    was: str
    by_verdict: bool = False

    def apply(self, state: State) -> None:
        change = state.scene.rules[self.key] = RuleChange(self.value, self.entry)
        if not self.by_verdict:
            state.scene.rules_given.setdefault(self.key, []).append(change)


class EntryJudged(Event):
    rule = "referee"
    entry: int
    on: int
    text: str = ""

    def status(self) -> Literal["challenged", "upheld", "overturned"]:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        verdict = state.verdicts[self.on] = Verdict(self.on, self.status(), self.entry)
        state.file(verdict)


class EntryChallenged(EntryJudged):
    tag = "entry-challenged"

    def status(self) -> Literal["challenged"]:
        return "challenged"


class EntryUpheld(EntryJudged):
    tag = "entry-upheld"

    def status(self) -> Literal["upheld"]:
        return "upheld"


class EntryOverturned(EntryJudged):
    tag = "entry-overturned"

    def status(self) -> Literal["overturned"]:
        return "overturned"

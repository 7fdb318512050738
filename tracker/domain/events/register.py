"""What the referee puts on record: sessions, notes, rulings and house rules."""

from typing import ClassVar, Literal

from tracker.domain.events.base import Event, Public, Topic, Weight
from tracker.domain.ids import NO_DISPUTE, NOBODY, CharacterId, DisputeId
from tracker.domain.records import RuleChange, Session, Verdict
from tracker.domain.state import State
from tracker.domain.values import Keyword

UNTOLD_REFUSAL = "The rules do not allow it."
"""What players read in place of a refusal that may hold a true name or a hidden score."""


class SessionStarted(Event):
    tag = "session-started"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.SESSION
    number: int
    date: Keyword
    place: int
    title: str = ""

    def apply(self, state: State) -> None:
        previous = state.scene.sessions if state.latest_session else None
        state.sessions[self.number] = Session(
            self.number, self.date, self.place, self.title, previous=previous
        )
        state.scene.sessions = self.number
        state.scene.in_session = True


class SessionZeroStarted(SessionStarted):
    """Session 0 begins. It has its own tag, since releases before 4 take 0 for no session."""

    tag = "session-zero-started"
    public = Public.WHOLE
    weight = Weight.LOG


class SessionEnded(Event):
    tag = "session-ended"
    public = Public.WHOLE
    weight = Weight.LOG
    number: int
    place: int

    def apply(self, state: State) -> None:
        state.sessions[self.number].last = self.place
        state.sessions[self.number].away = state.scene.away
        state.scene.away = []
        state.scene.in_session = False


class NoteTaken(Event):
    tag = "note-taken"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.NOTE
    can_be_secret = True
    text: str


class RulingMade(Event):
    tag = "ruling-made"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.RULING
    can_be_secret = True
    text: str
    on: int = 0


class RuleWaived(Event):
    """The ruling that `--force` records."""

    tag = "rule-waived"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.FORCED
    can_be_secret = True
    waived: Keyword
    refusal: Keyword
    text: str


class RulingUnneeded(Event):
    """Takes the place of a `RuleWaived` once a fix has made the ruling needless."""

    tag = "ruling-unneeded"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.FORCED
    can_be_secret = True
    text: str
    who: CharacterId = NOBODY
    dispute: DisputeId = NO_DISPUTE


class ReasonGiven(Event):
    """Why the referee set something by hand."""

    tag = "reason-given"
    rule = "referee"
    public = Public.NOTHING
    weight = Weight.RECAP
    topic = Topic.RULING
    can_be_secret = True
    scores_in_line = False
    text: str


class HouseRuleSet(Event):
    tag = "house-rule-set"
    rule = "referee"
    public = Public.WHOLE
    weight = Weight.RECAP
    changes_targets = True
    topic = Topic.HOUSE_RULE
    entry: int
    key: Keyword
    value: Keyword
    was: Keyword
    by_verdict: bool = False

    def apply(self, state: State) -> None:
        change = RuleChange(self.value, self.entry)
        state.scene.rules[self.key] = change
        if not self.by_verdict:
            state.scene.rules_given.setdefault(self.key, []).append(change)


class EntryJudged(Event):
    rule = "referee"
    can_be_secret = True
    status: ClassVar[Literal["challenged", "upheld", "overturned"]]

    entry: int
    on: int
    text: str = ""

    def apply(self, state: State) -> None:
        verdict = Verdict(self.on, self.status, self.entry)
        state.verdicts[self.on] = verdict
        state.file(verdict)


class EntryChallenged(EntryJudged):
    tag = "entry-challenged"
    status = "challenged"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.CHALLENGE


class EntryUpheld(EntryJudged):
    tag = "entry-upheld"
    status = "upheld"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.VERDICT


class EntryOverturned(EntryJudged):
    tag = "entry-overturned"
    status = "overturned"
    public = Public.WHOLE
    weight = Weight.RECAP
    topic = Topic.VERDICT


def on_trust(events: list[Event]) -> bool:
    """Whether any was forced or set by hand."""
    return any(event.hand_set or type(event) is RuleWaived for event in events)

"""Sessions, notes, rulings, challenges and house rules."""

from typing import Annotated

from tracker.domain import values
from tracker.domain.errors import Refusal
from tracker.domain.events import register as events
from tracker.domain.events.notes import NoteAttached, NoteCompleted, NoteOpened
from tracker.domain.records import Session
from tracker.domain.rulebook import HOUSE_RULES, parse_house_rule
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.turns import end_order
from tracker.domain.state import Roster
from tracker.domain.values import SOME, Number, Text


class StartSession(Command, tag="session-start"):
    date: Annotated[str, values.day]
    title: Text = ""

    def decide(self, draft: Draft) -> None:
        scene = draft.state.scene
        # A start that a fix inserted comes after the entry at its place.
        first = draft.place if draft.place == draft.number else draft.place + 1
        if scene.in_session:
            _end_session(draft, first - 1)
        number = self.numbered(draft.state.latest_session)
        started = events.SessionStarted if number else events.SessionZeroStarted
        draft.emit(started(number, self.date, first, self.title))

    def numbered(self, last: Session | None) -> int:
        return last.number + 1 if last else 1


class StartNumberedSession(StartSession, tag="session-start-numbered", kw_only=True):
    number: Number

    def numbered(self, last: Session | None) -> int:
        if last and self.number <= last.number:
            cause = f"The last session was number {last.number}."
            raise Refusal(cause, "Give a number above that.")
        return self.number


class EndSession(Command, tag="session-end"):
    def decide(self, draft: Draft) -> None:
        if not draft.state.scene.in_session:
            raise Refusal("No session is open.", "Begin one with `session start`.")
        _end_session(draft, draft.place)


def _end_session(draft: Draft, last: int) -> None:
    end_order(draft)
    draft.lapse(draft.state.owing("asked"))
    draft.emit(events.SessionEnded(draft.state.scene.sessions, last))


class SetRule(Command, tag="rule"):
    key: str
    value: str

    def check(self) -> None:
        self.key, self.value = parse_house_rule(self.key, self.value)

    def decide(self, draft: Draft) -> None:
        draft.emit(events.HouseRuleSet(draft.number, self.key, self.value, draft.rule(self.key)))


class Note(Command, tag="note"):
    text: Text
    secret: bool = False
    on: int = 0
    open: bool = False

    def decide(self, draft: Draft) -> None:
        draft.emit(NoteAttached(self.text, self.on) if self.on else events.NoteTaken(self.text))
        if self.open:
            draft.emit(NoteOpened(draft.number))


class CompleteNotes(Command, tag="complete-notes"):
    entries: Annotated[list[int], SOME]

    def decide(self, draft: Draft) -> None:
        for entry in dict.fromkeys(self.entries):
            if not draft.state.rosters.has(Roster.OPEN_NOTES, entry):
                raise Refusal(f"Entry {entry} is not an open note.", "`status --all` lists them.")
            draft.emit(NoteCompleted(entry))


class Ruling(Command, tag="ruling"):
    text: Text
    on: int = 0
    secret: bool = False

    def decide(self, draft: Draft) -> None:
        draft.emit(events.RulingMade(self.text, self.on))


class Challenge(Command, tag="challenge"):
    on: int
    text: Text

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryChallenged(draft.number, self.on, self.text))


class Uphold(Command, tag="uphold"):
    on: int
    text: Text = ""

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryUpheld(draft.number, self.on, self.text))
        _settle_house_rule(draft, self.on)


class Overturn(Command, tag="overturn"):
    on: int
    text: Text = ""

    def decide(self, draft: Draft) -> None:
        draft.emit(events.EntryOverturned(draft.number, self.on, self.text))
        _settle_house_rule(draft, self.on)


def _settle_house_rule(draft: Draft, on: int) -> None:
    """If a verdict is on a `rule`, put in force its latest setting that is not overturned."""
    state = draft.state

    def stands(entry: int) -> bool:
        verdict = state.verdicts.find(entry)
        return not verdict or verdict.status != "overturned"

    for key, given in state.scene.rules_given.items():
        if any(change.entry == on for change in given):
            standing = [change.value for change in given if stands(change.entry)]
            value = standing[-1] if standing else HOUSE_RULES[key].default
            if value != draft.rule(key):
                draft.emit(
                    events.HouseRuleSet(draft.number, key, value, draft.rule(key), by_verdict=True)
                )

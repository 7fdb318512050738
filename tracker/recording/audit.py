"""Deciding every entry again from its recorded dice, under the rules in force or a proposed one."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.disputes import TargetSet
from tracker.domain.events.register import HouseRuleSet, on_trust
from tracker.domain.events.rolls import AttackSucceeded, CheckRolled, ReadingApplied
from tracker.domain.records import RuleChange
from tracker.domain.rulebook import parse_house_rule
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.recording.redecide import redecide, struck_turn
from tracker.secrecy.identities import KnownIdentities

Difference = tuple[Entry, Entry]
"""An entry, and what deciding it again gave."""


class Audit(Struct):
    """`on_trust` are the entries that were forced or set by hand."""

    entries: int = 0
    differing: list[Difference] = []
    on_trust: list[int] = []


def audit(journal: Journal, at: int) -> Audit:
    """Decide each entry up to `at` again, and list those that come out otherwise."""
    story = journal.at(at).story
    state = State()
    found = Audit()
    identities = KnownIdentities(story)
    for entry in story.corrected(1, at):
        if not entry.struck:
            found.entries += 1
        if on_trust(entry.events):
            found.on_trust.append(entry.number)
        before = story.before_strike(entry).events
        # Only a fix may let an unanswered attack lapse without a ruling.
        strictly = not entry.fixed_by
        events = list[Event]()
        struck = entry.struck
        if not entry.withdrawn:
            _, events, struck = redecide(state, entry, strictly, before, identities=identities)
        if struck and entry.struck:
            events = struck_turn(state, entry)
        if events != entry.events:
            found.differing.append((entry, replace(entry, events=events, struck=struck)))
            # The next entry is judged on the campaign as it really was.
            state.discard()
            entry.apply(state)
        state.keep(entry.events)
    return found


def what_if(journal: Journal, at: int, proposed: dict[str, str]) -> Audit:
    """The entries whose outcome these house rules would have changed."""
    state = State()
    found = Audit()
    rules = dict(parse_house_rule(key, value) for key, value in proposed.items())
    for entry in journal.at(at).story.corrected(1, at):
        if entry.struck:
            entry.apply(state)
            continue
        found.entries += 1
        state.commit()
        for key, value in rules.items():
            state.scene.rules[key] = RuleChange(value, 0)
        _, events, struck = redecide(state, replace(entry, events=[]))
        if struck or _outcome(events) != _outcome(entry.events):
            found.differing.append((entry, replace(entry, events=events, struck=struck)))
        state.discard()
        entry.apply(state)
    return found


def _outcome(events: list[Event]) -> list[object]:
    """What came of an entry, without the arithmetic that led there."""
    facts: list[object] = []
    for event in events:
        match event:
            case CheckRolled():
                facts.append(event.success)
            case AttackSucceeded():
                facts.append(event.tag)
            case ReadingApplied() | HouseRuleSet() | TargetSet(fixed=False):
                pass
            case _:
                facts.append(event)
    return facts

"""Deciding every entry again from its recorded dice, under the rules in force or a proposed one."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.events import Event
from tracker.domain.events.register import HouseRuleSet
from tracker.domain.events.rolls import AttackSucceeded, CheckRolled, ReadingApplied
from tracker.domain.records import RuleChange
from tracker.domain.state import State
from tracker.journal.entry import Entry
from tracker.journal.journal import Journal
from tracker.journal.story import Story
from tracker.recording.fix import decide_again


class Audit(Struct):
    """`differing` pairs each entry with what deciding it again gave."""

    entries: int
    differing: list[tuple[Entry, Entry]]
    stray_records: list[str]


def audit(journal: Journal, at: int, proposed: dict[str, str]) -> Audit:
    story = Story(journal, journal.state_at(at))
    state, found = State(), Audit(0, [], [])
    for entry in story.told(1, at):
        if entry.struck:
            continue
        found.entries += 1
        state.keep()
        for key, value in proposed.items():
            state.scene.rules[key] = RuleChange(value, value, 0)
        _, events, struck = decide_again(state, entry)
        if events == entry.events and not proposed:
            continue
        if not proposed or list(_outcome(events)) != list(_outcome(entry.events)):
            found.differing.append((entry, replace(entry, events=events, struck=struck)))
        # Each entry is judged on the campaign as it really was.
        state.discard()
        for event in entry.events:
            event.apply(state)
    state.keep()
    story.state.keep()
    found.stray_records = list(_stray_records(story.state, state))
    return found


def _outcome(events: list[Event]) -> Iterator[object]:
    """What came of an entry, without the arithmetic that led there."""
    for event in events:
        match event:
            case CheckRolled():
                yield event.success
            case AttackSucceeded() | HouseRuleSet():
                yield event.tag
            case ReadingApplied():
                pass
            case _:
                yield event


def _stray_records(stored: State, retold: State) -> Iterator[str]:
    """Records that undos and fixes did not leave as the corrected story has them."""
    for name, table in stored.game.items():
        ours, theirs = table.scan(), retold.game[name].scan()
        yield from (f"{name} {key}" for key in ours | theirs if ours.get(key) != theirs.get(key))

"""Trying a command on the real rules, to learn what it would do."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.domain.errors import TrackerError
from tracker.domain.events import Event
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.ids import CharacterId
from tracker.domain.rules import decide
from tracker.domain.rules.checks import Checked
from tracker.domain.rules.defences import DEFENCE_SCORES, Defence
from tracker.domain.rules.draft import Command
from tracker.domain.state import State


def rehearse(state: State, command: Command) -> list[Event]:
    """The events that a command would have if every die showed 1. The state stays as it is."""
    state.commit()
    try:
        return decide(state, replace(command), state.entry + 1, lambda _: 1)
    finally:
        state.discard()


def rehearse_check(state: State, command: Checked) -> CheckRolled:
    events = rehearse(state, replace(command, roll=None))
    return next(event for event in events if isinstance(event, CheckRolled))


def open_defences(state: State) -> Iterator[CheckRolled]:
    """Each defence that the rules allow against the waiting attack."""
    if attack := state.scene.attack:
        present = state.disputes[attack.dispute].seats if attack.dispute else [attack.target]
        for who in list(present):
            for kind in DEFENCE_SCORES:
                try:
                    yield rehearse_check(state, Defence(kind, CharacterId(who)))
                except TrackerError:
                    continue

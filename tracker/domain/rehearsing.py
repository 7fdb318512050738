"""Trying a command on the real rules, to learn what it would do."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from msgspec.structs import replace

from tracker.domain.errors import TrackerError
from tracker.domain.events import Event
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.ids import CharacterId
from tracker.domain.records import Attack
from tracker.domain.rules import decide
from tracker.domain.rules.checks import Checked
from tracker.domain.rules.defences import DEFENCE_SCORES, Defence
from tracker.domain.rules.draft import EDITION, Command, Draft
from tracker.domain.rules.reckoning import act
from tracker.domain.state import State


def rehearse(state: State, command: Command) -> list[Event]:
    """The events that a command would have if every die showed 1. The state stays as it is."""
    state.commit()
    try:
        return decide(state, replace(command), state.entry + 1, lambda _: 1)
    finally:
        state.discard()


def rehearse_action(state: State, command: Command) -> list[Event]:
    """As `rehearse`, without the win or end of round that may follow, and so quicker.

    It is for a command that the tool made, since the fields are not checked.
    """
    state.commit()
    draft = Draft(state, state.entry + 1, None, lambda _: 1, EDITION)
    try:
        act(draft, replace(command))
    finally:
        state.discard()
    return draft.events


def rehearse_check(state: State, command: Checked) -> CheckRolled:
    events = rehearse(state, replace(command, roll=None))
    return next(event for event in events if isinstance(event, CheckRolled))


def defenders(state: State, attack: Attack) -> list[CharacterId]:
    """Whoever might answer an attack. Only a rehearsal tells who can."""
    if not attack.dispute:
        return [attack.target]
    return [who for who, _ in state.disputes[attack.dispute].seated]


def open_defences(state: State) -> Iterator[CheckRolled]:
    """Each defence that the rules allow against the waiting attack."""
    attack = state.scene.attack
    for who, kind in product(defenders(state, attack) if attack else [], DEFENCE_SCORES):
        with suppress(TrackerError):
            yield rehearse_check(state, Defence(kind, who))

"""Decides an old entry again, with the same subjects and dice. If that fails, it is struck."""

from contextlib import suppress

from msgspec import DecodeError

from tracker.domain.entry import Entry
from tracker.domain.errors import Refusal, TrackerError
from tracker.domain.events import Event, disputes, register, rolls, turns
from tracker.domain.rules import decide, read_command
from tracker.domain.rules.attacks import Waive
from tracker.domain.rules.commitments import Bind, Choose
from tracker.domain.rules.compound import Auto, Together
from tracker.domain.rules.disputes import Open, Resume
from tracker.domain.rules.draft import Command
from tracker.domain.rules.reckoning import Resolve
from tracker.domain.rules.turns import StruckTurn
from tracker.domain.state import State
from tracker.journal.mapper import Unknown
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.secret_play import crosses_over

_ELSEWHERE = "It was made in a dispute that is not current at that point."
_BEFORE_THE_MAIN_EVENT = register.RuleWaived, rolls.AttackLapsed, disputes.DisputeHeld
_IN_A_DISPUTE = disputes.DisputeEvent, rolls.CheckRolled, rolls.AttackEnded, register.RulingUnneeded
_RULINGS = register.RuleWaived, register.RulingUnneeded
_TURNS = disputes.TurnTaken, turns.TurnEnded


def stored_command(entry: Entry) -> Command:
    try:
        return read_command(entry.head.command)
    except DecodeError:
        raise Unknown(entry.number, "a command") from None


def redecide(
    state: State,
    entry: Entry,
    strictly: bool = False,
    before: list[Event] | None = None,
    command: Command | None = None,
    identities: KnownIdentities | None = None,
) -> tuple[Command, list[Event], str]:
    """An old entry's command and its events on this state, or why it no longer applies.

    `strictly` decides it as at the table, without the allowances that a changed past needs.
    `before` are the events that it last had, if it is struck.
    """
    command = command or stored_command(entry)
    place = None if strictly else entry.place
    before = before or entry.events
    current = state.scene.current
    ruled = command.force and entry.holds(*_RULINGS)
    try:
        events = decide(state, command, entry.number, None, place, entry.head.edition)
        if ruled and not any(isinstance(event, _RULINGS) for event in events):
            events.append(register.RulingUnneeded(command.force))
        if events != before:
            require_same_dice(before, events)
            _require_same_dispute(command, before, events)
            if identities and crosses_over(identities, command, events, entry.place):
                raise Refusal("It would now change what players see.")
    except TrackerError as error:
        state.discard()
        if ruled and (unneeded := _unneeded(state, command)):
            return command, [unneeded], ""
        # The rules would name the dispute that is current instead, which may be secret.
        return command, [], _ELSEWHERE if _is_displaced(current, command, before) else error.cause
    return command, events, ""


def _unneeded(state: State, command: Command) -> Event | None:
    """What is left of a forced command whose whole purpose is now served without it."""
    match command:
        case Resume(dispute) if dispute == state.scene.current:
            return register.RulingUnneeded(command.force, dispute=dispute)
        case Waive(who) if state.cast.find(who):
            return register.RulingUnneeded(command.force, who)
    return None


def edition_for_fix(entry: Entry) -> int:
    """The rules by which a fix rewords or strikes an entry: those of its day.

    Release 3 used its own for every older entry, and its fixes must still come out the same.
    """
    return max(entry.head.edition, 3)


def struck_turn(state: State, entry: Entry) -> list[Event]:
    """The events of a struck entry. If it took a turn, that counts as passed."""
    turn = next((event for event in entry.events if isinstance(event, _TURNS)), None)
    if turn and _dispute([turn]) == state.scene.current:
        command = StruckTurn(turn.who, entry.holds(disputes.SpeakerNamed))
        with suppress(TrackerError):
            return decide(state, command, entry.number, None, entry.place, edition_for_fix(entry))
        state.discard()
    return []


def require_same_dice(before: list[Event], events: list[Event]) -> None:
    """Refuse to reuse a roll of the tool's for a check that now takes other dice.

    A typed total is let through, since it may well have come from the right ones.
    """
    rolled = {(e.roll, e.dice) for e in before if isinstance(e, rolls.CheckRolled)}
    for event in events:
        if isinstance(event, rolls.CheckRolled) and event.roll.by_tool:
            others = {dice for roll, dice in rolled if roll == event.roll}
            if others and event.dice not in others:
                cause = f"The tool rolled {min(others)} for it, and never {event.dice}."
                raise Refusal(cause, "Give the dice with the command.")


def _require_same_dispute(command: Command, before: list[Event], events: list[Event]) -> None:
    if not before:
        return
    if not isinstance(command, Auto) and _dispute(before) != _dispute(events):
        outside = "It was made outside the dispute that is current at that point."
        raise Refusal(_ELSEWHERE if _dispute(before) else outside)
    if not set(_gainers(events)) <= set(_gainers(before)):
        raise Refusal("Its backlash would go to another platform.")


def _is_displaced(current: int, command: Command, before: list[Event]) -> bool:
    """Whether it acts on the current dispute, and that is no longer its own."""
    first = command.steps[0] if isinstance(command, Together) else command
    if command.disputes() or isinstance(first, Open | Bind | Choose | Resolve | Auto):
        return False
    return _dispute(before) not in (0, current)


def _dispute(events: list[Event]) -> int:
    """The dispute in which the main event took place."""
    main = next((event for event in events if not isinstance(event, _BEFORE_THE_MAIN_EVENT)), None)
    return main.dispute if isinstance(main, _IN_A_DISPUTE) else 0


def _gainers(events: list[Event]) -> list[int]:
    """The platforms that gain sway from a backlash in these events."""
    shifts = (event for event in events if isinstance(event, disputes.PlatformSwayChanged))
    return [shift.platform for shift in shifts if shift.cause == "backlash"]

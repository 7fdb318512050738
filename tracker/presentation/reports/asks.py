"""Rolls that the referee asked for: how to make each, and how a group's stands so far."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from projections.indexes.index import every_between
from tracker.domain.entry import Entry
from tracker.domain.errors import TrackerError
from tracker.domain.events.asks import AskedRollMade, RollAsked
from tracker.domain.events.redacted import CheckSeen, RollSeen
from tracker.domain.events.register import SessionEnded
from tracker.domain.events.rolls import CheckRolled, DiceRolled, RollLapsed, RollPaid
from tracker.domain.names import as_word
from tracker.domain.records import AskedRoll, Owed
from tracker.domain.rehearsing import rehearse_check
from tracker.domain.rules.asks import asked_command
from tracker.domain.rules.checks import RollDice
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import asked_roll, debt
from tracker.presentation.page import Row, plain
from tracker.presentation.reports.hidden import highest_roll
from tracker.reading.view import View

_Outcome = CheckRolled | CheckSeen | DiceRolled | RollSeen
_RECALLED = 10


def owed_row(owed: Owed, asked: AskedRoll, names: Names) -> Row:
    """The row for an asked roll in the list of owed rolls.

    A hidden score or dice appears as SCORE or NdS, for the referee to fill in.
    """
    who = names(owed.character)
    if asked.verb in ("impress", "court"):
        what = as_word(names(asked.other))
        options = AskedRoll(asked.verb, asked.other)
    else:
        what = as_word(str(asked.score)) if asked.score else asked.dice
        options = AskedRoll(asked.verb, score=asked.score, dice=asked.dice)
    unknown = "NdS" if asked.verb == "roll" else "SCORE"
    start = f"{asked.verb} {as_word(who)} {what or unknown}"
    given = _spelled(owed, names).removeprefix(_spelled(replace(owed, asked=options), names))
    return {
        "entry": owed.entry,
        "kind": asked.verb,
        "who": who,
        "what": debt(owed, names),
        "needs": _needs(names.view, owed),
        "command": f"{start} ROLL{given}",
        "before_roll": start if what else None,
        "short_command": f"{asked.verb} {names(owed.character)} {what or unknown} ROLL",
    }


def _spelled(owed: Owed, names: Names) -> str:
    return names.view.spell(asked_command(owed), names.place)


def _needs(view: View, owed: Owed) -> str:
    command = asked_command(owed)
    if isinstance(command, RollDice):
        return command.dice or "a roll"
    with suppress(TrackerError):  # What this audience knows may not be enough to try it.
        if (highest := highest_roll(view, rehearse_check(view.state, command))) is not None:
            return f"{highest} or less"
    return "a roll"


class GroupRoll(Struct):
    """How a roll that was asked of several stands. `rolled` has the totals of plain dice."""

    entry: int
    what: str
    passed: list[str] = []
    failed: list[str] = []
    rolled: dict[str, int | None] = {}
    waiting: list[str] = []

    def add(self, name: str, outcome: _Outcome) -> None:
        if isinstance(outcome, CheckRolled | CheckSeen):
            (self.passed if outcome.success else self.failed).append(name)
        else:
            self.rolled[name] = outcome.roll.total if isinstance(outcome, DiceRolled) else None

    @property
    def standing(self) -> str:
        """The results so far, like "Passed: Ann. Failed: Bob. Yet to roll: Cy."."""
        totals = [f"{name} {plain(total)}".rstrip() for name, total in self.rolled.items()]
        parts = {
            "Passed": self.passed,
            "Failed": self.failed,
            "Rolled": totals,
            "Yet to roll": self.waiting,
        }
        return " ".join(f"{label}: {plain(listed)}." for label, listed in parts.items() if listed)

    @property
    def summary(self) -> str:
        return f"{self.what[0].upper()}{self.what[1:]} (#{self.entry}). {self.standing}"


def group_rolls(view: View) -> list[GroupRoll]:
    """The rolls asked of several that are unfinished or just finished, the latest first."""
    waiting = list(view.state.owing("asked"))
    numbers = {owed.entry for owed in waiting}.union(_just_settled(view))
    if not numbers:
        return []
    names = Names(view)
    asks = [entry for entry in view.corrected_among(sorted(numbers)) if entry.of(RollAsked)[1:]]
    groups = {entry.number: _group_roll(entry, names) for entry in asks}
    if not groups:
        return []
    first = min(entry.place for entry in asks)
    paying = takewhile(lambda entry: entry.number > first, view.holding(AskedRollMade))
    for entry in view.corrected_order(paying):
        for owed, outcome in _outcomes(entry):
            if owed.entry in groups:
                groups[owed.entry].add(names(owed.character), outcome)
    for owed in waiting:
        if owed.entry in groups:
            groups[owed.entry].waiting.append(names(owed.character))
    return [group for group in reversed(groups.values()) if group.standing]


def settled_in(entry: Entry) -> set[int]:
    """The entries that asked for the rolls which this one makes or withdraws."""
    if entry.holds(SessionEnded):  # Rolls that lapse as the session ends are not reported.
        return set()
    return {paid.owed.entry for paid in entry.of(RollPaid) if paid.owed.asked}


def _just_settled(view: View) -> Iterator[int]:
    """The entries that asked for the rolls which the latest entries made or withdrew.

    It looks back ten entries at most, and stops at anything else that the referee recorded.
    """
    start = max(view.last - _RECALLED, 0)
    if not _may_have_settled_after(view, start):
        return
    for entry in map(view.entry, range(view.last, start, -1)):
        if entry.undone or entry.hidden or entry.is_correction:
            continue
        settled = settled_in(entry)
        yield from settled
        if not (settled or entry.head.player):
            return


def _may_have_settled_after(view: View, number: int) -> bool:
    """Asks only the index, since every page needs the answer after every entry."""
    kinds = AskedRollMade, RollLapsed
    return any(every_between(view.index.holding(kind), number + 1) for kind in kinds)


def _group_roll(entry: Entry, names: Names) -> GroupRoll:
    """A group's roll with no results yet, described by one whose score or dice is not hidden."""
    rolls = [event.owed.asked for event in entry.of(RollAsked) if event.owed.asked]
    asked = next((roll for roll in rolls if roll.score or roll.dice), rolls[0])
    return GroupRoll(entry.number, asked_roll(asked, names))


def _outcomes(entry: Entry) -> Iterator[tuple[Owed, _Outcome]]:
    """Each asked roll that an entry makes. An `auto` may make several."""
    outcome = None
    for event in entry.events:
        if isinstance(event, _Outcome):
            outcome = event
        elif isinstance(event, AskedRollMade) and outcome:
            yield event.owed, outcome

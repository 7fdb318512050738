"""Counts each character's checks, scorn and wins.

A correction subtracts what an entry had added.
"""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from projections.indexes.index import Chapter
from tracker.domain.dice import chance_at_most, parse_dice
from tracker.domain.entry import Entry
from tracker.domain.events.characters import ScornTaken
from tracker.domain.events.disputes import DisputeEvent, DisputeWon
from tracker.domain.events.redacted import ScornSeen
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.state import State
from tracker.domain.tables import Archive, RecordTable

WHOLE = 10**12
"""A chance is stored as an integer out of this, so that adding and subtracting are exact."""


class Tally(Struct, array_like=True, gc=False):
    checks: int = 0
    successes: int = 0
    expected_parts: int = 0
    rolled: int = 0
    expected_halves: int = 0
    scorn_given: int = 0
    scorn_taken: int = 0
    disputes_won: int = 0
    disputes_lost: int = 0
    corrected: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def expected_successes(self) -> float:
        return self.expected_parts / WHOLE


class Result(Struct, array_like=True):
    """Who won a dispute, and who lost it."""

    won: list[int] = []
    lost: list[int] = []


Tallied = Mapping[int, Tally]


class Tallies:
    """`secret` counts the entries that were recorded as secret, and `open` all others."""

    def __init__(self, archive: Archive) -> None:
        self.open = RecordTable("tally", int, Tally, Tally)
        self.secret = RecordTable("secret-tally", int, Tally, Tally)
        self.results = RecordTable("result", int, Result, Result)
        self.tables: list[RecordTable[Any, Any]] = [self.open, self.secret, self.results]
        for table in self.tables:
            table.archive = archive

    def fold(
        self,
        chapter: Chapter,
        state: State,
        corrected: Container[int],
        versions: Iterable[tuple[Entry, int]],
    ) -> None:
        """Add a chapter to the tallies.

        The entries that are `corrected` are counted from `versions` instead: each old one with -1,
        and each new one with 1.
        """
        secret = {number for number, head in chapter.heads if head.secret}
        for number, check in chapter.of(CheckRolled):
            if number not in corrected:
                _count_check(self.secret if number in secret else self.open, check, 1)
        for number, scorn in chapter.of(ScornTaken):
            if number not in corrected:
                _count_scorn(self.secret if number in secret else self.open, scorn, 1)
        decided = {won.dispute for _, won in chapter.of(DisputeWon)}
        for entry, sign in versions:
            count(self.secret if entry.head.secret else self.open, entry, sign)
            decided.update(e.dispute for e in entry.of(DisputeEvent))
        for dispute in decided:
            count_result(self.open, self.results[dispute], -1)
            self.results[dispute] = _result(state, dispute)
            count_result(self.open, self.results[dispute], 1)


def count(tallies: Tallied, entry: Entry, sign: int) -> None:
    for event in entry.events:
        if type(event) is CheckRolled:
            _count_check(tallies, event, sign)
        elif isinstance(event, ScornTaken | ScornSeen):
            _count_scorn(tallies, event, sign)
    if entry.fixed_by:
        for subject in entry.concerned:
            tallies[subject].corrected += sign


def count_result(tallies: Tallied, result: Result, sign: int) -> None:
    for who in result.won:
        tallies[who].disputes_won += sign
    for who in result.lost:
        tallies[who].disputes_lost += sign


@cache
def _expected(notation: str, highest: int) -> tuple[int, int]:
    """The chance of success in parts, and the mean roll in halves."""
    dice = parse_dice(notation)
    return round(chance_at_most(notation, highest) * WHOLE), dice.count * (dice.sides + 1)


def _count_check(tallies: Tallied, check: CheckRolled, sign: int) -> None:
    tally = tallies[check.who]
    parts, halves = _expected(check.dice, check.target - check.needed)
    tally.checks += sign
    tally.successes += sign * check.success
    tally.expected_parts += sign * parts
    tally.rolled += sign * check.roll.total
    tally.expected_halves += sign * halves


def _count_scorn(tallies: Tallied, scorn: ScornTaken | ScornSeen, sign: int) -> None:
    tallies[scorn.who].scorn_taken += sign * scorn.scorn
    if scorn.other:
        tallies[scorn.other].scorn_given += sign * scorn.scorn


def _result(state: State, dispute_id: int) -> Result:
    dispute = state.disputes.find(dispute_id)
    if not (dispute and dispute.winner and dispute.contested):
        return Result()
    lost = [who for who, seat in dispute.seats.items() if seat.platform not in (0, dispute.winner)]
    return Result([*dispute.supporters(dispute.winner)], [*lost])

"""Each character's luck and record, over the corrected story."""

from collections import defaultdict

from msgspec import Struct

from projections.page import Line, Page, Row, Table, listing
from tracker.domain.dice import chance_at_most, parse_dice
from tracker.domain.events.characters import ScornTaken
from tracker.domain.events.rolls import CheckRolled
from tracker.reading.view import View


class _Tally(Struct):
    checks: int = 0
    successes: int = 0
    expected: float = 0
    rolled: int = 0
    expected_rolled: float = 0
    scorn_given: int = 0
    scorn_taken: int = 0
    disputes_won: int = 0
    disputes_lost: int = 0
    corrected: int = 0


def stats(view: View, who: int = 0, everything: bool = False) -> Page:
    tallies = defaultdict[int, _Tally](_Tally)
    state = view.state
    for entry in view.corrected_among(view.about(who)) if who else view.corrected(1, view.last):
        for event in entry.events:
            if type(event) is CheckRolled:
                _count_check(tallies[event.who], event)
            elif type(event) is ScornTaken:
                tallies[event.who].scorn_taken += event.scorn
                tallies[event.other].scorn_given += event.scorn
        if entry.fixed_by:
            for subject in entry.head.about:
                tallies[subject].corrected += 1
    for dispute in state.disputes.scan().values():
        for member, seat in dispute.seats.items() if dispute.winner else ():
            tallies[member].disputes_won += seat.platform == dispute.winner
            tallies[member].disputes_lost += seat.platform not in (0, dispute.winner)
    cast = [state.cast[who]] if who else state.cast.scan().values()
    rows = [_row(c.name, tallies[c.id]) for c in cast if who or everything or not c.retired]
    page = listing(rows, "name", empty="Nobody yet.")
    if rows:
        page.blocks = [Table(_COLUMNS, list(map(_line, rows)))]
    if any(row["corrected"] for row in rows):
        page.blocks.append(Line("* Counts entries as a fix corrected them.", tone="quiet"))
    return page


def _count_check(tally: _Tally, check: CheckRolled) -> None:
    dice = parse_dice(check.dice)
    tally.checks += 1
    tally.successes += check.success
    tally.expected += chance_at_most(check.dice, check.target - check.needed)
    tally.rolled += check.roll.total
    tally.expected_rolled += dice.count * (dice.sides + 1) / 2


def _row(name: str, tally: _Tally) -> Row:
    def mean(total: float) -> float | None:
        return round(total / tally.checks, 2) if tally.checks else None

    counts = "scorn_given", "scorn_taken", "disputes_won", "disputes_lost", "corrected"
    return {
        "name": name,
        "checks": tally.checks,
        "successes": tally.successes,
        "expected_successes": round(tally.expected, 2),
        "mean_roll": mean(tally.rolled),
        "expected_roll": mean(tally.expected_rolled),
    } | {field: getattr(tally, field) for field in counts}


_COLUMNS = "name", "checks", "passed", "expected", "mean roll", "scorn out/in", "won/lost"


def _line(row: Row) -> list[object]:
    return [
        row["name"] + "*" * bool(row["corrected"]),
        *(row["checks"], row["successes"], round(float(row["expected_successes"]), 1)),
        round(row["mean_roll"], 1) if row["checks"] else None,
        f"{row['scorn_given']}/{row['scorn_taken']}",
        f"{row['disputes_won']}/{row['disputes_lost']}",
    ]

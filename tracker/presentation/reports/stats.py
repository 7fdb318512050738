"""Each character's luck and record, over the corrected story."""

from projections.indexes.tallies import Tally
from tracker.domain.errors import Refusal
from tracker.presentation.page import Line, Page, Row, Table, listing
from tracker.presentation.reports.hidden import kept_from_players
from tracker.reading.view import View

_COLUMNS = "name", "checks", "passed", "expected", "mean roll", "scorn out/in", "won/lost"


def stats(view: View, who: int = 0, everything: bool = False) -> Page:
    if who and view.scores_hidden(who):
        name = view.state.cast[who].name
        raise Refusal(f"The statistics of {name} are hidden.", "Add --referee.")
    cast = [view.state.cast[who]] if who else view.state.cast.scan().values()
    listed = [one for one in cast if who or everything or not one.retired]
    rows = [_row(one.name, view.tally(one.id), view.scores_hidden(one.id)) for one in listed]
    page = listing(rows, "name", empty="Nobody yet.")
    if rows:
        page.blocks = [Table(_COLUMNS, list(map(_line, rows)))]
    if any(row["corrected"] for row in rows):
        page.blocks.append(Line("* Counts entries as a fix corrected them.", tone="quiet"))
    page.blocks += kept_from_players(view, (one.id for one in listed))
    return page


def _row(name: str, tally: Tally, hidden: bool) -> Row:
    def mean(total: float) -> float | None:
        return round(total / tally.checks, 2) if tally.checks else None

    figures = {
        "checks": tally.checks,
        "successes": tally.successes,
        "expected_successes": round(tally.expected_successes, 2),
        "mean_roll": mean(tally.rolled),
        "expected_roll": mean(tally.expected_halves / 2),
        "scorn_given": tally.scorn_given,
        "scorn_taken": tally.scorn_taken,
        "disputes_won": tally.disputes_won,
        "disputes_lost": tally.disputes_lost,
        "corrected": tally.corrected,
    }
    return {"name": name, **(dict.fromkeys(figures) if hidden else figures)}


def _line(row: Row) -> list[object]:
    if row["checks"] is None:
        return [row["name"], None, None, None, None, "hidden", ""]
    return [
        row["name"] + ("*" if row["corrected"] else ""),
        row["checks"],
        row["successes"],
        round(float(row["expected_successes"]), 1),
        round(row["mean_roll"], 1) if row["checks"] else None,
        f"{row['scorn_given']}/{row['scorn_taken']}",
        f"{row['disputes_won']}/{row['disputes_lost']}",
    ]

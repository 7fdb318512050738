"""The figures as Markdown: each target with what was measured, then the times behind them."""

from statistics import median

from tabulate import tabulate

from tests.benchmarks.measure import ENQUIRIES, EVERYDAY, STREAMING

_LINEAR = "audit", "export", "restore", "run", "replay --html", "fix early"


def _row(what, figures, bound, most=True, unit="×"):
    """A target against the worst of some figures, which is named if there are several."""
    worst = (max if most else min)(figures, key=figures.get)
    figure = figures[worst]
    met = figure <= bound if most else figure >= bound
    digits = 2 if unit == "×" and figure < 10 else 1
    measured = f"{figure:.{digits}f}{unit}" + (f" ({worst})" if len(figures) > 1 else "")
    return (
        what,
        f"{'at most' if most else 'at least'} {bound}{unit}",
        measured,
        "met" if met else "MISSED",
    )


def _against_stock(bench, name):
    times, events = bench.times, next(c.events for c in bench.campaigns if c.name == name)
    rebuild = (times["rebuild", name] - times["start-up", name]) / events
    entry = times["stock load and append", name] / times["entry in play", name]
    enquiries = {what: times[what, name] / times["sheet", name] for what in ENQUIRIES}
    run = times["stock append", name] / (times["run", name] / events)
    yield _row("an entry in `play`: speed against stock's load and append", {"": entry}, 4, False)
    yield _row(
        "`rebuild`: rate against stock's replay",
        {"": times["stock replay", name] / rebuild},
        3,
        False,
    )
    yield _row("`run`: rate against stock's, at one command a transaction", {"": run}, 1, False)
    yield _row("`search`, `stats`, `rulings`, `why NAME FIELD`, against `sheet`", enquiries, 5)
    yield _row(
        "`verify`, against `rebuild`", {"": times["verify", name] / times["rebuild", name]}, 1.5
    )


def _start_up(bench, name):
    times, click = bench.times, bench.times["import click", ""]
    verbs = [
        spent
        for (what, on), s in times.samples.items()
        if on == name and what[0] == "`"
        for spent in s
    ]
    yield _row("a recording command, against `import click`", {"": median(verbs) / click}, 2.5)
    yield _row("`sheet`, against `import click`", {"": times["sheet", name] / click}, 3.7)


def _growth(bench, small, middle, large, wide):
    times = bench.times
    size = {c.name: c.bytes / c.events for c in bench.campaigns}
    events = {c.name: c.events for c in bench.campaigns}

    def against(name, base, commands):
        return {what: times[what, name] / times[what, base] for what in commands}

    tenfold = 10 * events[middle] / events[large]
    linear = {what: ratio * tenfold for what, ratio in against(large, middle, _LINEAR).items()}
    yield _row(
        f"everyday commands at {large} events, against {small}",
        against(large, small, EVERYDAY),
        1.3,
    )
    yield _row("the same, with 2,000 characters", against(wide, small, EVERYDAY), 1.5)
    yield _row("whole-journal commands, for ten times the events", linear, 12)
    yield _row(
        "memory of everyday commands", {w: bench.peaks[w] for w in EVERYDAY}, 100, unit=" MB"
    )
    yield _row(
        "memory of whole-journal commands", {w: bench.peaks[w] for w in STREAMING}, 300, unit=" MB"
    )
    yield _row(
        f"bytes an event at {large} events, against {middle}", {"": size[large] / size[middle]}, 1.1
    )
    yield _row(
        "bytes an event with 2,000 characters, against 20", {"": size[wide] / size[large]}, 2
    )


def _milliseconds(bench):
    times, names = bench.times, [campaign.name for campaign in bench.campaigns]

    def cell(what, name):
        spent = times[what, name] * 1000 if (what, name) in times else None
        return "" if spent is None else f"{spent:,.0f}" if spent >= 10 else f"{spent:.2g}"

    commands = dict.fromkeys(what for what, on in times.samples if on)
    rows = [[what, *(cell(what, name) for name in names)] for what in commands]
    rows.append(["(events)", *(f"{c.events:,}" for c in bench.campaigns)])
    rows.append(
        [
            "(bytes an event)",
            *(f"{c.bytes / c.events:.0f}" if c.bytes else "" for c in bench.campaigns),
        ]
    )
    return _table(rows, "milliseconds", *names)


def _table(rows, *heads):
    return tabulate(rows, heads, "github", disable_numparse=True)


def report(bench, small, middle, large, wide, unusual):
    heads = "target", "measured", ""
    return "\n\n".join(
        [
            _table(
                [*_start_up(bench, middle), *_against_stock(bench, middle)],
                f"at {middle} events",
                *heads,
            ),
            _table(
                [*_start_up(bench, unusual), *_against_stock(bench, unusual)],
                "the other shape",
                *heads,
            ),
            _table(_growth(bench, small, middle, large, wide), "as the campaign grows", *heads),
            _milliseconds(bench),
            f"`python -c 'import click'` took {bench.times['import click', ''] * 1000:.0f} ms.",
        ]
    )

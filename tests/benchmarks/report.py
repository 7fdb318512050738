"""The figures as Markdown: each target with what was measured, then the times behind them."""

from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from tests.benchmarks.measure import AFTER_A_FIX, ENQUIRIES, EVERYDAY, OLDER, STREAMING

_LINEAR = "audit", "export", "restore", "run", "replay --html", "wiki", "fix early"


class Target(NamedTuple):
    what: str
    sign: str
    bound: float
    unit: str = "×"

    def row(self, *measured):
        return [self.what, f"{self.sign} {self.bound}{self.unit}", *map(self.cell, measured)]

    def cell(self, figure):
        """Of several figures by name, the worst."""
        name = ""
        if isinstance(figure, dict):
            worst = max(figure, key=figure.get)
            figure, name = figure[worst], f" ({worst})"
        met = figure <= self.bound if self.sign == "≤" else figure >= self.bound
        text = f"{figure:.3g}{self.unit}{name}"
        return text if met else f"**{text}, missed**"


_RATIOS = (
    Target("a recording command, against `import click`", "≤", 3),
    Target("`sheet`, against `import click`", "≤", 3.7),
    Target("`rebuild`: rate against stock's replay", "≥", 3),
    Target("`run`: rate against stock's, at one command a transaction", "≥", 2),
    Target("an entry in `play`: speed against stock's load and append", "≥", 4),
    Target("`verify`, against `rebuild`", "≤", 1.5),
)
_WITH_MASKS = 3, 3.7, 3, 1.5, 4, 1.5


def against_click(bench, name):
    """The median recording verb, and `sheet`."""
    click = bench.times["import click", ""]
    return median(_recording(bench, name).values()) / click, bench.times["sheet", name] / click


def _ratios(bench, campaign, stock):
    """A campaign's figures for those targets. `stock` is the one whose events stock stored."""
    times, name = bench.times, campaign.name
    rebuild = times["rebuild", name] - times["start-up", name]
    return (
        *against_click(bench, name),
        times["stock replay", stock.name] * campaign.events / rebuild,
        times["stock append", stock.name] * campaign.events / times["run", name],
        times["stock load and append", stock.name] / times["entry in play", name],
        times["verify", name] / times["rebuild", name],
    )


def _recording(bench, name):
    verbs = (what for what, on in bench.times.samples if on == name and what.startswith("`"))
    return {verb: bench.times[verb, name] for verb in verbs}


def _growth(bench, small, middle, large):
    def against(campaign, base, commands, scale=1):
        times = bench.times
        return {c: scale * times[c, campaign.name] / times[c, base.name] for c in commands}

    def peaks(commands):
        return {what: bench.peaks[what] for what in commands}

    def weight(campaign):
        return campaign.bytes / campaign.events

    everyday = f"everyday commands at {large.name} events, against {small.name}"
    after = [f"{what} after fix 1" for what in AFTER_A_FIX]
    figures = {
        Target(everyday, "≤", 1.5): against(large, small, EVERYDAY),
        Target("`search`, `stats NAME`, `rulings` and their kin, the same", "≤", 1.5): against(
            large, small, ENQUIRIES
        ),
        Target("commands after a fix of entry 1, the same", "≤", 1.5): against(large, small, after),
        Target("their peak memory", "≤", 100, " MB"): peaks(after),
        Target("whole-journal commands, for ten times the events", "≤", 12): against(
            large, middle, _LINEAR, 10 * middle.events / large.events
        ),
        Target(f"`verify` against `rebuild`, at {large.name} events", "≤", 1.5): (
            bench.times["verify", large.name] / bench.times["rebuild", large.name]
        ),
        Target("peak memory of everyday commands", "≤", 100, " MB"): peaks(EVERYDAY),
        Target("peak memory of whole-journal commands", "≤", 300, " MB"): peaks(STREAMING),
        Target("bytes an event, for ten times the events", "≤", 1.1): weight(large)
        / weight(middle),
    }
    for what in OLDER:
        if (older := (f"{what} in the older release", middle.name)) in bench.times:
            speed = bench.times[older] / bench.times[what, middle.name]
            figures[Target(f"`{what}`: speed against the older release", "≥", 1)] = speed
    return [target.row(figure) for target, figure in figures.items()]


def _milliseconds(bench):
    def row(what, seconds_of):
        spent = [seconds_of(campaign.name) for campaign in bench.campaigns]
        return [
            what,
            *(f"{s * 1e3:,.0f}" if s >= 0.01 else f"{s * 1e3:.2g}" * bool(s) for s in spent),
        ]

    times = bench.times
    commands = dict.fromkeys(what for what, on in times.samples if on and what[0] != "`")
    return [
        row("median recording verb", lambda on: median(_recording(bench, on).values())),
        row("slowest recording verb", lambda on: max(_recording(bench, on).values())),
        *(row(c, lambda on, c=c: (c, on) in times and times[c, on]) for c in commands),
        ["(bytes an event)", *(c.bytes // c.events or "" for c in bench.campaigns)],
    ]


def _table(rows, *heads):
    return tabulate(rows, heads, "github", disable_numparse=True)


def report(bench, years, live):
    small, middle, large, busy, masked, *served = bench.campaigns
    times = bench.times
    columns = [_ratios(bench, one, one) for one in (middle, busy, masked)]
    columns += [_ratios(bench, server, middle) for server in served]
    ratios = [
        [
            *target.row(usual, disputes),
            target._replace(bound=bound).cell(masks),
            *(f"{figure:.3g}×" for figure in server),
        ]
        for target, bound, usual, disputes, masks, *server in zip(
            _RATIOS, _WITH_MASKS, *columns, strict=True
        )
    ]
    others = _growth(bench, small, middle, large)
    for what, base, bound in (
        ("run with 100 masks", "run", 1.3),
        ("session end and backup", "record", 5),
        ("catch-up by one entry", "verify", 1.5),
    ):
        figure = times[what, years.name] / times[base, years.name]
        others.append(Target(f"{what} ÷ {base}, at 50,000 events", "≤", bound).row(figure))
    others += [Target(what, "≤", bound).row(figure) for what, figure, bound in live]
    tables = (
        _table(ratios, "", "target", *(c.name for c in (middle, busy, masked, *served))),
        _table(others, "", "target", "measured"),
        _table(_milliseconds(bench), "milliseconds", *(c.name for c in bench.campaigns)),
        f"`python -c 'import click'` took {bench.times['import click', ''] * 1000:.0f} ms.",
    )
    return "\n\n".join(tables)

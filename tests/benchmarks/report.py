"""The figures as Markdown: the ratios, then the times behind them."""

from statistics import median

from tabulate import tabulate

from tests.benchmarks.measure import (
    AFTER_A_FIX,
    ENQUIRIES,
    EVERYDAY,
    RETELLINGS,
    STREAMING,
    TYPED,
)

_LINEAR = "audit", "export", "restore", "run", "replay --html", "wiki", "fix early"


def _cell(figure):
    """Of several figures by name, the largest."""
    if isinstance(figure, dict):
        name = max(figure, key=figure.get)
        return f"{figure[name]:.3g} ({name})"
    return f"{figure:.3g}"


def _recording(bench, name):
    verbs = (what for what, on in bench.times.samples if on == name and what.startswith("`"))
    return {verb: bench.times[verb, name] for verb in verbs}


def _against_others(bench, campaign, stock):
    """`stock` is the campaign whose events stock stored."""
    times = bench.times
    name = campaign.name
    click = times["import click", ""]
    rebuild = times["rebuild", name] - times["start-up", name]
    return {
        "a recording command ÷ `import click`": median(_recording(bench, name).values()) / click,
        "`sheet` ÷ `import click`": times["sheet", name] / click,
        "`rebuild`: rate ÷ stock's replay": (
            times["stock replay", stock.name] * campaign.events / rebuild
        ),
        "`run`: rate ÷ stock's": (
            times["stock append", stock.name] * campaign.events / times["run", name]
        ),
        "an entry in `play`: rate ÷ stock's load and append": (
            times["stock load and append", stock.name] / times["prompt: counter", name]
        ),
        "`verify` ÷ `rebuild`": times["verify", name] / times["rebuild", name],
    }


def _growth(bench, small, middle, large):
    def against(campaign, base, commands, scale=1):
        times = bench.times
        return {c: scale * times[c, campaign.name] / times[c, base.name] for c in commands}

    def peaks(commands):
        return {what: bench.peaks[what] for what in commands}

    after = [f"{what} after fix 1" for what in AFTER_A_FIX]
    return {
        f"everyday commands, {large.name} events ÷ {small.name}": against(large, small, EVERYDAY),
        "look-ups, the same": against(large, small, ENQUIRIES),
        "a line at the prompt, the same": against(large, small, [f"prompt: {t}" for t in TYPED]),
        "commands after a fix of entry 1, the same": against(large, small, after),
        "whole-journal commands, for ten times the events": against(
            large, middle, _LINEAR, 10 * middle.events / large.events
        ),
        "peak MB of everyday commands": peaks([*EVERYDAY, *after]),
        "peak MB of whole-journal commands": peaks(STREAMING),
    }


def _pairs(bench, campaign):
    pairs = [
        ("run with 100 masks", "run"),
        *((f"{what} with a mask", what) for what in RETELLINGS),
        *((f"{what} after an undo", what) for what in RETELLINGS),
        ("session end and backup", "record"),
        ("catch-up by one entry", "verify"),
    ]
    times = bench.times
    return {
        f"{what} ÷ {base}, at 50,000 events": times[what, campaign.name]
        / times[base, campaign.name]
        for what, base in pairs
    }


def _milliseconds(bench):
    def row(what, seconds_of):
        spent = [seconds_of(campaign.name) for campaign in bench.campaigns]
        return [
            what,
            *(f"{s * 1e3:,.0f}" if s >= 0.01 else f"{s * 1e3:.2g}" * bool(s) for s in spent),
        ]

    times = bench.times
    names = {campaign.name for campaign in bench.campaigns}
    commands = dict.fromkeys(what for what, on in times.samples if on in names and what[0] != "`")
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
    columns = {one.name: _against_others(bench, one, one) for one in (middle, busy, masked)}
    columns |= {server.name: _against_others(bench, server, middle) for server in served}
    ratios = [
        [what, *(_cell(column[what]) for column in columns.values())]
        for what in columns[middle.name]
    ]
    others = _growth(bench, small, middle, large) | _pairs(bench, years) | live
    tables = (
        _table(ratios, "", *columns),
        _table([(what, _cell(figure)) for what, figure in others.items()], "", "measured"),
        _table(_milliseconds(bench), "milliseconds", *(c.name for c in bench.campaigns)),
        f"`python -c 'import click'` took {bench.times['import click', ''] * 1000:.0f} ms.",
    )
    return "\n\n".join(tables)

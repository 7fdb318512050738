"""The benchmark: `python -m tests.benchmarks`. docs/speed.md gives the method."""

import compileall
import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.benchmarks import live
from tests.benchmarks.generator import Shape, generate
from tests.benchmarks.measure import ENQUIRIES, EVERYDAY, OTHER_VIEWS, Bench, Campaign
from tests.benchmarks.report import report
from tests.referee import PROJECT, Referee

CROWDED_AND_WORDY = Shape(
    cast=300,
    present=25,
    scenes_a_session=150,
    note_words=150,
    disputes=0.25,
    notes=0.6,
    rulings=0.15,
    undos=0.1,
    fixes=0.04,
    veiled=40,
    ordered=True,
)

DISPUTATIOUS = Shape(cast=200, disputes=0.5)


def _campaign(folder, name, events, shape, seed=1):
    click.echo(f"Playing {name}", err=True)
    path = folder / f"{len(list(folder.iterdir()))}.db"
    script = path.with_suffix(".txt")
    script.write_text("\n".join(generate(path, events, shape, seed)), encoding="utf-8")
    return Campaign(name, str(path), script, shape.cast, bytes=path.stat().st_size)


def _in_postgres(stack, campaign):
    from tests.storage.postgres_server import postgres_server

    url = f"{stack.enter_context(postgres_server())}?campaign=bench"
    Referee(url).does(["restore", campaign.location])
    return Campaign("PostgreSQL", url, campaign.script, campaign.cast)


@click.command()
@click.option("--events", default=1_000_000, help="The size of the largest campaigns.")
@click.option("--postgres/--no-postgres", default=True, help="Time a throwaway PostgreSQL too.")
def main(events, postgres):
    os.environ |= {"TRACKER_BACKUPS": "none", "TRACKER_AUTHOR": "Ada"}
    for package in ("tracker", "projections"):
        compileall.compile_dir(PROJECT / package, quiet=1)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        campaigns = small, middle, large, busy, unusual = [
            _campaign(folder, "1,000", 1000, Shape()),
            _campaign(folder, f"{events // 10:,}", events // 10, Shape()),
            _campaign(folder, f"{events:,}", events, Shape()),
            _campaign(folder, "many disputes", events // 10, DISPUTATIOUS, seed=3),
            _campaign(folder, "masks", events // 10, CROWDED_AND_WORDY, seed=2),
        ]
        years = _campaign(folder, "five years", 50_000, Shape(undos=0), seed=4)
        served = [_in_postgres(stack, middle)] if postgres else []
        bench = Bench(campaigns + served, folder)
        click.echo("Timing", err=True)
        for campaign in small, large, *served:
            bench.whole_journal(campaign)
        # The disk's speed drifts, so stock takes its turn beside what it is compared with.
        for campaign in [middle, busy, unusual] * 3:
            bench.whole_journal(campaign)
            bench.stock(campaign, rounds=2)
        bench.masks(years, rounds=3)
        bench.retellings(years, rounds=3)
        bench.backups(years, rounds=7)
        bench.catching_up(years, rounds=3)
        bench.evening()
        bench.commands(EVERYDAY, rounds=7)
        bench.commands(OTHER_VIEWS | ENQUIRIES, rounds=3)
        bench.from_python(rounds=50)
        bench.typed(rounds=3)
        bench.memory(large)
        bench.after_early_fix([small, large], rounds=5)
        click.echo(report(bench, years, dict(live.ratios(small.location, large.location))))


main()

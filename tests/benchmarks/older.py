"""This release beside an older one: `python -m tests.benchmarks.older PATH/TO/OLDER/bin/python`.

Each records the same script, which has masks and corrections. Then they take turns at each task.
"""

import compileall
import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import click
from tabulate import tabulate

from tests.benchmarks.clock import Timings, seconds
from tests.benchmarks.generator import Shape, generate
from tests.benchmarks.measure import ENQUIRIES, EVERYDAY, OTHER_VIEWS, RECORD, WHOLE
from tests.referee import PROJECT, Referee
from tests.web.serving import ask, listening, move, served

# An older release knows no reasons and no open notes.
SHAPE = Shape(
    cast=60,
    present=8,
    scenes_a_session=25,
    note_words=30,
    disputes=0.12,
    notes=0.35,
    open_notes=0,
    reasons=0,
    rulings=0.06,
    undos=0.06,
    fixes=0.015,
    veiled=5,
    ordered=True,
)
SHELL = EVERYDAY | OTHER_VIEWS | ENQUIRIES | {"status --player": "status --player Wren"}
del SHELL["history"], SHELL["replay --dispute"], SHELL["odds"], SHELL["expect"]
SHELL |= {"history": "history {dispute}", "replay --dispute": "replay --dispute {dispute}"}
PROMPT = RECORD, "check Quill command 9", "note the tide turns", "status", "sheet Quill"
REPEATS = 100

_FROM_PYTHON = """
import json, sys, time
from tracker import Campaign
from tracker.commands import Count

def mean(task, repeats):
    start = time.perf_counter()
    for _ in range(repeats):
        task()
    return (time.perf_counter() - start) / repeats

with Campaign.open(sys.argv[1], "Ada") as campaign:
    print(json.dumps({
        "record": mean(lambda: campaign.record(Count(1, "coin", 1, relative=True)), 200),
        "sheet": mean(lambda: campaign.view().sheet("Quill", latest=10), 100),
        "moves": mean(lambda: campaign.moves("Wren"), 100),
        "follow": mean(lambda: list(campaign.follow(campaign.last - 500)), 3),
    }))
"""


class Release:
    """One release with its own campaign. Each method times its tasks once."""

    def __init__(self, name, python, times):
        self.name = name
        self.python = python
        self.location = f"{name}.db"
        self.times = times
        self.program = python, "-m", "tracker"

    def does(self, line, stdin="", location=None):
        command = *self.program, "-c", location or self.location, *shlex.split(line)
        return seconds(*command, stdin=stdin.encode())

    def note(self, interface, task, spent):
        self.times.add((interface, task), self.name, spent)

    def whole_journal(self, script):
        """Leaves the campaign as the script makes it."""
        Path(self.location).unlink(missing_ok=True)
        seconds(*self.program, "init", self.location)
        self.note("script", "run", self.does(f"run --quiet {script}"))
        with TemporaryDirectory() as folder:
            file = Path(folder, "scratch")
            for task, line in WHOLE.items():
                if task != "run":
                    copy = f"{file}.db" if task in ("restore", "fix early") else None
                    words = line.format(file=file, early=SHAPE.cast)
                    self.note("shell", task, self.does(words, location=copy))

    def entries_to_correct(self):
        """Gives the entry of a check that lies 20 back."""
        self.does("run - --again", "\n".join(["check Quill command 3", *[RECORD] * 19]))
        return Referee(shutil.copy(self.location, "copy.db")).entry - 19

    def prompt(self, line):
        spent = self.does("play", f"{line}\n" * REPEATS) - self.does("play", f"{line}\n")
        self.note("prompt", line.split()[0], spent / (REPEATS - 1))

    def from_python(self):
        printed = subprocess.check_output([self.python, "-c", _FROM_PYTHON, self.location])
        for task, spent in json.loads(printed).items():
            self.note("Python", task, spent)

    def server(self):
        with served(self.location, program=self.program) as server, ExitStack() as stack:
            seat = server.players["Wren"]
            for _ in range(9):
                start = perf_counter()
                ask(seat)
                self.note("server", "a page", perf_counter() - start)
            links = [seat, server.table, *server.players.values()] * 2
            streams = [stack.enter_context(listening(link)) for link in links[:8]]
            news = [next(stream) for stream in streams]
            for _ in range(15):
                sleep(0.1)
                moves = json.loads(news[0])["present"]["moves"]
                defend = next(one for one in moves if one["line"] == "defend Wren")
                start = perf_counter()
                assert move(seat, defend["id"]).status == 200
                news = [next(stream) for stream in streams]
                self.note("server", "a move, to eight pages", perf_counter() - start)


def compare(releases, events, rounds):
    lines = generate(Path("played.db"), events, SHAPE, seed=5)
    dispute = next(line.split()[1] for line in reversed(lines) if line.startswith("dispute"))
    middle = len(lines) // 2
    lines += ["add Wren 12 --as player", "add Rival 12", "rule phones tool"]
    lines += ["dispute feud Wren Quill Rival Mask0x", "platform aye Wren", "platform nay Rival"]
    Path("script.txt").write_text("\n".join(lines), encoding="utf-8")
    for release in releases * rounds:
        release.whole_journal("script.txt")
    for turn in range(rounds):
        recent = {release: release.entries_to_correct() for release in releases}
        for task, line in SHELL.items():
            for release in releases:
                given = {"recent": recent[release], "middle": middle, "dispute": dispute}
                release.note("shell", task, release.does(line.format(roll=4 + turn, **given)))
        for line in PROMPT:
            for release in releases:
                release.prompt(line)
        for release in releases:
            release.from_python()
            release.server()


def report(times):
    tasks = dict.fromkeys(task for task, _ in times.samples)
    rows = [(*task, times[task, "older"] * 1e3, times[task, "this"] * 1e3) for task in tasks]
    rows = [(*row, row[3] / row[2]) for row in sorted(rows, key=lambda row: row[0])]
    heads = "interface", "task", "older, ms", "this, ms", "ratio"
    table = tabulate(rows, heads, "github", floatfmt=("", "", ",.1f", ",.1f", ".2f"))
    return f"{table}\n\nThe median ratio is {median(row[4] for row in rows):.2f}."


@click.command()
@click.argument("older", type=click.Path(exists=True, dir_okay=False))
@click.option("--events", default=50_000, help="The size of the campaign.")
@click.option("--rounds", default=7, help="How often each task is timed.")
def main(older, events, rounds):
    os.environ |= {"TRACKER_BACKUPS": "none", "TRACKER_AUTHOR": "Ada"}
    for package in ("tracker", "projections"):
        compileall.compile_dir(PROJECT / package, quiet=1)
    times = Timings()
    pythons = {"older": Path(older).absolute(), "this": sys.executable}
    with TemporaryDirectory() as folder, chdir(folder):
        compare([Release(name, python, times) for name, python in pythons.items()], events, rounds)
    click.echo(report(times))


if __name__ == "__main__":
    main()

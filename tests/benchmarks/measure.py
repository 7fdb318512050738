"""What is measured. Campaigns take turns at each command, so a busy moment hits them alike."""

import gc
import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path
from time import perf_counter
from unittest import mock

import tracker
from tests.benchmarks.clock import TRACKER, Timings, megabytes, seconds
from tests.benchmarks.stock import Stock, entries_of
from tests.referee import Referee
from tracker.cli import catalogue
from tracker.cli.recording import Recording
from tracker.commands import Count, Ruling

EVENING = [
    line
    for line in Path(__file__).with_name("evening.txt").read_text().splitlines()
    if line and not line.startswith("#")
]
RECORD = "counter Quill coin +1"
EVERYDAY = {
    "record": RECORD,
    "undo": "undo",
    "redo": "redo",
    "fix 20 back": "fix {recent} --yes check Quill command {roll}",
    "status": "status",
    "sheet": "sheet Quill",
    "sheet --at": "sheet Quill --at {middle}",
    "history": "history uprising",
    "why ENTRY": "why {middle}",
    "recap": "recap",
    "log": "log",
}
OTHER_VIEWS = {
    "replay --dispute": "replay --dispute uprising",
    "odds": "odds threaten Mara Pete",
    "rules": "rules",
    "expect": "expect Pete influence 13",
    "cast": "cast",
    "sessions": "sessions",
    "history NAME": "history Quill",
    "stats": "stats",
}
ENQUIRIES = {
    "search": "search ledger",
    "stats NAME": "stats Quill",
    "disputes": "disputes",
    "diff of one session": "diff session:1 session:2",
    "search by name and term": "search Quill scorn",
    "search in vain": "search ledgers astrolabe",
    "rulings": "rulings",
    "rulings WORD": "rulings ledgers",
    "rulings in vain": "rulings ledgers astrolabe",
    "rulings --status": "rulings --status open",
    "ruling with precedents": "ruling a ledger hides the salt debt",
    "ruling without": "ruling astrolabe{roll}",
    "forced with precedents": "trouble Quill 3 --force rattled",
    "why NAME FIELD": "why Quill sway",
}
WHOLE = {
    "rebuild": "rebuild",
    "verify": "verify",
    "audit": "audit",
    "export": "export {file}.jsonl",
    "restore": "restore {file}.jsonl",
    "backup": "backup {file}.backup",
    "replay --html": "replay --html {file}.html",
    "run": "run --quiet {script}",
    "fix early": "fix {early} --yes --insert scorn Quill 1",
    "wiki": "wiki {file}.wiki",
}
AFTER_A_FIX = {
    "log": "log",
    "recap": "recap",
    "short fix": "fix {recent} --yes check Quill command 5",
    "undo of it": "undo",
    "undo of the early fix": "undo",
}
TYPED = {
    "counter": [RECORD],
    "a reason": [f"{RECORD} --reason wages"],
    "an open note": ["note --open Quill owes the ferry", "complete last"],
    "an asked roll": ["roll Quill 2d6 --ask", "auto"],
    "away": ["away Quill", "away Quill --back"],
    "a ruling": ["ruling a ledger hides the salt debt"],
}
RETELLINGS = {
    "replay --html": "replay --html {file}.html",
    "wiki": "wiki {file}.wiki",
    "history NAME": "history Quill",
    "history NAME --all": "history Quill --all",
}
STREAMING = "rebuild", "verify", "audit", "export", "restore"
_NUMBERED = r"^((?:fix|challenge|uphold|complete|ruling --on) )(\d+)"
EARLY = "scorn Quill 1"
REPEATS = 60
_RUN = ["run", "-", "--again"]
QUILL = 1  # the first entry adds this player
FROM_PYTHON = {
    "counter": lambda campaign: campaign.record(Count(QUILL, "coin", 1, relative=True)),
    "a reason": lambda campaign: campaign.record(Count(QUILL, "coin", 1, why="wages")),
    "a ruling": lambda campaign: campaign.record(Ruling("a ledger hides the salt debt")),
    "its precedents": lambda campaign: campaign.precedents(campaign.last),
    "sheet": lambda campaign: campaign.view().sheet("Quill", latest=10),
}


@dataclass
class Campaign:
    name: str
    location: str
    script: Path
    cast: int
    events: int = 0
    bytes: int = 0
    middle: int = 0
    recent: int = 0

    def beside(self, name):
        """A new location in the same kind of store."""
        return f"{self.location}_{name}" if "://" in self.location else f"{self.location}.{name}.db"


class Bench:
    def __init__(self, campaigns, folder):
        self.campaigns, self.folder = campaigns, folder
        self.times, self.peaks, self.serial = Timings(), {}, count()
        for campaign in campaigns:
            referee = Referee(campaign.location)
            campaign.events = referee.reads("rebuild")["events"]
            campaign.middle = referee.entry // 2

    def time(self, what, campaign, line, location=None, stdin=b""):
        command = TRACKER, "-c", location or campaign.location, *shlex.split(line)
        self.times.add(what, campaign.name, seconds(*command, stdin=stdin))

    def import_click(self):
        self.times.add("import click", "", seconds(sys.executable, "-c", "import click"))

    def evening(self):
        """Every recording command, each a process of its own."""
        verbs = {v for v in catalogue.MODULES if isinstance(catalogue.find(v), Recording)}
        assert verbs <= {line.split()[0] for line in EVENING}
        for line in EVENING:
            self.import_click()
            for campaign in self.campaigns:
                self.time(f"`{line.split()[0]}`", campaign, line)

    def commands(self, commands, rounds, campaigns=None):
        for turn in range(rounds):
            for campaign in campaigns or self.campaigns:
                referee = Referee(campaign.location)
                campaign.recent = referee.entry + 1
                referee.runs("\n".join(["check Quill command 3", *[RECORD] * 19]))
            for what, line in commands.items():
                self.import_click()
                for campaign in campaigns or self.campaigns:
                    self.time(what, campaign, line.format(roll=4 + turn % 14, **vars(campaign)))

    def typed(self, rounds):
        """The cost of one more line in a `play` that is already open, and in a script."""
        for _, (what, lines), (place, command) in product(
            range(rounds), TYPED.items(), {"prompt": ["play"], "script": _RUN}.items()
        ):
            once = "".join(f"{line}\n" for line in lines).encode()
            for campaign in self.campaigns:
                given = TRACKER, "-c", campaign.location, *command
                spent = seconds(*given, stdin=once * (1 + REPEATS)) - seconds(*given, stdin=once)
                self.times.add(f"{place}: {what}", campaign.name, spent / REPEATS / len(lines))

    def _whole_journal(self, campaign):
        """Each command that reads or writes the whole journal, and where to give it."""
        serial = next(self.serial)
        file = self.folder / f"scratch{serial}"
        restored, empty = campaign.beside(f"restored{serial}"), campaign.beside(f"run{serial}")
        Referee.begin(empty)
        places = dict.fromkeys(("restore", "fix early"), restored)
        places["run"] = empty
        for what, line in WHOLE.items():
            words = line.format(file=file, script=campaign.script, early=campaign.cast)
            yield what, words, places.get(what, campaign.location)
        for scratch in [*self.folder.glob("scratch*"), *self.folder.glob(f"*.r*{serial}.db")]:
            shutil.rmtree(scratch) if scratch.is_dir() else scratch.unlink()

    def whole_journal(self, campaign):
        empty = Referee.begin(campaign.beside(f"empty{next(self.serial)}"))
        self.time("start-up", campaign, "rebuild", empty.location)
        for what, words, location in self._whole_journal(campaign):
            self.time(what, campaign, words, location)

    def after_early_fix(self, campaigns, rounds):
        """Everyday commands, just after a fix that reaches back to the first entry."""
        for campaign in campaigns:
            referee = Referee(campaign.location)
            campaign.recent = referee.entry + 1
            referee.runs("\n".join(["check Quill command 3", *[RECORD] * 19]))
            seconds(
                TRACKER, "-c", campaign.location, "fix", "1", "--yes", "--insert", *EARLY.split()
            )
        for turn in range(rounds):
            for campaign in campaigns:
                for what, line in AFTER_A_FIX.items():
                    words = line.format(**vars(campaign))
                    if turn:
                        self.time(f"{what} after fix 1", campaign, words)
                    else:
                        command = TRACKER, "-c", campaign.location, *shlex.split(words)
                        self.peaks[f"{what} after fix 1"] = megabytes(*command)
                Referee(campaign.location).runs("redo")

    def backups(self, campaign, rounds):
        """`session end`, with the backup that it makes, beside a recording command."""
        for _ in range(rounds):
            self.time("record", campaign, RECORD)
            Referee(campaign.location).does("session start")
            with mock.patch.dict(os.environ, TRACKER_BACKUPS=str(self.folder / "backups")):
                self.time("session end and backup", campaign, "session end")

    def catching_up(self, campaign, rounds):
        """Taking one entry from another copy, beside `verify`."""
        other = shutil.copy(campaign.location, campaign.beside("other"))
        for _ in range(rounds):
            Referee(other).does(RECORD)
            self.time("catch-up by one entry", campaign, f"restore {shlex.quote(other)} --catch-up")
            self.time("verify", campaign, "verify")

    def masks(self, campaign, rounds):
        """The same script, after 100 characters have entered with masks or without."""
        for _ in range(rounds):
            for what, mask in ("run", ""), ("run with 100 masks", "--known-as Mask{}x"):
                referee = Referee.begin(campaign.beside(f"masks{next(self.serial)}"))
                referee.runs("\n".join(f"add Villain{n}x {mask.format(n)}" for n in range(100)))
                script = campaign.script.read_text(encoding="utf-8").splitlines()
                # Its corrections name entries by number, and those are now 100 further on.
                lines = [re.sub(_NUMBERED, lambda m: f"{m[1]}{int(m[2]) + 100}", n) for n in script]
                typed = "\n".join(lines).encode()
                self.time(what, campaign, "run --quiet -", referee.location, typed)

    def retellings(self, campaign, rounds):
        """The long views of a campaign with no mask and no undo, then with one of either."""
        villain = Referee(campaign.location).reads("cast --all")[-1]["name"]
        scripts = {
            "": "note all is well",
            " with a mask": f"conceal {villain} --known-as Hood",
            " after an undo": "note a slip\nundo",
        }
        copies = {}
        for number, (how, script) in enumerate(scripts.items()):
            copies[how] = shutil.copy(campaign.location, campaign.beside(f"retold{number}"))
            Referee(copies[how]).runs(script)
        for _, (what, line), how in product(range(rounds), RETELLINGS.items(), copies):
            file = self.folder / f"retold{next(self.serial)}"
            self.time(what + how, campaign, line.format(file=file), copies[how])

    def from_python(self, rounds):
        """Entries and a sheet, from a program that keeps the campaign open."""
        for campaign in self.campaigns:
            with tracker.Campaign.open(campaign.location, "Ada") as opened:
                for _ in range(rounds):
                    for what, task in FROM_PYTHON.items():
                        start = perf_counter()
                        task(opened)
                        self.times.add(f"Python: {what}", campaign.name, perf_counter() - start)

    def memory(self, campaign):
        def peak(what, words, location):
            self.peaks[what] = megabytes(TRACKER, "-c", location, *shlex.split(words))

        for what, line in EVERYDAY.items():
            peak(what, line.format(roll=18, **vars(campaign)), campaign.location)
        for what, words, location in self._whole_journal(campaign):
            if what in STREAMING:
                peak(what, words, location)

    def stock(self, campaign, rounds):
        """Stock's seconds for each event replayed or stored, and for a load and append."""

        def timed(what, work):
            start = perf_counter()
            done = work() or 1
            self.times.add(what, campaign.name, (perf_counter() - start) / done)

        entries = list(entries_of(campaign.location))
        gc.freeze()  # Stock is not to pay for walking that list.
        stock = Stock(self.folder / f"stock{next(self.serial)}.db")
        timed("stock append", lambda: stock.record(entries))
        for _ in range(rounds):
            timed("stock replay", stock.replay)
            timed("stock load and append", lambda: stock.load_and_append(QUILL))

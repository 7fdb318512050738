"""Seeded play full of forgotten secrets and their repairs, and what each audience can read of it.

Every text and name is a word of its own that begins with "zq", so a view shows it or does not.
With a release's `tracker` first on the path, `python -m tests.frozen.slips FILE SEEDS` stores
the campaigns that it records, and what it shows of them.
"""

import json
import lzma
import os
import re
import sys
from contextlib import chdir, closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.corrections.sitting import Sitting
from tracker import TrackerError

AUDIENCES = "", "--player Pete"
CAST = "add Pete 12 --as player", "add Mara 13 --as player", "add Crew 8 --size 4"

# In each pair, the second line is the first as it was meant. {w} and {n} are the same in both.
SLIPS = [
    ("note {w}", "note --secret {w}"),
    ("note {w} {n}", "note --to Mara {w} {n}"),
    ("ruling {w}", "ruling --secret {w}"),
    ("check {who} command {roll} --for {w}", "check {who} command {roll} --for {w} --secret"),
    ("roll {who} 3d6 --for {w}", "roll {who} 3d6 --for {w} --secret"),
    ("set {who} impression {w}", "set {who} reminder {w}"),
    ("add {n} {score} --impression {w}", "add {n} {score} --reminder {w}"),
    ("add {n} {score} --impression {w}", "add {n} {score} --secret"),
    ("add {n} {score}", "add {n} {score} --known-as {alias}"),
    ("add {n} {score}", 'add "{n} {alias}" {score} --known-as {w}'),
    ("dispute {n} {who} {other} Crew", "add {n} --secret"),
    ("session start {n}", "add {n} --known-as {alias}"),
    ("counter {who} {w} 3", "note --secret {w}"),
    ("modifier {who} penalty {w}", "note --secret {w}"),
    ("rename {who} {n}", "note --secret {n}"),
]
PLAY = [
    *(slip for pair in SLIPS for slip in pair),
    *["impress {who} {other} {roll}", "taunt {who} {other} 17 --bonus {w}", "scorn {who} 3"] * 2,
    *["platform {w} {who} --intent {alias}", "set {who} sway 2 --reason {w}", "close"],
    *["ruling --on {entry} {w}", "challenge {entry} {w}", "uphold {entry} {w}"],
    *["conceal {entry}", "conceal {entry}", "reveal {entry}", "reveal {entry} --to Pete"],
    *["conceal {who} --known-as {alias}", "conceal {who}", "reveal {who}", "reveal {who} --scores"],
    *["merge {who} {other} --yes", "scorn {who} 1 --force {n}", "conceal --scores"],
    *["undo", "undo", "redo", "undo --to {entry}"] * 2,
    *["fix {entry} --yes --reason {w} --strike", "fix {entry} --yes --reason {w} 8"] * 2,
]
REPAIRS = [
    ["undo", "{meant}"],
    ["undo --to {before}", "{meant}"],
    ["fix {slip} --yes --reason {reason} --strike", "{meant}"],
    ["fix {slip} --yes --reason {reason} {meant}"],
    ["fix {slip} --yes --reason {reason} note {reason}x", "conceal {slip}"],
    ["undo", "conceal {slip}"],
]


class Slips:
    def __init__(self, sitting, seed):
        self.sitting = sitting
        self.rng = Random(seed)
        self.words = 0
        for line in CAST:
            sitting.does(line)

    def word(self):
        self.words += 1
        return "zq" + "".join("bcdfghjklm"[int(digit)] for digit in f"{self.words:04}")

    def blanks(self):
        cast = list(self.sitting.state.cast.scan().values())
        # Pete and Mara keep their names, so that views can be asked for by them.
        others = [one.name for one in cast[2:]] or ["Crew"]
        last = self.sitting.entry
        return {
            "w": self.word(),
            "n": self.word().title(),
            "alias": self.word().title(),
            "who": f'"{self.rng.choice(others[-3:])}"',
            "other": f'"{self.rng.choice([*others, "Mara"])}"',
            "roll": self.rng.randint(3, 18),
            "score": self.rng.randint(9, 15),
            "entry": self.rng.randint(max(len(CAST) + 1, last - 6), max(len(CAST) + 1, last)),
        }

    def give(self, line):
        floor = re.match(r"undo|merge .* \"Mara\"", line)
        if not (floor and (line.startswith("merge") or self._only_the_cast_stands())):
            with suppress(TrackerError):
                self.sitting.does(line, luck=self.words)

    def _only_the_cast_stands(self):
        return self.sitting.console.campaign.undoable()[0] <= len(CAST)

    def slip(self):
        blanks = self.blanks()
        slip, meant = (line.format(**blanks) for line in self.rng.choice(SLIPS))
        before = self.sitting.entry
        self.give(slip)
        for _ in range(self.rng.choice([0, 0, 1, 2])):
            self.step()
        given = {"meant": meant, "before": before, "slip": before + 1, "reason": self.word()}
        for line in self.rng.choice(REPAIRS):
            self.give(line.format(**given))
            if self.rng.random() < 0.15:
                self.step()

    def step(self):
        line = self.rng.choice(PLAY)
        if self.rng.random() < 0.15 and not re.match("undo|redo|fix|merge", line):
            line = f"fix {{entry}} --yes {self.rng.choice(['', '--insert'])} {line}"
        self.give(line.format(**self.blanks()))

    def play(self, entries):
        while self.sitting.entry < entries:
            self.slip() if self.rng.random() < 0.3 else self.step()


def shown(sitting, audience):
    """Each word that some view shows, and the dice and new scores that each entry shows."""
    last = sitting.entry
    found = set()
    whys = [sitting.reads(f"why {number} {audience}") for number in range(1, last + 1)]
    log = sitting.reads(f"log --all {audience}")
    found.update(f"#{why['entry']} {dice['showed']}" for why in whys for dice in why["dice"])
    for row in log:
        for event in row["events"]:
            found.update(f"#{row['entry']} {key}" for key in ("roll", "influence") if key in event)
    views = ["rulings --all", "replay", "audit --all", "search zq --all", "status --all", "diff 3"]
    for at in [*range(len(CAST) + 1, last, 2), last]:
        views += [f"{view} --at {at}" for view in ("cast --all", "disputes", "sessions", "status")]
    views += [f"{view} --at {at}" for view in ("log --all", "replay") for at in range(9, last, 9)]
    read = [whys, log, *(sitting.reads(f"{view} {audience}") for view in views)]
    sitting.does(f"replay --html page.html --overwrite {audience}")
    text = json.dumps(read) + Path("page.html").read_text(encoding="utf-8")
    return found.union(re.findall(r"zq[b-m]{4}", text.lower()))


def record(seed):
    with TemporaryDirectory() as scratch, chdir(scratch), closing(Sitting("c.db")) as sitting:
        Slips(sitting, seed).play(36)
        sitting.does("export c.jsonl")
        return {
            "export": Path("c.jsonl").read_text(encoding="utf-8"),
            "shown": {audience: sorted(shown(sitting, audience)) for audience in AUDIENCES},
        }


if __name__ == "__main__":
    os.environ |= {"TRACKER_AUTHOR": "Ada", "TRACKER_BACKUPS": "none"}
    campaigns = [record(seed) for seed in range(int(sys.argv[2]))]
    Path(sys.argv[1]).write_bytes(lzma.compress(json.dumps(campaigns).encode()))

"""Seeded campaigns of any size, played through the tracker's own commands."""

import random
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import product

from tests.referee import Referee
from tracker.cli.console import Console
from tracker.domain.errors import TrackerError
from tracker.domain.state import Roster
from tracker.language.words import read_line

_SYLLABLES = ["an", "bel", "cor", "dru", "el", "fen", "gis", "hal", "ir", "jo", "kes", "lun", "mé"]
_WORDS = """harbour ledger storm barrel oath lantern debt rumour gate winter salt crown ferry
letter wolf bridge tithe feast knife orchard the a of and with before owes hides finds"""
_KINDS = ["", "", "", "--intoxicants", "--argument", "--debate", "--spectacle", "--trial"]


@dataclass(frozen=True)
class Shape:
    """How a table plays. The shares are of scenes. So many are `veiled`, and as many secret."""

    cast: int = 20
    present: int = 5
    scenes_a_session: int = 40
    note_words: int = 12
    disputes: float = 0.06
    notes: float = 0.2
    open_notes: float = 0.05
    reasons: float = 0.1
    rulings: float = 0.02
    undos: float = 0.02
    fixes: float = 0.005
    veiled: int = 0
    ordered: bool = False


class Table:
    def __init__(self, console, shape, seed):
        self.console, self.shape, self.random = console, shape, random.Random(seed)
        self.script = []
        names = ("".join(parts).title() for parts in product(_SYLLABLES, repeat=3))
        self.cast = ["Quill", *self.random.sample(list(names), shape.cast - 1)]
        self.players = self.cast[:4]

    @property
    def state(self):
        return self.console.campaign._journal.state

    def give(self, line):
        """Referees try things that the rules refuse, and so does this one."""
        with suppress(TrackerError):
            self.console.perform(read_line(line))
            self.console.held.clear()
            self.script.append(line)

    def roll(self):
        faces = [self.random.randint(1, 6) for _ in range(3)]
        return self.random.choice([sum(faces), ",".join(map(str, faces))])

    def words(self, count):
        return " ".join(self.random.choices(_WORDS.split(), k=count))

    def someone(self):
        return self.random.choice(self.players if self.random.random() < 0.6 else self.cast)

    def introduce(self):
        for name in self.cast:
            kind = "--as player" if name in self.players else f'--impression "{self.words(3)}"'
            self.give(f"add {name} {self.random.randint(10, 15)} --negotiate 11 {kind}")
        for number, name in enumerate(self.cast[len(self.cast) - self.shape.veiled :]):
            self.give(f"conceal {name} --known-as Mask{number}x")
            self.give(f"add Spy{number}x --secret")

    def scene(self, number):
        shape, chance = self.shape, self.random.random
        if number % shape.scenes_a_session == 0:
            self.give(f"session start --date 2026-10-02 {self.words(3)}")
        if chance() < shape.disputes:
            self.dispute()
        else:
            self.everyday()
        if chance() < shape.notes:
            self.give(f"note {'--secret ' * (chance() < 0.1)}{self.words(shape.note_words)}")
        if chance() < shape.open_notes:
            self.open_note()
        if chance() < shape.rulings:
            self.ruling()
        if chance() < shape.undos:
            before = self.state.entry
            self.everyday()
            if self.state.entry > before:
                self.give("undo")
        if chance() < shape.fixes:
            self.give(f"scorn {self.someone()} 2")
            mistake = self.state.entry
            for _ in range(self.random.randint(1, 15)):
                self.everyday()
            self.give(f"fix {mistake} --yes --reason misheard scorn {self.someone()} 1")

    def everyday(self):
        who, other, amount = self.someone(), self.someone(), self.random.randint(1, 6)
        lines = [
            f"check {who} negotiate {self.roll()}",
            f"check {who} command {self.roll()} --bonus {self.words(1)}",
            f"scorn {who} {amount}",
            f"ap {who} {amount}",
            f"loyalty {who}",
            f"court {who} {other} {self.roll()}",
            f"impress {who} {other} {self.roll()}",
            f"counter {who} coin +{amount}",
        ]
        line = self.random.choice(lines)
        explained = self.random.random() < self.shape.reasons
        if explained and self.random.random() < 0.8:
            self.give(f'{line} --reason "{self.words(6)}"')
        else:
            self.give(line)
            if explained:
                self.give(f"note --on last {self.words(6)}")
        self.pay()

    def pay(self):
        for owed in list(self.state.owing()):
            if owed.kind == "backlash":
                self.give(f"backlash {self.random.randint(1, 6)}")
                continue
            who = self.state.cast[owed.who].name
            partner = self.state.cast[owed.partner].name if owed.kind == "court" else ""
            self.give(f"{owed.kind} {who} {partner} {self.roll()}")
            if self.state.cast[owed.who].trouble > 1:
                self.give(f"focus {who}")
                self.give(f"loyalty {who}")

    def open_note(self):
        """Half are never completed, so a long campaign has thousands."""
        secret = "--secret " * (self.random.random() < 0.1)
        self.give(f"note --open {secret}{self.someone()} {self.words(8)}")
        still_open = list(self.state.rosters.each(Roster.OPEN_NOTES))
        if still_open and self.random.random() < 0.5:
            entry = self.random.choice(still_open)
            self.give(f'complete {entry} --reason "{self.words(4)}"')

    def ruling(self):
        on = self.state.entry
        chance = self.random.random()
        if chance < 0.5:
            self.give(f"ruling --on {on} {self.words(8)}")
        elif chance < 0.6:
            self.give(f'trouble {self.someone()} 3 --force "{self.words(4)}"')
        else:
            self.give(f"challenge {on} {self.words(6)}")
            self.give(f"uphold {on} {self.words(4)}")

    def dispute(self):
        name, kind = f"matter{self.state.entry}", self.random.choice(_KINDS)
        present = [self.random.choice(self.players)]
        present += self.random.sample([n for n in self.cast if n != present[0]], self.shape.present)
        watchers = present[2:]
        sides = ["guilty", "innocent"] if kind == "--trial" else ["aye", "nay"]
        terms = f'{watchers[0]} --charge "{self.words(2)}"' if kind == "--trial" else ""
        self.give(f"dispute {name} {' '.join(present)} {kind} {terms}")
        for side, who in zip(sides, present, strict=False):
            stated = f'platform {side} {who} --intent "{self.words(5)}"'
            self.give(f"join {who} {side}" if terms else stated)
        if self.shape.ordered:
            self.give(f"order {present[0]} {present[1]}")
        for turn in range(16):
            if not self.state.current:
                break
            self.turn(kind, present[turn % 2], present[1 - turn % 2], self.random.choice(watchers))
            if turn % 2:
                self.give("round")
        self.give(f"resume {name}")
        self.give("close")
        self.pay()
        if self.random.random() < 0.9:
            self.give(f"complete {name}")

    def turn(self, kind, actor, rival, watcher):
        attacks = [f"convince {actor} {watcher}"] * 4
        attacks += [f"taunt {actor} {rival}", f"threaten {actor} {rival}"]
        move = f"argue {actor}" if kind == "--argument" else self.random.choice(attacks)
        self.give(f"{move} {self.roll()}")
        if self.state.scene.attack and self.random.random() < 0.4:
            self.give(f"retort {rival} {self.roll()}")
        if attack := self.state.scene.attack:
            dice = self.random.choices("gggbbr", k=self.state.cast[attack.actor].wit)
            self.give(f"hit {''.join(dice)}")
        self.pay()


def generate(location, events, shape, seed=1):
    """Make a campaign of about so many events. Gives the script that would make it again."""
    Referee.begin(location)
    with closing(Console(str(location), "Ada")) as console, console.campaign.together():
        console.place, log = "script", console.campaign._journal.log
        log.progress = lambda done, total: None
        table, stored, scene = Table(console, shape, seed), 0, 0
        table.introduce()
        counted = 0
        while stored < events:
            table.scene(scene)
            scene += 1
            last = table.state.entry
            stored += sum(1 + len(e.events) for e in log.entries(counted + 1, last))
            counted = last
    return table.script

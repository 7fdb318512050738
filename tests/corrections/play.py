"""Seeded random play, as the lines that a referee would type.

A move is a template. Each {blank} in it is filled by the method of that name, with an eye on
the campaign so that most lines are legal. The rules refuse the rest.
"""

import os
from contextlib import suppress
from random import Random

from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.errors import TrackerError
from tracker.domain.rulebook import HOUSE_RULES

CASTING = [
    "add {new} {influence} --as player --negotiate 11 --perform 10 --command 10",
    "add {new} {influence} --speaks Norn --no-grit --impression tall --reminder {new}",
    "add {new} {influence} --size {few} --resolve 10",
    "add {new} {influence} --follows {who}",
    "add {new} 15",
]
OPENINGS = [
    "dispute {new} {many} --intoxicants --threshold 6",
    "dispute {new} {many} --target {few}",
    "dispute {new} {many} --argument",
    "dispute {new} {many} --debate",
    "dispute {new} {many} --spectacle --reward ale",
    "dispute {new} {many} --trial {who} --charge theft --judge {who} --threshold {few}",
    "dispute {new} players {many} --trial {who} --charge theft --juror {who} --juror {who}",
    "resume {dispute}",
]
LIFE = [
    *("scorn {who} {some}", "scorn {who} {influence}", "ap {many} {few}", "loyalty {who}"),
    *("focus {who}", "court {who} {who} {roll}", "impress {who} {who} {roll}"),
    *("taunt {who} {who} {roll}", "threaten {who} {who} {roll}", "trouble {who} {roll}"),
    *("check {who} command {roll} --against {who} {secret}", "roll {who} 2d6+1 {die},4 {secret}"),
    *("rename {who} {new}", "rename {dispute} {new}", "promote {group} {new}", "retire {who}"),
    *("learn {who} {new}", "modifier {who} {sign} curse", "modifier {modified} clear curse"),
    *("infamy {who} {few}", "counter {who} coin +{few}", "set {who} retired no"),
    *(
        "set {who} influence {influence}",
        "set {who} perform 12 --reason lessons",
        "set {who} sway {die}",
    ),
    *("set {who} trouble {die}", "set {who} reminder {new}", "set {who} status {some}"),
    *("choose {who} follow", "choose {who} refuse", "damage {who}", "complete {won}"),
    *("modifier {who} {sign} --with {who} debt", "modifier {reacting} clear debt"),
    *("bind {new} {who} {who} --intent {new}", "focus players {who}", "loyalty {who} {who}"),
    *("roll 2d6 {die},4 {secret}", "counter {many} coin {some}", "check {who} coin {roll}"),
    "choose {who} refuse --after {won}",
    "modifier {group} {sign} rabble",
    "check players command --against {who} --penalty fog --ask",
    "roll {who} 2d6 --for {new} --ask",
    "impress players {who} --ask",
    "check players coin --ask",
    "court {who} {who} --ask",
    "away {player}",
    "away {player} --played-by {player}",
    "away {absent} --back",
    *("choose {who} {who} follow", "complete {won} {won}", "order {many}", "order --end"),
    *("modifier {who} {sign} --with {group} debt", "promote {group} {new}"),
]
REGISTER = [
    *(
        "session start --date 2026-10-02 {new}",
        "session end",
        "session start --date 2026-10-02 --number {some}",
        "note {secret} {new}",
        "note {secret} --open {new}",
        "note {secret} --on {entry} {new}",
        "complete {open_note} --reason {new}",
        "scorn {who} 2 --reason {new}",
    ),
    *("rule {house_rule}", "ruling {secret} --on {entry} {new}", "challenge {entry} {new}"),
    *("uphold {entry}", "overturn {entry} {new}", "reveal {hideable}", "conceal {hideable}"),
]
SIDES = ["platform {new} {observer} {property} --intent {new}", "join {observer} {platform}"]
ATTACKS = [
    *["convince {supporter} {observer} {roll}"] * 4,
    *("taunt {supporter} {supporter} {roll}", "threaten {supporter} {supporter} {roll}"),
    *("deceive {supporter} {platform} {roll}", "defend {supporter}"),
    "convince {supporter} {observer} {roll} --for {platform}",
]
CONDUCT = [
    *("round", "exchange", "interference {supporter}", "tension 1 --by {supporter} {new}"),
    *("join {who}", "join {who} {platform}", "leave {supporter}", "close", "target {some}"),
    *("platform {new} {who} {property}", "steal {platform} {stolen}", "target"),
    *("set {current} threshold {die}", "set {current} intoxicants yes"),
    *("set {current}/{platform} sway {few}", "set {supporter} guards {few}"),
    *("order {present}", "order {present}", "join {who} {who} {platform}"),
]
TURNS = [
    *("pass", "pass", "pass {supporter}", "defend", "convince {observer} {roll}"),
    *("taunt {supporter} {roll}", "deceive {platform} {roll}", "argue {roll}"),
]
SPECIAL = {
    "argument": ["argue {supporter} {roll}"],
    "debate": ["speaker {supporter}", "round", "interference {supporter}"],
    "trial": ["clue {platform} {new}", "fraud {clue}"] * 2 + ["tension 2"],
}
ANSWERS = [
    *["hit {effect}"] * 5,
    *("retort {who} {roll}", "retort {attacked} {roll}", "insight {attacked} {roll}"),
    *("drop", "auto", "allow"),
]


def seeds(committed):
    """A few seeds, or as many as SEEDS says for a longer search."""
    return range(int(os.environ.get("SEEDS", committed)))


class Blanks:
    """What may fill a template, for the campaign at one point. Raises IndexError if nothing can."""

    def __init__(self, play, state):
        self.play, self.state, self.pick = play, state, play.rng.choice
        self.cast = list(state.cast.scan().values())
        self.seats = state.current.seats if state.current else {}

    def __getitem__(self, blank):
        return getattr(self, blank)()

    def name(self, among):
        return self.pick(list(among)).name

    def new(self):
        self.play.names += 1
        return f"N{self.play.names:05}"

    def who(self):
        return self.name([c for c in self.cast if not (c.retired or c.eliminated)] or self.cast)

    def many(self):
        return " ".join(dict.fromkeys(self.who() for _ in range(6)))

    def eldest(self):
        return self.cast[0].name

    def player(self):
        return self.name(self.state.players())

    def absent(self):
        return self.name(self.state.cast[absence.who] for absence in self.state.scene.away)

    def group(self):
        return self.name(c for c in self.cast if c.kind == "group")

    def modified(self):
        return self.name(c for c in self.cast if c.modifiers)

    def reacting(self):
        who = self.pick([c for c in self.cast if c.reactions])
        return f"{who.name} --with {self.state.cast[who.reactions[0].other].name}"

    def present(self):
        return " ".join(self.name(self.state.cast[w] for w in self.seats) for _ in range(3))

    def supporter(self):
        return self.name(self.state.cast[w] for w, seat in self.seats.items() if seat.platform)

    def observer(self):
        return self.name(self.state.cast[w] for w, seat in self.seats.items() if not seat.platform)

    def attacked(self):
        return self.name(c for c in self.cast if c.id == self.state.scene.attack.target)

    def dispute(self):
        return self.name(self.state.unfinished())

    def won(self):
        return self.name(d for d in self.state.disputes.scan().values() if d.winner)

    def current(self):
        return self.state.current.name

    def platform(self):
        return self.name(self.state.current.platforms.values())

    def clue(self):
        return self.name(self.state.current.clues.values())

    def entry(self):
        return f"#{self.pick(list(self.play.script)[-12:])}"

    def open_note(self):
        return f"#{self.pick([n for n, x in self.play.script.items() if '--open' in x])}"

    def hideable(self):
        lines = self.play.script.items()
        return f"#{self.pick([n for n, x in lines if x.startswith(('note', 'check', 'roll'))])}"

    def house_rule(self):
        key = self.pick(list(HOUSE_RULES))
        numbers = {"check-dice": ["2d8", "3d6"], "threshold": ["2", "5"]}
        return f"{key} {self.pick(numbers.get(key) or HOUSE_RULES[key].others)}"

    def roll(self):
        faces = [self.pick([1, 2, 3, self.die()]) for _ in range(3)]
        dice = self.pick([sum(faces), sum(faces), self.some() + 2, ",".join(map(str, faces))])
        return f"{dice} {self.pick(['', '', '', '--bonus luck', '--penalty mud --penalty rain'])}"

    def effect(self):
        attack = self.state.scene.attack
        count = 0 if attack.kind == "deceive" else self.state.cast[attack.actor].wit
        faces = self.pick(["bbbgr", "123445556"])
        return ",".join(self.pick(faces) for _ in range(count))

    def die(self):
        return self.pick(range(1, 7))

    def few(self):
        return self.pick(range(1, 4))

    def some(self):
        return self.pick(range(1, 15))

    def influence(self):
        return self.pick(range(7, 17))

    def secret(self):
        return self.pick(["", "--secret"])

    def sign(self):
        return self.pick(["bonus", "penalty"])

    def stolen(self):
        return self.pick(["conventional", "radical"])

    def property(self):
        return self.pick(["", "--conventional", "--radical", "--questionable"])


class Play:
    """`script` holds each line of plain play that was recorded, by its entry."""

    def __init__(self, sitting, seed):
        self.sitting, self.rng = sitting, Random(seed)
        self.script, self.names = {}, 0

    def moves(self, state):
        dispute, chance = state.current, self.rng.random
        if len(state.cast.scan()) < 5:
            return CASTING
        # Long play gives one character more counters than a record takes.
        if 0 <= len(self.script) - 300 <= IN_THE_RECORD:
            return ["counter {eldest} {new} +{few}"]
        if state.scene.attack and chance() < 0.9:
            return ANSWERS
        if (owed := list(state.owing())) and chance() < 0.5:
            owed = self.rng.choice(owed)
            return [_payment(state, owed)] * 8 + ["auto", "auto", _waiver(state, owed)]
        if state.scene.order and not dispute and chance() < 0.5:
            return ["pass", "pass", "pass {who}", "round", "order --end"]
        if not dispute or chance() < 0.15:
            return self.rng.choice([LIFE, LIFE, LIFE, REGISTER, REGISTER, OPENINGS, CASTING])
        if len({seat.platform for seat in dispute.seats.values()} - {0}) < 2 and chance() < 0.8:
            return SIDES
        if dispute.order and chance() < 0.4:
            return TURNS
        return self.rng.choice([ATTACKS, ATTACKS, CONDUCT, SPECIAL.get(dispute.kind, ATTACKS)])

    def propose(self, state):
        """A line that is likely to be legal in this state."""
        while True:
            with suppress(IndexError):
                verb, *rest = (
                    self.rng.choice(self.moves(state)).format_map(Blanks(self, state)).split()
                )
                forced = ["--force", "drama"] * (self.rng.random() < 0.06 and "--force" not in rest)
                return " ".join([verb, *forced, *rest])

    def attempt(self, line):
        """Whether the line made an entry. One that is refused must leave no trace."""
        before = self.sitting.entry
        try:
            self.sitting.does(line, luck=before + 1)
        except TrackerError:
            self.sitting.journal.flush()
            assert self.sitting.journal.store.last_entry() == before, line
        return self.sitting.entry > before

    def step(self):
        while not self.attempt(line := self.propose(self.sitting.state)):
            pass
        # An entry keeps its actor through a fix, so the script has to name who was up.
        number, acts = self.sitting.entry, line.split()[0] in {move.split()[0] for move in TURNS}
        self.script[number] = self.sitting.view.entry(number).head.line if acts else line

    def steps(self, count):
        for _ in range(count):
            self.step()
        return self

    def propose_fix(self, reach=25):
        """An entry of the story, what to do there, and the new line if one is needed."""
        story = self.sitting.view
        entry = self.rng.choice(list(story.corrected(1, story.last))[-reach:])
        action = self.rng.choice(["", "", "--strike", "--insert"])
        if action == "--strike":
            return entry.number, action, ""
        *words, last = entry.head.line.split()
        if not action and last.isdigit() and self.rng.random() < 0.8:
            return entry.number, action, " ".join([*words, str(self.rng.randint(1, 16))])
        state = story.state_before(entry)
        for event in entry.events if action else ():
            event.apply(state)
        return entry.number, action, self.propose(state)

    def fix(self):
        while True:
            on, action, line = proposed = self.propose_fix()
            if self.attempt(f"fix {on} --yes {action} {line}"):
                return proposed

    def stumble(self, count):
        """Play, with every sort of correction mixed in."""
        for _ in range(count):
            match self.rng.choice(["play"] * 6 + ["fix"] * 3 + ["undo", "undo", "redo", "back"]):
                case "fix" if self.sitting.state.cast.scan():
                    self.fix()
                case "undo" | "redo" as verb:
                    self.attempt(verb)
                case "back":
                    self.attempt(f"undo --to {max(0, self.sitting.entry - 4)}")
                    self.attempt(self.rng.choice(["redo", "status"]))
                case _:
                    self.step()
        return self


def _waiver(state, owed):
    owing = state.disputes[owed.dispute].platforms if owed.platform else state.cast
    return f"drop {owing[owed.who].name} --force mercy"


def _payment(state, owed):
    if owed.kind == "backlash":
        return "backlash {die}"
    if asked := owed.asked:
        what = asked.score or asked.dice or state.cast[asked.other].name
        dice = "{die},{die}" if asked.dice else "{roll}"
        return f"{asked.verb} {state.cast[owed.who].name} {what} {dice}"
    partner = state.cast[owed.partner].name if owed.partner else ""
    return f"{owed.kind} {state.cast[owed.who].name} {partner} {{roll}}"

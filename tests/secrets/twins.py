"""Two campaigns, played in step, that differ in every secret and in nothing else.

Their villains have other true names, and scores and dice that are both higher by `edge`, so
that all comes out alike in public. Each secret move is drawn apart for each.
"""

import re
import shlex
from random import Random

from tests.corrections.views import every_view
from tracker.cli.arguments import FORMATS

PLAYERS = ["Pete", "Mara"]
MASKS = ["Stranger", "Shadow"]
PUBLIC = [*PLAYERS, "Reeve", *MASKS]
HIDDEN_SCORES = ["Reeve", *MASKS]

# In a line, {who!t} is a name as typed, and {roll} a roll of `who`.
LIFE = [
    "note {word}",
    "check {who} command {roll}",
    "scorn {who} {some}",
    "trouble {who} {roll}",
    "focus {who}",
    "court {who} {other} {roll}",
    "impress {who} {other} {roll}",
    "taunt {who} {other} {roll}",
    "threaten {who} {other} {roll}",
    "ap Pete Mara {few}",
    "set {who} impression {word}",
    "challenge {open} {word}",
    "uphold {open}",
    "ruling --on {open} {word}",
    "session start --date 2026-10-02",
    "rule modifiers stack",
    "dispute {word} {who} {other} Crew --threshold 5",
    "undo",
    "undo",
    "redo",
    "undo --to {recent}",
    "fix {open} {yes} --strike",
    "fix {open} {yes} --insert scorn {who} {some}",
    "fix {open} {yes} --insert rule check-dice 1d12",
    "fix {open} {yes} --reason {word} note {word}",
    "fix {open} {yes} --insert check {who} command {roll}",
    "fix {open} {yes} --reason {text} --strike",
    "check {who} command {roll} --for {text}",
    "set Pete sway 2 --reason {text}",
    "note -- {text}",
]
# Each is taken back at once, and its {own} text differs between the two campaigns.
SLIPS = [
    ("note -- {own}", "undo"),
    ("ruling --on {open} -- {own}", "fix last --yes --reason {text} --strike"),
    ("note -- {own}", "fix last --yes --reason {text} note {word}"),
    ("check Pete command {roll} --for {own}", "undo"),
    ("check Pete command {roll} --bonus {own}", "fix last --yes check Pete command {roll}"),
    ("court Pete Mara {roll} --penalty {own}", "undo"),
    ("scorn Pete {few} --reason {own}", "undo"),
    ("modifier Pete bonus {own}", "fix last --yes --strike"),
    ("set Pete impression {own}", "fix last --yes set Pete impression {word}"),
    ("add {name} 12 --impression {own}", "undo"),
    ("counter Pete {name} 3", "undo"),
    ("rename Crew {name}", "undo"),
]
AWKWARD = [
    '{} said "no" to 9',
    "{} -- a dash — and another",
    "--reason {} --to Pete",
    '"{}"',
    "“{}” --secret",
    "it's {}'s \\ --force x",
]
QUARREL = [
    *("platform {word} {who}", "join {who} {platform}", "order {who} {other}", "round"),
    *["convince {who} Crew {roll}", "threaten {who} {other} {roll}"] * 3,
    *("defend {who}", "choose {who} follow", "resolve Crew 9", "close"),
]
ANSWERS = ["hit bbg", "hit bb", "hit bbb", "retort {who} {roll}", "insight {who} {roll}", "drop"]
SECRETS = [
    "note --secret -- {text}",
    "note --to Ines -- {text}",
    "ruling --secret --on {any} {word}",
    "check {who} negotiate {some} --secret --for {text} --against {other} --bonus {word}",
    "roll {who} 2d{sides} 3 --to Ines",
    "set {who} reminder {word}",
    "counter {villain} {word} {few}",
    "modifier {villain} bonus --with {spy} {word}",
    "infamy {villain} {few}",
    "add {word} {influence} --secret --reminder {text}",
    "scorn {spy} {some}",
    "trouble {spy} {some}",
    "taunt {spy} {spy} 18",
    "court {spy} {spy} {some}",
    "check {who} command {some} --against {spy}",
    "rename {spy} {word}",
    "retire {spy}",
    "challenge {secret} {word}",
    "overturn {secret} {word}",
    "ruling --on {secret} {word}",
    "reveal {secret} --to Ines",
    "fix {secret} --yes --reason {text} note --secret {word}",
    "fix {secret} --yes --reason {text} --strike",
    "fix {secret} --yes {some}",
    "fix {any} --yes --reason {word} --insert note --secret {word}",
]
BACKSTAGE = ["dispute {word} {spy} {spy}", "platform {word} {spy}"]


def awkward(pattern, word):
    """A text with quotes, dashes or what looks like an option, as one word of a shell's line."""
    return shlex.quote(pattern.format(word))


class Twin:
    def __init__(self, sitting, mark, edge):
        self.sitting, self.mark, self.edge = sitting, mark, edge
        self.rng, self.words = Random(mark), 0
        self.true = {"Stranger": f"{mark}duke", "Shadow": f"Lady {mark}"}
        skills = " ".join(f"--{skill} {10 + edge}" for skill in ("command", "negotiate", "perform"))
        scores = f"{13 + edge} {skills} --resolve {8 + edge}"
        script = [f"add {name} 12 --as player --negotiate 11" for name in (*PLAYERS, "Ines")]
        script += ["add Crew 8 --size 4", "conceal --scores", "reveal Crew --scores"]
        script += [f"add Reeve {scores}" + f" --reminder {mark}" * bool(edge)]
        script += [f"add {mark}duke {scores} --known-as Stranger"]
        script += [
            f'add "Lady {mark}" {scores} --secret',
            f'reveal "Lady {mark}" --known-as Shadow',
        ]
        script += [
            f"set {name} {field} 9" for name in HIDDEN_SCORES for field in ("sway", "status")
        ]
        script += [f"add {mark}spy{n} {9 + edge} --secret" for n in range(2)]
        for line in script:
            sitting.does(line)
        self.first = sitting.entry + 1
        self.settled = sitting.entry

    def tries(self, line):
        """All that players could learn from a command: its answer, its error and its status."""
        status, out, err = self.sitting.shell.tries(line)
        return re.sub(
            r"\b[0-9a-f]{16,64}\b|(?<=Backed up in)\s+\S+", "SEAL", f"{status}\n{out}\n{err}"
        )

    def plays(self, template, blanks):
        who, other = (f'"{self.true.get(blanks[k], blanks[k])}"' for k in ("who", "other"))
        roll = blanks["roll"] + self.edge * (blanks["who"] in HIDDEN_SCORES)
        name = f"{self.mark}{blanks['word']}"
        own = {"who": who, "other": other, "name": name, "own": awkward(blanks["pattern"], name)}
        rolled = {"roll": roll} if "{who}" in template else {}
        return self.tries(template.format(**blanks | own | rolled))

    def keeps_a_secret(self, backstage):
        """Record some secret. Gives what was said of it."""
        while True:
            self.words += 1
            pick, view = self.rng.choice, self.sitting.view
            table = self.sitting.console.campaign.view()
            secrets = [
                e.number for e in table.recorded(self.first, view.last) if e.is_unseen_secret
            ]
            spies = [
                c.name for c in view.state.cast.scan().values() if view.visibility(c.id).secret
            ]
            blanks = {"who": pick(PUBLIC), "other": pick(PUBLIC), "villain": pick(HIDDEN_SCORES)}
            blanks |= {"some": pick(range(3, 15)), "few": pick([1, 2]), "sides": pick([4, 20])}
            blanks |= {
                "any": pick(range(self.first - 1, view.last + 1)),
                "secret": pick([0, *secrets]),
            }
            blanks |= {"influence": pick(range(7, 17)), "word": f"{self.mark}{self.words}"}
            blanks["text"] = awkward(pick(AWKWARD), blanks["word"])
            template = pick(SECRETS + BACKSTAGE * 3 * backstage)
            line = re.sub("{spy}", lambda _, spies=spies: self.rng.choice(spies), template)
            said = self.tries(line.format(**blanks))
            if self.sitting.entry > view.last:
                return "" if template.startswith("fix") else said


class Twins:
    """`said` pairs all that the table was told in each."""

    def __init__(self, sit, seed):
        self.rng = Random(seed)
        self.pair = Twin(sit(), f"xyzzy{seed}x", 0), Twin(sit(), f"plugh{seed}x", 2)
        self.said, self.words = [], 0

    @property
    def table(self):
        return self.pair[0].sitting.console.campaign.view()

    def play(self, moves):
        for _ in range(moves):
            if self.rng.random() < 0.3:
                idle = not self.table.state.current
                said = [twin.keeps_a_secret(backstage=idle) for twin in self.pair]
                self.said += [("a secret", *said)] if all(said) else []
            elif self.rng.random() < 0.2:
                self._slip()
            else:
                template, blanks = self._public_move()
                said = [twin.plays(template, blanks) for twin in self.pair]
                self.said.append((template.format(**blanks), *said))
            assert len({twin.sitting.entry for twin in self.pair}) == 1, self.said[-1]
        return self

    def _slip(self):
        """The table hears the slip itself, but not once it is taken back."""
        slip, repair = self.rng.choice(SLIPS)
        _, blanks = self._public_move()
        said = []
        for twin in self.pair:
            before = twin.sitting.entry
            twin.plays(slip, blanks)
            said.append(twin.plays(repair, blanks) if twin.sitting.entry > before else "")
        self.said.append((f"{slip}; {repair}", *said))
        for twin in self.pair:  # No undo or redo may bring it back.
            twin.sitting.does("note settled")
            twin.settled = twin.sitting.entry

    def _public_move(self):
        table, pick = self.table, self.rng.choice
        state, first = table.state, self.pair[0].first
        seated = [state.cast[who].name for who in state.current.seats] if state.current else []
        people = [name for name in seated if name in PUBLIC]
        people = people if len(people) > 1 and self.rng.random() < 0.9 else PUBLIC
        who, other = self.rng.sample(people, 2)
        self.words += 1
        platforms = [p.name for p in state.current.platforms.values()] if state.current else []
        open_entries = [entry.number for entry in table.corrected(first, table.last)]
        blanks = {"who": who, "other": other, "word": f"w{self.words}", "roll": pick(range(3, 11))}
        blanks |= {"some": pick(range(1, 12)), "few": pick([1, 2]), "yes": pick(["", "--yes"])}
        blanks |= {"open": pick(open_entries or [999]), "platform": pick(platforms or ["none"])}
        settled = self.pair[0].settled
        blanks |= {"recent": max(settled, table.last - 3)}
        blanks |= {"pattern": pick(AWKWARD), "text": awkward(pick(AWKWARD), blanks["word"])}
        moves = ANSWERS if state.scene.attack else pick([QUARREL, LIFE]) if seated else LIFE
        template = pick(moves)
        too_early = self.pair[0].sitting.console.campaign.undoable()[0] <= settled
        return "note early" if template == "undo" and too_early else template, blanks

    def assert_alike(self, views):
        first, second = self.pair
        with first.sitting.shell.kept_open(), second.sitting.shell.kept_open():
            for view in views:
                one, other = first.tries(view), second.tries(view)
                assert one == other, f"{view}\n{one}\n{other}"

    def views(self):
        """Commands that cover every view, for the table and for players who were told nothing."""
        table, pick = self.table, self.rng.choice
        disputes = [dispute.name for dispute in table.state.disputes.scan().values()]
        entries = map(str, range(1, table.last + 1))
        marks = [twin.mark for twin in self.pair]
        for verb, rest in every_view(
            PUBLIC, disputes[-2:], entries, ["w", "x", "Stranger", *marks]
        ):
            audience = pick(["", "", "--player Pete", "--player Mara"])
            at = pick(["", "", f"--at {pick(range(1, table.last + 1))}"])
            yield f"{verb} --format {pick(FORMATS)} {audience} {at} {rest}"
        yield from (f"sheet {name}" for twin in self.pair for name in twin.true.values())
        yield from (
            "log --secrets --all",
            "expect last roll 9",
            "expect Stranger sway 9",
            "sheet x",
        )

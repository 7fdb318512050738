"""Whatever a referee types and forces, the campaign stays sane and can be told."""

import random

import pytest

from tests.rules.table import CAST, opening, plays

PEOPLE = ["Mara", "Pete", "Orrin", "Wren", "Crew"]
KINDS = ["", "--debate", "--argument", "--intoxicants", "--trial Pete --charge theft"]
MOVES = """
convince {a} {b} {roll}|convince {a} {b} {roll} --for {side}|taunt {a} {b} {roll}
threaten {a} {b} {roll}|deceive {a} {side} {roll}|retort {a} {roll}|insight {a} {roll}|defend {a}
hit {dice}|hit {dice}|hit {dice}|hit|drop|argue {a} {roll}|speaker {a}|backlash {n}
backlash {n} --for {side}|join {a}|join {a} {side}|join {a} {side}|leave {a}|platform {side} {a}
steal {side} radical|round|exchange|interference {a}|tension 1 --by {a}|target|target {n}|close
dispute d{n} {a} {b} Crew {kind}|resume d{n}|resume mutiny|clue {side} c{n}|fraud c{n}
scorn {a} {roll}|trouble {a} {roll}|focus {a}|loyalty {a}|ap {a} {n}|court {a} {b} {roll}
resolve {a} {roll}|choose {a} follow|choose {a} refuse|damage {a}|complete mutiny|promote Crew m{n}
set {a} retired yes|set {a} retired no|set {a} eliminated no|set {a} trouble {n}
set mutiny/{side} sway {n}|set d{n}/{side} sway 3|set {a} guards 0
"""


def move(dice):
    template = dice.choice(MOVES.strip().replace("\n", "|").split("|"))
    a, b = dice.sample(PEOPLE, 2)
    return template.format(
        a=a,
        b=b,
        roll=dice.randint(3, 12),
        n=dice.randint(1, 4),
        side=dice.choice(["home", "stay", "raft", "guilty"]),
        kind=dice.choice(KINDS),
        dice="b" * dice.randint(2, 3),
    )


@pytest.mark.parametrize("seed", range(4))
def test_forced_play_leaves_a_sound_record(referee, seed):
    dice = random.Random(seed)
    plays(referee, CAST, opening(f"--threshold 8 {KINDS[seed % 4]}"))
    with referee.kept_open():
        for _ in range(250):
            line = move(dice) + dice.choice(["", " --force whim"])
            outcome = referee.tries(line)
            assert not (outcome.status and "--force whim" in line and "Rule (" in outcome.err)
    assert referee.entry > 60
    for name in PEOPLE:
        sheet = referee.reads(f"sheet {name}")
        assert 0 <= sheet["sway"] <= sheet["influence"]
        assert sheet["guards"] >= 0
        assert not (sheet["eliminated"] and sheet["owes"])
    for view in ("status", "replay", "history mutiny", "auto", "audit", "verify"):
        referee.does(view)

"""Words that a reader could not see when they were typed stay unseen, whatever is corrected."""

import random

import pytest

from tests.secrets.scenes import script
from tracker import Campaign

SAYINGS = [
    *("note {w}", "note --secret {w}", "note --to Pete {w}", "note --to Mara {w}"),
    *("set Pete impression {w}", "set Pete reminder {w}", "roll 1d6 --secret --for {w}"),
]
LINES = [
    *(f"fix {{n}} --yes --reason {{w}}r {saying}" for saying in SAYINGS),
    *(f"fix {{n}} --yes --insert {saying}" for saying in SAYINGS[:3]),
    *["fix {n} --yes --reason {w} --strike", "undo"] * 3,
    *("ruling --on {n} {w}", "challenge {n} {w}", "redo"),
]


def seen(referee, reader, past=False):
    entries = range(3, referee.entry + 1)
    views = ["log --all", "rulings --all", *(f"why {number}" for number in entries)]
    if past:
        views += [f"{view} --at {number}" for number in entries for view in ("log", "replay")]
    with referee.kept_open():
        return "".join(referee.does(f"{view} --format json {reader}") for view in views)


@pytest.mark.parametrize("seed", range(28, 36))
def test_no_correction_shows_what_was_typed_unseen(referee, seed):
    chance, reader, unseen = random.Random(seed), ["", "--player Pete"][seed % 2], []
    referee.runs(script("note a; note --secret b; note c; note d; note e"))
    for step in range(9):
        word = f"xyzzy{step}"
        line = chance.choice(LINES).format(w=word, n=chance.choice([3, 3, 3, 4]))
        if referee.tries(line).status == 0 and word not in seen(referee, reader):
            unseen.append(word)
    shown = seen(referee, reader, past=True)
    while not referee.reads("why 5")["undone"]:
        referee.does("undo")
    shown += seen(referee, reader, past=True)
    assert [word for word in unseen if word in shown] == [], referee.does("log --all --referee")


@pytest.mark.parametrize("steps", ["", "redo", "redo undo", "redo undo redo"])
def test_a_page_challenge_is_said_of_the_wording_that_stood(referee, steps):
    referee.runs(script("add Spy 12; scorn Spy 1; fix last --yes scorn Pete 1; undo"))
    with Campaign.open(referee.location, "Ada") as campaign:
        campaign.challenge(campaign.view().find("Pete"), campaign.last - 2, "xyzzy")
    assert "xyzzy" in referee.does("log --all")
    for line in [*steps.split(), "conceal Spy"]:
        referee.does(line)
    assert "xyzzy" not in referee.does("log --all")

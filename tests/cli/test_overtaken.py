"""A player's move comes in while the referee is typing."""

import pytest

from tests.cli.screen import Terminal
from tracker import Campaign

SCENE = """
rule phones dice
add Ann 13 --as player
add Bob 12 --as player
add Voss 13
add Crew --size 8
dispute row Ann Bob Voss Crew --threshold 9
platform home Ann Bob
platform stay Voss
order Ann Voss Bob
scorn Bob 12
scorn Ann 13
"""


@pytest.fixture
def prompt(referee):
    referee.runs(SCENE)
    terminal = Terminal("-c", referee.location, "play")
    terminal.reads("")
    yield terminal
    terminal.child.close(force=True)


def test_it_asks_only_if_the_line_now_means_something_else(prompt, referee):
    def overtake(typed, player, line):
        prompt.reads("")
        prompt.press(typed)
        prompt.reads(typed)
        with Campaign.open(referee.location) as campaign:
            move = next(move for move in campaign.moves(player) if move.line == line)
            campaign.move(player, move.id, "17" if move.dice else "")
        prompt.press("\r")

    def latest():
        prompt.reads("")
        return referee.reads("log")[-1]["command"]

    overtake("convince Crew 17", "Ann", "convince Ann Crew")
    prompt.shows("Voss is up, not Ann.")
    prompt.press("\r")
    prompt.shows("Left as it was.")
    assert latest() == "convince Ann Crew 17"

    overtake("pass", "Bob", "check Bob command")
    prompt.shows("Voss passes.")

    overtake("ruling --on last fine", "Bob", "check Bob command")
    prompt.shows("`last` became #15.")
    prompt.press("n\r")

    overtake("9", "Bob", "trouble Bob")
    prompt.shows("It would be `trouble Ann`.")
    prompt.press("y\r")
    prompt.shows("Ann checks for trouble")

    overtake("defend Voss", "Bob", "pass Bob")
    prompt.shows("Voss defends")

"""What the table does not know is marked wherever the referee reads it."""

import re

import pytest

SCENE = """
add Ann 13 --as player
add Bob 12 --as player
add Crew 8 --size 4
session start
add Duke 14 --known-as Stranger
{scores}
court Duke Ann 4
impress Duke Ann 4
scorn Duke 20
bind oath Duke Ann
dispute quarrel Ann Bob Duke Crew
platform sail Duke
platform stay Ann
convince Duke Crew 4
ruling --secret the Duke may lie
"""
MARK = re.compile(r"\((partly )?secret\)")


@pytest.fixture(params=["", "reveal Duke --scores"])
def masked(referee, request):
    referee.runs(SCENE.format(scores=request.param))
    return referee


@pytest.mark.parametrize("view", ["history Ann", "recap", "rulings", "replay", "search Duke"])
def test_each_line_with_a_true_name_is_marked(masked, view):
    shown = masked.does(f"{view} --referee --format markdown").splitlines()
    naming = [line for line in shown if "Duke" in line]
    assert naming
    assert [line for line in naming if not MARK.search(line)] == []


@pytest.mark.parametrize("view", ["sheet Ann", "status", "diff 3", "history quarrel", "cast"])
def test_a_summary_says_whom_players_know_by_another_name(masked, view):
    assert "Duke (known as Stranger" in masked.does(f"{view} --referee")


def test_nothing_is_marked_for_the_table_or_once_all_is_revealed(masked):
    assert not MARK.search(masked.does("history Ann") + masked.does("recap"))
    masked.does("reveal Duke")
    masked.tries("reveal Duke --scores")
    assert "courts Ann" in (history := masked.does("history Ann --referee"))
    assert not MARK.search(history)

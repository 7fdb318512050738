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
MARK = re.compile(r"\((secret|hidden: [a-z, ]+)\)")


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


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("check Duke command 9 --for poison", "(hidden: name, scores, dice)"),
        ("scorn Duke 1", "(hidden: name, scores)"),
        ("impress Ann Duke 9", "(hidden: name)"),
        ("set --reason ill Duke impression pale", "(hidden: name, reason)"),
        ("add Kim --reminder x", "(hidden: reminder)"),
        ("check Duke command 9 --secret", "(secret)"),
    ],
)
def test_the_mark_says_what_is_hidden(referee, line, mark):
    referee.runs("add Ann --as player\nadd Duke --known-as Stranger")
    assert referee.does(f"--referee {line}").startswith(f"#3 {mark} ")

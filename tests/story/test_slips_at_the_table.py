"""Lines that a referee would expect to work, or to be told how to mend."""

import pytest

ROW = """
add Ann 13 --as player
add Bob 12 --as player
add "Judge Voss" 13
session start
dispute row Ann Bob Voss
platform home Ann Bob
"""


@pytest.fixture
def table(referee):
    referee.runs(ROW)
    return referee


@pytest.mark.parametrize(
    ("word", "option"), [("row", "dispute"), ("1", "session"), ("Judge Voss", "character")]
)
def test_replay_takes_a_bare_name_or_number(table, word, option):
    assert table.does(f"replay {word}") == table.does(f"replay --{option} {word}")


def test_replay_joins_a_bare_word_to_its_options(table):
    assert table.does("replay row --character Bob") == table.does("replay Bob --dispute row")
    for line in "replay row --session 1", "replay Ann --character Bob":
        assert "more than one thing" in table.is_refused(line, status=2)


def test_an_unknown_skill_is_answered_with_lines_that_work(table):
    lines = table.is_refused("check Bob agility 11", status=2).split("`")[1::2]
    assert lines == ["check Bob 11 --for agility", "counter Bob agility 11"]
    table.runs("\n".join([*lines, "check Bob agility 11"]))
    assert "agility" in table.is_refused("check Bob agilty", status=2)
    assert "--secret" in table.is_refused("check --secret Bob stealth 9", status=2)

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


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ap Bob 4", "ap Bob 3"),
        ("scorn Voss 5", 'scorn "Judge Voss" 3'),
        ("counter Bob coin -2", "counter Bob coin -3"),
        ("set row threshold 10", "set row threshold 3"),
        ("note 4 bells", "note 4 bells"),
    ],
)
def test_a_bare_number_for_an_entry_without_dice_is_shown_the_whole_line(table, line, meant):
    table.runs(line)
    assert f"`fix 7 {meant}`" in table.is_refused("fix 7 3", status=2)
    table.does(f"fix 7 --yes {meant}")


def test_beside_a_mask_the_prompt_repeats_a_skill_and_no_other_word(table):
    table.runs("add Alaric --known-as Hood")
    errors = table.tries("play", stdin="check Bob agility 11\ncheck Bob Alaric 11\n").err
    assert "`check Bob 11 --for agility`" in errors
    assert "`check Bob … --for …`" in errors and "Alaric" not in errors


def test_the_whole_line_holds_no_secret(table):
    table.runs("add Alaric 15 --known-as Hood\nset Hood influence 14\nnote --secret a duke")
    for entry in 7, 8, 9:
        error = table.tries(f"fix {entry} --yes 3").err
        assert error and not any(secret in error for secret in ("Alaric", "15", "14", "duke"))


def test_a_new_counter_that_is_like_another_gets_a_word(table):
    table.runs("counter Bob arrows 12\ncounter Bob gold 3\ncounter Bob hp 9")
    assert "very like arrows" in table.does("counter Bob arows -1")
    assert "very like gold" in table.does("counter Bob glod 1")
    for line in "Bob arows -1", "Bob arrows -1", "Ann arows 1", "Bob xp 1":
        assert "very like" not in table.does(f"counter {line}")


def test_a_name_is_not_shortened_by_what_was_typed(referee):
    referee.runs('add Ann 13 --as player\nadd "The Heron"\norder Ann Heron')
    referee.does('check Ann perform 9 --for "climb the mast"')
    assert "The Heron is up" in referee.does("pass")

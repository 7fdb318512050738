"""A masked villain at the table."""

import re

import pytest

from tests.referee import Referee
from tests.table.conftest import CAST

BALL = """
dispute ball Mara Pete Mask Crew
platform stay Mask
platform home Mara --conventional
order Mask Mara
"""
VIEWS = "status", "cast", "sheet Mask", "sheet Mara", "stats", "disputes", "history ball", "why 11"


@pytest.fixture
def ball(table):
    table.runs("add Duke 14 --negotiate 10 --known-as Mask" + BALL)
    return table


def test_json_has_null_for_what_is_hidden(ball):
    ball.runs("convince Crew 7\nhit bgg\nscorn Mask 30")
    sheet = ball.reads("sheet Mask")
    for row in (sheet, ball.reads("cast")[-1]):
        assert [row[key] for key in ("influence", "sway", "trouble", "counters")] == [None] * 4
    assert (sheet["condition"], sheet["side"]) == ("flustered", "stay")
    assert ball.reads("status")["troubled"][0]["trouble"] is None
    assert ball.reads("stats")[-1]["checks"] is None
    [check] = ball.reads("why 11")["checks"]
    assert [check[key] for key in ("roll", "target", "margin", "success")] == [None, None, 3, True]


def test_no_number_is_made_from_blank_scores(ball):
    assert ball.does("convince Crew 7").endswith("or retort Crew, Mara, Pete.\n")
    ball.does("drop")
    assert "hidden" in ball.is_refused("odds taunt Mara Mask")
    assert ball.reads("odds impress Pete Mask")["target"] == 12


def test_the_referee_is_told_what_players_do_not_see(ball):
    ball.runs("convince Crew 7\ndrop\nadd Spy 9 --secret\nadd Mole 9 --secret")
    for view in ("status", "cast", "sheet Duke", "stats", "history ball"):
        assert "Duke (known as Mask" in " ".join(ball.does(f"{view} --referee").split()), view
    assert "Hidden from players: name, scores, dice." in ball.does("why 11 --referee")
    ball.runs("close\ndispute plot Spy Mole")
    assert "(secret) Current dispute" in ball.does("status --referee")
    assert "(secret) plot" in ball.does("history plot --referee")
    assert "plot (secret)" in ball.does("disputes --referee")


def test_secrets_change_no_byte_for_the_table(tmp_path):
    def seen(folder, villain, roll):
        (tmp_path / folder).mkdir()
        referee = Referee.begin(tmp_path / folder / "same.db")
        referee.runs(f"{CAST}add {villain} --known-as Mask{BALL}")
        told = [referee.does(f"convince Crew {roll}")]
        for view in VIEWS:
            told += [referee.does(f"{view} --format {form}") for form in ("table", "json", "csv")]
        return re.sub(r"\d\d:\d\d:\d\d", "", "".join(told))

    assert seen("a", "Duke 14 --negotiate 10", 7) == seen("b", "Count 15 --negotiate 9", 6)

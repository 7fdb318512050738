"""Players who miss a session."""

import pytest

from tracker import TrackerError

CAST = """
session start --date 2026-10-02
rule phones dice
add Ann 13 --as player
add Bob 12 --as player
add Cy 11 --as player
add Pip 9 --follows Bob
add Voss 13
"""


@pytest.fixture
def table(referee):
    referee.runs(CAST)
    return referee


def players(table):
    """Whom `players` stands for."""
    table.does("order players")
    return [row["name"] for row in table.reads("order")["order"]]


def movers(campaign, player):
    cast = campaign.view().state.cast
    return {cast[move.who].name for move in campaign.moves(player)}


def missed(campaign, player):
    return [session.number for session in campaign.view().missed_sessions(player)]


def test_players_leaves_out_whoever_is_away_until_the_session_ends(table):
    assert "Away this session: Bob, Cy." in table.does("away Bob Cy")
    assert players(table) == ["Ann"]
    table.does("away Cy --back")
    assert players(table) == ["Ann", "Cy"]
    table.does("session start")
    assert players(table) == ["Ann", "Bob", "Cy"]
    assert [row["away"] for row in table.reads("sessions")] == [["Bob"], []]


def test_between_sessions_it_holds_for_the_next(table, campaign):
    table.does("session end")
    assert "Away next session: Bob." in table.does("away Bob")
    assert missed(campaign, "Bob") == []
    assert "Away: Bob." in table.does("status")
    table.does("session start")
    assert players(table) == ["Ann", "Cy"]
    table.runs("session start\naway Bob --played-by Ann\nsession start")
    assert missed(campaign, "Bob") == [2, 3]
    assert missed(campaign, "Ann") == []


def test_a_friend_moves_for_the_character_and_followers_without_their_secrets(table, campaign):
    table.runs("note --to Bob the duke did it\naway Bob --played-by Ann\nscorn Bob 15")
    assert players(table) == ["Ann", "Bob", "Cy"]
    assert movers(campaign, "Ann") == {"Ann", "Bob", "Pip"}
    assert movers(campaign, "Cy") == {"Cy"}
    owed = next(move for move in campaign.moves("Ann") if move.verb == "trouble")
    number = campaign.move("Ann", owed.id, "5")
    assert campaign.view().entry(number).head.author == "Ann"
    assert "duke" not in table.does("log --player Ann")

    lent = next(move for move in campaign.moves("Ann") if move.line == "check Bob command")
    table.does("away Bob --back")
    with pytest.raises(TrackerError, match="not open to you"):
        campaign.move("Ann", lent.id, "5")
    assert missed(campaign, "Bob") == []


def test_nobody_plays_the_character_once_the_friend_is_away_too(table, campaign):
    table.does("away Bob --played-by Ann")
    assert "Ann, Bob." in table.does("away Ann")
    assert players(table) == ["Cy"]
    assert movers(campaign, "Ann") == {"Ann"}


def test_corrections_change_who_missed_a_session(table, campaign):
    table.does("away Bob")
    said = table.entry
    table.runs(f"session end\nfix {said} --yes away Cy")
    assert missed(campaign, "Bob") == []
    assert missed(campaign, "Cy") == [1]
    table.does("undo")
    assert missed(campaign, "Bob") == [1]
    table.does("audit")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("away Voss", 2, "Voss is not a player"),
        ("away Bob --played-by Pip", 2, "Pip is not a player"),
        ("away Bob --played-by Bob", 1, "Bob is away too"),
        ("away Bob --played-by Cy", 1, "Cy is away too"),
        ("away Bob --played-by Dee", 1, "Dee is retired"),
        ("away Bob --back", 1, "Bob is not away"),
        ("away Cy --back --played-by Ann", 2, "makes their own moves"),
    ],
)
def test_what_makes_no_sense_is_refused(table, line, status, cause):
    table.runs("away Cy\nadd Dee --as player\nretire Dee")
    assert cause in table.is_refused(line, status)


def test_a_secret_player_is_not_listed(table):
    table.runs("add Zed --as player --secret\naway Zed")
    assert table.reads("sessions --referee")[0]["away"] == ["Zed"]
    assert table.reads("sessions")[0]["away"] == []
    table.does("session end")
    assert table.reads("sessions")[0]["away"] == []


def test_a_recap_does_not_put_an_absence_off_to_the_next_session(table):
    table.runs("session end\naway Bob --reason flu\nsession start")
    assert "Expected to be away: Bob — flu." in table.reads("recap 2")["story"]

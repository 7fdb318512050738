"""Rolls that the referee asks for."""

import pytest

from tracker.commands import Ask, Check

CAST = """
session start --date 2026-10-02
rule phones dice
add Ann 13 --as player --negotiate 11
add Bob 12 --as player --negotiate 9
add Cy 10 --as player
add Orrin 13
"""
HAGGLE = 'negotiate --against Orrin --for "a fair price" --penalty rain'


@pytest.fixture
def table(referee):
    referee.runs(CAST)
    return referee


def owed(table, options=""):
    return [(row["who"], row["needs"]) for row in table.reads(f"status {options}")["owed"]]


def debtors(table):
    return [who for who, _ in owed(table)]


@pytest.mark.parametrize(
    ("line", "needs", "dice"),
    [
        (f"check Ann {HAGGLE}", 9, "3d6"),
        ("check Ann 12", 12, "3d6"),
        ("roll Ann 2d6+1 --for damage", None, "2d6+1"),
        ("impress Ann Orrin --bonus hat", 15, "3d6"),
        ("court Ann Orrin", 13, "3d6"),
    ],
)
def test_every_way_to_make_it_gives_the_roll_that_the_line_would(
    table, campaign, line, needs, dice
):
    plain = table.does(f"{line} 9").splitlines()[0].partition(" ")[2]
    table.does("undo")
    table.does(f"{line} --ask")
    assert debtors(table) == ["Ann"]
    move = campaign.moves("Ann")[0]
    assert (move.needs, move.dice, move.urgent) == (needs, dice, True)
    assert [other.line for other in campaign.moves("Ann")].count(move.line) == 1
    ways = [
        lambda: campaign.move("Ann", move.id, "9"),
        lambda: table.does(f"{line} 9"),
        lambda: table.does(table.reads("status")["owed"][0]["short_command"].replace("ROLL", "9")),
        lambda: table.does("play", stdin="9\n"),
    ]
    for pay in ways:
        pay()
        assert "Ann" not in debtors(table)
        assert plain in table.reads("log")[-1]["what"]
        table.does("undo --yes")
        assert debtors(table) == ["Ann"]
    table.does("auto")
    assert debtors(table) == []
    table.does("audit")


def test_the_referee_sees_who_has_passed_and_who_has_yet_to_roll(table, campaign):
    table.does(f"check players {HAGGLE} --ask")
    assert owed(table) == [("Ann", "9 or less"), ("Bob", "7 or less"), ("Cy", "5 or less")]
    campaign.move("Ann", campaign.moves("Ann")[0].id, "9")
    standing = "Passed: Ann. Failed: Bob. Yet to roll: Cy."
    assert standing in table.does("check Bob negotiate 8")
    assert standing in " ".join(table.does("status").split())
    campaign.move("Cy", campaign.moves("Cy")[0].id, "4")
    (group,) = table.reads("status")["asked"]
    assert (group["passed"], group["failed"], group["waiting"]) == (["Ann", "Cy"], ["Bob"], [])
    table.does("note on we go")
    assert table.reads("status")["asked"] == []


def test_plain_dice_are_listed_with_their_totals(table):
    table.does("roll players 1d6 --for initiative --ask")
    assert "Rolled: Bob 4. Yet to roll: Ann, Cy." in table.does("roll Bob 1d6 4")


@pytest.mark.parametrize(
    "other",
    [
        "command 9",
        "negotiate 9 --against Bob",
        "negotiate 9 --for bread",
        "negotiate 9 --secret",
    ],
)
def test_another_check_leaves_it_owed(table, other):
    table.runs(f"check Ann {HAGGLE} --ask\ncheck Ann {other}")
    assert debtors(table) == ["Ann"]


def test_each_of_two_asks_is_paid_by_its_own_move(table, campaign):
    table.runs(f"check Ann {HAGGLE} --ask\ncheck Ann negotiate --ask")
    first, second = campaign.moves("Ann")[:2]
    assert (first.needs, second.needs) == (9, 11)
    campaign.move("Ann", second.id, "9")
    assert owed(table) == [("Ann", "9 or less")]


def test_a_further_modifier_counts_beside_those_that_were_asked(table, campaign):
    table.does(f"check Ann {HAGGLE} --ask")
    campaign.move("Ann", campaign.moves("Ann")[0].id, "9", bonus=True)
    assert "cancelled by rain" in table.reads("log")[-1]["what"]


def test_the_rules_judge_it_when_it_is_asked_for(table):
    table.does("impress Ann Orrin 9")
    assert "already met" in table.is_refused("impress Ann Orrin --ask")
    assert "unable to make it: Ann" in table.does("impress players Orrin --ask")
    assert "already" in table.is_refused("impress Bob Orrin --ask")
    table.runs('impress Ann Orrin --ask --force "he was drunk"\nset Bob trouble 3\nauto')
    assert debtors(table) == []
    table.does("audit")


def test_one_check_answers_both_a_courting_and_the_ask_for_it(table):
    table.runs("court Ann Orrin --ask\ncourt Orrin Ann 9\ncourt Ann Orrin 9")
    assert debtors(table) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check Ann negotiate 9 --ask", "takes no dice"),
        ("check Ann negotiate --ask --secret", "cannot be secret"),
        ("roll Ann 2d6 --ask --to Ann", "asked for cannot be secret"),
        ("roll 2d6 --ask", "Nobody is asked"),
        ("check players negotiate 9", "add --ask"),
        ("check players agility --ask", "not one of"),
    ],
)
def test_what_cannot_be_asked_is_refused(table, line, cause):
    assert cause in table.is_refused(f"{line} --referee", 2)


@pytest.mark.parametrize(
    ("ending", "left"),
    [
        ("drop Ann", ["Bob", "Cy"]),
        ("retire Ann", ["Bob", "Cy"]),
        ("set Ann trouble 4", ["Bob", "Cy"]),
        ("retire Orrin", []),
        ("session end", []),
        ("session start", []),
    ],
)
def test_it_lapses_and_an_undo_brings_it_back(table, ending, left):
    table.does(f"check players {HAGGLE} --ask")
    assert "No longer asked" in table.does(ending)
    assert debtors(table) == left
    table.does("undo")
    assert debtors(table) == ["Ann", "Bob", "Cy"]


def test_drop_withdraws_the_ask_and_only_a_ruling_waives_an_older_roll(table):
    table.runs("scorn Ann 15\ncheck Ann command --ask\ndrop Ann")
    assert [row["kind"] for row in table.reads("status")["owed"]] == ["trouble"]
    assert "--force" in table.is_refused("drop Ann")


def test_rolls_follow_a_fix_of_the_ask_with_their_own_dice(table, campaign):
    table.does(f"check players {HAGGLE} --ask")
    ask = table.entry
    paid = campaign.move("Ann", campaign.moves("Ann")[0].id, "10")
    table.does(f"fix {ask} --yes check players negotiate --for bread --ask")
    assert table.reads("status")["asked"][0]["passed"] == ["Ann"]
    assert owed(table) == [("Bob", "9 or less"), ("Cy", "7 or less")]
    assert "fair price" not in table.does("log --format json")
    table.does(f"fix {paid} --yes 12")
    assert table.reads("status")["asked"][0]["failed"] == ["Ann"]
    table.does(f"fix {paid} --yes check Ann command 12")
    assert debtors(table) == ["Ann", "Bob", "Cy"]
    table.runs(f"undo\nfix {ask} --yes --strike")
    assert debtors(table) == []
    assert campaign.view().entry(paid).struck
    table.does("audit")


def test_a_merge_leaves_one_roll_owed(table):
    table.runs("add Anne --as player\nadd Orin\ncheck players negotiate --against Orin --ask")
    table.runs("merge Anne Ann --yes\nmerge Orin Orrin --yes")
    assert debtors(table) == ["Ann", "Bob", "Cy"]
    table.does("check Ann negotiate 9 --against Orrin")
    assert debtors(table) == ["Bob", "Cy"]
    table.does("audit")


def test_the_referee_makes_it_where_phones_only_watch(table, campaign):
    table.runs("rule phones watch\ncheck Ann command --ask")
    assert campaign.moves("Ann") == []
    table.does("check Ann command 9")
    assert debtors(table) == []


def test_whoever_is_away_is_not_asked_unless_a_friend_plays_them(table, campaign):
    table.runs("away Cy\naway Bob --played-by Ann\ncheck players command --ask")
    assert [move.line for move in campaign.moves("Ann")[:2]] == [
        "check Ann command",
        "check Bob command",
    ]
    assert debtors(table) == ["Ann", "Bob"]


def test_a_program_can_ask(table, campaign):
    ann, bob = map(campaign.view().find, ["Ann", "Bob"])
    campaign.record(Ask([Check(ann, "command"), Check(bob, "command")]))
    campaign.record(Check(bob, "command"))
    assert debtors(table) == ["Ann"]


def test_a_secret_character_is_neither_asked_nor_rolled_against(table):
    table.runs("add Zed --as player --secret\ncheck players command --ask")
    assert [who for who, _ in owed(table, "--referee")] == ["Ann", "Bob", "Cy"]
    for line in "check Zed command", "check Ann command --against Zed", "impress players Zed":
        assert "secret character" in table.is_refused(f"{line} --ask --referee")


def test_hidden_scores_and_counters_stay_hidden(table):
    table.runs("add Vane 15 --known-as Hood\ncounter Hood venom 14")
    table.runs("check Hood venom --bonus fangs --ask\nroll Hood 7d8 --ask\nimpress Ann Hood --ask")
    seen = table.does("status --format json") + table.does("log --format json")
    assert not [word for word in ("Vane", "venom", "fangs", "7d8") if word in seen]
    table.does("auto")
    assert owed(table, "--referee") == []


@pytest.mark.parametrize("taking_back", ["undo --to 6", "fix 7 --yes check players command --ask"])
def test_the_words_of_an_ask_that_was_taken_back_are_gone_from_its_rolls_too(table, taking_back):
    table.runs("check players command --for poison --ask\ncheck Ann command 9 --for poison")
    table.does(taking_back)
    for view in "status", "status --at 8", "sheet Bob --at 8", "why 8", "log", "replay", "recap":
        assert "poison" not in table.does(f"{view} --format json"), view


def test_an_answer_keeps_to_four_lines_in_a_dispute(table, on_screen):
    table.runs("dispute row players Orrin\nplatform aye Ann\nplatform nay Orrin\norder Ann Orrin")
    table.runs(f"check players {HAGGLE} --ask\ntaunt Ann Orrin 3")
    answer = on_screen("check Bob negotiate 5")
    assert len(answer) <= 4
    assert "    Passed: Bob. Yet to roll: Ann, Cy." in answer


def test_a_score_that_was_asked_for_is_not_mistaken_for_a_roll(table):
    assert "taken as the score" in table.does("check Ann 12")
    table.does("check Ann 12 --ask")
    assert "taken as the score" not in table.does("auto")

"""What a hurried referee gets wrong, and the way forward that each answer gives."""

import pytest

QUARREL = """
add Mara 13 --as player --negotiate 11
add Pete 12 --as player --negotiate 12
add Orrin 13 --negotiate 9
add Crew 8 --size 3
dispute mutiny Mara Pete Orrin Crew
platform stay Orrin
platform home Mara Pete
"""


@pytest.fixture
def table(referee):
    referee.runs(QUARREL)
    return referee


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("scorn 5 Pete", "scorn Pete 5"),
        ("join home Crew", "join Crew home"),
        ("add 12 Isolde --as player", "add Isolde 12 --as player"),
    ],
)
def test_swapped_words_are_recognised(table, typed, meant):
    assert f"Did you mean `{meant}`?" in table.is_refused(typed, status=2)


def test_a_secret_command_is_not_repeated_in_another_order(table):
    error = table.is_refused("check influence Pete 11 --secret --for xyzzy", status=2)
    assert "xyzzy" not in error
    assert "11" not in error


def test_a_roll_taken_for_a_score_is_pointed_out(table):
    assert "`check Pete SKILL 10`" in table.does("check Pete 10")
    assert "SKILL" not in table.does("check Pete 10 9")


def test_a_secret_left_in_the_open_points_to_conceal(table):
    assert "`conceal 8`" in table.does("note secret the duke did it")
    table.does("conceal 8")
    assert "duke" not in table.does("log")


def test_what_cannot_be_secret_says_so(table):
    assert "`scorn` cannot be secret" in table.is_refused("scorn Pete 1 --secret", status=2)
    table.does("add Spy --reminder xyzzy")
    assert "cannot be secret" in table.is_refused("conceal last")


def test_a_ruling_on_a_secret_is_secret(table):
    table.runs("note --secret the duke did it\nruling --on last so did the xyzzy")
    assert "xyzzy" not in table.does("rulings") + table.does("log")
    assert [row["entry"] for row in table.reads("log --secrets")] == [8, 9]
    assert "xyzzy" in table.does("log --secrets --referee")


def test_opponents_are_offered_the_defence_and_allies_are_not(table):
    answer = table.does("convince Mara Crew 9")
    assert "retort Crew ≤4, Orrin" in answer
    assert "retort Pete" not in answer


def test_a_dispute_that_waits_is_named(table):
    table.runs("dispute supper Mara Pete\nclose")
    assert "`resume` mutiny" in table.is_refused("convince Mara Crew 9")


def test_status_remembers_choices_and_the_eliminated(table):
    table.runs("convince Mara Crew 9\nhit bbb\nscorn Pete 60")
    status = table.reads("status")
    assert [row["name"] for row in status["choosing"]] == ["Orrin"]
    assert [row["condition"] for row in status["troubled"]] == ["eliminated"]
    table.does("choose Orrin refuse")
    assert table.reads("status")["choosing"] == []


def test_a_bare_roll_fixes_only_the_dice(table):
    table.runs("convince Mara Crew 3 3 3 --bonus ale\nhit bbg\nchallenge 8 it was 12\nnote on")
    assert "`overturn 8`" in table.does("fix 8 --yes 12")
    table.does("fix 9 --yes bgg")
    assert table.reads("why 8")["command"] == "convince Mara Crew 12 --bonus ale"
    table.runs("expect mutiny/home sway 1")
    assert "no roll to replace" in table.is_refused("fix 11 --yes 9", status=2)


def test_a_number_set_by_hand_keeps_who_ruled_it_and_why(table):
    table.does("set Pete sway 4 --author Grace --reason 'the paper sheet'")
    last_step = table.reads("why Pete sway")[-1]
    assert (last_step["by"], last_step["value"]) == ("Grace", 4)
    assert "Reason: the paper sheet" in last_step["what"]
    assert "sway to 4" in table.reads("rulings paper")[0]["what"]
    table.is_refused("set Pete reminder xyzzy --reason plot", status=2)


def test_a_recap_tells_corrections_in_plain_words(referee):
    referee.runs("""
        session start
        add Pete 12
        scorn Pete 1
        note --secret xyzzy
        note a slip
        fix 3 --yes --reason misheard scorn Pete 2
        fix 4 --yes note xyzzy again
        session end
        fix 5 --yes --strike
        fix 3 --yes --insert scorn Pete 30
    """)
    recap = referee.reads("recap 1")
    assert recap["sheets"] == ["Pete: new; sway 0 of 12; hysterical"]
    corrected, struck, added = recap["corrections"]
    assert corrected == "Corrected #3: Pete takes 2 scorn: sway 10. (#6, Ada: misheard)"
    assert struck == "Struck #5: Taken back: only the referee reads it. (#9, Ada)"
    assert added.startswith("Added after #3: Pete takes 30 scorn")


@pytest.mark.parametrize("line", ["roll 2d6 weather", "roll d20 for the weather"])
def test_words_after_dice_are_sent_to_the_option_for_them(referee, line):
    assert "--for" in referee.is_refused(line, 2)


def test_help_finds_a_verb_by_a_word_in_its_help(referee):
    assert "tracker order" in referee.does("help fight")

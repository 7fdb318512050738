"""Days, dice notation and rolls, as people write them."""

import pytest


@pytest.mark.parametrize(
    "day",
    [
        *("2026-04-03", "2026/4/3", "20260403", "2026–04–03", "3 April 2026", "03-Apr-2026"),
        *("April 3, 2026", "APR. 3RD 2026", "Friday the 3rd of April, 2026", "3\xa0april\xa02026"),
    ],
)
def test_a_day_is_iso_or_names_its_month(referee, day):
    referee.does(["session", "start", "--date", day])
    assert referee.reads("sessions")[0]["date"] == "2026-04-03"


@pytest.mark.parametrize("day", ["03/04/2026", "3.4.2026", "03-04-26", "3 4 2026"])
def test_a_day_in_figures_with_the_year_last_is_ambiguous(referee, day):
    error = referee.is_refused(["session", "start", "--date", day], status=2)
    assert "ambiguous" in error
    assert "2026-04-03" in error


@pytest.mark.parametrize(
    "day", ["2026-02-29", "2026-13-01", "03042026", "3 April", "April 2026", "3 April 26", "", "x"]
)
def test_what_is_no_day_is_refused(referee, day):
    assert "not a day" in referee.is_refused(["session", "start", "--date", day], status=2)


@pytest.mark.parametrize(
    ("dice", "roll", "told"),
    [
        ("3D6", "9", "3d6"),
        ("d20", "20", "1d20"),
        ("2d6+1", "13", "2d6+1"),
        ("2d6 + 1", "3, 5", "2d6+1"),
        ("1d4-3", "-2", "1d4-3"),
        ("1d4–3", "−2", "1d4-3"),
        ("３ｄ６", "2，3，4", "3d6"),
        ("100d1000", "100000", "100d1000"),
    ],
)
def test_dice_notation(table, dice, roll, told):
    assert told in table.does(["roll", "Pete", dice, roll])


@pytest.mark.parametrize(
    "dice",
    [
        *("3d", "d", "3", "1d0", "0d6", "999999999d6", "1d999999999", "101d6", "1d1001", "3d6+"),
        *("3d6+1000001", "3d6+1d4", "1.5d6", "-3d6", "3 d6", "3d6*2", "", "9" * 5000 + "d6"),
    ],
    ids=lambda dice: dice[:20],
)
def test_bad_notation_is_refused(table, dice):
    table.is_refused(["roll", "Pete", dice], status=2)


@pytest.mark.parametrize("roll", ["9", "2,3,4", "2, 3, 4", "2 3 4"])
def test_a_roll_is_a_total_or_faces(table, roll):
    table.runs(f"check Pete 10 {roll}\nexpect last margin 1")


@pytest.mark.parametrize("roll", ["2", "19", "-9", "2,3", "1,2,3,4", "0,3,4", "2,3,7", "9.0", ","])
def test_an_impossible_roll_cannot_be_forced(table, roll):
    table.is_refused(f"check Pete 10 {roll} --force because", status=2)


@pytest.fixture
def attack(table):
    """A threat that waits for Mara's three effect dice."""
    table.runs("threaten Mara Pete 3\nexpect Mara wit 3")
    return table


@pytest.mark.parametrize("dice", ["4,5,1", "4 5 1", "451", "bbg", "B,B,G", "blue blue Green"])
def test_effect_dice_are_faces_or_colours(attack, dice):
    attack.does("hit gbb")
    by_colours = attack.reads("sheet Pete")
    attack.runs(f"undo\nhit {dice}")
    assert attack.reads("sheet Pete") == by_colours
    assert by_colours["sway"] < 12


@pytest.mark.parametrize("dice", ["bb", "bbgg", "4,5", "4,5,7", "0,1,2", "b,4,g", "bbx"])
def test_wrong_effect_dice_are_refused(attack, dice):
    attack.is_refused(f"hit {dice}", status=2)


@pytest.mark.parametrize(
    ("spaced", "closed"),
    [
        *(("1d20 + 5", "1d20+5"), ("1d20 +5 17", "1d20+5 17"), ("1d20+ 5", "1d20+5")),
        *(("2 d6", "2d6"), ("2 d 6 - 1 3 4", "2d6-1 3 4"), ("1d20 -2", "1d20-2")),
        *(("1d4-3 -2", "1d4-3 -2"), ("3d6 9", "3d6 9")),
    ],
)
def test_gaps_in_dice_notation_are_closed(table, typed, spaced, closed):
    assert typed(f"roll Pete {spaced}").err == ""
    assert table.reads("why 4")["command"] == f"roll Pete {closed}"


def test_a_counter_may_be_named_like_a_die(table):
    table.runs("counter Pete d6 +2\nexpect Pete d6 2")

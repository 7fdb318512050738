"""What was undone, struck or replaced is the referee's. The dice and numbers of play still show."""

from pathlib import Path

import pytest

from tests.referee import Referee
from tests.secrets.scenes import FEUD, MASK, PETE, script
from tracker import Campaign

WAYS = ["undo", "fix {n} --yes --strike", "fix {n} --yes scorn Mara 1"]
TRIAL = "add Crew; dispute t Pete Mara Crew --trial Mara --charge theft; "


def seen(referee, reader=""):
    """All that a reader gets of the present and the past."""
    last = referee.entry
    views = ["log --all", "replay", "rulings --all", "audit", "search x", "diff 3"]
    views += [f"why {number}" for number in range(3, last + 1)]
    past = ("cast", "status", "log", "replay", "sessions", "disputes", "sheet Pete", "history Pete")
    views += [f"{view} --at {number}" for view in past for number in range(max(3, last - 3), last)]
    with referee.kept_open():
        referee.does(f"replay --html page.html --overwrite {reader}")
        read = [referee.does(f"{view} --format json {reader}") for view in views]
    return "".join([*read, Path("page.html").read_text(encoding="utf-8")]).lower()


@pytest.mark.parametrize("fix", ["--strike", "note a"])
def test_a_fix_that_removes_a_character_says_so(referee, fix):
    referee.runs("add Bob 12 --as player\nscorn Bob 3")
    preview = referee.tries(f"fix 1 {fix}").out
    assert "no longer in the campaign" in preview and "the same" not in preview


@pytest.mark.parametrize(
    ("scene", "way"),
    [
        (scene, WAYS[turn % 3])
        for turn, scene in enumerate(
            [
                *["note xyzzy", "add Xyzzy 14", "check Pete command 9 --for xyzzy"] * 3,
                *["ruling xyzzy"] * 2,
                "challenge 1 xyzzy",
                "add Vex --impression xyzzy --speaks Xyzzy",
                "add Vex --known-as Xyzzy",
                "session start xyzzy",
                "set Pete impression xyzzy",
                "set Pete sway 3 --reason xyzzy",
                "scorn Pete 3 --force xyzzy",
                "scorn Pete 3 --reason xyzzy",
                "counter Pete xyzzy 3",
                "; ".join(f"counter Pete c{n} 1" for n in range(32)) + "; counter Pete xyzzy 3",
                "learn Pete Xyzzy",
                "modifier Pete penalty --with Mara xyzzy",
                "taunt Pete Mara 17 --bonus xyzzy",
                "rename Mara Xyzzy",
                "bind xyzzy Pete --intent xyzzy",
                "dispute xyzzy Pete Mara --spectacle --reward xyzzy",
                "dispute d Pete; platform xyzzy Pete --intent xyzzy",
                FEUD + "tension 1 xyzzy",
                FEUD + "taunt Pete Mara 3; round --force xyzzy",
                TRIAL + "clue guilty xyzzy",
                "check Pete command --for xyzzy --ask",
                "note --open xyzzy",
                "note a; fix 3 --yes --insert note xyzzy",
            ]
        )
    ],
)
def test_its_words_are_the_referees(referee, scene, way):
    referee.runs(script(scene))
    referee.does(way.format(n=referee.entry))
    assert "xyzzy" not in seen(referee)
    assert "xyzzy" in referee.does("log --all --referee").lower()


@pytest.mark.parametrize(
    "scene",
    [
        "note the xyzzy did it; undo; note a; note --secret the xyzzy did it.",
        'add Xyzzy; undo; add "Alaric Junior"; add "Xyzzy Vane" --known-as Hood',
        "add Otto --impression xyzzy; undo; add Otto --reminder undead",
        "add Xyzzy; scorn Xyzzy 1; taunt Pete Xyzzy 17; fix 3 --yes add Otto",
        "rename Mara Xyzzy; scorn Xyzzy 1; fix 3 --yes --strike",
        "dispute d Pete Mara; platform xyzzy Pete; join Mara xyzzy; fix 4 --yes platform a Pete",
        "modifier Pete penalty xyzzy; court Pete Mara 9; fix 3 --yes --strike",
        "modifier Pete penalty xyzzy; modifier Pete clear xyzzy; fix 3 --yes --strike",
        "counter Pete xyzzy 9; check Pete xyzzy 5; fix 3 --yes --strike",
        "add Xyzzy; scorn Xyzzy 20; trouble Xyzzy 9; fix 3 --yes --strike",
        "add Otto --impression xyzzy; set Otto impression pale; fix 3 --yes add Otto",
        "scorn Pete 2; fix 3 --yes --reason xyzzy scorn Pete 3; undo",
        'add Duke --known-as Mask; check Mask command 9; fix 4 --yes --reason "a ""9"" xyzzy" 8',
    ],
)
def test_nor_do_they_show_in_what_rested_on_it(referee, scene):
    referee.runs(script(scene))
    assert "xyzzy" not in seen(referee)


@pytest.mark.parametrize(
    ("scene", "number", "shown"),
    [
        ("taunt Pete Mara 17 --bonus xyzzy; undo", 3, "rolled 17 against 9 (perform 7, plus 2"),
        ("check Pete command 17 --for rope; fix 3 --yes 9", 3, "for rope: rolled 17"),
        ("roll Pete 2d6 11; fix 3 --yes note a", 3, "rolled 11"),
        ("scorn Pete 15; trouble Pete 11; fix 4 --yes --strike", 4, "rolled 11"),
        ("add Vex; impress Pete Vex 9; undo --to 2", 4, "impress someone: rolled 9"),
        ("counter Pete coin 5; counter Pete coin +2; undo", 4, "Pete's coin +2: now 7"),
        ("add Rob 9; add Bob; merge Bob Rob --yes", 4, "Bob enters"),
        ("add Rob 9; add Bob; merge Rob Bob --yes", 3, "Rob enters"),
        ("note a; fix 3 --yes --reason typo note b", 4, "Corrects #3: typo"),
        ("note a; ruling --on 3 fine; fix 3 --yes note b", 4, "fine"),
        ("note xyzzy; undo; redo", 3, "xyzzy"),
        ("add Xyzzy; fix 3 --yes --strike; undo", 3, "Xyzzy enters"),
    ],
)
def test_what_still_shows(referee, scene, number, shown):
    referee.runs(script(scene))
    assert shown in referee.reads("log --all")[number - 1]["what"]


@pytest.mark.parametrize("way", WAYS[:2])
@pytest.mark.parametrize("roll", ["check Pete command", "roll 3d6"])
def test_a_roll_that_the_referee_typed_is_only_counted(referee, roll, way):
    referee.runs(script(f"{roll}; {way.format(n=3)}"))
    assert referee.reads("why 3")["dice"] == [] != referee.reads("log --referee")[2]["events"]
    assert referee.reads("stats Pete --at 3")[0]["checks"] == 0
    assert [row["what"] for row in referee.reads("audit")["rerolled"]] == [
        "A roll that was taken back."
    ]


def test_a_players_own_roll_stays_in_sight(played, referee):
    campaign = played("rule phones dice")
    check = next(move for move in campaign.moves("Pete") if move.verb == "check")
    number = campaign.move("Pete", check.id, "17")
    referee.does("undo --yes")
    assert referee.reads(f"why {number}")["dice"][0]["showed"] == "17"


def test_a_struck_guess_reads_the_same_whether_or_not_it_was_right(tmp_path, frozen_clock):

    read = []
    for name in ("Alaric Vane", "Edric Vane"):
        (tmp_path / name).mkdir()
        referee = Referee.begin(tmp_path / name / "inn.db")
        referee.runs(script(f'add "{name}" --known-as Hood'))
        with Campaign.open(referee.location) as campaign:
            campaign.challenge(PETE, 3, "Is Hood really Alaric?")
        referee.does("fix 4 --yes --reason guesswork --strike")
        read.append([referee.does(f"log {reader}") for reader in ("", "--player Pete")])
    assert read[0] == read[1]
    table, author = read[0]
    assert "Alaric" not in table and "guesswork" in table and "Alaric" in author


def test_a_challenge_of_an_undone_roll_is_left_to_its_author(played, referee):
    played("check Pete command 9").challenge(PETE, 3, "xyzzy")
    referee.does("undo")
    assert "xyzzy" not in referee.does("log --player Mara")
    assert "xyzzy" in referee.does("log --player Pete")


def test_a_past_sheet_has_todays_name_and_loses_nobody_elses_words(referee):
    lines = "add Bobb --impression tall; add Vex --impression tall; undo; set Bobb impression short"
    referee.runs(script(f"{lines}; fix 3 --yes add Bob --impression tall"))
    sheet = referee.reads("sheet Bob --at 4")
    assert (sheet["name"], sheet["impression"]) == ("Bob", "tall")


def test_a_change_of_text_says_how_to_hide_the_old_one(referee):
    referee.runs(script("add Otto --impression xyzzy; set Otto reminder xyzzy"))
    said = referee.does("set Otto impression pale") + str(referee.reads("log")[-1])
    assert "xyzzy" not in said and "`fix 3`" in said


def test_it_cannot_be_revealed(referee):
    referee.runs(script(MASK + "note --secret xyzzy; undo"))
    assert "taken back" in referee.is_refused("reveal 4")


def test_the_rules_own_words_stay(referee):
    scene = "add Vex --speaks Norn; dispute d Pete Mara Vex --intoxicants; "
    scene += "platform a Vex --radical; platform b Pete --questionable; taunt Vex Pete 3; "
    referee.runs(script(scene + "retort Pete 17; undo"))
    assert referee.reads("log")[-2]["what"] == referee.reads("log --referee")[-2]["what"]

"""What is concealed stays so through merges, fixes and changes of kind."""

import pytest

PETE = "add Pete 12 --as player\n"


def everything(referee):
    views = ["log --all", "cast", "replay", *(f"why {n}" for n in range(1, referee.entry + 1))]
    return "".join(map(referee.does, views))


@pytest.mark.parametrize(
    "change",
    [
        "set Zorb kind player",
        "fix 2 --yes add Zorb 14 --as player",
        "set Zorb kind player\nundo\nredo",
    ],
)
def test_a_denizen_who_changes_kind_keeps_hidden_scores(referee, change):
    referee.runs(f"{PETE}add Zorb 14\nconceal --scores\n{change}\nverify")
    assert referee.reads("sheet Zorb")["influence"] is None
    referee.does("reveal --scores")
    assert referee.reads("sheet Zorb")["influence"] == 14


def test_one_who_was_made_a_player_beforehand_is_no_denizen(referee):
    referee.runs(f"{PETE}add Ann 14\nset Ann kind player\nconceal --scores")
    assert referee.reads("sheet Ann")["influence"] == 14


@pytest.mark.parametrize("then", ["", "undo --to 3"])
def test_a_conceal_covers_each_who_was_merged_in(referee, then):
    twice = "add Zorrb 14\nadd Zorb 15\nscorn Zorb 2\nmerge Zorrb Zorb --yes"
    referee.runs(f"{PETE}{twice}\nconceal Zorb --known-as Hood\n{then}")
    shown = everything(referee)
    assert "Hood" in shown and not any(secret in shown for secret in ("Zor", "influence 15"))


def test_a_merge_that_was_undone_ties_nobody(referee):
    referee.runs(f"{PETE}add Ann 9\nadd Zorb 15\nmerge Zorb Ann --yes\nundo\nconceal Ann --scores")
    assert referee.reads("sheet Zorb")["influence"] == 15


def test_a_merged_player_keeps_what_was_revealed_to_them(referee):
    told = "add Marra 9 --as player\nnote --secret xyzzy\nreveal 3 --to Marra"
    referee.runs(f"{PETE}{told}\nmerge Marra Pete --yes")
    assert "xyzzy" in referee.does("search xyzzy --player Pete")
    assert "xyzzy" not in everything(referee)


@pytest.mark.parametrize(
    "line", ['counter Pete "owes Zorb" 3', "learn Pete Zorb", "add Bob 9 --speaks Zorb"]
)
def test_a_label_on_a_sheet_is_public_text(referee, line):
    referee.runs(f"{PETE}add Zorb 14\n{line}")
    assert "spells the name: #3." in referee.does("conceal Zorb --known-as Hood")
    referee.does("fix 3 --yes --strike")
    assert "Zorb" not in referee.is_refused(line) + everything(referee)


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("session start Zorb returns", "session start He returns"),
        ("challenge 1 Zorb did it", "--strike"),
    ],
)
def test_a_fix_takes_a_concealed_name_out_of_the_log(referee, line, mended):
    referee.runs(f"{PETE}add Zorb 14\n{line}\nconceal Zorb --known-as Hood\nfix 3 --yes {mended}")
    assert "Zorb" not in everything(referee)
    assert "Zorb" in referee.does("why 3 --referee")


def test_a_fix_cannot_put_a_name_before_its_unmasking(referee):
    referee.runs(f"{PETE}add Zorb 14 --known-as Hood\nnote Hood smiles\nreveal Zorb")
    assert "do not know" in referee.is_refused("fix 3 --yes note Zorb smiles")


def test_a_preview_does_not_measure_a_hidden_score(referee):
    referee.runs(f"{PETE}add Zorb 14 --command 11 --known-as Hood\nthreaten Hood Pete 7")
    assert "margin" not in referee.tries("fix 3 3").out
    assert "margin 8" in referee.tries("fix 3 --referee 3").out


def test_auto_makes_secret_and_public_rolls_together(referee):
    referee.runs(f"{PETE}add Zorb 14 --secret\nscorn Zorb 20\nscorn Pete 15")
    assert "Pete checks for trouble" in referee.does("auto")
    assert referee.reads("status --referee")["owed"] == []
    assert "Zorb" not in everything(referee)

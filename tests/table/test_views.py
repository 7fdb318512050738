"""Status, sheets and the cast."""

import csv
import io

from tracker.domain.fields import SHEET_FIELDS


def rows(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def test_status_and_history_show_the_turn(mutiny):
    mutiny.does("pass")
    for view in ("status", "history mutiny"):
        assert "Round 1: Pete is up, then Mara. Acted: Captain Orrin." in mutiny.does(view)
    now = mutiny.reads("status")["current"]
    assert [now[key] for key in ("round", "up", "next")] == [1, "Pete", "Mara"]
    assert now["acted"] == ["Captain Orrin"]


def test_a_busy_status_fits_one_screen(table):
    for n in range(14):
        table.runs(f"""
            add Extra{n}x 8
            scorn Extra{n}x 25
            bind oath{n}x Mara Pete --intent "{"to the ends of the earth " * 5}"
            dispute held{n}x Mara Pete
            challenge {n + 1} {"that die was cocked " * 9}
        """)
    table.runs("platform a Mara\nplatform b Pete\norder Mara Pete\ntaunt Pete 3")
    shown = table.does("status")
    assert len(shown.splitlines()) <= 19
    parts = ["held13x: a 0/", "Round 1", "Owed:", "Challenged:", "Troubled:", "Commitment:"]
    assert sorted(parts, key=shown.index) == parts
    assert "oath0x" in table.does("status --all")


def test_whoever_may_choose_is_listed_until_they_do(table):
    quarrel = "dispute {} Mara {} --argument\nplatform x Mara\nplatform y {}\nargue Mara 3"
    table.runs(quarrel.format("first", "Pete", "Pete"))
    table.runs(quarrel.format("second", "Ines", "Ines"))
    assert [row["name"] for row in table.reads("status")["choosing"]] == ["Pete", "Ines"]
    table.does("choose Pete refuse")
    assert [row["name"] for row in table.reads("status")["choosing"]] == ["Ines"]


def test_an_oath_is_a_commitment_and_no_dispute(table):
    table.does("bind vow Mara --intent 'Never again'")
    assert table.reads("disputes") == table.reads("disputes --all") == []
    assert "vow binds Mara" in table.does("status")
    assert table.reads("history vow")["outcome"] == "Sworn to: “Never again”."


def test_a_sheet_shows_ties_both_ways_and_no_zeros(table):
    table.runs("impress Mara Crew 5\nmodifier Mara bonus --with Crew wages\ncourt Mara Orrin 5")
    mara, crew = table.does("sheet Mara"), table.does("sheet Crew")
    assert "bonus with Crew: wages" in mara and "bonus for Mara: wages" in crew
    assert table.reads("sheet Crew")["remembers"] == ["Mara"]
    assert table.reads("sheet Mara")["courted"] == ["Captain Orrin"]
    assert "doubt" not in mara and "Trouble" not in mara


def test_a_new_field_needs_no_other_edit(table, monkeypatch):
    monkeypatch.setitem(SHEET_FIELDS, "poise", lambda character: character.influence + 30)
    assert ["Poise", "43"] in map(str.split, table.does("sheet Mara").splitlines())
    for view in ("sheet Mara", "cast"):
        assert rows(table.does(f"{view} --format csv"))[0]["poise"] == "43"


def test_the_cast_marks_the_highest_sway_that_is_seen(table):
    table.runs("add Duke 16 --known-as Mask")

    def highest(view):
        return [row["name"] for row in table.reads(view) if row["highest"]]

    assert highest("cast") == ["Mara", "Ines", "Captain Orrin"]
    assert highest("cast --referee") == ["Duke"]
    assert [row["name"] for row in table.reads("cast --kind group")] == ["Crew"]


def test_the_casts_csv_holds_what_import_needs(table):
    table.runs("add Duke 16 --known-as Mask\nset Duke status 20\ninfamy Duke 2")
    table.runs("counter Duke Coin 3\ncounter Pete coin 4")
    mara, pete, *_, duke = rows(table.does("cast --format csv --referee"))
    assert [row["counter: coin"] for row in (mara, pete, duke)] == ["", "4", "3"]
    assert [duke[key] for key in ("known_as", "scores_hidden", "infamy")] == ["Mask", "yes", "2"]
    assert (mara["status"], duke["status"]) == ("", "20")


def test_a_counter_named_like_a_column_of_the_sheet_keeps_its_value(table):
    table.runs("counter Pete personality 7\ncounter Pete side 3")
    [pete] = rows(table.does("sheet Pete --format csv"))
    assert (pete["personality"], pete["counter: personality"], pete["side"]) == ("yes", "7", "3")


def test_why_has_what_is_said_of_a_fix_and_lays_out_an_undone_entry(table):
    table.runs("scorn Pete 2")
    table.does("fix 6 --yes scorn Pete 3")
    table.runs("challenge 7 it was two\ncheck Pete command 9")
    table.does("undo")
    assert "it was two" in table.does("why 6") and "it was two" in table.does("why 7")
    assert "undone" in table.does("why 9")
    assert table.reads("why 9 --referee")["checks"][0]["roll"] == 9

"""`import`: a cast as spreadsheets save it."""

import csv
import io
import re
from pathlib import Path

import pytest

from tests.cli.screen import Terminal
from tests.inputs.reading import events, names, saved
from tests.referee import Referee
from tracker import Campaign
from tracker.commands import Add

HEADER = ["name", "influence", "kind", "size", "languages", "negotiate", "impression"]
ROWS = [
    ["Renée", "13", "player", "", "Common, Norn", "11", 'says "aye"; often'],
    ["Captain Orrin", "12", "", "", "", "", "two\nlines"],
    ["Crew", "8", "group", "5", "", "", ""],
]
BY_HAND = [
    [
        *("add", "Renée", "13", "--as", "player", "--speaks", "Common", "--speaks", "Norn"),
        *("--negotiate", "11", "--impression", 'says "aye"; often'),
    ],
    ["add", "Captain Orrin", "12", "--impression", "two\nlines"],
    ["add", "Crew", "8", "--size", "5"],
]


def sheet(rows=(HEADER, *ROWS), **dialect):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n", **dialect).writerows(rows)
    return out.getvalue()


def each_cell(change, **dialect):
    return sheet([HEADER, *([change(cell) for cell in row] for row in ROWS)], **dialect)


SHAPES = {
    **{
        f"{encoding} {delimiter!r} {end!r}": sheet(delimiter=delimiter)
        .replace("\n", end)
        .encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")
        for delimiter, end in ((",", "\r\n"), (";", "\r"), ("\t", "\n"))
    },
    "header case": sheet([[f" {heading.upper()} " for heading in HEADER], *ROWS]),
    "header hints": sheet([["Character:", "Influence (7-16)", *HEADER[2:]], *ROWS]),
    "column order": sheet([row[::-1] for row in (HEADER, *ROWS)]),
    "title": "The Kittiwake, by name;;\n\n" + sheet(delimiter=";"),
    "title with quotes": '"The Kittiwake" and her crew\n' + sheet(),
    "title that is a column": "Name\n" + sheet(),
    "empty rows": sheet([[], HEADER, [""] * 7, ROWS[0], [], [" "], *ROWS[1:], [""] * 9]),
    "extra columns": sheet([["", "Player", *HEADER, ""], *(["7", "Jo", *r, ""] for r in ROWS)]),
    "short rows": sheet().replace(",,,\n", "\n"),
    "repeated header": sheet([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "12.0": each_cell(lambda cell: f"{cell}.0" if cell.isdigit() else cell),
    "12,00": each_cell(lambda cell: f"{cell},00" if cell.isdigit() else cell, delimiter=";"),
    "padding": each_cell(lambda cell: f" {cell}\xa0"),
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "no last line end": sheet().rstrip(),
    "sep=;": "\ufeffsep=;\r\n" + sheet(delimiter=";"),
    "sep=|": "sep=|\n" + sheet(delimiter="|"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_any_shape_gives_what_add_would(referee, shape):
    by_hand = Referee.begin("by-hand.db")
    for command in BY_HAND:
        by_hand.does(command)
    assert "Added 3 characters." in referee.does(["import", saved(SHAPES[shape])])
    assert events(referee) == events(by_hand)


@pytest.mark.parametrize(
    ("columns", "row", "place", "status"),
    [
        ("influence", "Bo,twelve", "row 4, column influence", 2),
        ("influence", "Bo,12.5", "row 4, column influence", 2),
        ("influence", "Bo,17", "row 4, column influence", 1),
        ("influence", ",12", "row 4, column name", 2),
        ("influence", "ANN,12", "row 4, column name", 1),
        ("influence", "Mara,12", "row 4, column name", 1),
        ("influence", "12,12", "row 4, column name", 2),
        ("influence", "```", "row 4, column name", 2),
        ("influence", "Bo,12,player", "row 4, column 3", 2),
        ("kind", "Bo,wizard", "row 4, column kind", 2),
        ("size", "Bo,1.200", "row 4, column size", 2),
        ("kind,size", "Bo,player,4", "row 4, column size", 2),
        ("follows", "Bo,Nobody", "row 4, column follows", 2),
        ("languages", 'Bo,"A, B, C, D"', "row 4, column languages", 1),
        ("grit", "Bo,maybe", "row 4, column grit", 2),
        ("command,perform", "Bo,9,2", "row 4, column perform", 1),
        ("Name", "Bo,Cy", "row 2, column name", 2),
        ("impression", 'Bo,"never closed', "row 4 cannot be read", 2),
    ],
)
def test_a_bad_cell_is_named_and_nobody_is_added(table, columns, row, place, status):
    cast = saved(f"Our cast\nname,{columns}\nAnn\n{row}\nDi\n", "cast.csv")
    assert f"cast.csv: {place}" in table.is_refused(["import", cast], status)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "no column called name"), ("Ann,12", "no column called name"), ("name", "no characters")],
)
def test_a_file_without_a_header_or_rows_is_refused(referee, text, cause):
    assert cause in referee.is_refused(["import", saved(text)], status=2)


def test_ignored_columns_are_named(referee):
    cast = saved("name,influence,Played by,HP,#Shoe size\nAl,9,Jo,12,9")
    assert "Ignored columns: Played by, HP, #Shoe size." in referee.does(["import", cast])


def test_short_headings_and_other_words_for_the_kinds_are_read(referee):
    cast = "canonical_name,Inf,Neg.,Type,Sway,counter: coin\nZed,14,11,PC,9/14,1 400\nYan,9,,NPC,"
    assert "Ignored" not in referee.does(["import", saved(cast)])
    referee.runs("expect Zed influence 14\nexpect Zed negotiate 11\nexpect Zed sway 9")
    referee.runs("expect Zed coin 1400")
    assert [row["kind"] for row in referee.reads("cast")] == ["player", "personality"]


@pytest.mark.parametrize(
    ("heading", "cell", "meant"),
    [
        ("Influance", "9", "influence"),
        ("Influence score", "9", "influence"),
        ("Charisma", "14", "influence"),
        ("Current sway", "3", "sway"),
        ("Res", "10", "resolve"),
        ("PC?", "x", "kind"),
        ("Type", "hero", "kind"),
    ],
)
def test_a_column_that_may_be_a_missing_one_is_never_passed_over(referee, heading, cell, meant):
    error = referee.is_refused(["import", saved(f"name,{heading}\nAl,{cell}")], status=2)
    assert f"column {heading}: " in error and f"Call it {meant}" in error


def test_every_error_is_listed_at_once(table):
    rows = "Al,many,maybe,", "Bo,17,,", "Cy,9,,Fox", "Di,9,,Fox", "Mara,9,,", "Ed,9,,Pete"
    cast = saved("\n".join(["name,influence,grit,known as", *rows]))
    error = table.is_refused(["import", cast], status=2)
    assert re.findall(r"row (\d), column (\w+)", error) == [
        *(("2", "influence"), ("2", "grit"), ("3", "influence")),
        *(("5", "known_as"), ("6", "name"), ("7", "known_as")),
    ]


@pytest.mark.parametrize("log", ["name,roll\nAl,9\nBo,3", "Character,Skill,Total\nAl,x,1\nAl,y,2"])
def test_a_log_of_rolls_is_no_cast(referee, log):
    assert "is no cast" in referee.is_refused(["import", saved(log)], status=2)


@pytest.mark.parametrize("order", ["add Barkeep 9\nadd Hilda 11", "add Hilda 11\nadd Barkeep 9"])
def test_an_old_sheet_goes_to_who_they_are_now(referee, order):
    referee.runs(f"{order}\nadd Orrin --as player\nmerge Barkeep Hilda --yes")
    referee.runs("rename Orrin Skipper\nrename Hilda Cy\nundo")
    cast = "name,influence,sway,follows\nBarkeep,9,3,\nHilda,11,,\nOrrin,,2,\nCy,,,Orrin"
    referee.does(["import", saved(cast), "--update"])
    assert names(referee) == ["Hilda", "Skipper", "Cy"]
    referee.runs("expect Hilda influence 11\nexpect Hilda sway 3\nexpect Skipper sway 2")
    both = saved("name,sway\nSkipper,1\nOrrin,4")
    assert "earlier name" in referee.is_refused(["import", both, "--update"])


def test_only_those_whose_rows_change_are_counted(referee):
    referee.runs(
        "add Ann 13\nadd Bob 12\nadd Cy\ndispute row Ann Bob Cy\n"
        "platform x Ann\nplatform y Bob Cy\n"
        "order Ann Bob\ndefend Ann"
    )
    answer = referee.does(["import", saved("name,retired\nBob,yes"), "--update"])
    assert "Round 1 ends" in answer and "Changed 1 character." in answer


def test_a_dry_run_adds_nobody(referee):
    assert "Would add 3" in referee.does(["import", saved(sheet()), "--dry-run"])
    assert names(referee) == []


def test_force_admits_what_the_rules_forbid(referee):
    referee.does(["import", "-", "--force", "a giant"], stdin="name,influence\nOg,17")
    assert referee.reads("sheet Og")["influence"] == 17
    assert "a giant" in referee.does("rulings")


@pytest.mark.parametrize("follows", ["Captain Orrin", "orrin"])
def test_a_follower_may_come_before_the_player(referee, follows):
    cast = f"name,kind,follows\nWren,,{follows}\nCaptain Orrin,player,"
    referee.does(["import", saved(cast)])
    assert referee.reads("sheet Wren")["follows"] == "Captain Orrin"


def test_a_leader_further_down_beats_a_longer_name_above(referee):
    referee.does(["import", saved("name,kind,follows\nDaniel,player\nWren,,Dan\nDan,player")])
    assert referee.reads("sheet Wren")["follows"] == "Dan"


def test_a_bad_reminder_row_keeps_its_secret(referee):
    cast = saved("name,influence,reminder\nSpy,many,the duke's man")
    assert "duke" not in referee.is_refused(["import", cast], status=2)


VARIED = """
add Mara 13 --as player --negotiate 11 --speaks Common --speaks "Old Norn" --resolve 10
add 李明 9 --follows Mara --impression "-2 in the dark" --no-grit
add "Иван, the Bold; Jr" --impression "'=quoted already"
add =SUM(A1) --reminder "@the duke's man"
add +Anna --impression 12.0
add @Bo --speaks =Cant
add 'Arry --impression --as=player?
add name
add Crew 8 --size 5
add Last-Man --size 1
set Crew grit yes
""".replace("--impression --as", "--impression=--as")


@pytest.mark.parametrize("option", ["", "--referee"])
def test_the_cast_as_csv_imports_back(referee, option):
    referee.runs(VARIED)
    copy = Referee.begin("copy.db")
    copy.does(["import", saved(referee.does(f"cast --format csv {option}"))])
    assert copy.reads("cast --referee") == referee.reads(f"cast {option}")
    assert ("duke" in copy.does("cast --referee")) == bool(option)
    assert "duke" not in copy.does("cast") + copy.does("log")


def test_a_full_stop_makes_no_new_language(referee):
    referee.does(["import", saved('name,influence,languages\nAl,13,"Norn., Common."\nBo,9,-')])
    assert [row["languages"] for row in referee.reads("cast")] == [["Norn", "Common"], ["Common"]]


@pytest.mark.parametrize("word", ["Total", "TOTALS:", "Sum", "Grand total"])
def test_a_row_of_totals_is_named(referee, word):
    cast = saved(f"name,influence\nAl,7\nBo,8\n{word},15")
    assert "row 4, column name" in referee.is_refused(["import", cast], status=2)
    referee.does(["import", saved("name,kind\nTotal,player")])


UNDER_WAY = """
add Mara 13 --as player --negotiate 11
add Duke 14 --secret --reminder xyzzy
add Ottoline 15 --known-as "The Stranger"
add Reeve 11
add Spy 12 --known-as Beggar
conceal Reeve --scores
reveal Spy --scores
scorn Mara 3
scorn Duke 2
set Mara trouble 1
set Ottoline doubt 2
set Reeve status 4
infamy Mara 2
counter Mara coin -5
counter Duke "Arrows (iron)" 0
add Gone 9
retire Gone
"""


def test_a_campaign_under_way_comes_back_whole(referee):
    referee.runs(UNDER_WAY)
    referee.does("cast --all --referee --output cast.csv")
    copy = Referee.begin("copy.db")
    answer = copy.does("import cast.csv")
    for audience in "", "--referee":
        view = f"cast --all --format csv {audience}"
        assert copy.does(view) == referee.does(view)
    assert "Added 5 characters." in answer
    assert "Ignored" not in answer
    seen = answer + copy.does("log") + copy.does("rulings") + copy.does("replay")
    assert not [word for word in ("Duke", "Ottoline", "Spy", "xyzzy", "Arrows") if word in seen]
    assert "already agree" in copy.does("import cast.csv --update --referee")
    assert copy.entry == 6
    copy.does("audit")


def test_an_update_as_release_3_stored_it_is_still_one_step(table):
    first = table.entry + 1
    with Campaign.open(table.location, author="Bo") as campaign:
        for name in ("Ann", "Bea"):
            with campaign.together(script=f"step from {first}"):
                campaign.record(Add(name, 9))
        assert campaign.undoable() == [first, first + 1]


def test_a_cast_that_is_partly_there_points_to_update(table):
    cast = saved("name,influence\nAnn,9\nPete,14")
    assert "--update" in table.is_refused(["import", cast])
    answer = table.does(["import", cast, "--update"])
    assert "Added 1 character and changed 1 character. `undo` takes" in answer
    table.runs("expect Ann influence 9\nexpect Pete influence 14")
    table.does("undo")
    assert (names(table)[3:], table.reads("sheet Pete")["influence"]) == ([], 12)
    table.runs("redo\nmerge Pete Mara --yes\naudit")


CHANGES = "Name,Sway,Trouble,Impression,Counter: coin,Reminder\nMara,4,,,7,xyzzy\npete,,1,tall,,\n"


def test_an_update_is_previewed_leaves_empty_cells_alone_and_is_one_step(table):
    table.runs("scorn Pete 2\nset Mara impression short")
    before = table.reads("cast --referee")
    preview = table.does(["import", saved(CHANGES), "--update", "--dry-run"])
    assert "Would change 2 characters." in preview
    assert table.reads("cast --referee") == before
    answer = table.does(["import", saved(CHANGES), "--update"])
    assert answer.splitlines()[:-1] == preview.splitlines()[:-1]
    assert "xyzzy" not in answer + table.does("log")
    assert table.reads("sheet Mara --referee")["reminder"] == "xyzzy"
    table.runs("expect Mara sway 4\nexpect Mara coin 7\nexpect Mara impression short")
    table.runs("expect Pete sway 10\nexpect Pete trouble 1\nexpect Pete impression tall\naudit")
    table.does("undo")
    assert table.reads("cast --referee") == before


@pytest.mark.parametrize(("reply", "sway"), [("y", 4), ("n", 13)])
def test_at_a_terminal_an_update_waits_for_a_yes(table, reply, sway):
    terminal = Terminal("-c", table.location, "import", saved(CHANGES), "--update")
    terminal.shows("Record this?")
    assert table.entry == 3
    terminal.press(reply + "\r")
    assert terminal.finish() == 0
    assert table.reads("sheet Mara")["sway"] == sway


@pytest.mark.parametrize("influence", [8, 15])
def test_an_exported_cast_takes_a_new_influence(table, influence):
    edited = table.does("cast --format csv").replace("player,1,12,", f"player,1,{influence},")
    table.does(["import", saved(edited), "--update"])
    assert table.reads("sheet Pete")["influence"] == influence


def test_an_update_may_hide_but_never_reveals(table):
    table.does("add Duke 14 --secret")
    cast = "name,secret,known-as,sway\nDuke,no,,3\nCrew,,The Mob,\nPete,,,5"
    answer = table.does(["import", saved(cast), "--update"])
    assert names(table) == ["Mara", "Pete", "The Mob"]
    assert table.reads("sheet Duke --referee")["sway"] == 3
    assert "Duke" not in answer + table.does("log")


@pytest.mark.parametrize("veil", ["yes,", ",Stranger"])
@pytest.mark.parametrize("cells", ["17,", "xyzzy,", "12,77"])
def test_a_bad_secret_row_is_placed_but_not_repeated(table, veil, cells):
    cast = saved(f"name,secret,known as,influence,sway\nDuke,{veil},{cells}", "cast.csv")
    error = table.tries(["import", cast]).err
    assert "row 2, column" in error
    assert not [word for word in ("Duke", "17", "xyzzy", "77", "12") if word in error]
    assert table.entry == 3


@pytest.mark.parametrize(
    ("cell", "spoken"),
    [
        ("Common and Norn", ["Common", "Norn"]),
        ('"Common, Norn, & Latin"', ["Common", "Norn", "Latin"]),
        ('"Hand and Eye;"', ["Hand and Eye"]),
        ("None", ["Common"]),
    ],
)
def test_languages_as_people_list_them(table, cell, spoken):
    table.does(["import", saved(f"name,influence,languages\nAnn,13,{cell}")])
    assert table.reads("sheet Ann")["languages"] == spoken


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("secrt", "yes"),
        ("Hidden", "x"),
        ("Is secret", "TRUE"),
        ("aliases", "The Fox"),
        ("Masked as", "The Fox"),
    ],
)
def test_a_column_that_may_hide_someone_is_never_passed_over(table, heading, cell):
    cast = f"name,{heading}\nAssassin,{cell}\nThief,{cell}"
    refusal = table.is_refused(["import", saved(cast)], 2)
    assert f"row 1, column {heading}" in refusal and "Assassin" not in refusal
    assert refusal.count("meant to hide") == 1


def test_a_question_mark_is_no_part_of_a_heading_and_a_column_of_prose_is_ignored(table):
    cast = "name,Secret?,Known as,Secrets\nAssassin,yes,,\nAnn,no,no,fears the sea"
    assert "Ignored columns: Secrets." in table.does(["import", saved(cast)])
    assert names(table)[3:] == ["Ann"]


@pytest.mark.parametrize(
    "cast",
    [
        "NPC,Inf\nZed,14",
        "NPC Name,Type\nZed,NPC",
        "Player Name,Party Member Name\nJo,Zed",
        "Ship Name,Name\nKittiwake,Zed",
        "NPCs\nname\nZed",
    ],
)
def test_the_name_column_is_found_under_other_headings(referee, cast):
    referee.does(["import", saved(cast)])
    assert [row["name"] for row in referee.reads("cast")] == ["Zed"]


@pytest.mark.parametrize(
    "cast", ["Zed,14,NPC\nYan,9,PC", "Who,NPC\nZed,x", "PC,NPC\nAl,Zed", "First Name\nZed"]
)
def test_a_doubtful_name_column_is_refused(referee, cast):
    assert re.search("column (called )?name", referee.is_refused(["import", saved(cast)], 2))


@pytest.mark.parametrize("cell", ["14-Sep", "Sep-14", "14. Sep", "9/14/2026", "2026-09-14"])
def test_sway_that_became_a_date_is_explained(referee, cell):
    refusal = referee.is_refused(["import", saved(f"name,influence,sway\nZed,14,{cell}")], 2)
    assert "row 2, column sway: That is a date" in refusal and "9, not 9/14" in refusal


def test_a_reason_goes_with_each_entry(referee):
    Path("cast.csv").write_text("name,sway\nAnn,\nBob,3")
    referee.does('import cast.csv --reason "off the ferry"')
    Path("cast.csv").write_text("name,sway\nBob,5")
    referee.does('import cast.csv --update --yes --reason "a long rest"')
    reasons = [row["what"].partition("Reason: ")[2] for row in referee.reads("log")]
    assert reasons == ["off the ferry", "off the ferry", "a long rest"]

"""Filters, days and search."""

import pytest

FILTERS = "log --all --kind note", "search zz", "replay"


def found(referee, view):
    return [row["entry"] for row in referee.reads(view)]


def notes_about(referee, who, options=""):
    """What every filter agrees on."""
    notes = found(referee, f"log --all --kind note {options}")
    answers = [
        [n for n in found(referee, f'{view} --character "{who}" {options}') if n in notes]
        for view in FILTERS
    ]
    assert answers[0] == answers[1] == answers[2]
    history = referee.reads(f'history "{who}" {options}')["sessions"]
    assert sum(len(row["notes"]) for row in history) == len(answers[0])
    return answers[0]


@pytest.mark.parametrize(
    ("name", "names_them", "does_not"),
    [
        ("Pete", "PETE's boat", "compete with Peter"),
        ("Éloïse", "eloise left", "heloise left"),
        ("Иван", "где Иван?", "Иванов пришёл"),
        ("李明", "我看见李明了", "我看见李了"),
        ("Grey Cardinal", "the grey   cardinal", "grey gloves"),
        ("Guard", "Guard, 2 hours late", "Guard 2 sleeps"),
    ],
)
def test_a_note_that_names_a_character_is_about_them(referee, name, names_them, does_not):
    referee.runs(f'add "Guard 2"\nadd "{name}"\nnote zz {names_them}\nnote zz {does_not}')
    assert notes_about(referee, name) == [3]


def test_an_old_name_counts_for_whoever_had_it_then(referee):
    referee.runs("add Al\nnote zz Al\nrename Al Bo\nnote zz Al\nadd Al\nnote zz Al\nnote zz Bo")
    assert notes_about(referee, "Bo") == [2, 4, 7]
    assert notes_about(referee, "Al") == [6]


def test_a_true_name_counts_only_for_those_who_know_it(referee):
    referee.runs("add Duke --known-as Stranger\nnote zz Stranger\nnote --force so zz Duke")
    assert notes_about(referee, "Stranger") == [2]
    assert notes_about(referee, "Duke", "--referee") == [2, 3]
    referee.does("reveal Duke")
    assert notes_about(referee, "Duke") == [2, 3]
    assert found(referee, "search --kind note duke") == [2, 3]
    assert notes_about(referee, "Stranger", "--at 3") == [2]


def test_a_ruling_that_names_a_character_is_about_them(referee):
    referee.runs("add Pete\nruling Pete may roll again\nruling nobody else may")
    assert found(referee, "rulings --character Pete") == [2]


def test_a_trial_is_about_its_defendant(sample):
    assert 70 in found(sample, "log --all --character Pete")


def test_lists_give_the_session_and_its_day(referee):
    referee.runs("""
        add Al
        session start --date 2024-03-09
        ruling lamp
        session end
        ruling lamp
        session start --date 2020-01-01
        undo
        session start --number 900 --date 2024-04-01
        ruling lamp
        scorn Al 1
        fix 3 --yes --insert ruling lamp
    """)
    today = referee.reads("log")[0]["time"][:10]
    days = {3: (1, "2024-03-09"), 5: (None, today), 9: (900, "2024-04-01")}
    for view in "search lamp", "rulings lamp", "log --kind ruling":
        rows = {row["entry"]: (row["session"], row["day"]) for row in referee.reads(view)}
        assert {entry: rows[entry] for entry in days} == days
        assert "900, 2024-04-01" in referee.does(view)
    assert [row["session"] for row in referee.reads("search lamp")] == [1, 1, None, 900]
    assert {row["date"] for row in referee.reads("search lamp")} == {today}
    assert "900, 2024-04-01" in referee.does("why Al sway")
    assert "2020" not in referee.does("sessions")


def test_a_session_that_a_fix_inserts_begins_after_its_entry(referee):
    referee.runs("note lamp\nnote lamp\nfix 1 --yes --insert session start")
    assert [row["session"] for row in referee.reads("search lamp")] == [None, 1]


def test_sessions_are_found_across_checkpoints(referee):
    referee.runs(("session start\nnote lamp\n" + "note x\n" * 600 + "session end\n") * 5)
    referee.does("fix 1 --yes session start --date 2020-02-02")
    rows = referee.reads("search lamp")
    assert [row["session"] for row in rows] == [1, 2, 3, 4, 5]
    assert rows[0]["day"] == "2020-02-02"


def test_search_covers_reasons(referee):
    referee.runs("""
        add Pete
        check Pete negotiate 9 --bonus bribe
        check Pete negotiate 9 --penalty hiccups
        add Giant 19 --force ancestry
    """)
    assert [found(referee, f"search {w}") for w in ("bribe", "hiccups", "ancestry")] == [
        [2],
        [3],
        [4],
    ]


def test_search_follows_a_rename_by_whole_names(referee):
    referee.runs(
        'add Thorne --impression "grey gloves"\nadd Stranger\nrename Stranger "Grey Cardinal"'
    )
    assert found(referee, "search Stranger") == [2, 3]


def test_search_marks_what_matched(referee):
    referee.runs('note Éloïse in the Straße\nadd Thorne --impression "grey gloves"')
    assert "«Éloïse» in the «Straße»" in referee.does("search strasse eloise")
    assert referee.reads("search eloise")[0]["what"] == "Note: Éloïse in the Straße"
    assert "grey «gloves»" in referee.reads("search gloves")[0]["found"]

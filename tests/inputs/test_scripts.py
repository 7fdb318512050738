"""`run`: all of a script or none, from whatever editor."""

import re
from pathlib import Path

import pytest

from tests.inputs.reading import events, last_text, names, saved
from tests.referee import Referee, process

EVENING = """\
# Renée's first evening
session start --date 2026-10-02 Café Noir
add Renée 13 --as player --negotiate 11
add "Captain O'Rrin" 13 --impression "tar-black hands"
counter Renée coin -2
check Renée negotiate 2,3,4 --against O'Rrin

note £5 on the table
expect Renée coin -2
"""


def as_word_types_it(script):
    script = re.sub(r'"([^"]*)"', r"“\1”", script).replace(" --", " –").replace(" -2", " –2")
    script = script.replace(" O'Rrin\n", " O’Rrin\n").replace("add ", "add\xa0")
    return re.sub(r"(?m)^\w", lambda first: first[0].upper(), script)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_runs_the_same_from_any_editor(referee, encoding, end):
    clean = Referee.begin("clean.db")
    clean.runs(EVENING)
    referee.does(["run", saved(as_word_types_it(EVENING).replace("\n", end).encode(encoding))])
    assert events(referee) == events(clean)
    assert "already run" in referee.is_refused(["run", saved(EVENING)])


@pytest.mark.parametrize(
    ("line", "status"),
    [("scorn Nobody 2", 2), ("add Giant 17", 1), ("expect Ann sway 1", 1), ('add "Bo', 2)],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_bad_line_is_named_and_nothing_is_recorded(table, line, status, end):
    script = end.join(["add Ann", "# page\x0cbreak", "", "cast", line, "add Cy"])
    before = Path(table.location).read_bytes()
    outcome = table.tries(["run", saved(script, "evening.txt")])
    assert (outcome.status, outcome.out) == (status, "")
    assert outcome.err.startswith("Error: evening.txt:5: ")
    assert line in outcome.err
    assert Path(table.location).read_bytes() == before


def test_prose_about_reminding_is_no_secret(table):
    error = table.is_refused(["run", saved("challenge 99 this reminds me")], status=2)
    assert "this reminds me" in error


@pytest.mark.parametrize("start", ["add Spy --reminder", "ste Pete reminder", "set Pete remindr"])
def test_a_bad_secret_line_is_not_repeated(table, start):
    error = table.is_refused(["run", saved(f"{start} the duke's man")], status=2)
    assert "file.txt:1:" in error
    assert "duke" not in error


def test_a_dry_run_tells_all_and_records_nothing(table):
    script = saved("add Ann\nscorn Ann 3\nexpect Ann sway 5")
    assert "would record 2 entries" in table.does(f"run {script} --dry-run")
    assert table.entry == 3
    table.does(f"run {script}")
    assert table.entry == 5


def test_a_dry_run_finds_the_bad_line(table):
    assert "file.txt:2:" in table.is_refused(["run", "--dry-run", saved("add Ann\nadd Ann")])


def test_a_script_is_not_recorded_twice_unless_asked(table):
    table.does(["run", saved("scorn Pete 2\n")])
    assert "--again" in table.is_refused("run file.txt")
    assert "--again" in table.is_refused(["run", saved("# copy\nscorn Pete 2", "copy.txt")])
    table.does("run file.txt --again")
    assert table.reads("sheet Pete")["sway"] == 8


def test_a_repeat_is_called_a_repeat_even_where_a_line_would_fail(table):
    table.does(["run", saved("add Ann")])
    assert "already run" in table.is_refused("run file.txt")


def test_a_script_that_differs_by_a_sign_is_another_script(table):
    table.does("run -", stdin="counter Pete coin 2")
    table.does("run -", stdin="counter Pete coin -2")
    assert table.entry == 5


def test_a_script_that_was_undone_may_run_again(table):
    assert "undo --to 3" in table.does(["run", saved("add Ann\nadd Bo")])
    table.does("undo --to 3")
    table.does("run file.txt")
    assert names(table)[3:] == ["Ann", "Bo"]


@pytest.mark.parametrize("script", ["", "\ufeff", "# nothing", "expect Pete sway 12\nauto\ncast"])
def test_a_script_that_records_nothing_may_be_repeated(table, script):
    for _ in range(2):
        assert "nothing to record" in table.does(["run", saved(script)])


def test_a_view_in_a_script_shows_that_moment(table):
    told = table.runs("scorn Pete 2\nsheet Pete\nscorn Pete 3")
    assert told.index("#4") < told.index("10 of 12") < told.index("#5")


def test_a_process_reads_a_script_from_standard_input(table):
    assert process("-c", table.location, "run", "-", stdin="note 李明 🎲").status == 0
    assert last_text(table) == "李明 🎲"
    assert "<stdin>:2:" in table.tries("run -", stdin="\nnonsense").err


@pytest.mark.parametrize(
    "line",
    [
        *("run other.txt", "run -", "import other.txt", "restore other.txt", "export new"),
        *("backup new", "replay --html new", "init new", "demo", "play", "-c new.db add Ann"),
        *("fix 1 --yes export new", "odds export new"),
    ],
)
def test_a_script_cannot_open_or_write_files(table, line):
    saved("name\nAnn", "other.txt")
    saved(f"add Bo\n{line}")
    before = set(Path().rglob("*"))
    assert "file.txt:2:" in table.is_refused("run file.txt", status=2)
    assert set(Path().rglob("*")) == before


def test_a_bad_line_is_not_repeated_if_it_holds_a_true_name(table):
    error = table.tries("run -", stdin="add Duke --known-as Stranger\nscorn Duke 5x").err
    assert "<stdin>:2" in error
    assert "Duke" not in error


def test_lines_are_numbered_past_blanks_and_comments(table):
    error = table.tries("run -", stdin=" \r\n# a\r\n\n" * 1000 + "  scorn Nobody 1").err
    assert "<stdin>:3001" in error

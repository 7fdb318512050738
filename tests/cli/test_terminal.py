"""How the program behaves in a shell."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from wcwidth import width

from tests.cli.screen import Terminal
from tests.referee import PROGRAM, SAMPLE, process, tracker
from tracker.cli import catalogue
from tracker.language.binding import Binding
from tracker.language.words import read_line

COLOUR = re.compile(r"\x1b\[\d+m")
VERBS = list(catalogue.MODULES)


def test_colour_is_for_terminals_that_want_it(referee):
    def on_terminal(**settings):
        terminal = Terminal("-c", referee.location, "note", "hello", **settings)
        assert terminal.finish() == 0
        return terminal.raw

    assert COLOUR.search(on_terminal())
    assert not COLOUR.search(on_terminal(NO_COLOR="1"))
    assert not COLOUR.search(process("-c", referee.location, "note", "hello").out)


def test_views_fit_eighty_columns(referee):
    referee.does(["run", SAMPLE])
    referee.runs(f'rename Pete "Pete {"李明" * 12}"\nnote {"x" * 300} {"李" * 100}')
    views = "status,cast,sheet Pete,disputes,history theft,sessions,log --all,replay,search Pete"
    views += ",stats,diff 1,odds 10,why 46,why Pete sway,rulings,rules,recap 2 --format table"
    for view in views.split(","):
        assert max(map(width, referee.does(view).splitlines())) <= 80, view


def test_wide_names_line_up(referee):
    referee.runs("add 李明 12\nadd Renée 12\nadd Pete 12")
    rows = referee.does("cast").splitlines()[2:5]
    assert [width(row[: row.index("personality")]) for row in rows] == [9, 9, 9]


@pytest.mark.parametrize("words", [[], ["--help"], ["-h"], ["help"]])
def test_help_is_one_screen_and_needs_no_campaign(words):
    outcome = tracker(*words)
    lines = outcome.out.splitlines()
    assert outcome.status == 0
    assert len(lines) < 24
    assert max(map(len, lines)) < 80
    assert {"init", "add", "dispute", "hit", "undo"} <= {line.split()[0] for line in lines}


@pytest.mark.parametrize("line", ["help", "help all", "help scorn", "help co"])
def test_help_is_the_same_in_a_shell_and_at_the_prompt(referee, line):
    assert referee.does("play", stdin=f"{line}\n") == tracker(*line.split()).out


def test_help_all_lists_every_verb_and_the_options_of_the_program():
    lines = tracker("help", "all").out.splitlines()
    assert max(map(len, lines)) <= 80
    firsts = {line.split()[0] for line in lines if line}
    assert {*VERBS, "-c,", "--author", "--referee", "--version"} <= firsts


def test_help_on_an_unknown_verb_suggests_one():
    outcome = tracker("help", "scron")
    assert outcome.status == 2
    assert "`scorn`" in outcome.err


@pytest.mark.parametrize("name", VERBS)
def test_each_command_has_help_and_an_example_that_fits_it(name):
    verb = catalogue.find(name)
    assert f"tracker {verb.example}" in tracker(name, "--help").out
    Binding(verb.signature, read_line(verb.example)[1:]).complete()
    assert tracker("help", name).out == tracker(name, "--help").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("tracker sc", ["scorn"]),
        ("tracker -c test.db scorn P", ["Pete"]),
        ("tracker -c test.db sheet Or", ["Orrin"]),
        ("tracker -c test.db log --ch", ["--character"]),
        ("tracker -c missing.db scorn P", []),
    ],
)
def test_a_shell_completes_commands_and_names(referee, typed, offered):
    referee.runs('add Pete 12\nadd "Captain Orrin" 13')
    asking = {"_TRACKER_COMPLETE": "bash_complete", "COMP_WORDS": typed}
    outcome = process(env=os.environ | asking | {"COMP_CWORD": str(typed.count(" "))})
    assert outcome.out.split() == [f"plain,{word}" for word in offered]


def test_it_is_quiet_under_head(referee):
    referee.runs(f"note {'long ' * 200}\n" * 200)
    command = shlex.join([*PROGRAM, "-c", str(referee.location), "log", "--all"]) + " | head -1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["entry", "command", "what"], "")


def test_slow_work_shows_progress_on_standard_error(referee, monkeypatch):
    referee.does("add Pete")
    assert referee.tries("rebuild").err == ""
    monkeypatch.setattr("tracker.cli.output.progress._SECONDS_BEFORE_SHOWING", 0)
    outcome = referee.tries("rebuild")
    assert "Working" in outcome.err
    assert "Working" not in outcome.out


def test_a_search_of_scattered_entries_shows_progress(referee, monkeypatch):
    referee.runs("add Pete\n" + ("note ledger\n" + "loyalty Pete\n" * 9) * 100)
    monkeypatch.setattr("tracker.cli.output.progress._SECONDS_BEFORE_SHOWING", 0)
    assert "Working" in referee.tries("search --all ledger").err


@pytest.mark.parametrize("typed", ["tracker run ev", "tracker cast --output ev"])
def test_a_shell_completes_files_itself(typed):
    asking = {"_TRACKER_COMPLETE": "bash_complete", "COMP_WORDS": typed}
    outcome = process(env=os.environ | asking | {"COMP_CWORD": str(typed.count(" "))})
    assert outcome.out.split() == ["file,ev"]


def test_step_pages_through_a_replay(referee):
    referee.runs("note first\nnote second\nnote third")
    terminal = Terminal("-c", referee.location, "replay", "--step")
    terminal.shows("first")
    assert "second" not in terminal.text
    terminal.child.close(force=True)


HEAVY = {
    *("asyncio", "charset_normalizer", "jinja2", "prompt_toolkit", "psycopg", "segno"),
    *("snowballstemmer", "starlette", "tabulate", "tqdm", "uvicorn", "wcwidth"),
}


@pytest.mark.parametrize(
    ("line", "needed"),
    [("add Bo", set()), ("check Al command", set()), ("sheet Al", {"tabulate", "wcwidth"})],
)
def test_an_everyday_command_loads_only_what_it_needs(referee, line, needed):
    referee.does("add Al")
    listing = "import sys; from tracker.cli.root import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", listing, "-c", referee.location, *line.split()]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = set(done.stdout.splitlines()[-1].split())
    assert (done.stderr, "eventsourcing" in loaded) == ("", True)
    assert loaded & HEAVY <= needed
    assert "tracker.presentation.reports.precedents" not in loaded
    assert sum(name.startswith("tracker.cli.commands.") for name in loaded) == 1


def test_views_fit_forty_columns_with_whole_words(referee, monkeypatch):
    referee.does(["run", SAMPLE])
    for view in "cast", "why Pete sway", "why 46", "sheet Pete", "disputes", "stats", "log":
        monkeypatch.setenv("COLUMNS", "120")
        wide = referee.does(view)
        monkeypatch.setenv("COLUMNS", "40")
        narrow = referee.does(view)
        assert max(map(width, narrow.splitlines())) <= 40, view
        assert set(re.findall(r"\w+", narrow)) <= set(re.findall(r"\w+", wide)), view


def test_a_device_that_claims_to_be_a_terminal_and_has_no_size(referee):
    """As NUL does on Windows."""
    start = "import sys; sys.stdout.isatty = lambda: True; import tracker.__main__ as m; m.main()"
    command = [sys.executable, "-c", start, "-c", referee.location, "add", "Al"]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")

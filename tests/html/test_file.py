"""The file that `replay --html` writes."""

import re
import sqlite3
from pathlib import Path

import pytest

from tests.html.reading import bubbles, why
from tests.referee import Referee
from tracker.presentation.html.file import PART

SECRETS = """
add Mara 13 --as player --reminder "marker-reminder"
add Pete 12
set Pete reminder marker-set
note --secret marker-note
ruling --on 1 --secret marker-ruling
check Mara influence 9 --secret --for marker-check
roll Pete 1d1000 987 --secret --for marker-roll
note marker-concealed
conceal last
note --secret marker-before
note --secret published
reveal last
"""
MARKERS = ["reminder", "set", "note", "ruling", "check", "roll", "concealed", "before", "after"]


def written(referee, options=""):
    referee.does(f"replay --html page.html --overwrite {options}")
    return Path("page.html").read_text(encoding="utf-8")


def test_only_the_referees_page_holds_secrets_and_it_says_so(referee):
    referee.runs(SECRETS)
    referee.does("fix 10 --yes note --secret marker-after")
    for options in ("", "--at 8", "--from 6"):
        page = written(referee, options)
        assert not re.search("marker-|1d1000|holds secrets", page)
    assert "published" in written(referee)
    assert "holds secrets" in referee.does("replay --html all.html --referee")
    page = Path("all.html").read_text(encoding="utf-8")
    assert [word for word in MARKERS if f"marker-{word}" not in page] == []
    assert "This page holds secrets" in page


def test_the_page_names_nothing_outside_itself(sample):
    page = written(sample)
    assert "default-src 'none'" in page
    assert not re.search("https?:|unsafe-|@import", page)
    assert re.findall(r'\b(?:src|href)="([^"]*)"', page) == ["data:,"]


def test_at_leaves_out_what_came_later(sample):
    assert "Sigrid" in written(sample)
    page = written(sample, "--at 20")
    assert "Run for harbour now" in page
    assert not re.search("Sigrid|Won by", page)


def test_a_file_is_overwritten_only_when_asked(referee):
    Path("page.html").write_text("mine")
    assert "--overwrite" in referee.is_refused("replay --html page.html")
    assert Path("page.html").read_text() == "mine"
    assert written(referee).lstrip().startswith("<!doctype html>")
    assert "the campaign itself" in referee.is_refused("replay --html test.db --overwrite")


@pytest.mark.parametrize("options", ["--session 9", "--step", "--format json", "--dispute nope"])
def test_bad_input_writes_nothing(sample, options):
    sample.is_refused(f"replay --html page.html {options}", status=2)
    assert list(Path().iterdir()) == []


@pytest.fixture
def queries(monkeypatch):
    """Every statement that SQLite is given."""
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return statements


def test_ordinary_entries_cost_no_query_and_few_bytes(referee, queries):
    referee.runs("\n".join(f"add Sailor{n} 12" for n in range(100)))
    small = len(written(referee))
    referee.runs("\n".join(f"counter Sailor{n % 100} coin +1" for n in range(3000)))
    queries.clear()
    assert len(written(referee)) - small < 3000 * 400
    assert 0 < len(queries) < 1000  # a few for each sheet


def test_many_counters_on_one_sheet_cost_bytes_in_proportion(referee):
    sizes = []
    referee.does("add Pete 12")
    for batch in range(3):
        referee.runs("\n".join(f"counter Pete c{batch}x{n} +1" for n in range(200)))
        sizes.append(len(written(referee)))
    assert sizes[2] - sizes[1] < 1.1 * (sizes[1] - sizes[0])


def test_fixes_and_rulings_cost_queries_in_proportion(queries):
    def cost(fixes):
        referee = Referee.begin(f"fixed-{fixes}.db")
        referee.runs("add Pete 12\n" + "counter Pete coin +1\nruling --on last so\n" * fixes)
        for entry in range(2, 2 * fixes + 1, 2):
            referee.does(f"fix {entry} --yes --insert note Also")
        referee.does("fix 2 --yes counter Pete coin +2")
        queries.clear()
        written(referee)
        return len(queries)

    assert cost(60) <= 2.2 * cost(30)


def test_a_long_page_is_the_same_however_many_processes_write_it(referee, monkeypatch, open_replay):
    referee.runs("add Pete 12\nnote --secret marker\n" + "note Calm\n" * 3 * PART + "scorn Pete 3")
    referee.does("fix 3 --yes --insert scorn Pete 1")
    pages = []
    for cores in (1, 2):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        pages.append(written(referee))
    assert pages[0] == pages[1]
    assert "marker" not in pages[0]
    page = open_replay(referee)
    assert "scorn Pete 1" in why(page, referee.entry)
    assert "scorn Pete 3" in why(page, referee.entry - 1)
    assert bubbles(page, "Pete") == (8, 12)
    page.evaluate("delete window.DecompressionStream")
    assert "This browser cannot unpack" in why(page, referee.entry - 1)

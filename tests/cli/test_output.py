"""`--output`: a view written to a file."""

import json
from pathlib import Path

import pytest

from tracker.cli import catalogue
from tracker.cli.verb import Viewing


@pytest.fixture
def table(referee):
    referee.runs("session start\nadd Renée 12 --as player\nnote --secret xyzzy")
    return referee


@pytest.mark.parametrize(
    ("file", "form"),
    [("a.csv", "csv"), ("a.CSV", "csv"), ("a.md", "markdown"), ("a.json", "json"), ("a", "table")],
)
@pytest.mark.parametrize("view", ["cast", "replay", "odds 10", "audit", "verify"])
def test_the_ending_gives_the_format(table, view, file, form):
    assert table.does(f"{view} --output {file}") == f"Wrote {file}.\n"
    mark = "\ufeff" * (form == "csv")
    assert Path(file).read_text("utf-8") == mark + table.does(f"{view} --format {form}")


def test_every_view_has_it():
    views = [v for v in map(catalogue.find, catalogue.MODULES) if isinstance(v, Viewing)]
    assert views
    assert all({"--output", "--overwrite"} <= view.signature.options.keys() for view in views)


def test_a_given_format_wins_and_a_recap_stays_markdown(table):
    table.does("cast --format json --output a.csv")
    assert json.loads(Path("a.csv").read_bytes())[0]["name"] == "Renée"
    table.does("recap --output story")
    assert Path("story").read_text("utf-8") == table.does("recap")


@pytest.mark.parametrize("view", ["cast", "replay"])
def test_a_file_is_replaced_only_on_request_and_only_by_a_whole_view(table, view):
    Path("a.txt").write_text("mine")
    assert "--overwrite" in table.is_refused(f"{view} --output a.txt")
    table.is_refused(f"{view} --at 99 --output a.txt --overwrite", status=2)
    assert Path("a.txt").read_text() == "mine"
    table.does(f"{view} --output a.txt --overwrite")
    assert "Renée" in Path("a.txt").read_text("utf-8")


def test_what_cannot_be_written_is_refused(table):
    table.is_refused("cast --output a.xlsx", status=2)
    table.is_refused("cast --overwrite", status=2)
    table.is_refused(["cast", "--format", "csv", "--output", table.location, "--overwrite"])
    assert "in a script" in table.tries("run -", stdin="cast --output a.csv").err
    assert not list(Path().glob("a.*"))


def test_the_file_is_no_wider_than_the_campaign(table):
    Path(table.location).chmod(0o600)
    assert "holds secrets" in table.does("log --referee --output a.md")
    assert Path("a.md").stat().st_mode & 0o777 == 0o600

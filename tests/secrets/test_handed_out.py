"""What is handed out is the table's edition, unless its own line says otherwise."""

from pathlib import Path

import pytest

from tests.referee import tracker
from tests.secrets.scenes import script

HANDED_OUT = [
    "recap",
    "wiki out",
    "replay --html out",
    "log --output out",
    "search did --output -",
]


@pytest.fixture(autouse=True)
def evening(referee):
    referee.runs(
        script("session start; note --to Pete xyzzy did it; note we did sail; session end")
    )


def handed_out(outcome):
    """What was printed, and what was written."""
    assert outcome.status == 0 and not outcome.err
    files = [path for path in (Path("out"), *Path("out").rglob("*")) if path.is_file()]
    return outcome.out + "".join(file.read_text(encoding="utf-8") for file in files)


@pytest.mark.parametrize("line", HANDED_OUT)
def test_the_referee_of_the_prompt_does_not_reach_it(referee, line):
    text = handed_out(referee.tries("play --referee", stdin=line))
    assert "sail" in text and "xyzzy" not in text


@pytest.mark.parametrize("line", HANDED_OUT)
@pytest.mark.parametrize("edition", ["--referee", "--player Pete"])
def test_its_own_line_chooses_another_edition(referee, line, edition):
    assert "xyzzy" in handed_out(referee.tries("play --referee", stdin=f"{line} {edition}"))


def test_nor_does_that_of_a_script_or_one_before_play(referee):
    assert "xyzzy" not in referee.does("run - --referee", stdin="recap")
    assert "xyzzy" not in referee.does("--referee play", stdin="recap")
    assert "xyzzy" in referee.does("run - --referee", stdin="log")


def test_in_a_shell_the_whole_line_is_its_own(referee):
    assert "xyzzy" in tracker("-c", referee.location, "--referee", "recap").out


def test_the_answer_says_which_edition_was_written(referee):
    assert "only what the table knows" in referee.does("play --referee", stdin="log --output a")
    assert "It holds secrets" in referee.does("log --output b --player Pete")

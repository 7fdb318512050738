import io
import shlex
from contextlib import redirect_stdout

import pytest

from tracker import Campaign
from tracker.cli.root import run

CAST = """
add Mara 13 --as player --negotiate 11
add Pete 12 --as player --negotiate 9
add Ines 13 --as player --negotiate 10
add "Captain Orrin" 13 --command 10
add Crew 8 --size 6
"""
MUTINY = """
dispute mutiny Mara Pete Ines Orrin Crew --threshold 4
platform stay Orrin
platform home Mara Pete
order Orrin Pete Mara
"""


class Screen(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def table(referee):
    referee.runs(CAST)
    return referee


@pytest.fixture
def campaign(table):
    with Campaign.open(table.location, "Ada") as opened:
        yield opened


@pytest.fixture
def mutiny(table):
    table.runs(MUTINY)
    return table


@pytest.fixture
def on_screen(referee, monkeypatch):
    """Gives a command at 80 columns, and returns the lines that it takes."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")

    def give(command):
        with redirect_stdout(Screen()) as screen:
            assert run(["-c", str(referee.location), *shlex.split(command)]) == 0, command
        return screen.getvalue().splitlines()

    return give

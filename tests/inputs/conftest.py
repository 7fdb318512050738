import shlex

import pytest


@pytest.fixture
def table(referee):
    """Two players and a crew, in three entries."""
    referee.runs("add Mara 13 --as player\nadd Pete 12 --as player\nadd Crew 8 --size 5")
    return referee


@pytest.fixture(params=["shell", "script", "prompt"])
def typed(request, table):
    """Gives one line to `table`, in each place where the language is spoken."""

    def give(line, shell=None):
        if request.param == "shell":
            return table.tries(shlex.split(line) if shell is None else shell)
        return table.tries("run - --again" if request.param == "script" else "play", f"{line}\n")

    return give

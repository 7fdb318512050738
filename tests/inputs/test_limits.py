"""Each limit admits its own size, and refuses one more."""

from pathlib import Path

import pytest

from tests.inputs.reading import names, saved
from tracker.domain import limits

COMMANDS = {
    "name": (limits.NAME, lambda n: ["add", "x" * n]),
    "author": (limits.NAME, lambda n: ["--author", "x" * n, "note", "x"]),
    "note": (limits.TEXT, lambda n: ["note", "x" * n]),
    "option": (limits.TEXT, lambda n: ["add", "Al", "--impression", "x" * n]),
    "set": (limits.TEXT, lambda n: ["set", "Pete", "impression", "x" * n]),
    "number": (limits.NUMBER, lambda n: ["counter", "Pete", "coin", n]),
    "negative": (limits.NUMBER, lambda n: ["counter", "Pete", "coin", -n]),
    "size": (limits.NUMBER, lambda n: ["add", "Host", "--size", n]),
    "score": (limits.SCORE, lambda n: ["check", "Pete", n]),
    "tension": (limits.TENSION, lambda n: ["tension", n]),
    "dice": (limits.DICE, lambda n: ["roll", "Pete", f"{n}d6"]),
    "sides": (limits.SIDES, lambda n: ["roll", "Pete", f"1d{n}"]),
    "plus": (limits.NUMBER, lambda n: ["roll", "Pete", f"1d6+{n}"]),
    "words": (limits.WORDS, lambda n: ["search", *["x"] * n]),
}


@pytest.mark.parametrize("what", COMMANDS)
def test_a_limit_is_stated_and_exact(table, what):
    table.does("dispute row Mara Pete Crew")
    limit, command = COMMANDS[what]
    error = table.is_refused(command(limit + 1), status=2)
    assert str(limit) in error.replace(",", "")
    assert len(error) < 200
    table.does(command(limit))


def test_a_line_that_is_too_long_is_refused_whole(table, typed):
    line = "add Al" + " " * limits.LINE + "add Bo"
    assert "20,000 characters" in typed(line, line.split(" ")).err
    assert table.entry == 3


@pytest.mark.parametrize("filler", ["9", "-", '"', " a", "é", ",", "1d"])
def test_a_long_word_gets_a_short_error(table, filler):
    word = filler * (19_000 // len(filler))
    for start in "", "scorn Pete ", "roll Pete ", "sheet ", "session start --date ":
        outcome = table.tries("run -", stdin=start + word)
        assert outcome.status == 2
        assert len(outcome.err) < 600


@pytest.mark.parametrize("verb", ["run", "import"])
def test_a_file_that_is_too_large_is_refused_unread(referee, verb):
    with Path("huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES * 200)
    assert "50,000,000 bytes" in referee.is_refused([verb, "huge"], status=2)


def test_too_many_rows_are_refused(referee):
    cast = saved("name\n" + "Al\n" * (limits.CAST_ROWS + 1))
    assert "100,000 rows" in referee.is_refused(["import", cast], status=2)


def test_empty_rows_do_not_count(referee):
    referee.does(["import", saved("name\nAl\n" + "\n" * limits.CAST_ROWS)])
    assert names(referee) == ["Al"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Al" + "," * limits.CAST_LINE, "line 2 has over 100,000"),
        ("Al," + "x" * (limits.TEXT + 1), "row 2, column impression"),
        ('Al,"' + "x\n" * limits.CAST_LINE, "row 2 cannot be read"),
    ],
    ids=["line", "cell", "open quote"],
)
def test_a_row_that_is_too_long_is_refused(referee, row, cause):
    assert cause in referee.is_refused(["import", saved(f"name,impression\n{row}")], status=2)

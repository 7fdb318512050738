"""`replay` in a terminal."""

import csv
import io
import re

import pexpect
import pytest

from tests.referee import PROGRAM, PROJECT


def told(referee, options=""):
    return [row["entry"] for row in referee.reads(f"replay {options}")]


def numbers(text):
    return [int(number) for number in re.findall(r"^#(\d+) ", text, re.MULTILINE)]


def test_scopes(sample):
    session = sample.reads("sessions")[0]
    secret_note = 13
    whole_session = range(session["first"], session["last"] + 1)
    assert told(sample, "--session 1") == [n for n in whole_session if n != secret_note]
    assert told(sample, "--session 1 --referee") == list(whole_session)
    assert told(sample, "--dispute mutiny") == [*range(14, 34), 37]
    assert told(sample, "--dispute mutiny --at 16") == [14, 15, 16]
    assert told(sample, "--from 20 --to 22") == [20, 21, 22]
    assert told(sample, "--to 2") == told(sample, "--at 2") == [1, 2]
    assert told(sample, "--from last") == [sample.entry]


def test_running_totals_are_right_from_the_first_entry_shown(sample):
    text = sample.does("replay --from 19 --to 21")
    assert "Pete ●●●●● ●●●●○ ○○ 9" in text
    assert "mutiny: stay 3/5, home 0/5 · tension 2/4" in text


def test_each_format_tells_the_same_entries(sample):
    replay, entries = "replay --from 20 --to 22 --format", ["20", "21", "22"]
    rows = csv.DictReader(io.StringIO(sample.does(f"{replay} csv")))
    assert [row["entry"] for row in rows] == entries
    assert re.findall(r"\*\*#(\d+)\*\*", sample.does(f"{replay} markdown")) == entries
    assert numbers(sample.does(f"{replay} table")) == [20, 21, 22]


def test_an_empty_replay_has_the_same_columns(referee):
    assert "Nothing is recorded" in referee.does("replay")
    assert referee.reads("replay") == []
    heads = referee.does("replay --format csv")
    referee.does("note Dawn")
    assert referee.does("replay --format csv").startswith(heads)


def test_a_fix_is_told_in_place_but_not_before_it_was_made(referee):
    referee.runs("add Pete 12\nscorn Pete 5\nscorn Pete 1")
    referee.does("fix 2 --yes scorn Pete 2")
    _, fixed, later = referee.reads("replay")
    assert fixed["corrected_by"] == 4
    assert "[corrected in #4]" in fixed["what"]
    assert later["sheets"] == ["Pete: sway 9, steady"]
    assert referee.reads("replay --from 3") == [later]
    assert referee.reads("replay --at 3")[-1]["sheets"] == ["Pete: sway 6, steady"]


def test_sway_set_by_hand_shows_its_bubbles(referee):
    referee.runs("add Pete 10\nset Pete sway 3")
    assert "Pete ●●●○○ ○○○○○ 3" in referee.does("replay --from 2")


def test_a_dispute_keeps_its_own_totals_and_its_present_name(referee):
    referee.runs("add Mara 13\nadd Pete 12\ndispute row Mara Pete\ndispute aside Mara Pete")
    referee.does("rename row feud")
    assert {row["dispute"].split(":")[0] for row in referee.reads("replay --dispute feud")} == {
        "feud"
    }


@pytest.mark.parametrize(
    "options",
    [
        *("--session 1 --dispute mutiny", "--session 1 --to 5", "--from 9 --to 3", "--from 999"),
        *("--session 99", "--dispute theft --at 20", "--step --format csv", "--overwrite"),
    ],
)
def test_bad_input(sample, options):
    assert "Traceback" not in sample.is_refused(f"replay {options}", status=2)


def test_stepping_from_a_pipe(sample):
    assert numbers(sample.does("replay --dispute mutiny --step", stdin="\n\nq\n")) == [14, 15, 16]
    assert numbers(sample.does("replay --to 3 --step")) == [1, 2, 3]


@pytest.mark.parametrize(("last_key", "shown"), [("q", False), ("\x04", False), (" ", True)])
def test_stepping_takes_single_keys_and_ends_by_itself(sample, last_key, shown):
    arguments = ["-c", str(sample.location), "replay", "--from", "20", "--to", "22", "--step"]
    terminal = pexpect.spawn(PROGRAM[0], PROGRAM[1:] + arguments, cwd=PROJECT, encoding="utf-8")
    for entry, key in [(20, " "), (21, last_key)]:
        terminal.expect(f"#{entry}")
        assert terminal.waitnoecho()
        terminal.send(key)
    assert ("#22" in terminal.read()) == shown
    terminal.close()
    assert terminal.exitstatus == 0

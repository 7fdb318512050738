"""`tracker play`, on a pseudo-terminal and on a pipe."""

import os
import signal
import subprocess

import pytest

from tests.cli.screen import CTRL_C, CTRL_D, TAB, UP, Terminal
from tests.referee import PROGRAM, process

SCENE = """
add Mara 13 --as player --negotiate 11
add Pete 12 --as player
add "Captain Orrin" 13
add Crew 8 --size 5
add Cook 9
dispute mutiny Mara Pete Orrin Crew
platform stay Orrin
platform home Mara Pete
"""


@pytest.fixture
def prompt(referee):
    referee.runs(SCENE)
    terminal = Terminal("-c", referee.location, "play")
    terminal.reads("")
    yield terminal
    terminal.child.close(force=True)


def test_the_bar_follows_the_dispute_and_a_bare_roll_answers(prompt):
    prompt.shows("#8 mutiny: stay 0/4, home 0/4 · tension 0/3")
    prompt.enter("convince Mara Crew 9", "Owed: Mara's attack (3 effect dice)")
    prompt.enter("bbg", "#10 mutiny: stay 0/4, home 2/4 · tension 1/3")
    prompt.enter("tension 2", "#11 mutiny: stay 0/4, home 2/4 · tension 3/3 · the next hit ends it")
    prompt.enter("scorn Pete 15", "Owed: Pete's trouble (9 or less)")
    prompt.enter("9", "Pete checks for trouble: rolled 9")
    prompt.shows("Nothing is owed")


def test_completion_offers_only_what_is_legal_now(prompt):
    prompt.press("convi" + TAB)
    prompt.reads("convince")
    prompt.press("Ma" + TAB)
    prompt.reads("convince Mara")
    # Of Crew, Cook and Captain Orrin, only Crew is observing.
    prompt.press("C" + TAB)
    prompt.reads("convince Mara Crew")
    prompt.press(CTRL_C)
    prompt.reads("")
    prompt.press("taunt Mara C" + TAB)
    prompt.reads('taunt Mara "Captain Orrin"')
    prompt.press(CTRL_C)
    prompt.reads("")
    prompt.press("join Crew h" + TAB)
    prompt.reads("join Crew home")


def test_errors_and_ctrl_c_do_not_end_it(prompt):
    prompt.enter("scorn Nobody 3", "Error:")
    prompt.enter('add "Unclosed', "not closed")
    prompt.enter("9", "No roll is owed")
    prompt.reads("")
    prompt.press("half a thou" + CTRL_C)
    prompt.enter("note Pete's still here", "#9 Note: Pete's still here")
    prompt.reads("")
    prompt.press(CTRL_D)
    assert prompt.finish() == 0


def test_an_answered_entry_is_already_stored(prompt, referee):
    prompt.enter("scorn Pete 3", "sway 9")
    prompt.child.kill(signal.SIGKILL)
    prompt.finish()
    assert referee.reads("sheet Pete")["sway"] == 9


def test_it_sees_another_terminals_entries(prompt, referee):
    referee.does("scorn Pete 15")
    prompt.shows("Owed: Pete's trouble")
    prompt.enter("8", "#10 Pete checks for trouble")


def test_a_secret_never_shows_and_stays_out_of_history(prompt, tmp_path):
    prompt.enter("note in the open", "#9 Note")
    prompt.reads("")
    prompt.press("note --secret xyzzy")
    prompt.reads("note --secret •••••")
    prompt.press("\r")
    prompt.shows("#10 Recorded in secret")
    prompt.enter("fix 10 --yes note xyzzy again", "#11 The fix of #10")
    prompt.enter("set Pete reminder xyzzy", "#12 A secret reminder")
    prompt.reads("")
    prompt.press(UP)
    prompt.reads("note in the open")
    assert "xyzzy" not in prompt.raw
    assert [file.name for file in tmp_path.iterdir()] == ["test.db"]


def test_conceal_and_clear_wipe_the_screen(prompt):
    prompt.enter("note xyzzy", "#9 Note: xyzzy")
    prompt.enter("conceal last", "the screen was cleared")
    prompt.reads("")
    prompt.press(UP)
    prompt.reads("conceal last")
    prompt.press(UP)
    prompt.reads("platform home Mara Pete")
    assert "xyzzy" not in prompt.text
    prompt.press(CTRL_C)
    prompt.reads("")
    prompt.press("clear\r")
    prompt.until(lambda: "cleared" not in prompt.text)


def test_history_reaches_back_to_earlier_evenings(prompt):
    prompt.press(UP)
    prompt.reads("platform home Mara Pete")


@pytest.mark.parametrize(("reply", "influence"), [("y", 10), ("n", 12)])
def test_a_fix_waits_for_a_yes(prompt, referee, reply, influence):
    prompt.enter("fix 2 add Pete 10 --as player", "Record this fix?")
    assert referee.entry == 8
    prompt.press(reply + "\r")
    prompt.reads("")
    assert referee.reads("sheet Pete")["influence"] == influence


def test_piped_lines_are_answered_one_by_one(referee):
    lines = "add Pete 12\nscorn Pete 15\nnonsense\n13\nhelp scorn\nquit\nnote too late\n"
    outcome = process("-c", referee.location, "play", stdin=lines)
    assert outcome.status == 0
    assert outcome.err.count("Error:") == 1
    assert "Deal scorn." in outcome.out
    assert (referee.entry, referee.reads("sheet Pete")["trouble"]) == (3, 1)


def test_piped_lines_may_end_in_any_way_and_one_may_be_no_text(referee):
    command = [*PROGRAM, "-c", referee.location, "play"]
    strict = os.environ | {"PYTHONIOENCODING": "utf-8:strict"}
    lines = b"note one\rnote caf\xe9\r\nnote two\n"
    done = subprocess.run(command, input=lines, env=strict, capture_output=True)
    assert done.stdout.splitlines() == [b"#1 Note: one", b"#2 Note: two"]
    assert b"not text" in done.stderr


def test_a_bare_roll_is_refused_when_two_are_owed(referee):
    referee.runs("add Pete 12\nadd Mara 12\nscorn Pete 12\nscorn Mara 12")
    outcome = referee.tries("play", stdin="9\n")
    assert "`trouble Pete ROLL` or `trouble Mara ROLL`" in outcome.err
    assert referee.entry == 4

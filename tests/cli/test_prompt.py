"""`tracker play`, on a pseudo-terminal and on a pipe."""

import os
import re
import signal
import subprocess
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.cli.screen import CTRL_C, CTRL_D, TAB, UP, Terminal
from tests.referee import PROGRAM, process
from tracker import Campaign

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
    prompt.press(CTRL_C)
    prompt.reads("")
    prompt.press("impress pl" + TAB)
    prompt.reads("impress players")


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
    prompt.enter("set Pete reminder xyzzy", "#12 Recorded in secret")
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
    prompt.reads("conceal 9")
    prompt.press(UP)
    prompt.reads("platform home Mara Pete")
    assert "xyzzy" not in prompt.text
    prompt.press(CTRL_C)
    prompt.reads("")
    prompt.press("clear\r")
    prompt.until(lambda: "cleared" not in prompt.text)


def test_adding_someone_again_in_a_mask_wipes_the_screen(prompt):
    prompt.enter("add Xyzzy 14", "#9 Xyzzy enters")
    prompt.enter("undo", "#10")
    prompt.enter("add Xyzzy 14 --known-as Stranger", "the screen was cleared")
    assert "Xyzzy" not in prompt.text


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


def test_the_start_of_a_verb_is_enough_and_the_bar_follows_the_turns(prompt, referee):
    prompt.enter("o Mara Orrin Pete", "Round 1: Mara is up, then Captain Orrin")
    prompt.enter("co cr 9", "Owed: Mara's attack")
    prompt.enter("ggg", "Acted: Mara.")
    assert "Captain Orrin is up, then Pete" in prompt.screen.display[-3]
    assert referee.reads("why 10")["command"] == "convince Mara cr 9"
    prompt.enter("re Pete", "Error:")
    prompt.enter("res", "could be `resume`, `resolve`")
    assert "no command" in referee.tries("run -", stdin="co cr 9").err


def test_a_challenge_from_elsewhere_shows_in_the_bar_until_it_is_settled(prompt, referee):
    with Campaign.open(referee.location) as campaign:
        campaign.challenge(2, 7, "that was mine")
    prompt.shows("Challenged: #7 by Pete")
    prompt.enter("uphold 7", "upheld")
    prompt.until(lambda: "Challenged:" not in prompt.text)


def test_pasted_lines_are_separate_commands(prompt, referee):
    prompt.paste("note Pete is late\r\nscorn Pete 3\n")
    prompt.press("\r")
    prompt.shows("#10 Pete takes 3 scorn")
    assert referee.reads("why 9")["command"] == "note Pete is late"


def test_lines_pasted_into_a_secret_are_dots_and_one_secret(prompt, referee):
    prompt.press("note --secret ")
    prompt.paste("xyzzy\nnote plugh\nscorn Pete 3")
    prompt.shows("••••• •••• •")
    prompt.press("\r")
    prompt.shows("#9 Recorded in secret")
    assert not re.search("xyzzy|plugh|scorn", prompt.raw)
    assert "xyzzy\nnote plugh\nscorn Pete 3" in referee.reads("why 9 --referee")["command"]


def test_a_masked_villain_is_played_unseen(prompt, referee):
    prompt.types("add Xyzzy 14 --known-as Stranger", "add ••••• •• •••••••••• ••••••••")
    prompt.press("\r")
    prompt.shows("#9 Stranger enters")
    prompt.types("check Xyzzy command 13", "check ••••• ••••••• ••")
    prompt.press("\r")
    prompt.shows("> check Stranger …")
    prompt.enter("sheet Xyzzy", "Error:")
    prompt.enter("scorn Xyzy 1", "No character is called (word 2).")
    prompt.reads("")
    prompt.press(UP)
    prompt.reads("scorn •••• •")
    prompt.press("\b" * 3 + "zy 1\r")
    prompt.shows("#11 Stranger takes")
    prompt.reads("")
    prompt.press(UP + UP)
    prompt.reads("platform home Mara Pete")
    assert "Xy" not in prompt.raw
    assert not re.search("1[34]", re.sub(r"\x1b\[[\d;?]*\w", "", prompt.raw))


def test_it_serves_the_players_meanwhile(referee):
    referee.runs(SCENE)
    terminal = Terminal("-c", referee.location, "play", "--serve", "--port", "0")
    terminal.enter("note the lamp", "#9 Note")
    link = re.findall(r"http://(?:127\.0\.0\.1|localhost):\d+\S+", terminal.raw)[-1]
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    assert opener.open(link).status == 200
    terminal.reads("")
    terminal.press(CTRL_D)
    assert terminal.finish() == 0
    referee.is_refused("play --port 0", status=2)


def test_a_line_that_turns_out_secret_is_not_repeated(prompt, referee):
    referee.runs("close\nadd Spy --secret\nadd Mole --secret\ndispute plot Spy Mole")
    prompt.enter("tension 1 a knife", "Recorded in secret")
    prompt.shows("> tension …")
    prompt.reads("")
    prompt.press(UP)
    prompt.reads("platform home Mara Pete")


def test_an_empty_line_does_nothing(prompt):
    prompt.reads("")
    prompt.press("\r")
    prompt.enter("note still here", "#9 Note")


def test_it_asks_if_a_players_move_changes_what_a_half_typed_line_means(prompt, referee):
    referee.runs("rule phones dice\norder Mara Orrin Pete\nscorn Pete 12\nscorn Mara 13")
    prompt.shows("#12 mutiny")

    def overtake(typed, player, line):
        prompt.reads("")
        prompt.press(typed)
        prompt.reads(typed)
        with Campaign.open(referee.location) as campaign:
            move = next(move for move in campaign.moves(player) if move.line == line)
            campaign.move(player, move.id, "17" if move.dice else "")
        prompt.press("\r")

    def latest():
        prompt.reads("")
        return referee.reads("log")[-1]["command"]

    overtake("convince Crew 17", "Mara", "convince Mara Crew")
    prompt.shows("Captain Orrin is up, not Mara.")
    prompt.press("\r")
    prompt.shows("Left as it was.")
    assert latest() == "convince Mara Crew 17"

    overtake("pass", "Pete", "check Pete command")
    prompt.shows("Orrin passes.")

    overtake("ruling --on last fine", "Pete", "check Pete command")
    prompt.shows("`last` became #16.")
    prompt.press("n\r")

    overtake("9", "Pete", "trouble Pete")
    prompt.shows("It would be `trouble Mara`.")
    prompt.press("y\r")
    prompt.shows("Mara checks for trouble")

    overtake("defend Orrin", "Pete", "pass Pete")
    prompt.shows("Orrin defends")

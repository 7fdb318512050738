"""An answer is short on a screen, and whole in a pipe."""

from fractions import Fraction
from math import comb

from tests.cli.screen import Terminal
from tests.referee import SAMPLE
from tracker import Campaign
from tracker.domain.events.losses import EntriesWithheld
from tracker.presentation.narration import sentence
from tracker.presentation.narration.names import Names

CROWD = [f"Deckhand{letter}" for letter in "ABCDEFGHIJKL"]


def test_no_answer_of_the_sample_is_over_four_lines(on_screen):
    for line in SAMPLE.read_text(encoding="utf-8").splitlines():
        if line.startswith("fix"):
            on_screen("note Its report may be long, and later entries keep their numbers.")
        elif line and not line.startswith(("#", "expect")):
            answer = on_screen(line.replace("'s ", "s "))
            assert 0 < len(answer) <= 4 and max(map(len, answer)) <= 80, answer


def test_a_win_with_a_crowd_keeps_the_winner_and_the_score(table, on_screen):
    table.runs("".join(f"add {name} 8 --as player\n" for name in CROWD))
    table.runs(f"dispute row Mara Orrin {' '.join(CROWD)}\nplatform a Mara\nplatform b Orrin")
    table.runs("set row target 3\nconvince Mara DeckhandA 3")
    answer = on_screen("hit bbb")
    text = " ".join(" ".join(answer).split())
    assert len(answer) <= 4
    assert "a wins row" in text and "a 3/3, b 0/3" in text and f"`why {table.entry}`" in text
    for command in ("undo", "redo", "ap players 3", "undo --to 5"):
        assert len(on_screen(command)) <= 4, command


def test_a_pipe_gets_every_fact(table):
    table.runs("".join(f"add {name} 8 --as player\n" for name in CROWD))
    answer = table.does("ap players 3")
    assert all(name in answer for name in CROWD)


def test_wide_letters_and_long_notes_fit_too(mutiny, on_screen):
    for text in ("漢字 " * 200, "x" * 900, "a\n" * 20):
        answer = on_screen(f"note '{text}'")
        assert len(answer) <= 4 and any("stay 0/5" in line for line in answer)


def test_the_turn_is_in_the_answer(mutiny):
    assert "Round 1: Pete is up, then Mara. Acted: Captain Orrin." in mutiny.does("pass")
    assert "Round 1: Mara is up, then Captain Orrin in a new round." in mutiny.does("pass")
    assert "Round 2: Captain Orrin is up, then Pete, Mara." in mutiny.does("pass")


def test_the_hint_names_the_target_first_and_no_ally(mutiny):
    hint = mutiny.does("convince Mara Crew 9").splitlines()[-1]
    assert hint == "    Next: `hit DICE` (3 dice), or retort Crew ≤4, Captain Orrin ≤6, Ines ≤8."
    assert "Next" not in mutiny.does("note The lamp swings.")


def test_odds_leave_out_allies(mutiny):
    defenders = {row["who"] for row in mutiny.reads("odds convince Mara Crew")["defences"]}
    assert defenders == {"Captain Orrin", "Ines", "Crew"}


def test_a_target_out_of_reach_is_announced_with_a_way_out(table):
    table.runs("add Mob 8 --size 12")
    answer = table.does("dispute riot Mara Pete Mob")
    target = table.reads("status")["current"]["target"]
    chance = sum(Fraction(comb(12, n) * 2 ** (12 - n), 3**12) for n in range(target, 13))
    assert f"{float(chance):.1%} at best" in answer
    table.does(answer.split("`")[1])
    assert "at best" not in table.does("dispute chat Mara Pete")


def test_a_real_terminal_gets_the_short_answer(table):
    table.runs("".join(f"add {name} 8 --as player\n" for name in CROWD))
    terminal = Terminal("-c", table.location, "ap", "players", "3")
    assert terminal.finish() == 0
    assert len(terminal.text.strip().splitlines()) <= 4 and "`why" in terminal.text


def test_letting_players_move_points_to_their_pages(referee):
    assert "`play --serve --lan`" in referee.does("rule phones dice")
    assert "--serve" not in referee.does("rule phones watch")


def test_a_rescue_tells_of_every_entry_that_it_made_secret(referee):
    with Campaign.open(referee.location) as campaign:
        told = sentence(EntriesWithheld(2, [2, 3]), Names(campaign.view()))
    assert "2 entries secret" in told

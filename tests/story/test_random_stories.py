"""Whatever was played and corrected, its story can be told, and holds no secret."""

import re
from pathlib import Path

import pytest

from tests.corrections.play import Play, seeds
from tests.secrets.twins import PUBLIC, Twins
from tests.story.test_wiki import assert_all_linked, everything, files


@pytest.mark.parametrize("seed", seeds(3))
def test_any_play_has_a_story(sit, seed):
    sitting = sit()
    play = Play(sitting, seed)
    for _ in range(3):
        play.attempt("session start")
        play.stumble(60)
        play.attempt("session end")
        sitting.does("wiki wiki --referee")
    assert_all_linked()
    sitting.does("wiki fresh --referee")
    assert files() == files(Path("fresh"))

    sessions = sitting.reads("sessions")
    for session in sessions:
        assert sitting.reads(f"recap {session['session']}")["parts"]
    for row in sitting.reads("log --all"):
        within = [s["session"] for s in sessions if s["first"] <= row["entry"] <= s["last"]]
        assert row["session"] == (within[-1] if within else None)
    for who in sitting.state.cast.scan().values():
        last = sitting.reads(f'history "{who.name}" --referee')["sessions"][-1]
        assert (last["sway"] or 0, last["trouble"]) == (who.sway, who.trouble)


@pytest.mark.parametrize("seed", seeds(2))
def test_no_story_holds_a_secret(sit, frozen_clock, seed):
    twins, told = Twins(sit, seed).play(110), []
    for twin in twins.pair:
        twin.sitting.does(f"wiki {twin.mark} --player Pete")
        wiki = re.sub("[0-9a-f]{16}", "SEAL", everything(Path(twin.mark)))
        views = "history {}", "history {} --format json", "replay --character {}"
        shown = [twin.tries(view.format(who)) for view in views for who in PUBLIC]
        told.append((wiki, shown, twin.tries("recap --format json")))
    assert told[0] == told[1]

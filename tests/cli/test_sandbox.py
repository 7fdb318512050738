"""`play --sandbox`."""

from pathlib import Path

import pytest

from tests.cli.screen import CTRL_D, Terminal
from tests.cli.test_prompt import SCENE

PLAYED = '''
co Mara Crew 3
auto
sc Pete 14
sc Mara 15
auto
check Mara command
ruling --on last -- never use --force "lightly"
roll Pete 2d20+1 --secret
sc Cook 20
auto
undo
redo
add Duke 14 --known-as Stranger --reminder "says ""aye"""
set Cook reminder the ladle
rename Cook Chef
fix 11 --yes --reason "a slip" scorn Pete 13
import cast.csv --update
cast --referee --output sandbox.json
'''


@pytest.fixture
def table(referee):
    referee.runs(SCENE)
    return referee


def test_the_prompt_is_unmistakable_and_nothing_reaches_the_campaign(table):
    before = Path(table.location).read_bytes()
    terminal = Terminal("-c", table.location, "play", "--sandbox", mark="SANDBOX>")
    terminal.enter("scorn Pete 3", "#9 Pete takes 3 scorn")
    terminal.enter(f"cast --format csv --output {table.location} --overwrite", "in a sandbox")
    terminal.reads("")
    terminal.press(CTRL_D)
    terminal.shows("Save its 1 entry as a script?")
    terminal.press("test.db\r")
    terminal.shows("Give another name.")
    terminal.press("scene.txt\r")
    assert terminal.finish() == 0
    assert Path(table.location).read_bytes() == before
    assert Path("scene.txt").read_text() == "scorn Pete 3\n"


def test_the_script_replays_the_same(table):
    Path("cast.csv").write_text("name,sway,counter: coin\nNewt,3,4\nOrrin's man,,\nMara,,2")
    outcome = table.tries("play --sandbox", stdin=f"{PLAYED}quit\nscene.txt\n")
    assert (outcome.err, table.entry) == ("", 8)
    assert "auto" not in Path("scene.txt").read_text("utf-8")
    table.does("run scene.txt")
    assert table.does("cast --referee --format json") == Path("sandbox.json").read_text("utf-8")


@pytest.mark.parametrize("ending", ["", "quit\n\n", "quit\nn\n"])
def test_the_offer_may_be_declined(table, ending):
    table.does("play --sandbox", stdin=f"scorn Pete 1\n{ending}")
    assert [file.name for file in Path().iterdir()] == ["test.db"]


def test_the_script_keeps_the_reasons_for_corrections(table):
    typed = "add Peet\nundo // early\nredo // late\nmerge Peet Pete --yes // twice"
    table.does("play --sandbox", stdin=f"{typed}\nquit\nscene.txt\n")
    lines = Path("scene.txt").read_text("utf-8").splitlines()
    assert [line.partition(" --reason ")[2] for line in lines[-3:]] == ["early", "late", "twice"]

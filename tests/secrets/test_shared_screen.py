"""The prompt in its two set-ups: errors, recalled lines, and players' moves."""

import pytest

from tests.cli.screen import UP, Terminal
from tests.referee import Referee
from tests.secrets.scenes import script
from tracker import Campaign

SCENE = script(
    "add Crew 8 --size 4; add Marta 14 --known-as Stranger; add Spy --secret; "
    "dispute row Pete Mara Stranger Crew; platform go Pete; platform stay Stranger; "
    "order Pete Stranger; rule phones dice"
)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("co Crwe 9", "No character is called (word 2). Did you mean Crew?"),
        ("scron Pete 1", 'There is no command "scron".'),
        ("platform strike Mara --intent Down tools tonight", "`--intent` takes one word"),
        ("check Pete negotiate 7 --for lamp oil", "`--for` takes one word"),
        ("scorn Pete 1 --force by fiat", "`--force` takes one word"),
        ("diff Marta", "There is no entry (word 2)."),
        ("log --at Marta", "There is no entry (word 3)."),
        ("challenge Marta 3", "There is no entry (word 2)."),
        ("tension Marta 2", "(word 2) is not a whole number"),
        ("sheet Marta", "No character is called (word 2)."),
        ("scorn Matra 1", "No character is called (word 2)."),
        ("log --player Marta", "No character is called (word 3)."),
        ("check Stranger command 14x", "(word 4) is not a roll."),
        ("set Stranger influence 14x", "(word 4) is not a whole number"),
        ("co Crew 14x", "write it in digits"),
        ("scorn Spy 14x", "(word 3) is not a whole number"),
        ("add Earl 14x --known-as Hood", "(word 3) is not a whole number"),
        ("check Stranger 14 command", "Error:"),
    ],
)
def test_an_error_gives_its_cause_and_quotes_only_what_is_public(referee, line, said):
    referee.runs(SCENE)
    error = referee.tries("play", stdin=line).err
    assert said in error
    assert not any(secret in error for secret in ("14", "Marta", "Matra", "Spy", "Earl"))
    assert "(word" not in referee.tries("play --referee", stdin=line).err


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("scorn Ptee 1", "No character is called (word 2). Did you mean Pete?"),
        ("scron Pete 1", 'There is no command "scron".'),
        ("scorn Matra 1", "No character is called (word 2)."),
        ("log --player Marta", "No character is called (word 3)."),
        ("check Stranger command 14x", "(word 4) is not a roll."),
        ("add Earl 14x --known-as Hood", "(word 3) is not a whole number"),
        ("note Marta grins", "spells a name"),
        ("add Kim --impression Marta", "spells a name"),
    ],
)
def test_so_does_an_error_in_a_script(referee, line, said):
    referee.runs(SCENE)
    error = referee.tries("run -", stdin=line).err
    assert said in error
    assert not any(secret in error for secret in ("14", "Marta", "Matra", "Earl"))
    assert line in referee.tries("run - --referee", stdin=line).err


@pytest.mark.parametrize("typed", ["Orrun", "Orri", "Orrimm", "Zzz"])
def test_whether_a_typo_is_quoted_depends_on_no_secret(tmp_path, typed):
    errors = set()
    for secret in ("Orrim", "Zed"):
        referee = Referee.begin(tmp_path / f"{secret}.db")
        referee.runs(script(f"add Orrin; add Orrid; add {secret} --secret"))
        errors.add(referee.tries("run -", stdin=f"scorn {typed} 3").err)
    assert len(errors) == 1


def test_the_referee_sees_and_recalls_every_line(referee):
    referee.runs(SCENE)
    prompt = Terminal("-c", referee.location, "play", "--referee")
    prompt.enter("note --secret xyzzy", "> note --secret xyzzy\n")
    prompt.enter("add Earl 14x --secret", '"14x" is not')
    prompt.reads("")
    prompt.press(UP + UP)
    prompt.reads("note --secret xyzzy")
    prompt.child.close(force=True)


def test_a_line_that_the_guard_refuses_leaves_the_screen_and_comes_back(referee):
    referee.runs(SCENE)
    prompt = Terminal("-c", referee.location, "play")
    prompt.enter("note Marta grins", "spells a name")
    prompt.reads("")
    assert "Marta" not in prompt.text
    prompt.press(UP)
    prompt.reads("note Marta grins")
    prompt.child.close(force=True)


@pytest.mark.parametrize("slip", ["note xyzzy", "set Pete impression xyzzy", "add Xyzzy"])
def test_what_is_taken_back_leaves_the_screen_and_history(referee, slip):
    referee.runs(script(f"note first; {slip}"))
    prompt = Terminal("-c", referee.location, "play")
    prompt.enter("undo", "the screen was cleared")
    prompt.reads("")
    prompt.press(UP)
    prompt.reads("note first")
    prompt.child.close(force=True)


def test_a_refused_line_comes_back_with_the_slip_that_its_error_quotes(referee):
    referee.runs(script(""))
    prompt = Terminal("-c", referee.location, "play")
    prompt.enter("attack Pete Mara", "> attack Pete Mara\n")
    prompt.enter("add Dov 11 --as pc", "> add ••• •• --as pc\n")
    prompt.enter("add Xyzzy 14 --known-as Stranger", "Stranger enters")
    prompt.enter("Xyzzy Pete", "> ••••• Pete\n")
    assert "Xy" not in prompt.raw
    prompt.child.close(force=True)


def moves(referee):
    with Campaign.open(referee.location) as campaign:
        move = next(m for m in campaign.moves("Pete") if m.line.startswith("convince"))
        return campaign.move("Pete", move.id, "4")


def test_a_players_move_shows_at_once_and_undo_asks_first(referee):
    referee.runs(SCENE)
    prompt = Terminal("-c", referee.location, "play")
    prompt.types("und", "und")
    number = moves(referee)
    prompt.shows(f"#{number} Pete tries to convince")
    prompt.shows("Owed: Pete's attack")
    prompt.reads("und")
    prompt.press("o\r")
    prompt.shows("Take it back?")
    prompt.press("y\r")
    prompt.shows("Nothing is owed")
    prompt.child.close(force=True)


def test_a_pipe_or_script_must_say_yes_to_undo_a_players_move(referee):
    referee.runs(SCENE)
    number = moves(referee)
    assert f"#{number} is a player's" in referee.is_refused("undo")
    assert "undo --yes" in referee.tries("run -", stdin="undo").err
    assert f"#{number}" in referee.does("undo --yes")


def test_a_mistyped_score_does_not_tell_who_has_a_hidden_counter(referee):
    referee.runs(SCENE)
    without = referee.is_refused("check Stranger comand 9", 2)
    referee.runs("counter Stranger poison 2")
    assert referee.is_refused("check Stranger comand 9", 2) == without


@pytest.mark.parametrize("cells", ["14x,", "14,20", "41,"])
def test_an_import_repeats_no_score_that_would_be_hidden(referee, tmp_path, cells):
    referee.runs("conceal --scores")
    (tmp_path / "cast.csv").write_text(f"name,influence,sway\nKim,{cells}\n")
    error = referee.tries("import cast.csv").err
    assert "row 2" in error and cells[:2] not in error
    assert cells[:2] in referee.tries("import cast.csv --referee").err

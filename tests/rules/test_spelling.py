"""A command names its characters, can be given to another, and can be spelled as a line."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import Sitting
from tracker.cli import catalogue
from tracker.cli.request import Request
from tracker.domain.errors import TrackerError
from tracker.domain.records import Terms
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.auto import Auto
from tracker.domain.rules.characters import Add
from tracker.domain.rules.disputes import Open, Resume
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.rules.scorn import Court, Scorn, Trouble
from tracker.language.binding import Binding
from tracker.language.words import read_line
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.spelling import spell


@pytest.fixture
def sitting(tmp_path):
    with closing(Sitting(tmp_path / "spelled.db")) as sitting:
        yield sitting


def parsed(sitting, line):
    first, *rest = read_line(line)
    verb = catalogue.find(first.text)
    binding = Binding(verb.signature, rest)
    binding.complete()
    return verb.build(Request(sitting.console, binding))


@pytest.mark.parametrize("seed", seeds(3))
def test_the_spelled_line_gives_the_same_command(sitting, seed):
    play, verbs = Play(sitting, seed), set()
    for _ in range(500):
        line = play.propose(sitting.state)
        try:
            command = parsed(sitting, line)
        except TrackerError:
            continue
        if not line.startswith(("reveal", "conceal")) and " reminder " not in line:
            public = replace(command, reminder="") if isinstance(command, Add) else command
            assert parsed(sitting, spell(command, Names(sitting.view))) == public, line
            verbs.add(line.split()[0])
        play.attempt(line)
    assert len(verbs) > 25


def test_a_line_has_no_reminder_and_none_of_the_tools_dice(sitting):
    sitting.does('add "Old Tom" 12')
    names = Names(sitting.view)
    assert spell(Add("Duke", reminder="did it"), names) == "add Duke 8"
    assert spell(SetCharacter(1, "reminder", "did it"), names) == 'set "Old Tom" reminder …'
    rolled = parsed(sitting, "check old command 9 --bonus=-x")
    assert spell(rolled, names) == 'check "Old Tom" command 9 --bonus "-x"'
    rolled.roll = replace(rolled.roll, by_tool=True)
    assert spell(rolled, names) == 'check "Old Tom" command --bonus "-x"'


@pytest.mark.parametrize(
    ("make", "others"),
    [
        (lambda who: Scorn(who, 1), set()),
        (lambda who: MakeAttack("convince", 2, who, platform=1), {2}),
        (lambda who: Open("t", [2, who], "trial", Terms(who, "x", [3, who]), target=1), {2, 3}),
        (lambda who: Auto([Hit(), Trouble(who, answers=1), Court(4, who)]), {4}),
        (lambda who: SetCharacter(2, "follows", who), {2}),
        (lambda who: SetCharacter(who, "sway", 1), set()),
    ],
)
def test_a_command_names_its_characters_and_can_be_recast(make, others):
    command = make(1)
    assert command.characters() == {1, *others}
    assert command.recast(1, 9) == make(9)
    assert command == make(1)


def test_a_command_names_its_disputes():
    assert (Resume(7).disputes(), Resume(7).characters()) == ({7}, set())

"""A command names its characters, can be given to another, and can be spelled as a line."""

from contextlib import closing
from importlib import import_module
from pkgutil import iter_modules

import pytest
from msgspec.structs import replace

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import Sitting
from tests.referee import PROJECT, SAMPLE
from tracker.cli import catalogue
from tracker.cli.request import Request
from tracker.domain import rules
from tracker.domain.dice import Roll
from tracker.domain.errors import TrackerError
from tracker.domain.records import Terms
from tracker.domain.rules import stored_commands
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.characters import Add
from tracker.domain.rules.checks import RollDice
from tracker.domain.rules.compound import AddUnderWay, AddUnseenUnderWay, Auto, Together, UpdateCast
from tracker.domain.rules.disclosures import PromoteUnseen
from tracker.domain.rules.disputes import Open, Resume
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Lose, ReportRescue, Withhold
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.rules.scorn import Court, Scorn, Trouble
from tracker.language.binding import Binding
from tracker.language.verbs import VERBS, spell
from tracker.language.words import read_line
from tracker.presentation.narration.names import Names


@pytest.fixture
def sitting(tmp_path):
    with closing(Sitting(tmp_path / "spelled.db")) as sitting:
        sitting.console.referee = True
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
        if " reminder " not in line:
            public = replace(command, reminder="") if isinstance(command, Add) else command
            assert parsed(sitting, spell(command, Names(sitting.view))) == public, line
            verbs.add(line.split()[0])
        play.attempt(line)
    assert len(verbs) > 25


def test_every_command_has_a_verb():
    """Only `import`, `promote` and a rescue give these, from what they read or find."""
    indirect = {UpdateCast, AddUnderWay, AddUnseenUnderWay, PromoteUnseen}
    indirect |= {Lose, ReportRescue, Withhold, Together}
    assert set(stored_commands()) - indirect == {one for verb in VERBS for one in verb.commands}


def test_every_rule_module_with_a_command_is_listed():
    for found in iter_modules(rules.__path__, f"{rules.__name__}."):
        for value in vars(import_module(found.name)).values():
            if isinstance(value, type) and issubclass(value, Command) and value is not Command:
                assert value in stored_commands() or value.__struct_config__.tag == value.__name__


@pytest.mark.parametrize("script", [SAMPLE, PROJECT / "tests" / "benchmarks" / "evening.txt"])
def test_each_line_of_a_campaign_survives_spelling(sitting, script):
    for line in script.read_text(encoding="utf-8").splitlines():
        words = read_line(line)
        if words[1:] and words[0].text in {verb.name for verb in VERBS} and "reminder" not in line:
            command = parsed(sitting, line)
            assert parsed(sitting, spell(command, Names(sitting.view))) == command, line
        if words:
            sitting.does(line)


@pytest.mark.parametrize(
    "line",
    [
        'trouble "Guard" 2',
        'trouble "Guard 2" 9',
        "roll Guard 1d6+2 5 --for luck --to Guard",
        'dispute row Guard "Guard 2" --threshold 0 --trial Guard --charge theft',
        "add Duke 9 --speaks Norn --command 12 --no-grit --secret",
        "add Duke 8 --known-as Stranger",
        "counter Guard coin -2",
        'set Guard coin -2 --reason "a debt"',
        'loyalty Guard "Guard 2" --force why',
        "modifier Guard penalty rude --with Guard",
        "reveal --scores",
        "conceal Guard --scores",
        "conceal Guard --known-as Cook",
        "reveal 1 --to Guard",
        "note -- use --secret for this",
        "exchange",
        "drop Guard --force mercy",
    ],
)
def test_a_line_is_spelled_as_it_was_typed(sitting, line):
    for setup in ("add Guard", 'add "Guard 2"', "counter Guard coin 1"):
        sitting.does(setup)
    assert spell(parsed(sitting, line), Names(sitting.view)) == line


def test_one_die_that_the_tool_rolled_is_spelled_as_its_total(sitting):
    sitting.does("add Al")
    rolled = RollDice(1, "1d6+2", Roll(6, (4,)))
    assert spell(rolled, Names(sitting.view)) == "roll Al 1d6+2 6"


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

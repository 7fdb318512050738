"""Whatever is typed or brought: an answer or an error, and never half a write.

The tests run with TRACKER_DEBUG set, so an unexpected error is raised.
"""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.inputs.reading import saved
from tests.referee import Referee
from tracker.cli import catalogue
from tracker.cli.cast_file import COLUMNS
from tracker.domain.dice import Effect, Roll, parse_dice
from tracker.domain.errors import BadInput
from tracker.language.verbs.register import read_day
from tracker.language.words import QUOTES, read_line, spelled

SCENE = """
session start
add Mara 13 --as player
add Pete 12 --as player
add Crew 8 --size 5
note --secret the duke
dispute row Mara Pete Crew
platform home Mara
platform stay Pete
convince Mara Crew 4
"""
JUNK = [
    *("Mara", "Pete", "Crew", "row", "home", "row/home", "row/", "last", "sway", "command"),
    *("0", "1", "2", "5", "9", "-1", "1000000", "9" * 30, "2,3,4", "bbg", "3d6", "²", "٣", "#2"),
    *("start", "bonus", "yes", "session:1", "session:", "modifiers=", "note", "scorn", "Newt"),
    *("", " ", "-", "--", "=", '"', "“a", "'", "\\", "%s", "{", "~x", "\x1b[2J", "\u200b", "李"),
]
LETTERS = st.characters(codec="utf-8")


def pieces(*choices):
    return st.lists(st.sampled_from(choices) | LETTERS, max_size=12).map("".join)


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    referee = Referee.begin(tmp_path_factory.mktemp("junk") / "scene.db")
    referee.runs(SCENE)
    return Path(referee.location).read_bytes()


def answered_or_untouched(scene, command):
    """Gives the referee, if the command succeeded."""
    referee = Referee(saved(scene, "scene.db"))
    outcome = referee.tries(command)
    if not outcome.status:
        return referee
    assert outcome.status in (1, 2)
    assert outcome.err.startswith("Error: ")
    assert Path("scene.db").read_bytes() == scene
    return None


@pytest.mark.parametrize("verb", [v for v in catalogue.MODULES if v != "serve"])  # It never ends.
@settings(max_examples=12)
@given(data=st.data())
def test_any_verb_with_any_words(scene, verb, data):
    signature = catalogue.find(verb).signature
    junk, count = st.sampled_from(JUNK), len(signature.arguments)
    options = st.tuples(st.sampled_from(sorted(signature.options.keys() - {"--serve"})), junk)
    words = data.draw(st.lists(junk, min_size=max(0, count - 1), max_size=count + 1))
    for option, value in data.draw(st.lists(options, max_size=2)):
        words = [option, *[value] * bool(signature.options[option].value), *words]
    assume(verb != "export" or "-" not in words)  # It writes bytes, which needs a real process.
    answered_or_untouched(scene, [verb, *words])


@settings(max_examples=100)
@given(st.sampled_from(["", "note ", "add ", "scorn "]), pieces(*JUNK, " ", "\n", "\r", "--secret"))
def test_any_script(scene, verb, rest):
    if referee := answered_or_untouched(scene, ["run", saved(f"add First\n{verb}{rest}")]):
        referee.does("expect First sway 8")


@settings(max_examples=100)
@given(
    st.lists(st.sampled_from(COLUMNS[1:]), max_size=3),
    pieces(*JUNK, *',,,;\t""\n\n\r', "12.0", "player"),
    st.sampled_from(["utf-8", "utf-16", "cp1252"]),
)
def test_any_cast(scene, columns, rows, encoding):
    text = ",".join(["name", *columns]) + f"\nFirst\n{rows}"
    if referee := answered_or_untouched(scene, ["import", saved(text.encode(encoding, "replace"))]):
        referee.does("expect First sway 8")


@given(st.sampled_from(["run", "import"]), st.binary())
def test_any_bytes(scene, verb, content):
    answered_or_untouched(scene, [verb, saved(content)])


@settings(max_examples=200)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters=f"{QUOTES}\0"))))
def test_words_are_read_back_as_they_were_spelled(words):
    line = " ".join(["add", *map(spelled, words)])
    assert [word.text for word in read_line(line)[1:]] == words


@settings(max_examples=300)
@given(pieces(*"0123456789dD+-, gbr", "3d6", "999999999"))
def test_any_dice_are_refused_or_can_be_rolled(typed):
    for parse in Roll.parse, Effect.parse, read_day:
        with suppress(BadInput):
            parse(typed)
    with suppress(BadInput):
        dice = parse_dice(typed)
        assert dice.roll(lambda sides: sides).total == dice.count * dice.sides + dice.plus


@given(st.integers(1, 100), st.integers(1, 1000), st.integers(-1_000_000, 1_000_000))
def test_any_dice_within_the_limits_are_read(count, sides, plus):
    dice = parse_dice(f"{count}D{sides}{plus:+}")
    assert (dice.count, dice.sides, dice.plus) == (count, sides, plus)
    assert parse_dice(str(dice)) == dice

"""What shows of a line while it is typed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.referee import Referee
from tests.secrets.scenes import FEUD, MASK
from tracker import Campaign
from tracker.cli.prompt.masker import PromptMasker

SCENE = """
add Mara 13 --as player
add "Old Tom" 12 --as player
add Xyzzy 14 --known-as "The Stranger"
add Plugh 9 --secret
add Crew 8 --size 5
note --secret the duke did it
check Xyzzy command 9
dispute row Mara Tom Xyzzy Crew
platform home Mara
platform stay Xyzzy
order Xyzzy Mara
add "Mara Voss" --secret
add Tom --known-as Monk
"""


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    referee = Referee.begin(tmp_path_factory.mktemp("dots") / "dots.db")
    referee.runs(SCENE)
    with Campaign.open(referee.location) as campaign:
        yield PromptMasker(campaign.view()).shown


@pytest.mark.parametrize(
    "line",
    [
        *("scorn Old Tom 3", 'scorn "Old T', "taunt Mara Stranger 9", "note Plug it"),
        *("fix la", "log --at sess", "diff 3 session:1"),
        *("sheet str", "undo --to 3", "join Crew home", "why row/home sway", "help scorn", "# Al"),
        *(
            "check Mara command 9 --bonus ale",
            "fix 1 --yes scorn Mara 2",
            "ap players 2",
            "hit bbg",
        ),
        *("note Mara is late", "note Mara Voss will sail", "note Xyzzy and Plugh", "roll 2d6 7"),
        *("res Mara", "tension 2 --by str a knife", "uphold 7 --author Al", "fix 1 9", "fix 99 9"),
        *("scorn Mara - 3", "scorn Mara -- 3", "log --character=Mara", "fix 1 --yes scorn Mara 6"),
        *("deceive Mara stay 6", "odds 12 --margin 3", "roll Mara 2d6+1 7", "dispute new Mara Tom"),
    ],
)
def test_what_the_table_may_read_shows(shown, line):
    assert shown(line) == line


@pytest.mark.parametrize(
    "line",
    [
        *("note --secret |a b", "note |a --secret", "n --to |Mara a b", "note -s |a"),
        *("check |Mara command 9 --secret", "add |Al 9", "reveal |Plugh --known-as Beggar"),
        *("set |Mara reminder a b", "ruling --on |6 a b", "chal |6 a b", "fix |6 note a"),
        *("scorn |Plugh 2", "scorn |Nobody 2", 'scorn |"Plu', "scorn Old |Plugh 2", "|Plugh 9"),
        *(
            "check Mara |Voss 13 6",
            "set |Guard",
            "scorn |Red 1",
            "set Mara |Voss",
            "counter Mara |voss",
            "roll Mara |Voss 2d6 7",
        ),
        *("note --to=|Mara a", "scorn Mara 3 |extra", "scorn Mara -- |--x", "scorn Mara -- - |--x"),
        *("fix --reason |2 6 note a", "scorn Mara |x", "infamy Mara |x"),
        *(
            "dispute new Mara --threshold |x",
            "check Mara command |x",
            "round |x",
            "hit |x",
        ),
        *("|scron Plugh", "res |Plugh 9", "ap Mara |Xyzzy 2", "log --character=|Plugh"),
        *("check Stranger |command 9", "check The Stranger |12 9", "taunt str Mara |9"),
        *("co cr |9", "set str |influence 12", "ap Mara str |2", "expect str |sway 3"),
        *("fix 7 |9", "fix 1 --insert scorn |Plugh 1", "odds taunt |Xyzzy Mara", "|12"),
        *("res Stranger |9", "cou Stranger Mara |9"),
    ],
)
def test_from_the_bar_on_there_are_dots(shown, line):
    assert shown(line.replace("|", "")) == dotted(line)


@pytest.mark.parametrize(
    ("line", "seen"),
    [
        ("attack Mara Stranger 9", "•••••• Mara Stranger •"),
        ("attack Xyzzy Mara", "•••••• ••••• ••••"),
        ("ntoe Mara --secret", "•••• •••• ••••••••"),
    ],
)
def test_public_names_show_after_a_mistyped_verb(shown, line, seen):
    assert shown(line) == seen


def dotted(line):
    seen, _, hidden = line.partition("|")
    return seen + "".join(c if c == " " else "•" for c in hidden)


@pytest.mark.parametrize(
    ("scene", "line"),
    [
        ("scorn Pete 13", "12"),
        ("taunt Pete Mara 3", "bbg"),
        (MASK + "scorn Pete 13; scorn Duke 13", "|12"),
        (MASK, "taunt Pete 9"),
        (MASK + FEUD + "order Mara Pete", "taunt Pete 9"),
        ("conceal --scores", "fix 1 9"),
        ('add Guard; conceal Guard --scores; add "Guard 21"', "trouble Guard |2"),
    ],
)
def test_the_dots_go_by_what_is_happening(played, scene, line):
    assert PromptMasker(played(scene).view()).shown(line.replace("|", "")) == dotted(line)


@pytest.mark.parametrize(
    ("first", "goes_on"),
    [
        *(("note --secret a", True), ("set Mara reminder a", True), ("note a", False)),
        *(
            ("check Mara command 9 --secret", False),
            ("status --secret", False),
            ("xy --secret", False),
        ),
    ],
)
def test_only_secret_text_takes_in_the_lines_pasted_after_it(played, first, goes_on):
    assert len(PromptMasker(played("").view()).commands(f"{first}\nround")) == 2 - goes_on


WORDS = [
    *("fix", "odds", "note", "co", "set", "help", "tracker", "r", "9", "6", "²", "Mara", "Old"),
    *("--secret", "--on", "--to=", "--", "-", '"', '""', "\n", "#", "\u200b", "row/", "=", "\0"),
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join))
def test_any_text_is_shown_letter_for_letter(shown, text):
    assert all(a in (b, "•") for a, b in zip(shown(text), text, strict=True))

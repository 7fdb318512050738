"""A reason, given with an entry or later, is told wherever the entry is."""

from getpass import getuser
from pathlib import Path

import pytest

from tracker.language.verbs import VERBS

CAST = """
session start --date 2026-10-02
add Ann 13 --as player --negotiate 11
add Bob 12 --as player
add Voss 13
add Crew --size 8
"""
ROW = """
dispute row Ann Bob Voss Crew --threshold 9
platform home Ann Bob
platform stay Voss
"""
VIEWS = [
    "why 6",
    "why Bob sway",
    "history Bob",
    "recap 1",
    "log",
    "replay --session 1",
    "search letter",
]


@pytest.fixture
def table(referee):
    referee.runs(CAST)
    return referee


def told(referee, view):
    return referee.does(f"{view} --format json")


def wiki_of(referee, folder, audience=""):
    referee.does(f"wiki {folder} {audience}")
    return "".join(page.read_text(encoding="utf-8") for page in Path(folder).rglob("*.md"))


def test_every_verb_takes_a_reason_or_ends_in_text():
    for verb in VERBS:
        ends_in_text = any(getattr(param, "takes", "") == "text" for param in verb.params)
        options = [getattr(param, "name", "") for param in verb.params]
        # A session has a title only at its start.
        takes_one = not ends_in_text or verb.name == "session"
        assert options.count("--reason") == takes_one, verb.name


def test_the_end_of_a_session_takes_a_reason(table):
    table.does("play", stdin="scorn Bob 1\nsession end // the last bus")
    assert table.reads("recap")["story"][-1] == "Session 1 ends — the last bus."
    table.does("fix 6 --yes scorn Bob 2")
    assert table.reads("why 7")["what"] == "Session 1 ends. Reason: the last bus"


@pytest.mark.parametrize(
    "script",
    [
        'scorn Bob 3 --reason "the letter was read"',
        "scorn Bob 3\nsession start --date 2026-10-09\nnote --on 6 the letter was read",
    ],
)
def test_a_reason_is_told_wherever_its_entry_is(table, script):
    table.runs(script)
    for view in VIEWS:
        assert "the letter was read" in told(table, view), view
    assert "Bob takes 3 scorn — the letter was read." in table.reads("recap 1")["story"]
    assert "Bob takes 3 scorn — the letter was read." in wiki_of(table, "w").replace("\\", "")
    table.does("replay --session 1 --html page.html")
    assert "the letter was read" in Path("page.html").read_text(encoding="utf-8")
    assert "Bob takes 3 scorn" in told(table, "search letter")
    assert table.reads("rulings") == []


def test_a_note_on_an_entry_of_the_same_evening_is_told_once(table):
    table.runs("scorn Bob 3\nnote --on last the letter")
    assert table.does("recap").count("the letter") == 1
    assert table.does("history Bob").count("the letter") == 1


@pytest.mark.parametrize(
    "script",
    [
        "check Bob command 9 --secret --reason letter",
        "check Bob command 9 --secret\nnote --on last letter",
        "check Bob command 9\nnote --on last letter\nconceal 6",
        "scorn Bob 3\nnote --on last --secret letter",
        "scorn Bob 3\nnote --on last --to Ann letter",
        "check Bob command 9 --secret --reason letter\nfix 6 --yes scorn Bob 3",
    ],
)
def test_a_secret_reason_stays_with_the_referee(table, script):
    table.runs(script)
    for view in VIEWS[:-1]:
        assert "letter" not in told(table, view), view
    assert "letter" not in wiki_of(table, "w")
    assert "letter" in told(table, "why 6 --referee")


def test_a_reason_may_not_spell_a_true_name(table):
    table.runs('add "Alaric Vane" --known-as Hood')
    assert "spells a name" in table.is_refused('scorn Bob 3 --reason "Alaric sneers"')
    table.does("scorn Hood 3 --reason mocked")
    assert "mocked" in table.does("why last")


@pytest.mark.parametrize(
    ("fix", "reason"),
    [
        ("check Bob command 9", "letter"),
        ("7", "letter"),
        ("--reason misheard scorn Ann 2", "letter"),
        ("set Bob sway 2", "letter"),
        ("scorn Bob 2 --reason insult", "insult"),
    ],
)
def test_a_reason_stays_through_a_fix_unless_it_gives_another(table, fix, reason):
    table.runs(f"check Bob command 12 --reason letter\nfix 6 --yes {fix}")
    assert table.reads("why 6")["what"].endswith(f"Reason: {reason}")
    table.does("audit")


def test_a_reason_alone_makes_no_entry(table):
    assert "nothing was recorded" in table.does("auto --reason idle")


def test_for_in_the_place_of_a_reason_is_answered(table):
    assert "Give --reason" in table.is_refused('scorn Bob 15 --for "the letter"', status=2)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ('sc Bob 15 // he said "no"', 'scorn Bob 15 --reason "he said ""no"""'),
        ("sc Bob 15\n9 // shaken", "trouble Bob 9 --reason shaken"),
        ("sc Bob 15\n// the letter", "note --on last the letter"),
        ("note this // that", "note this // that"),
        ("sc Bob 3\nfix 6 --yes --strike // slip", "fix 6 --reason slip --yes --strike"),
    ],
)
def test_two_slashes_give_a_reason_at_the_prompt(table, typed, command):
    table.does("play", stdin=typed)
    assert sorted(table.reads("log --referee")[-1]["command"].split()) == sorted(command.split())


def test_an_option_after_the_slashes_is_not_taken_for_text(table):
    table.tries("play", stdin="check Bob command 9 // poison --secret")
    assert table.entry == 5


@pytest.mark.parametrize(
    ("play", "gist"),
    [
        ("convince Ann Crew 4\nhit bbg", "Ann convinces Crew"),
        ("taunt Ann Voss 4\nhit bbg", "Ann taunts Voss"),
        ("deceive Ann stay 4\nhit", "Ann's lie is believed"),
        ("scorn Bob 2", "Bob takes 2 scorn"),
        ("session start --date 2026-10-09", "Session 2 starts, 2026-10-09"),
        ("dispute spat Ann Bob", "The dispute spat opens"),
    ],
)
def test_a_ruling_quotes_what_happened(table, play, gist):
    table.runs(f"{ROW}{play}\nruling --on last fine")
    assert f"Ruling on “{gist}" in table.reads("recap")["story"][-1]


def test_what_is_recorded_between_sessions_opens_the_next_recap(table):
    table.runs("scorn Bob 15\nsession end\ntrouble Bob 18\nsession start --date 2026-10-09")
    assert table.reads("recap")["story"][0].startswith("Bob gains trouble")
    assert "gains trouble" not in table.does("recap 1")


def test_a_lone_referee_is_not_called_by_their_login(referee, monkeypatch):
    monkeypatch.delenv("TRACKER_AUTHOR", raising=False)
    referee.runs(f"{CAST}scorn Bob 2\nuphold last")
    assert "The referee upholds" in referee.does("recap")
    assert "The referee upholds" in wiki_of(referee, "w")
    referee.does("note --author Sam a second referee")
    assert f"{getuser()} upholds" in referee.reads("recap")["story"][-2]


def test_a_login_is_not_told_to_a_reader_with_another(referee, monkeypatch):
    monkeypatch.setenv("TRACKER_AUTHOR", "jsmith2")
    referee.runs(f"{CAST}scorn Bob 2\nuphold last")
    assert "The referee upholds" in referee.does("recap")
    referee.does("run - --author Sam", stdin="session start\nuphold 6")
    assert "Sam upholds" in referee.does("recap")


@pytest.mark.parametrize("line", ["scorn Bob 3 // a slight", "loyalty Ann // a new week"])
def test_two_slashes_outside_the_prompt_are_answered(table, line):
    assert 'give --reason "TEXT"' in table.is_refused(line, status=2)
    assert 'give --reason "TEXT"' in table.tries("run -", stdin=line).err


def test_a_first_impression_with_a_reason_is_told_once(table):
    table.runs('impress Bob Voss 18 --reason "he trips"')
    told = "Bob fails to impress Voss — he trips."
    assert table.reads("recap")["story"][-1] == told
    assert table.reads("history Voss")["sessions"][-1]["events"][-1] == told


def test_the_reason_for_an_undo_or_a_redo_is_the_referees(table):
    table.does("scorn Bob 3")
    answers = table.does("play", stdin="undo // the letter\nredo // a second letter")
    assert table.reads("sheet Bob")["sway"] == 9
    for view in "log", "log --character Bob", "why 7", "why 8", "log --player Ann":
        answers += told(table, view)
    table.does("replay --html page.html")
    assert "the letter" not in answers + Path("page.html").read_text(encoding="utf-8")
    assert "second letter" not in answers
    assert [row["what"] for row in table.reads("log --character Bob --referee")[-2:]] == [
        "(hidden: reason) Takes back #6. Reason: the letter",
        "(hidden: reason) Brings back #6. Reason: a second letter",
    ]
    table.runs("undo\nredo")
    table.does("verify")


def test_a_merge_takes_a_reason(table):
    table.runs('add Vos\nadd "Alaric Vane" --known-as Hood')
    assert "spells a name" in table.is_refused('merge Vos Voss --yes --reason "Alaric lied"')
    table.does('merge Vos Voss --yes --reason "one man"')
    assert table.reads("rulings")[-1]["what"].endswith("Vos is merged into Voss: one man")

"""Where corrections, verdicts and secrets meet."""

import subprocess

import pytest

from tests.referee import PROGRAM


def test_sweeping_away_a_conceal_publishes_nothing(referee):
    referee.runs("add Pete\nnote xyzzy\nscorn Pete 1\nconceal 2\nscorn Pete 1\nundo --to 2")
    assert "xyzzy" not in referee.does("log")
    referee.runs("reveal 2")
    assert "xyzzy" in referee.does("log")
    referee.runs("undo\naudit\nverify")
    assert "xyzzy" not in referee.does("log")


@pytest.mark.parametrize(
    ("verdicts", "threshold"),
    [
        ("overturn 2", "5"),
        ("overturn 1", "7"),
        ("overturn 2\noverturn 1", "3"),
        ("overturn 1\noverturn 2", "3"),
        ("overturn 2\nuphold 2", "7"),
    ],
)
def test_the_latest_house_rule_that_is_not_overturned_holds(referee, verdicts, threshold):
    referee.runs(f"rule threshold 5\nrule threshold 7\n{verdicts}\naudit")
    assert {row["key"]: row["value"] for row in referee.reads("rules")}["threshold"] == threshold


def test_every_open_challenge_is_listed(referee):
    referee.runs("add Pete\nchallenge 1 old\nuphold 1\nchallenge 1 first\nchallenge 1 second")
    assert [row["text"] for row in referee.reads("status")["challenges"]] == ["first", "second"]
    assert [row["entry"] for row in referee.reads("audit")["challenged"]] == [4, 5]


def test_a_retitled_session_keeps_its_day(referee):
    referee.runs("session start --date 2020-01-02 One\nfix 1 --yes session start Uno")
    assert [(s["date"], s["title"]) for s in referee.reads("sessions")] == [("2020-01-02", "Uno")]


def test_a_fix_keeps_a_reminder_and_does_not_mention_it(referee):
    referee.does("add Pete 12 --reminder xyzzy")
    assert "reminder" not in referee.does("fix 1 --yes add Pete 13").lower()
    assert referee.reads("sheet Pete --referee")["reminder"] == "xyzzy"


def test_the_reason_for_fixing_a_reminder_is_secret(referee):
    referee.runs("add Pete 12\nfix 1 --yes --reason xyzzy add Pete 12 --reminder duke")
    assert "xyzzy" not in referee.does("rulings") + referee.does("log") + referee.does("why 1")
    assert "xyzzy" in referee.does("rulings --referee")


def test_a_platform_is_struck_with_its_dispute(referee):
    referee.runs("add Al\ndispute one Al\ndispute two Al\nplatform aye Al")
    assert "is struck\n#4 platform aye Al" in referee.does("fix 3 --yes --strike --referee")
    assert referee.reads("history one")["platforms"] == []
    referee.does("audit")


def test_a_closed_dispute_and_an_unowed_backlash_yield_to_a_ruling(referee):
    referee.runs("add Al\nadd Bo\ndispute tax Al Bo --debate --target 9")
    referee.runs("platform aye Al\nplatform nay Bo\nclose")
    assert "--force" in referee.is_refused("resume tax")
    referee.does("resume tax --force again")
    assert "--force" in referee.is_refused("backlash 3")
    referee.runs("backlash 3 --for nay --force heckling\nexpect tax/nay sway 3\naudit")


@pytest.mark.parametrize("line", ["note -h is the flag", "challenge 1 he did it --secret"])
def test_text_is_never_dropped_or_left_in_the_open(referee, line):
    referee.does("add Pete")
    referee.is_refused(line, status=2)


def test_ordinary_dashes_are_no_options_and_no_secrets(referee):
    for text in ("a half-secret door", "-remember this"):
        assert text in referee.does(f"note {text}")
    assert "Under-Secretary" in referee.is_refused("sheet Under-Secretary", status=2)


def test_a_dry_run_that_waits_on_its_reader_holds_no_lock(referee, tmp_path):
    (tmp_path / "long.txt").write_text(f"note {'long ' * 200}\n" * 300)
    command = [*PROGRAM, "-c", referee.location, "run", "long.txt", "--dry-run"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as rehearsal:
        rehearsal.stdout.read(1)
        assert referee.does("note meanwhile").startswith("#1 ")
        rehearsal.stdout.read()

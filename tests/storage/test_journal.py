"""The journal behaves alike in SQLite and PostgreSQL."""

import re

import pytest

from tests.referee import Referee, tracker
from tests.storage.conftest import EVENING
from tests.storage.tools import ask, commands, exported, finish, play, restored, sql, start

SNAPSHOTS = "SELECT originator_id, originator_version, state FROM {snapshots}"


def sheets(referee):
    views = "cast", "sheet Pete", "sheet ren", "sheet 李", "disputes", "cast --at 9", "cast --at 16"
    return [referee.reads(view) for view in views]


def test_snapshots_change_no_view(somewhere, tmp_path, monkeypatch):
    chaptered = Referee.begin(somewhere())
    for line in EVENING.strip().splitlines():
        chaptered.runs(line)
    assert chaptered.reads("verify")["snapshots"] > 10
    seen = sheets(chaptered)

    monkeypatch.setattr("tracker.journal.fold.CHAPTER", 10**6)
    plain = Referee.begin(tmp_path / "plain.db")
    plain.runs(EVENING)
    assert plain.reads("verify")["snapshots"] == 0
    assert sheets(plain) == seen


def test_undo_redo_and_fix_reach_back_past_snapshots(played):
    before, last = played.reads("sheet Mara")["sway"], played.entry
    played.does("scorn Mara 5")
    played.runs("note time passes\n" * 30)
    played.does(f"fix {last + 1} --yes scorn Mara 2")
    assert played.reads("sheet Mara")["sway"] == before - 2
    played.does(f"undo --to {last}")
    assert played.reads("sheet Mara")["sway"] == before
    played.does("redo")
    assert played.reads("sheet Mara")["sway"] == before - 2
    played.does("verify")
    played.does("audit")


@pytest.mark.parametrize(
    ("command", "ending", "status"), [("run -", "scorn Nobody 1", 2), ("run - --dry-run", "", 0)]
)
def test_a_script_that_is_not_recorded_leaves_no_row(played, command, ending, status):
    before = exported(played), sorted(sql(played.location, SNAPSHOTS))
    assert played.tries(command, "counter Pete coin 1\n" * 40 + ending).status == status
    assert (exported(played), sorted(sql(played.location, SNAPSHOTS))) == before


@pytest.mark.parametrize("loss", ["DELETE FROM {snapshots}", "DROP TABLE {snapshots}"])
def test_deleted_snapshots_are_rebuilt_by_the_next_command(played, loss):
    seen, snapshots = sheets(played), sorted(sql(played.location, SNAPSHOTS))
    sql(played.location, loss)
    played.does("verify")
    assert sheets(played) == seen
    assert sorted(sql(played.location, SNAPSHOTS)) == snapshots != []


def test_rebuild_reads_every_event(played):
    [(events,)] = sql(played.location, "SELECT count(*) FROM {events}")
    assert played.reads("rebuild")["events"] == events
    played.does("verify")


def test_a_campaign_is_never_begun_twice(played, evening):
    for command in (["init"], ["demo"], ["restore", evening]):
        assert "already exists" in played.is_refused(command)
    assert exported(played) == evening.read_bytes()


def test_of_four_who_begin_one_campaign_one_succeeds(somewhere):
    location = somewhere()
    outcomes = [finish(child) for child in [start(location, "init") for _ in range(4)]]
    assert sorted(outcome.status for outcome in outcomes) == [0, 1, 1, 1]
    assert sum("already exists" in outcome.err for outcome in outcomes) == 3
    assert Referee(location).reads("verify")["entries"] == 0


def test_four_writers_lose_and_double_nothing(somewhere):
    referee = Referee.begin(somewhere())
    referee.does("add Pete 12")
    lines = [
        [f"note {writer} says {n}" if n % 2 else "counter Pete coin +1" for n in range(30)]
        for writer in "abcd"
    ]
    prompts = [play(referee.location) for _ in lines]
    for prompt in prompts:
        ask(prompt, "note ready")
    for prompt, own in zip(prompts, lines, strict=True):
        prompt.stdin.write("\n".join(own) + "\n")
        prompt.stdin.flush()
    answers = [finish(prompt).out for prompt in prompts]

    stored = commands(referee)
    numbers = [[int(n) for n in re.findall(r"^#(\d+)", out, re.MULTILINE)] for out in answers]
    assert [[stored[number - 1] for number in own] for own in numbers] == lines
    assert sorted(number for own in numbers for number in own) == list(range(6, len(stored) + 1))
    referee.runs("expect Pete coin 60")
    referee.does("verify")


def test_backup_export_and_verify_are_sound_during_writes(played, tmp_path):
    writer = play(played.location)
    ask(writer, "note the first")
    sizes = []
    for number in range(6):
        writer.stdin.write("counter Pete coin +1\n" * 20 + "note enough\n")
        writer.stdin.flush()
        played.does(f"backup copy{number}.db")
        played.does(f"export copy{number}.jsonl")
        played.does("verify")
        while "enough" not in (answer := writer.stdout.readline()):
            assert answer and "Error" not in answer
    finish(writer)
    for number in range(6):
        from_export = restored(tmp_path / f"export{number}.db", f"copy{number}.jsonl")
        for copy in (Referee(f"copy{number}.db"), from_export):
            proof = copy.reads("verify")
            assert played.reads(f"verify --seal {proof['seal']}")["sealed_at"] == proof["entries"]
            sizes.append(proof["entries"])
    assert sizes == sorted(sizes) and sizes[0] < sizes[-1]


def test_a_campaign_that_is_not_there_is_not_made(somewhere):
    location = somewhere()
    for command in ("status", "verify", "rebuild", "play", "note hello", "export out.jsonl"):
        outcome = tracker("-c", location, *command.split())
        assert outcome.status == 2 and "There is no campaign at" in outcome.err


def test_eventsourcing_settings_in_the_environment_are_ignored(played, evening, monkeypatch):
    monkeypatch.setenv("PERSISTENCE_MODULE", "eventsourcing.popo")
    monkeypatch.setenv("COMPRESSOR_TOPIC", "zlib")
    played.does("note still here")
    assert commands(played)[-1] == "note still here"

"""Releases before 3 stored the records that each correction left. The fold must give the same.

random-2.1.0 is seeded random play with undos, redos and fixes, as release 2.1.0 recorded it, and
what that release answered at every entry.
"""

import json
from pathlib import Path

import pytest

from tests.frozen.test_frozen import RELEASES, cut_to, stored
from tests.referee import Referee
from tracker import REFEREE, Campaign

RANDOM = Path(__file__).with_name("random-2.1.0")


def restored(release):
    Path("frozen.jsonl").write_bytes(stored(release, "campaign.jsonl"))
    referee = Referee("frozen.db")
    referee.does("restore frozen.jsonl")
    return referee


@pytest.mark.parametrize("release", [RANDOM, *RELEASES[:2]], ids=lambda release: release.name)
def test_the_fold_gives_each_record_that_a_correction_stored(release):
    rows = map(json.loads, stored(release, "campaign.jsonl").splitlines()[1:])
    records = [(row["entry"], row["data"]) for row in rows if row["type"] == "record-restored"]
    assert records
    with Campaign.open(restored(release).location) as campaign:
        for entry, data in records:
            if (table := campaign.view(entry, REFEREE).state.game.get(data["table"])) is not None:
                folded = json.loads(table.encoded(data["key"]) or "null")
                if folded and data["table"] in ("dispute", "session"):
                    # Those releases did not keep these.
                    for field in "session", "previous", "left", "attacking_side":
                        folded.pop(field, None)
                record = data.get("record")
                if data["table"] == "scene" and record:
                    record.pop("last_check", None)  # Only those releases kept it.
                    if record.pop("session", None):  # They kept the open session's number.
                        record["in_session"] = True
                assert folded == (record or None), (entry, data)


@pytest.mark.parametrize("chapter", [17, 1000])
def test_random_play_gives_the_answers_of_its_release_at_every_entry(chapter, monkeypatch):
    monkeypatch.setattr("tracker.journal.fold.CHAPTER", chapter)
    referee = restored(RANDOM)
    answers = json.loads(stored(RANDOM, "answers.json"))
    # The table no longer sees a character whose `add` was undone.
    cast = answers["cast --all --at 24"]
    cast[:] = [one for one in cast if one["name"] != "N00023"]
    with referee.kept_open():
        for view, expected in answers.items():
            assert cut_to(expected, referee.reads(view)) == expected, view
    referee.runs("verify\naudit")

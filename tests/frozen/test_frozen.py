"""What users stored opens, whole, in every later release.

Each folder here holds a campaign as a release wrote it, and what its views said. Never change one.
A later release may add fields to a view, and may reword its sentences. freeze.py makes a folder.
"""

import json
import lzma
from pathlib import Path

import pytest

from tests.referee import Referee
from tracker.domain.events import EVENTS
from tracker.domain.rules import stored_commands

RELEASES = sorted(views.parent for views in Path(__file__).parent.glob("*/views.json*"))

AMENDED = {
    # Release 1.0.0 forgot who had yet to choose as soon as another dispute was won.
    ("format-1", "status"): {"choosing": [{"name": "Lungisel", "dispute": "matter248"}]},
}

FOR_PLAYERS = {
    # In format-1, the table read a struck note, and these lines as they were typed.
    732: {"command": "(taken back)", "events": []},
    733: {"command": "fix 732 --yes --strike"},
    736: {"command": "conceal 735"},
}


def stored(release, name):
    plain = release / name
    if plain.exists():
        return plain.read_bytes()
    return lzma.decompress((release / f"{name}.xz").read_bytes())


def views(release):
    said = json.loads(stored(release, "views.json"))
    for (name, view), fields in AMENDED.items():
        if name == release.name:
            said[view] |= fields
    if moves := said.get("status --player Mara", {}).get("moves"):
        # Release 3.0.0 offered a check on counters that had never been checked.
        moves[:] = [move for move in moves if not move["line"].startswith("check Mara tally")]
    if release.name == "format-1":
        for row in said["log --last 30"] + said["rulings"]:
            row |= FOR_PLAYERS.get(row["entry"], {})
    if "rules" in said:
        said["rules"].append({"key": "phones", "value": "watch"})  # The house rule came later.
    return said


def rows():
    exports = [stored(release, "campaign.jsonl") for release in RELEASES]
    return [json.loads(line) for export in exports for line in export.splitlines()[1:]]


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(params=["database", "rebuilt database", "export"])
def frozen(request, release, tmp_path):
    referee = Referee(tmp_path / "frozen.db")
    if request.param == "export":
        Path("frozen.jsonl").write_bytes(stored(release, "campaign.jsonl"))
        referee.does("restore frozen.jsonl")
    else:
        referee.location.write_bytes(stored(release, "campaign.db"))
    if request.param == "rebuilt database":
        referee.does("rebuild")
    return referee


def cut_to(expected, actual):
    """`actual`, without the fields that `expected` lacks."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: cut_to(expected[key], actual[key]) for key in expected if key in actual}
    if isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        return list(map(cut_to, expected, actual))
    return actual


def test_its_views_say_what_they_said(frozen, release):
    for view, expected in views(release).items():
        assert cut_to(expected, frozen.reads(view)) == expected, view


def test_the_referee_still_reads_what_the_table_has_lost(tmp_path):
    old = Path(__file__).with_name("format-1")
    (tmp_path / "old.db").write_bytes(stored(old, "campaign.db"))
    log = Referee("old.db").reads("log --last 30 --referee")
    lines = [row["command"] for row in log if row["entry"] in FOR_PLAYERS]
    assert lines == ["note a slip", "fix last --yes --strike", "conceal last"]


def test_its_hidden_names_stay_hidden(frozen, release):
    for view in views(release):
        if "--referee" not in view:
            shown = frozen.does(view)
            assert not [name for name in ("Vesper", "Isolde", "Cabal") if name in shown], view


def test_it_keeps_its_seal_and_passes_the_audit(frozen, release):
    header = json.loads(stored(release, "campaign.jsonl").splitlines()[0])
    frozen.does(["verify", "--seal", header["seal"]])
    assert frozen.reads("audit")["clean"]


def test_it_exports_the_same_bytes(frozen, release):
    frozen.does("export again.jsonl")
    assert Path("again.jsonl").read_bytes() == stored(release, "campaign.jsonl")


def test_it_can_be_played_on_and_corrected(frozen, release):
    frozen.runs("undo\nredo\nfix 1 --yes --insert note long ago\nscorn Mara 1\naudit\nverify")
    assert frozen.reads("sheet Mara")["sway"] == views(release)["sheet Mara"]["sway"] - 1


def test_the_frozen_campaigns_hold_every_type_of_event():
    revisions = [row["data"] for row in rows() if row["type"] == "entry-revised"]
    revised = {tag for revision in revisions for tag, _ in revision.get("events", [])}
    assert {row["type"] for row in rows()} | revised == set(EVENTS)


def test_the_frozen_campaigns_hold_every_type_of_command():
    verbs = {row["data"]["command"]["verb"] for row in rows() if "command" in row["data"]}
    assert verbs == {command.__struct_config__.tag for command in stored_commands()}

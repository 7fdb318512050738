"""What users stored opens, whole, in every later release.

Each folder here holds a campaign as a release wrote it, and what its views said. Never change one.
A later release may add fields to a view, and may reword its sentences.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.referee import Referee
from tracker.domain.events import EVENTS

FORMAT_1 = Path(__file__).parent / "format-1"
VIEWS = json.loads((FORMAT_1 / "views.json").read_text(encoding="utf-8"))
EXPORT = FORMAT_1 / "campaign.jsonl"


@pytest.fixture(params=["database", "rebuilt database", "export"])
def frozen(request, tmp_path):
    referee = Referee(tmp_path / "frozen.db")
    if request.param == "export":
        referee.does(["restore", EXPORT])
    else:
        shutil.copyfile(FORMAT_1 / "campaign.db", referee.location)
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


def test_its_views_say_what_they_said(frozen):
    for view, expected in VIEWS.items():
        assert cut_to(expected, frozen.reads(view)) == expected, view


def test_it_exports_the_same_bytes(frozen):
    frozen.does("export again.jsonl")
    assert Path("again.jsonl").read_bytes() == EXPORT.read_bytes()


def test_it_can_be_played_on_and_corrected(frozen):
    frozen.runs("undo\nredo\nfix 1 --yes --insert note long ago\nscorn Mara 1\naudit\nverify")
    assert frozen.reads("sheet Mara")["sway"] == VIEWS["sheet Mara"]["sway"] - 1


def test_the_frozen_campaigns_hold_every_type_of_event():
    exports = FORMAT_1.parent.glob("*/campaign.jsonl")
    lines = [line for export in exports for line in export.read_bytes().splitlines()[1:]]
    assert {json.loads(line)["type"] for line in lines} == set(EVENTS)

"""What an earlier release hid stays hidden.

secrets-3.0.0 holds seeded campaigns as release 3.0.0 recorded them, and all that it showed of
them. slips.py makes such a file. For a longer search, make a larger one and name it in SLIPS.
"""

import json
import lzma
import os
from contextlib import closing
from pathlib import Path

import pytest

from tests.corrections.sitting import Sitting
from tests.frozen.slips import shown
from tests.referee import Referee

STORED = Path(os.environ.get("SLIPS", Path(__file__).parent / "secrets-3.0.0/campaigns.json.xz"))
CAMPAIGNS = json.loads(lzma.decompress(STORED.read_bytes()))


@pytest.mark.parametrize("seed", range(len(CAMPAIGNS)))
def test_it_shows_nothing_that_release_3_hid(seed):
    Path("c.jsonl").write_text(CAMPAIGNS[seed]["export"], encoding="utf-8")
    Referee("c.db").does("restore c.jsonl")
    with closing(Sitting("c.db")) as sitting:
        for audience, before in CAMPAIGNS[seed]["shown"].items():
            now = shown(sitting, audience)
            assert now, "it shows nothing at all"
            assert now.difference(before) == set(), sitting.does("log --all --referee")

"""Two campaigns that differ only in their secrets give an audience the same bytes."""

import re
from pathlib import Path

import pytest

from tests.corrections.play import seeds
from tests.secrets.twins import Twins
from tracker import TABLE


@pytest.mark.parametrize("seed", seeds(4))
def test_random_play_with_corrections_tells_players_nothing(sit, frozen_clock, seed):
    twins = Twins(sit, seed).play(110)
    for line, one, other in twins.said:
        assert one.splitlines() == other.splitlines(), line
    twins.assert_alike(twins.views())
    pages, changes = [], []
    for twin in twins.pair:
        twin.sitting.does("replay --html page.html --overwrite --player Pete")
        pages.append(re.sub(r"\b[0-9a-f]{16,64}\b", "", Path("page.html").read_text("utf-8")))
        followed = twin.sitting.console.campaign.follow(twin.first + 20, TABLE)
        changes.append([(c.kind, c.number, c.entry and c.entry.events) for c in followed])
        assert twin.mark not in pages[-1] and twin.mark in twin.sitting.does("log --all --referee")
        assert twin.sitting.is_sound()
    assert pages[0] == pages[1]
    assert changes[0] == changes[1]

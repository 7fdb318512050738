from contextlib import ExitStack

import pytest

from tests.corrections.conftest import sit  # noqa: F401
from tests.secrets.scenes import script
from tracker import Campaign


@pytest.fixture
def frozen_clock(monkeypatch):
    monkeypatch.setattr("tracker.recording.recorder.now", lambda: "2026-10-02T20:00:00+00:00")


@pytest.fixture
def played(referee):
    """Plays a scene, and opens the campaign from Python."""
    with ExitStack() as stack:

        def play(scene):
            referee.runs(script(scene))
            return stack.enter_context(Campaign.open(referee.location, "Ada"))

        yield play

import pytest

from tests.corrections.conftest import sit  # noqa: F401


@pytest.fixture
def frozen_clock(monkeypatch):
    monkeypatch.setattr("tracker.recording.recorder.now", lambda: "2026-10-02T20:00:00+00:00")

from pathlib import Path

import pytest

SCENARIOS = sorted((Path(__file__).parent.parent / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("script", SCENARIOS, ids=lambda path: path.stem)
def test_a_scenario_meets_its_expectations_and_audits_clean(referee, script):
    assert f"entries from {script}" in referee.does(["run", script])
    assert "all agree" in referee.does("audit")

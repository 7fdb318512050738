"""A field that is added as docs/architecture.md says, in a copy of the source."""

import re
import shutil
from pathlib import Path

from tests.referee import PROJECT, SAMPLE, process


def insert_after(path, line, addition):
    source = Path(path).read_text(encoding="utf-8")
    assert source.count(line) == 1
    Path(path).write_text(source.replace(line, line + addition), encoding="utf-8")


def test_it_is_traced_exported_and_imported(referee):
    referee.does(["run", SAMPLE])
    for package in ("tracker", "projections"):
        shutil.copytree(PROJECT / package, package)
    guide = (PROJECT / "docs" / "architecture.md").read_text(encoding="utf-8")
    methods = re.search(r"class AttackLanded.*?\n(.*?)```", guide, re.DOTALL)[1]
    insert_after("tracker/domain/records.py", "shelved_counters: int = 0\n", "    hits: int = 0\n")
    events = "tracker/domain/events/rolls.py"
    insert_after(events, "class AttackLanded(AttackEnded):\n", methods)
    insert_after(events, "import Any, Self\n", "from tracker.domain.records import Character\n")

    traced = process("-c", referee.location, "why", "Mara", "hits").out
    assert "Mara's hits is 4" in traced and traced.count("Mara's plea hits") == 4
    process("-c", referee.location, "cast", "--output", "cast.csv")
    process("init", "new.db")
    assert "Ignored" not in process("-c", "new.db", "import", "cast.csv").out
    assert "Mara's hits is 4" in process("-c", "new.db", "why", "Mara", "hits").out

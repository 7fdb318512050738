"""docs/storage.md is enough to write a reader from, and has every limit."""

import re
from itertools import groupby

from tests.referee import PROJECT
from tests.storage.tools import SPAN, sql
from tracker.domain import limits

PAGE = (PROJECT / "docs" / "storage.md").read_text(encoding="utf-8")


def test_the_manuals_code_arrives_at_the_seal(played):
    manual = {}
    exec(re.search("```python\n(.*?)```", PAGE, re.DOTALL)[1], manual)
    rows = sql(played.location, "SELECT originator_version, topic, state FROM {events} ORDER BY 1")
    seal = ""
    for _, entry in groupby(rows, lambda row: row[0] // SPAN):
        seal = manual["seal"](seal, list(entry))
    assert seal == played.reads("verify")["seal"]


def test_the_manual_states_each_limit():
    stated = re.findall(r"\d+(?:,\d+)*", PAGE.partition("## Limits")[2].partition("## ")[0])
    held = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert set(stated) == set(held)

"""Export and restore, of good files and bad."""

import codecs
import json
import random
import re
import tracemalloc
from pathlib import Path

import pytest

from tests.referee import Referee, tracker
from tests.storage.tools import (
    assert_true_to,
    exported,
    finish,
    folder,
    lines_of,
    resealed,
    restored,
    start,
)
from tracker.domain import limits


def restore(export, *options):
    """Restore these bytes as new.db. A failure must leave nothing behind."""
    Path("new.db").unlink(missing_ok=True)
    Path("given.jsonl").write_bytes(export)
    outcome = tracker("-c", "new.db", "restore", *options, "given.jsonl")
    made = {path.name for path in Path().iterdir()} - {"given.jsonl"}
    assert made == (set() if outcome.status else {"new.db"})
    assert outcome.status == 0 or (outcome.status in (1, 2) and outcome.err.count("\n") == 1)
    return outcome


def test_export_restore_export_is_byte_for_byte_the_same(somewhere):
    first = Referee(somewhere())
    first.does("demo")
    first.does("export first.jsonl")
    second = restored(somewhere(), "first.jsonl")
    assert exported(second) == Path("first.jsonl").read_bytes()
    for view in ("verify", "log --all --referee", "cast", "recap 2"):
        assert second.does(view) == first.does(view)


def test_an_export_can_be_piped_into_a_restore(on_file, evening):
    with start(on_file.location, "export", "-") as giver:
        assert finish(start("piped.db", "restore", "-", stdin=giver.stdout)).status == 0
    assert exported(Referee("piped.db")) == evening.read_bytes()


SAVED = {
    "CRLF": lambda export: export.replace(b"\n", b"\r\n"),
    "CR": lambda export: export.replace(b"\n", b"\r"),
    "BOM and CRLF": lambda export: codecs.BOM_UTF8 + export.replace(b"\n", b"\r\n"),
    "UTF-16": lambda export: export.decode().encode("utf-16"),
    "no last line end": bytes.rstrip,
    "blank lines": lambda export: b"\n" + export.replace(b"\n", b" \n\n"),
}


@pytest.mark.parametrize("way", SAVED)
def test_an_export_outlives_git_and_notepad(evening, way):
    assert restore(SAVED[way](evening.read_bytes())).status == 0
    assert exported(Referee("new.db")) == evening.read_bytes()


def test_an_edited_export_is_refused(evening):
    outcome = restore(evening.read_bytes().replace(b"back", b"hack"))
    assert outcome.status == 1 and "Entry 8 does not match its seal" in outcome.err


def test_a_broken_line_is_named(evening):
    lines = evening.read_bytes().splitlines()
    for number in (4, 5):
        broken = [*lines[: number - 1], lines[number - 1] + b",", *lines[number:]]
        assert f"given.jsonl:{number} is cut off or is not" in restore(b"\n".join(broken)).err


def test_a_cut_export_is_refused_or_rescued_up_to_the_cut(evening):
    export, chance = evening.read_bytes(), random.Random(3)
    line_ends = [match.start() for match in re.finditer(b"\n", export)]
    ends = dict(zip((line["entry"] for line in lines_of(export)), line_ends[1:], strict=True))
    cuts = [
        *chance.sample(range(ends[0], len(export) - 1), 12),
        *chance.sample(line_ends[3:-1], 12),
    ]
    for cut in cuts:
        assert "--rescue" in restore(export[:cut]).err
        whole = max(entry for entry, end in ends.items() if end <= cut)
        assert f"Lost: #{whole + 1}" in restore(export[:cut], "--rescue").out
        kept = lines_of(export[: ends[whole]])
        assert lines_of(exported(Referee("new.db")))[: len(kept)] == kept


@pytest.mark.parametrize("heading", [b"", b'{"export":"campaign-tra\n'])
def test_a_rescue_needs_no_first_line(evening, heading):
    export = heading + evening.read_bytes().partition(b"\n")[2]
    assert "is not an export" in restore(export).err
    assert restore(export, "--rescue").status == 0
    assert exported(Referee("new.db")) == evening.read_bytes()


def test_a_rescue_of_nothing_says_so(evening):
    assert "nothing can be rescued" in restore(evening.read_bytes()[:200], "--rescue").err


@pytest.mark.parametrize("options", [[], ["--rescue"]])
def test_a_newer_export_is_refused(evening, options):
    newer = resealed(evening.read_bytes().replace(b'"format":1', b'"format":2'))
    for export in (newer, newer.replace(b'"format":2', b'"format":1', 1)):
        outcome = restore(export, *options)
        assert outcome.status == 2 and "format 2" in outcome.err


@pytest.mark.parametrize("options", [[], ["--rescue"]])
@pytest.mark.parametrize(
    "newer",
    [
        (b'"session-started"', b'"os:system"'),
        (b'{"number":1,"date"', b'{"mood":2,"number":1,"date"'),
    ],
)
def test_an_unknown_type_or_field_asks_for_an_upgrade(evening, newer, options):
    export = resealed(evening.read_bytes().replace(*newer))
    error = restore(export, *options).err
    assert "Entry 1 holds a" in error and "that this release does not know" in error
    assert "Upgrade" in error and "rescue" not in error
    assert "--rescue" in restore(evening.read_bytes().replace(*newer)).err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (lambda: b"x" * 5 * limits.EXPORT_LINE_BYTES, "is longer than"),
        (lambda: b'{"entry":0,"slot":0,"type":"","data":' + b"[" * 10**6, "is not an event"),
        (lambda: b'{"a":' * 10**6, "is not an event"),
        (lambda: b"[" * 9 + b'"' + b'[\\"' * 10**6, "is not an event"),
        (lambda: b'{"entry":%s,"slot":0,"type":"","data":0}' % (b"9" * 10**6), "is not an event"),
    ],
)
def test_a_monstrous_line_is_refused_in_bounded_memory(evening, line, cause):
    Path("given.jsonl").write_bytes(evening.read_bytes().partition(b"\n")[0] + b"\n" + line())
    tracemalloc.start()
    outcome = tracker("-c", "new.db", "restore", "given.jsonl")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    Path("given.jsonl").unlink()
    assert outcome.status == 2 and "given.jsonl:2" in outcome.err and cause in outcome.err
    assert peak < 3 * limits.EXPORT_LINE_BYTES
    assert folder() == {}


def test_brackets_in_a_note_are_not_nesting(referee):
    referee.does(["note", '\\"' + "[{" * 500])
    referee.does("export out.jsonl")
    assert exported(restored("new.db", "out.jsonl")) == exported(referee)


def mangled(export, chance):
    lines, at = export.splitlines(keepends=True), chance.randrange(len(export))
    one, other = chance.sample(range(len(lines)), 2)
    match chance.randrange(6):
        case 0:
            return export[:at] + chance.randbytes(1) + export[at + 1 :]
        case 1:
            return export[:at] + export[at + chance.randrange(1, 400) :]
        case 2:
            return export[:at] + chance.randbytes(chance.randrange(1, 50)) + export[at:]
        case 3:
            lines[one], lines[other] = lines[other], lines[one]
        case 4:
            lines.insert(one, lines[other])
        case 5:
            del lines[one]
    return b"".join(lines)


def test_a_mangled_export_gives_the_true_history_or_nothing(evening):
    export, chance = evening.read_bytes(), random.Random(4)
    for _ in range(80):
        given = mangled(export, chance)
        if restore(given).status == 0:
            assert exported(Referee("new.db")) == export
        told = restore(given, "--rescue")
        assert told.status == 0, told.err
        assert_true_to(export, Referee("new.db"), told.out)


def test_an_export_edited_and_sealed_again_restores_soundly_or_not_at_all(evening):
    heading, *lines = evening.read_bytes().splitlines()
    chance, statuses = random.Random(5), set()
    oddities = [None, -1, 0, 3, 10**30, 1.5, "", "cast", "\0", True, [], [[]], {}, {"id": 2}]
    for _ in range(150):
        events = [json.loads(line) for line in lines]
        event = chance.choice(events)
        if chance.random() < 0.2:
            event["type"] = chance.choice(events)["type"]
        elif fields := sorted(set(event["data"]) - {"seal"}):
            event["data"][chance.choice(fields)] = chance.choice(oddities)
        edited = [json.dumps(e, separators=(",", ":"), ensure_ascii=False).encode() for e in events]
        outcome = restore(resealed(b"\n".join([heading, *edited])))
        statuses.add(outcome.status)
        if outcome.status == 0:
            Referee("new.db").does("verify")
    assert {0, 1} <= statuses

"""What the storage tests share: processes, and a back door into either store."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from tests.referee import Outcome, Referee, tracker

CHAPTER = 9
"""Short, so that a small campaign has many snapshots."""

SPAN = 10_000_000

_PROGRAM = f"""
import tracker.journal.fold, tracker.__main__
tracker.journal.fold.CHAPTER = {CHAPTER}
%s
tracker.__main__.main()
"""


def start(location, *words, first="", **options):
    """The tracker as a process of its own. `first` is Python that it runs beforehand."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", _PROGRAM % first, "-c", str(location), *map(str, words)]
    return subprocess.Popen(command, **{**pipes, "encoding": "utf-8", **options})


def finish(child, stdin=None):
    out, err = child.communicate(stdin, timeout=120)
    return Outcome(child.returncode, out, err)


def ask(prompt, line):
    """Give `play` a line, and wait for the first line of its answer or its error."""
    prompt.stdin.write(f"{line}\n")
    prompt.stdin.flush()
    # On a slow machine, a progress bar may be drawn and wiped first.
    printed = iter(prompt.stdout.readline, "")
    return next((one for one in printed if one.strip() and not one.startswith("Working")), "")


def play(location):
    return start(location, "play", stderr=subprocess.STDOUT)


def restored(location, source, *options):
    outcome = tracker("-c", location, "restore", *options, source)
    assert outcome.status == 0, outcome.err
    return Referee(location)


def exported(referee):
    referee.does("export .look.jsonl")
    try:
        return Path(".look.jsonl").read_bytes()
    finally:
        Path(".look.jsonl").unlink()


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()[1:]]


def commands(referee):
    """Each entry's command as stored, from entry 1."""
    return [line["data"]["line"] for line in lines_of(exported(referee)) if not line["slot"]][1:]


def assert_true_to(export, rescued, told):
    """A rescued campaign is sound, and holds the true entries but for those that it names."""
    rescued.does("verify")
    saved, truth = lines_of(exported(rescued)), lines_of(export)
    if "Nothing is lost" in told:
        assert saved == truth[: len(saved)]
        return
    rescued.does("audit")
    [report] = [line["data"] for line in saved if line["type"] == "campaign-rescued"]
    named = {number for numbers in report.values() for number in numbers}
    heads = [{x["entry"]: x["data"] for x in lines if not x["slot"]} for lines in (saved, truth)]
    for number, head in heads[1].items():
        if number not in named and number < max(report.get("lost", [0])):
            assert heads[0][number].get("command") == head.get("command")
    first = min(named)
    assert [x for x in saved if x["entry"] < first] == [x for x in truth if x["entry"] < first]


def folder():
    """Every file of the test's folder, with its bytes."""
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def sql(location, statement, *values):
    """Run a statement, in which {events} and {snapshots} stand for the campaign's tables."""
    if isinstance(location, Path):
        statement = statement.format(events="stored_events", snapshots="stored_snapshots")
        with closing(sqlite3.connect(location, isolation_level=None)) as connection:
            return connection.execute(statement, values).fetchall()
    import psycopg

    server, _, name = location.partition("?campaign=")
    tables = {table: f'"tracker_{name}_{table}"' for table in ("events", "snapshots")}
    with psycopg.connect(server, autocommit=True) as connection:
        cursor = connection.execute(statement.format(**tables).replace("?", "%s"), values or None)
        return cursor.fetchall() if cursor.description else []


def resealed(export):
    """An export with every seal worked out afresh, by nothing but docs/storage.md."""
    heading, *lines = export.splitlines()
    entries = {}
    for line in lines:
        fields = re.fullmatch(rb'{"entry":(\d+),"slot":(\d+),"type":"(.*?)","data":(.*)}', line)
        entry, slot, kind, data = fields.groups()
        entries.setdefault(int(entry), []).append([int(slot), kind, data])
    seal, out = b"", []
    for number, events in entries.items():
        events[0][2] = re.sub(rb',"seal":"\w{64}"}$', b"}", events[0][2])
        framed = (b"%d %s %d\n%s" % (number * SPAN + s, k, len(d), d) for s, k, d in events)
        seal = sha256(seal + b"".join(framed)).hexdigest().encode()
        events[0][2] = events[0][2][:-1] + b',"seal":"%s"}' % seal
        out += [b'{"entry":%d,"slot":%d,"type":"%s","data":%s}' % (number, *e) for e in events]
    return b"\n".join([re.sub(rb"\w{64}", seal, heading), *out, b""])

"""Giving the tracker commands, as a referee would."""

import io
import json
import os
import shlex
import subprocess
import sys
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from tracker.cli.console import Console
from tracker.cli.output.failure import report
from tracker.cli.root import run
from tracker.domain.errors import TrackerError
from tracker.language.words import shell_words

PROJECT = Path(__file__).parent.parent
SAMPLE = PROJECT / "campaigns" / "kittiwake.txt"
PROGRAM = [sys.executable, "-m", "tracker"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def tracker(*arguments, stdin=""):
    """One shell command, inside this process."""
    out, err = io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", typed):
        status = run(list(map(str, arguments)))
    return Outcome(status, out.getvalue(), err.getvalue())


def _performed(console, words):
    out, err, status = io.StringIO(), io.StringIO(), 0
    with redirect_stdout(out), redirect_stderr(err):
        console.progress.restart()
        try:
            console.perform(shell_words(words))
        except TrackerError as error:
            status = report(error)
    return Outcome(status, out.getvalue(), err.getvalue())


def process(*arguments, stdin="", **options):
    """One shell command, as a process of its own."""
    done = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def lacking(reason):
    """Skip a test that needs another program. CI must have them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


class Referee:
    """Commands are typed as in a shell, without `tracker`."""

    def __init__(self, location):
        self.location = location
        self._console = None

    @classmethod
    def begin(cls, location):
        outcome = tracker("init", location)
        assert outcome.status == 0, outcome.err
        return cls(location)

    @contextmanager
    def kept_open(self):
        """Open the campaign once for all commands in the block. It halves the cost of a view."""
        with closing(Console(str(self.location), os.environ["TRACKER_AUTHOR"])) as self._console:
            try:
                yield
            finally:
                self._console = None

    def tries(self, command, stdin=""):
        words = shlex.split(command) if isinstance(command, str) else command
        if self._console:
            return _performed(self._console, words)
        return tracker("-c", self.location, *words, stdin=stdin)

    def does(self, command, stdin=""):
        """The answer to a command that must succeed."""
        outcome = self.tries(command, stdin)
        assert outcome.status == 0, outcome.err
        return outcome.out

    def runs(self, script):
        """Record a script, whose `expect` lines must hold."""
        return self.does("run - --again", stdin=script)

    def reads(self, view):
        """A view as JSON."""
        verb, _, rest = view.partition(" ")
        return json.loads(self.does(f"{verb} --format json {rest}"))

    def is_refused(self, command, status=1):
        """The error of a command that must fail and record nothing."""
        before = self.entry
        outcome = self.tries(command)
        assert outcome.status == status, outcome
        assert self.entry == before
        return outcome.err

    @property
    def entry(self):
        return self.reads("status")["entry"]

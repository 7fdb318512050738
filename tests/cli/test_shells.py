"""Completion, in real shells on a pseudo-terminal."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pexpect
import pytest

from tests.referee import PROGRAM, lacking, process

SHELLS = {
    "bash": (["--norc"], 'eval "$(_TRACKER_COMPLETE=bash_source tracker)"'),
    "zsh": (["-f"], 'eval "$(_TRACKER_COMPLETE=zsh_source tracker)"'),
    "fish": (["--no-config"], "_TRACKER_COMPLETE=fish_source tracker | source"),
}


@pytest.fixture
def settings(referee, tmp_path):
    referee.runs('add O\'Brien 12\nadd "Captain Orrin" 13')
    program = Path("tracker")
    program.write_text(f'#!/bin/sh\nexec {shlex.join(PROGRAM)} "$@"\n')
    program.chmod(0o755)
    path = f"{tmp_path}:{os.environ['PATH']}"
    own = {"PATH": path, "HOME": str(tmp_path), "TRACKER_CAMPAIGN": str(referee.location)}
    return os.environ | own | {"TERM": "xterm"}


def installed(shell):
    return shutil.which(shell) or lacking(f"{shell} is not installed")


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_a_completed_name_is_quoted_for_the_shell(settings, shell):
    options, setup = SHELLS[shell]
    child = pexpect.spawn(installed(shell), options, env=settings, encoding="utf-8", timeout=60)
    child.sendline(setup)
    for begun, answer in ("O\\'", "O'Brien takes 1"), ("Cap", "Captain Orrin takes 1"):
        child.send(f"tracker scorn {begun}\t1\r")
        child.expect_exact(answer)
    child.close(force=True)


def test_fish_is_offered_whole_names(settings):
    options, setup = SHELLS["fish"]
    command = [installed("fish"), *options, "-c", f"{setup}; complete -C 'tracker scorn '"]
    done = subprocess.run(command, env=settings, capture_output=True, text=True)
    assert sorted(done.stdout.splitlines()) == ["Captain Orrin", "O'Brien"]


def test_powershell_is_offered_quoted_names(referee, settings):
    referee.runs("add Ca$h 9\nadd Pete 9")
    asking = {"_TRACKER_COMPLETE": "powershell_complete", "COMP_WORDS": "tracker scorn"}
    offered = process(env=settings | asking | {"COMP_CWORD": "2"}).out.splitlines()[1::3]
    assert sorted(offered) == ['"Ca`$h"', '"Captain Orrin"', '"O\'Brien"', "Pete"]

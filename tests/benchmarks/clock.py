"""Timing whole processes."""

import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import perf_counter

TRACKER = str(Path(sys.executable).with_name("tracker"))

# A child's peak counts its parent's, so the parent must be smaller than this one.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def seconds(*command, stdin=b""):
    start = perf_counter()
    done = subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert done.returncode == 0, (command, done.stderr)
    return perf_counter() - start


def megabytes(*command):
    peak = int(subprocess.check_output([sys.executable, "-c", _PEAK, *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


class Timings:
    """Medians, by what was done and to which campaign."""

    def __init__(self):
        self.samples = defaultdict(list)

    def add(self, what, campaign, seconds):
        self.samples[what, campaign].append(seconds)

    def __contains__(self, key):
        return key in self.samples

    def __getitem__(self, key):
        assert key in self, key
        return median(self.samples[key])

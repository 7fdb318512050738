"""`python -m tests.secrets` removes each clause of the secrecy code in turn, and fails unless a
test in this folder notices. Name some clauses, or parts of their names, to try only those."""

import os
import resource
import signal
import sys
import tomllib
from collections import defaultdict
from contextlib import contextmanager
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pytest

from tests.secrets.clauses import SECRECY, Switches

FOLDER = Path(__file__).parent
SPARED = tomllib.loads((FOLDER / "spared.toml").read_text("utf-8"))
PATIENCE = 30
MEMORY = 4 * 2**30
"""Without some clause, a loop may never end, or a list never stop growing."""

switches, tests = Switches(), []


@contextmanager
def out_of_sight():
    with TemporaryDirectory() as folder, Path(os.devnull).open("w") as nowhere:
        os.environ["PYTEST_DEBUG_TEMPROOT"] = folder
        for stream in (sys.stdout, sys.stderr):
            os.dup2(nowhere.fileno(), stream.fileno())
        signal.signal(signal.SIGALRM, lambda *_: pytest.fail("It does not end."))
        yield


def fails(test):
    signal.alarm(PATIENCE)
    test.ihook.pytest_runtest_protocol(item=test, nextitem=None)
    signal.alarm(0)
    return bool(test.session.testsfailed)


def survey(number):
    """How long a test takes, and the clauses that matter to it."""
    with out_of_sight():
        start = perf_counter()
        assert not fails(tests[number]), f"{tests[number].nodeid} fails with nothing removed"
        return perf_counter() - start, switches.mattered


def is_noticed(trial):
    clause, witnesses = trial
    switches.remove(clause)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with out_of_sight():
        return any(fails(tests[number]) for number in witnesses)


class Trials:
    """A pytest plug-in. Each trial is a fork, so that none inherits the damage of another."""

    def __init__(self, wanted):
        self.wanted, self.faults = wanted or [""], ["The tests did not run."]

    def pytest_runtestloop(self, session):
        tests.extend(session.items)
        names = switches.clauses
        tried = [n for n, name in enumerate(names) if any(part in name for part in self.wanted)]
        with get_context("fork").Pool(maxtasksperchild=1) as pool:
            surveys = pool.map(survey, range(len(tests)), chunksize=1)
            witnesses = defaultdict(list)
            for number in sorted(range(len(tests)), key=lambda number: surveys[number][0]):
                for clause in (*surveys[number][1], *switches.tables):
                    witnesses[clause].append(number)
            needed = [clause for clause in tried if names[clause] not in SPARED]
            self.faults = [f"Spared, but gone: {name}" for name in SPARED if name not in names]
            trials = pool.imap(is_noticed, ((clause, witnesses[clause]) for clause in needed))
            for clause, noticed in zip(needed, trials, strict=True):
                if not noticed:
                    self.faults.append(f"Unnoticed: {names[clause]}")
                    print(
                        f"{len(witnesses[clause]):4} tests pass without {names[clause]}", flush=True
                    )
        print(f"{len(tried)} clauses: {len(needed)} removed, {len(tried) - len(needed)} spared.")
        return True


sys.meta_path.insert(0, switches)
for module in SECRECY:
    import_module(f"tracker.{module}")
import_module("tabulate")  # Here once, and not in every fork.
trials = Trials(sys.argv[1:])
pytest.main([str(FOLDER), "-qqs", "--tb=no", "-p", "no:cacheprovider"], plugins=[trials])
sys.exit("\n".join(trials.faults) or 0)

"""A progress bar on standard error, for whatever takes more than a second."""

import sys
from threading import RLock
from time import monotonic
from typing import Any

_SECONDS_BEFORE_SHOWING = 1.0


class Progress:
    def __init__(self) -> None:
        self._bar: Any = None
        self.restart()

    def restart(self) -> None:
        self._due = monotonic() + _SECONDS_BEFORE_SHOWING

    def __call__(self, done: int, total: int) -> None:
        if monotonic() < self._due:
            return
        if self._bar is None:
            from tqdm import tqdm  # Slow to import, and most commands never get here.

            # By default it starts a thread and makes a lock for processes, and neither is needed.
            tqdm.monitor_interval = 0
            tqdm.set_lock(RLock())
            self._bar = tqdm(
                desc="Working", total=total, initial=done, leave=False, unit="", miniters=0
            )
        self._bar.total = total
        self._bar.update(done - self._bar.n)
        # Redraw seldom if this is a log file, which keeps every redrawing.
        self._due = monotonic() + (0.1 if sys.stderr.isatty() else 5)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

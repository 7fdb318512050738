"""Progress on standard error, for whatever takes more than a second."""

import sys
from time import monotonic

_PATIENCE = 1.0


class Progress:
    def __init__(self) -> None:
        self._drawn = False
        self.restart()

    def restart(self) -> None:
        self._due = monotonic() + _PATIENCE

    def __call__(self, done: int, total: int) -> None:
        if monotonic() < self._due:
            return
        text = f"Working: {done:,}" + (f" of {total:,} ({done / total:.0%})" if total else "")
        # A terminal's line is redrawn. A log file gets a new one now and then.
        self._drawn = sys.stderr.isatty()
        sys.stderr.write(f"\r{text}\x1b[K" if self._drawn else f"{text}\n")
        sys.stderr.flush()
        self._due = monotonic() + (0.1 if self._drawn else 5)

    def clear(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._drawn = False

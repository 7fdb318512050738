"""Backing up when the prompt ends, also if its window is closed or the computer shuts down."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tracker import copies
from tracker.cli.console import Console
from tracker.cli.recording import back_up
from tracker.domain.errors import TrackerError

_SIGNALS = [one for one in signal.Signals if one.name in ("SIGHUP", "SIGTERM")]
_CTRL_CLOSE_EVENT = 2


@contextmanager
def backed_up_afterwards(console: Console) -> Iterator[None]:
    location = console.locate()
    # Under `nohup`, a hang-up is to be ignored.
    heeded = [one for one in _SIGNALS if signal.getsignal(one) == signal.SIG_DFL]

    def handle(handler: Callable[..., None] | signal.Handlers) -> None:
        for one in heeded:
            signal.signal(one, handler)

    def leave(number: int, frame: object) -> None:
        handle(signal.SIG_IGN)  # The shell passes its own hang-up on, so a second one follows.
        raise SystemExit

    handle(leave)
    try:
        with _when_the_console_closes(location):
            yield
    finally:
        handle(signal.SIG_IGN)
        try:
            with suppress(OSError):  # The terminal may be gone.
                console.say(list(back_up(console)))
                sys.stdout.flush()
        finally:
            handle(signal.SIG_DFL)


@contextmanager
def _when_the_console_closes(location: str) -> Iterator[None]:
    """On Windows, back the campaign up if the window is closed during the block.

    Windows sends no signal. It calls a handler in a new thread, and then ends the process.
    """
    if sys.platform == "win32":
        import ctypes

        def closing(event: int) -> bool:
            if event >= _CTRL_CLOSE_EVENT:
                with suppress(TrackerError, OSError):
                    copies.automatic_backup(location)
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(closing)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield

"""Telling the referee that the campaign lacks entries which it had, before play goes on."""

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from threading import Event, Thread

import click

from tracker import copies
from tracker.cli.console import Console
from tracker.cli.output.failure import report
from tracker.domain.errors import Refusal
from tracker.language.words import spelled
from tracker.lost_entries import Lost, Watch, lost_entries, name_to_set_aside
from tracker.presentation.narration.script import carried_from
from tracker.presentation.page import entries

_SECONDS_BETWEEN_LOOKS = 1


def check_backups(console: Console, begins_play: bool) -> None:
    """Warn of a backup with entries that the campaign lacks. If it can simply catch up, stop.

    A referee at a terminal may go on. Elsewhere, only a command that `begins_play` is refused.
    """
    if not _warn_of_backup(console, everywhere=begins_play):
        return
    if sys.stdin.isatty():
        if not click.confirm("Go on without them?", err=True):
            raise Refusal("Nothing was recorded.", "Catch up first.")
    elif begins_play:
        hint = "Catch up first. To go on without them, give it once with TRACKER_BACKUPS=none."
        raise Refusal("Nothing was recorded.", hint)


def _warn_of_backup(console: Console, everywhere: bool) -> bool:
    """Warn if a backup has entries that the campaign lacks.

    Returns True if the campaign is only behind that backup, and has not diverged from it.
    """

    def was_carried(seal: str) -> bool:
        return bool(console.campaign.ran(carried_from(seal)))

    lost = lost_entries(console.locate(), everywhere, was_carried)
    if not lost:
        return False
    _tell(console, lost, "An older copy may have been put in its place.")
    return bool(lost.behind)


def _tell(console: Console, lost: Lost, why: str) -> None:
    console.begin_answer()
    sys.stdout.flush()
    if lost.behind:
        what = f"is {entries(lost.behind)} behind a backup. {why} To catch up:"
        options = "--catch-up"
    else:
        what = f"has parted from a backup that ends at entry {lost.last}. {why} To join them:"
        options = "--catch-up --tail tail.txt"
    if console.place == "prompt":
        line = f"restore {spelled(str(lost.backup))} {options}"
    else:
        line = f"tracker -c {in_a_shell(console.locate())} restore"
        line += f" {in_a_shell(str(lost.backup))} {options}"
    warning = f"Warning: this campaign {what}\n    {line}"
    if not lost.behind:
        older = name_to_set_aside(console.locate(), lost)
        warning += f"\nTo do without its entries, rename that backup to {older}."
    print(warning, file=sys.stderr, flush=True)


def in_a_shell(word: str) -> str:
    """A word quoted for a shell, if need be. It uses double quotes, since cmd.exe has no others."""
    return word if shlex.quote(word) == word else f'"{word}"'


class Lookout:
    """Notices, and later reports, that the campaign's file was replaced while a command ran.

    Its `Watch` keeps the entries that the new file lacks.
    """

    def __init__(self, console: Console, watch: Watch | None = None) -> None:
        self._console = console
        self._watch = watch
        self._news: SimpleQueue[Lost | Refusal] = SimpleQueue()

    def look(self) -> None:
        try:
            if self._watch and (lost := self._watch.look()):
                self._news.put(lost)
        except Refusal as failure:
            self._news.put(failure)

    def tell_news(self) -> bool:
        """Say what has been found lost since the last time. Gives whether anything has."""
        is_news = not self._news.empty()
        while not self._news.empty():
            news = self._news.get()
            if isinstance(news, Lost):
                _tell(self._console, news, "Its file was replaced, and what it lost is kept there.")
            else:
                report(news)
        return is_news


@contextmanager
def looking_out(console: Console) -> Iterator[Lookout]:
    """Give a `Lookout` that checks the campaign's file until the block ends.

    It checks before each answer and, since players record at any time, every second from a thread.
    """
    if copies.is_url(console.locate()):
        yield Lookout(console)
        return
    with copies.opened_store(console.locate()) as store:
        assert store.file
        lookout = Lookout(console, Watch(store, store.file))
        done = Event()

        def keep_looking() -> None:
            while not done.wait(_SECONDS_BETWEEN_LOOKS):
                lookout.look()

        thread = Thread(target=keep_looking, daemon=True)
        thread.start()
        console.before_answer = lookout.look
        try:
            yield lookout
        finally:
            console.before_answer = None
            done.set()
            thread.join()
            lookout.look()
        console.place = "shell"
        lookout.tell_news()

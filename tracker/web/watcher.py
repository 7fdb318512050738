"""Noticing that the campaign or its links have changed.

One thread looks on behalf of every port and of the prompt, so an idle server asks its database
the same few questions however many pages are open.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import sleep

from tracker import Campaign
from tracker.copies import is_url
from tracker.domain.errors import TrackerError
from tracker.web.links import Links

# The seconds between looks. Each look at PostgreSQL is a transaction on a server that others share.
_FILE_POLL = 0.025
_DATABASE_POLL = 0.15

_PAUSES = 0.01, *[0.1] * 10
"""The waits for a burst of entries to end, which leave the CPU to whoever is recording."""


class Watcher:
    """Polls for what other programs record. What this one records is reported by `look_now`.

    `last` is the latest entry that it has seen, or None while the campaign cannot be read.
    """

    def __init__(self) -> None:
        self.last: int | None = None
        self._asked = Event()
        self._stopping = False

    def look_now(self) -> None:
        self._asked.set()

    @contextmanager
    def watching(
        self, campaign: Campaign, links: Links, changed: Callable[[], None]
    ) -> Iterator[None]:
        """Call `changed`, from another thread, after each change until the block ends."""
        thread = Thread(target=self._run, args=(campaign, links, changed), daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopping = True
            self.look_now()
            thread.join()

    def _run(self, campaign: Campaign, links: Links, changed: Callable[[], None]) -> None:
        interval = _DATABASE_POLL if is_url(campaign.label) else _FILE_POLL
        reported: object = None
        while not self._stopping:
            seen = self._look(campaign, links)
            if seen != reported:
                for pause in _PAUSES:
                    sleep(pause)
                    before = seen
                    seen = self._look(campaign, links)
                    if seen == before:
                        break
                reported = seen
                changed()
            if self._asked.wait(interval):
                self._asked.clear()

    def _look(self, campaign: Campaign, links: Links) -> object:
        """A value that changes whenever the campaign or the links do."""
        try:
            self.last, seal = campaign.peek()
            return self.last, seal, links.version()
        except (TrackerError, OSError):
            self.last = None
            return None

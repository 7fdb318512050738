"""Telling every open page what is new.

Each stream takes the news at its own pace, from memory, so a phone that stalls holds up nobody
and no lock.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import msgspec
from sse_starlette import ServerSentEvent

from tracker import Audience, Campaign, View
from tracker.domain.errors import TrackerError
from tracker.presentation.html.live import news
from tracker.web import limits
from tracker.web.links import Links, RefereeLink

_HEARTBEAT = ServerSentEvent("alive", event="heartbeat")


class Broadcaster:
    """The streams of one port.

    `history` counts the times that the campaign's file was replaced by a different history.
    `on_recorded` is called when one of this port's pages has recorded an entry.
    """

    def __init__(self, campaign: Campaign, links: Links | RefereeLink) -> None:
        self._campaign = campaign
        self._links = links
        self._closing = False
        self.on_recorded: Callable[[], None] = lambda: None
        self.streams = Counter[Audience]()
        self.history = 0
        self._latest = campaign.last, campaign.view().seal(campaign.last)
        self._links_version: object = None
        self._table: View | None = None
        self._changed = asyncio.Event()
        self._looking = asyncio.Lock()
        self._writing = asyncio.Lock()
        self._written: dict[tuple[Audience, int | None], tuple[int, str]] = {}

    def close(self) -> None:
        """End every stream."""
        self._closing = True
        self._changed.set()

    async def announce(self) -> None:
        """Pass on what a page has just recorded: to this port's pages, then to any other's."""
        await self.refresh()
        self.on_recorded()

    async def refresh(self) -> None:
        """Wake the streams, if the campaign or the links have changed."""
        async with self._looking:
            try:
                table, seal, replaced, links_version = await asyncio.to_thread(self._look)
            except (TrackerError, OSError):
                # Each stream then reads for itself and fails, so its page says that it is cut off.
                self._wake(None)
                return
            latest = table.last, seal
            if self._table and latest == self._latest and links_version == self._links_version:
                return
            if replaced:
                self.history += 1
            self._latest = latest
            self._links_version = links_version
            self._wake(table)

    def _look(self) -> tuple[View, str, bool, object]:
        """The present, its seal, whether it is of another history, and the links' version."""
        table = self._campaign.view()
        last, seal = self._latest
        replaced = last > table.last or table.seal(last) != seal
        return table, table.seal(table.last), replaced, self._links.version()

    def _wake(self, table: View | None) -> None:
        """Wake every stream, with a view to share so that none need read the store."""
        self._table = table
        self._written.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    async def stream(
        self, token: str, audience: Audience, after: int | None, history: int, once: bool
    ) -> AsyncIterator[ServerSentEvent]:
        """What happened after an entry, or else the latest stretch; then whatever happens next.

        With `once` it ends at the first news or heartbeat, so that a buffering proxy passes it on.
        """
        waited = False
        with suppress(TrackerError, OSError):
            while not self._closing:
                changed = self._changed
                table = self._table if waited else None
                if history != self.history:
                    after = None
                    history = self.history
                async with self._writing:
                    told = await asyncio.to_thread(
                        self._encoded_news, table, token, audience, after
                    )
                if not told:
                    yield ServerSentEvent("revoked", event="revoked")
                    return
                after, text = told
                if text:
                    yield ServerSentEvent(text, id=str(history))
                # It comes last, so a page that hears it knows that nothing is held in a buffer.
                if waited or not once:
                    yield _HEARTBEAT
                if once and (text or waited):
                    return
                waited = True
                while not await _is_set_within(changed, limits.HEARTBEAT):
                    yield _HEARTBEAT
                    if once:
                        return

    def _encoded_news(
        self, table: View | None, token: str, audience: Audience, after: int | None
    ) -> tuple[int, str] | None:
        """The latest entry's number and the news up to it as JSON, or None for a revoked link."""
        if not table or table.last < (after or 0):
            table = self._campaign.view()
        if self._links.holder(table, token) != audience:
            return None
        if table.last == after:
            return table.last, ""
        told = self._written.get((audience, after))
        if not told or told[0] != table.last:
            text = msgspec.json.encode(news(table.seen_by(audience), after)).decode()
            told = table.last, text
            self._written[audience, after] = told
        return told


async def _is_set_within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()

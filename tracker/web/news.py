"""Telling every open page what is new.

One task watches the campaign. Each stream then takes the news at its own pace, from memory, so
a phone that stalls holds up nobody and no lock.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from time import monotonic

import msgspec
from sse_starlette import ServerSentEvent

from tracker import Audience, Campaign
from tracker.domain.errors import TrackerError
from tracker.presentation.html.live import news
from tracker.web import limits
from tracker.web.links import Links

_POLL = 0.015
_PAUSES = 0.01, *[0.1] * 10

HEARTBEAT = ServerSentEvent("alive", event="heartbeat")


class Newsroom:
    def __init__(self, campaign: Campaign, links: Links) -> None:
        self._campaign, self._links = campaign, links
        self.closing = False
        self.streams = Counter[Audience]()
        self._changed = asyncio.Event()
        self._desk = asyncio.Lock()
        self._written: dict[tuple[Audience, int | None], tuple[int, str]] = {}

    async def watch(self) -> None:
        """Wake the streams whenever the campaign or the links have changed."""
        told = None
        while not self.closing:
            if self.streams.total() and (seen := await asyncio.to_thread(self._look)) != told:
                told = await self._lull(seen)
                self._wake()
            await asyncio.sleep(_POLL)
        self._wake()

    async def _lull(self, seen: object) -> object:
        """Pasted entries are told together, which leaves the processor to the referee."""
        for pause in _PAUSES:
            await asyncio.sleep(pause)
            before, seen = seen, await asyncio.to_thread(self._look)
            if seen == before:
                break
        return seen

    def _look(self) -> object:
        try:
            return self._campaign.last, self._links.version()
        except (TrackerError, OSError):
            # The streams then fail in their turn, and their pages say that they are cut off.
            return monotonic()

    def _wake(self) -> None:
        self._written.clear()
        self._changed.set()
        self._changed = asyncio.Event()

    async def stream(
        self, token: str, audience: Audience, after: int | None
    ) -> AsyncIterator[ServerSentEvent]:
        """What happened after an entry, or else the latest stretch; then whatever happens next."""
        self.streams[audience] += 1
        try:
            while not self.closing:
                changed = self._changed
                async with self._desk:
                    told = await asyncio.to_thread(self._write, token, audience, after)
                if not told:
                    yield ServerSentEvent("revoked", event="revoked")
                    return
                after, text = told
                yield ServerSentEvent(text) if text else HEARTBEAT
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), limits.HEARTBEAT)
        except (TrackerError, OSError):
            return
        finally:
            self.streams[audience] -= 1

    def _write(self, token: str, audience: Audience, after: int | None) -> tuple[int, str] | None:
        """The latest entry and the news up to it, unless the link no longer holds."""
        if self._links.holder(self._campaign.view(), token) != audience:
            return None
        view = self._campaign.view(audience=audience)
        if view.last == after:
            return view.last, ""
        told = self._written.get((audience, after))
        if not told or told[0] != view.last:
            text = msgspec.json.encode(news(view, after)).decode()
            told = self._written[audience, after] = view.last, text
        return told

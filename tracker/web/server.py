"""Running the server in a thread of its own."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker import Audience, Campaign
from tracker.web import limits
from tracker.web.addresses import address_of, listen
from tracker.web.app import application
from tracker.web.links import Links
from tracker.web.news import Newsroom


class _Impatient(H11Protocol):
    """uvicorn waits for ever on a phone that stalls, and takes any number of them."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check(None)
        if len(self.connections) > limits.CONNECTIONS:
            transport.abort()

    def _check(self, before: object) -> None:
        """Drop a connection that is found waiting on the phone, at the same point as before."""
        cycle, unsent = self.cycle, self.transport.get_write_buffer_size()
        unheard = cycle is None or cycle.response_complete or cycle.more_body
        waiting = (cycle, unsent) if unheard or unsent else None
        if waiting and waiting == before:
            self.transport.abort()
        elif self in self.connections:
            self.loop.call_later(limits.PATIENCE / 2, self._check, waiting)


@contextmanager
def serving(location: str, port: int, lan: bool, url: str) -> Iterator[dict[Audience, str]]:
    """Serve a campaign until the block ends. Gives the table's link and each player's."""
    with Campaign.open(location) as campaign, listen(port, lan) as listener:
        address, links = address_of(listener.getsockname()[1], lan, url), Links(location)
        issued, newsroom = links.issue(campaign.view(), address.base), Newsroom(campaign, links)
        config = uvicorn.Config(
            application(campaign, links, newsroom, address),
            http=_Impatient,
            ws="none",
            # A log would hold tokens, and would write over the referee's prompt.
            log_config=None,
            log_level="error" if os.environ.get("TRACKER_DEBUG") else "critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=([listener],), name="serve", daemon=True)
        thread.start()
        try:
            yield issued
        finally:
            newsroom.closing = server.should_exit = True
            thread.join()

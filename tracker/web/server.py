"""Running the players' port and the referee's, each in a thread of its own."""

import asyncio
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker import REFEREE, Audience, Campaign
from tracker.domain.errors import TrackerError
from tracker.web import limits
from tracker.web.addresses import address_of, listen
from tracker.web.app import Site
from tracker.web.links import Links, RefereeLink

_ADDRESS_POLL = 2


class _LimitedConnection(H11Protocol):
    """uvicorn waits for ever on a phone that stalls, and takes any number of them."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check(None)
        if len(self.connections) > limits.CONNECTIONS:
            transport.abort()

    def _check(self, before: object) -> None:
        """Drop a connection that is found waiting on the phone, at the same point as before."""
        cycle, unsent = self.cycle, self.transport.get_write_buffer_size()
        unread = cycle is None or cycle.response_complete or cycle.more_body
        waiting = (cycle, unsent) if unread or unsent else None
        if waiting and waiting == before:
            self.transport.abort()
        elif self in self.connections:
            self.loop.call_later(limits.PATIENCE / 2, self._check, waiting)


@contextmanager
def serving(
    location: str,
    port: int,
    lan: bool,
    url: str,
    referee: str = "",
    moved: Callable[[dict[Audience, str]], None] = lambda links: None,
) -> Iterator[dict[Audience, str]]:
    """Serve a campaign until the block ends, and give the links. `moved` is given any new ones.

    With the name of a `referee`, their own page is served too, on a free loopback port.
    """
    with ExitStack() as stack:
        campaign = stack.enter_context(Campaign.open(location, referee))
        listener, links = stack.enter_context(listen(port, lan)), Links(location)
        port, stopped = listener.getsockname()[1], Event()
        site = Site(campaign, links, address_of(port, lan, url))
        issued = links.issue(campaign.view(), site.address.base)
        stack.enter_context(_running(site, listener))
        if referee:
            private, link = stack.enter_context(listen(0, lan=False)), RefereeLink()
            address = address_of(private.getsockname()[1], lan=False, url="")
            stack.enter_context(_running(Site(campaign, link, address), private))
            issued[REFEREE] = f"{address.base}/{link.token}/"

        def follow_address() -> None:
            while lan and not stopped.wait(_ADDRESS_POLL):
                with suppress(TrackerError, OSError):  # It may be between two networks.
                    was, site.address = site.address, address_of(port, lan, url)
                    if site.address.base != was.base:
                        moved(links.issue(campaign.view(), site.address.base))

        Thread(target=follow_address, daemon=True).start()
        stack.callback(stopped.set)
        yield issued


@contextmanager
def _running(site: Site, listener: socket.socket) -> Iterator[None]:
    config = uvicorn.Config(
        site.application(),
        http=_LimitedConnection,
        ws="none",
        lifespan="off",
        # A log would hold tokens, and would write over the referee's prompt.
        log_config=None,
        log_level="error" if os.environ.get("TRACKER_DEBUG") else "critical",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    async def serve() -> None:
        await asyncio.gather(server.serve([listener]), site.broadcaster.watch())

    def run() -> None:
        # Windows' default loop stops accepting after a reset connection (CPython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    thread = Thread(target=run, name="serve", daemon=True)
    thread.start()
    try:
        yield
    finally:
        site.broadcaster.closing = server.should_exit = True
        thread.join()

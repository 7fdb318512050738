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
from tracker.domain.errors import Refusal, TrackerError
from tracker.web import limits
from tracker.web.addresses import address_of, listen
from tracker.web.app import Site
from tracker.web.links import Links, RefereeLink
from tracker.web.watcher import Watcher

_ADDRESS_POLL = 2


class _LimitedConnection(H11Protocol):
    """A connection that is dropped if it stalls, or if there are too many.

    By itself uvicorn waits for ever on a stalled phone, and accepts any number of them.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check(None)
        if len(self.connections) > limits.CONNECTIONS:
            transport.abort()

    def _check(self, before: object) -> None:
        """Drop a connection that is found waiting on the phone, at the same point as before."""
        cycle = self.cycle
        unsent = self.transport.get_write_buffer_size()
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
    watcher: Watcher | None = None,
) -> Iterator[dict[Audience, str]]:
    """Serve a campaign until the block ends, and give the links.

    With the name of a `referee`, their own page is served too, on a free loopback port. `moved` is
    given the links whenever this computer joins a network, and none when it is left without one.
    A caller who records meanwhile brings the `watcher`, and tells it when to look.
    """
    watcher = watcher or Watcher()
    with ExitStack() as stack:
        campaign = stack.enter_context(Campaign.open(location, referee))
        listener = stack.enter_context(listen(port, lan))
        port = listener.getsockname()[1]
        links = Links(location)
        site = Site(campaign, links, address_of(port, lan, url))
        issued = links.issue(campaign.view(), site.address.base)
        refreshers = [stack.enter_context(_running(site, listener, watcher))]
        if referee:
            private = stack.enter_context(listen(0, lan=False))
            link = RefereeLink()
            address = address_of(private.getsockname()[1], lan=False, url="")
            refreshers.append(
                stack.enter_context(_running(Site(campaign, link, address), private, watcher))
            )
            issued[REFEREE] = f"{address.base}/{link.token}/"

        def refresh_pages() -> None:
            for refresh in refreshers:
                refresh()

        def report(base: str) -> None:
            moved(links.issue(campaign.view(), base) if base else {})

        stack.enter_context(watcher.watching(campaign, links, refresh_pages))
        if lan:
            stack.enter_context(_following_address(site, port, url, report))
        yield issued


@contextmanager
def _following_address(
    site: Site, port: int, url: str, report: Callable[[str], None]
) -> Iterator[None]:
    """Keep the site's address current. Report how links now begin, or "" with no network."""
    stopped = Event()

    def present_base() -> str:
        try:
            site.address = address_of(port, True, url)
        except Refusal:
            return ""
        return site.address.base

    def follow(reported: str) -> None:
        while not stopped.wait(_ADDRESS_POLL):
            with suppress(TrackerError, OSError):  # The next round tries again.
                if (base := present_base()) != reported:
                    report(base)
                    reported = base

    Thread(target=follow, args=(site.address.base,), daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


@contextmanager
def _running(
    site: Site, listener: socket.socket, watcher: Watcher
) -> Iterator[Callable[[], object]]:
    """Serve one port. Gives a function by which any thread can have its pages refreshed."""
    site.broadcaster.on_recorded = watcher.look_now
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
    # Windows' default loop stops accepting after a reset connection (CPython issue 93821).
    loop = asyncio.SelectorEventLoop()

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(server.serve([listener]))

    thread = Thread(target=run, name="serve", daemon=True)
    thread.start()
    try:
        yield lambda: asyncio.run_coroutine_threadsafe(site.broadcaster.refresh(), loop)
    finally:
        loop.call_soon_threadsafe(site.broadcaster.close)
        server.should_exit = True
        thread.join()

"""What a link can ask for. Every answer is built from the view of the link's own audience."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Annotated

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from tracker import TABLE, Audience, Campaign, View
from tracker.copies import StorageError
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.presentation.html import finding, live, whys
from tracker.web import limits
from tracker.web.addresses import Address
from tracker.web.guards import Ration, check_origin, private_answers
from tracker.web.links import Links
from tracker.web.news import Newsroom

Number = Annotated[int, msgspec.Meta(ge=0, lt=2**40)]

_NO_LINK = "This link does not open a campaign. Ask the referee for yours."
_READERS = 2
"""More threads would be no faster, and would take the referee's share of the processor."""


class _Asked(msgspec.Struct):
    """All that the address of a request can hold."""

    token: str
    entry: Number = 0
    around: Number = 0
    before: Number = 0
    after: Number | None = None
    character: Number = 0
    at: Number = 0
    query: Annotated[str, msgspec.Meta(max_length=limits.QUERY)] = ""


class _Objection(msgspec.Struct, forbid_unknown_fields=True):
    on: Number
    text: str


def _page(view: View, asked: _Asked) -> str:
    return live.live_page(view, limits.HEARTBEAT, limits.CHALLENGE)


_READINGS: dict[str, Callable[[View, _Asked], object]] = {
    "": _page,
    "stretch": lambda view, a: live.beside(view, a.around, a.before, a.after, a.character),
    "why/{entry}": lambda view, asked: whys.why_of(view, asked.entry),
    "landmarks": lambda view, asked: finding.every_landmark(view),
    "characters": lambda view, asked: finding.characters(view, asked.query, asked.at),
    "matches": lambda view, asked: finding.matches(view, asked.query, asked.before),
}


class _Endpoints:
    def __init__(self, campaign: Campaign, links: Links, news: Newsroom, address: Address) -> None:
        self._campaign, self._links, self._news, self._address = campaign, links, news, address
        self._ration = Ration()
        self._readers = asyncio.Semaphore(_READERS)

    async def _admit(self, request: Request) -> tuple[Audience, _Asked]:
        token = request.path_params["token"]
        audience = await asyncio.to_thread(lambda: self._links.holder(self._campaign.view(), token))
        if audience is None:
            raise HTTPException(403, _NO_LINK)
        given = {**request.query_params, **request.path_params}
        return audience, msgspec.convert(given, _Asked, strict=False)

    def reading(
        self, read: Callable[[View, _Asked], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        def answer(audience: Audience, asked: _Asked) -> Response:
            found = read(self._campaign.view(audience=audience), asked)
            if isinstance(found, str):
                return HTMLResponse(found)
            return Response(msgspec.json.encode(found), media_type="application/json")

        async def endpoint(request: Request) -> Response:
            admitted = await self._admit(request)
            async with self._readers:
                return await asyncio.to_thread(answer, *admitted)

        return endpoint

    async def news(self, request: Request) -> Response:
        audience, asked = await self._admit(request)
        if self._news.streams[audience] >= limits.STREAMS:
            raise HTTPException(429, f"A link may be open on {limits.STREAMS} pages at once.")
        return EventSourceResponse(self._news.stream(asked.token, audience, asked.after), ping=0)

    async def challenge(self, request: Request) -> Response:
        # A link that is revoked while its request trickles in must not write.
        body = await request.body()
        audience, _ = await self._admit(request)
        if audience == TABLE:
            raise HTTPException(403, "The table's link cannot challenge. Use your own.")
        check_origin(request, self._address)
        objection = msgspec.json.decode(body, type=_Objection)
        if len(objection.text) > limits.CHALLENGE:
            cause = f"A challenge may have {limits.CHALLENGE} characters at most. Shorten it."
            raise HTTPException(400, cause)
        self._ration.take(audience)
        try:
            await asyncio.to_thread(
                self._campaign.challenge, audience.player, objection.on, objection.text
            )
        except StorageError:
            raise
        except (BadInput, Refusal) as refusal:
            raise HTTPException(400, refusal.cause) from None
        return PlainTextResponse("Your challenge is recorded, and the referee can see it.", 201)


def _out_of_reach(request: Request, error: Exception) -> Response:
    """The error's own words would say where the campaign is kept."""
    return PlainTextResponse("The campaign is busy or out of reach. Try again.", 503)


def _unreadable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(f"That request cannot be read. {error}", 400)


def _not_found(request: Request, error: Exception) -> Response:
    return PlainTextResponse(_NO_LINK, 404)


def application(campaign: Campaign, links: Links, news: Newsroom, address: Address) -> ASGIApp:
    @asynccontextmanager
    async def watching(app: Starlette) -> AsyncIterator[None]:
        watcher = asyncio.create_task(news.watch())
        yield
        watcher.cancel()

    endpoints, routes = _Endpoints(campaign, links, news, address), []
    # Some proxies take the path of --url off, and some leave it on.
    for link in dict.fromkeys([address.prefix + "/{token}/", "/{token}/"]):
        routes += [Route(link + path, endpoints.reading(read)) for path, read in _READINGS.items()]
        routes += [
            Route(link + "news", endpoints.news),
            Route(link + "challenge", endpoints.challenge, methods=["POST"]),
        ]
    app = Starlette(
        routes=routes,
        lifespan=watching,
        max_body_size=limits.BODY,
        exception_handlers={
            404: _not_found,
            **dict.fromkeys((TrackerError, OSError), _out_of_reach),
            **dict.fromkeys((msgspec.DecodeError, UnicodeError, ClientDisconnect), _unreadable),
        },
    )
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=address.hosts, www_redirect=False)
    return private_answers(app)

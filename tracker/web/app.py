"""What a link can ask for. Every answer is built from the view of the link's own audience."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, TypeVar

import msgspec
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tracker import TABLE, Audience, Campaign, View
from tracker.copies import StorageError
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.presentation.html import finding, live, seat, whys
from tracker.web import limits
from tracker.web.addresses import Address
from tracker.web.guards import RateLimit, check_origin, guarded
from tracker.web.links import Links, RefereeLink
from tracker.web.news import Broadcaster

T = TypeVar("T")
Number = Annotated[int, msgspec.Meta(ge=0, lt=2**40)]
Words = Annotated[str, msgspec.Meta(max_length=limits.QUERY)]

_NO_LINK = "This link does not open a campaign. Ask the referee for yours."
_NO_SEAT = "Your character is not at the table. This page comes back when they do."
_READERS = 2  # More threads would be no faster, and would slow the referee's prompt.


class _Query(msgspec.Struct):
    """All that the address of a request can hold."""

    token: str
    entry: Number = 0
    around: Number = 0
    before: Number = 0
    after: Number | None = None
    character: Number = 0
    at: Number = 0
    query: Words = ""
    subject: Number = 0
    field: Words = ""
    platform: int = 0
    history: Number = 0
    once: bool = False


class _Challenge(msgspec.Struct, forbid_unknown_fields=True):
    on: Number
    text: Annotated[str, msgspec.Meta(max_length=limits.CHALLENGE)]


class _Move(msgspec.Struct, forbid_unknown_fields=True):
    id: Words
    dice: Words | None = None
    bonus: bool = False
    penalty: bool = False


class _Undo(msgspec.Struct, forbid_unknown_fields=True):
    entries: list[Number]  # those that the referee agreed to take back


_READINGS: dict[str, Callable[[View, _Query], object]] = {
    "stretch": lambda view, q: live.beside(view, q.around, q.before, q.after, q.character),
    "why/{entry}": lambda view, q: whys.why_of(view, q.entry),
    "number": lambda view, q: whys.why_number(view, q.at, q.subject, q.platform, q.field),
    "sheet": lambda view, q: whys.whole_sheet(view, q.character),
    "secrets": lambda view, q: list(seat.secrets_told(view)),
    "recap": lambda view, q: seat.latest_recap(view),
    "landmarks": lambda view, q: finding.every_landmark(view),
    "characters": lambda view, q: finding.characters(view, q.query, q.at),
    "matches": lambda view, q: finding.matches(view, q.query, q.before),
}


class Site:
    """The endpoints of one port. Its `address` changes when the computer's does."""

    def __init__(self, campaign: Campaign, links: Links | RefereeLink, address: Address) -> None:
        self.address = address
        self.broadcaster = Broadcaster(campaign, links)
        self._campaign, self._links = campaign, links
        self._challenges = RateLimit(limits.CHALLENGES, limits.CHALLENGES_WITHIN, "challenges")
        self._moves = RateLimit(limits.MOVES, limits.MOVES_WITHIN, "moves")
        self._readers = asyncio.Semaphore(_READERS)

    def application(self) -> ASGIApp:
        readings = {"": self._page, "undoable": self._undoable, **_READINGS}
        writings = {"challenge": self._challenge, "move": self._move, "undo": self._undo}
        routes = []
        # Some proxies take the path of --url off, and some leave it on.
        for link in dict.fromkeys([self.address.prefix + "/{token}", "/{token}"]):
            routes += [Route(f"{link}/{path}", self._reading(r)) for path, r in readings.items()]
            routes += [Route(f"{link}/{path}", w, methods=["POST"]) for path, w in writings.items()]
            routes += [Route(f"{link}/news", self._news), Route(link, self._add_slash)]
        app = Starlette(
            routes=routes,
            max_body_size=limits.BODY,
            exception_handlers={
                404: _not_found,
                **dict.fromkeys((TrackerError, OSError), _out_of_reach),
                **dict.fromkeys((msgspec.DecodeError, UnicodeError, ClientDisconnect), _unreadable),
            },
        )
        app.router.redirect_slashes = False
        return guarded(GZipMiddleware(app, compresslevel=4), lambda: self.address.hosts)

    async def _admit(self, request: Request) -> tuple[Audience, _Query]:
        token = request.path_params["token"]
        audience = await asyncio.to_thread(lambda: self._links.holder(self._campaign.view(), token))
        if audience is None and self._links.was_issued(token):
            raise HTTPException(403, _NO_SEAT, {"Refresh": "3; url=./"})
        if audience is None:
            raise HTTPException(403, _NO_LINK)
        given = {**request.query_params, **request.path_params}
        return audience, msgspec.convert(given, _Query, strict=False)

    async def _add_slash(self, request: Request) -> Response:
        """The redirect is relative, since a proxy may have changed the scheme and the path."""
        _, query = await self._admit(request)
        return RedirectResponse(f"./{query.token}/")

    def _page(self, view: View, query: _Query) -> str:
        return live.live_page(view, limits.HEARTBEAT, limits.CHALLENGE, self.broadcaster.history)

    def _undoable(self, view: View, query: _Query) -> dict[str, object]:
        entries = self._campaign.undoable() if view.referee else []
        return {"entries": entries, "told": [seat.to_be_undone(view, n) for n in entries]}

    def _reading(
        self, read: Callable[[View, _Query], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        def answer(audience: Audience, query: _Query) -> Response:
            found = read(self._campaign.view(audience=audience), query)
            return HTMLResponse(found) if isinstance(found, str) else _json(found)

        async def endpoint(request: Request) -> Response:
            admitted = await self._admit(request)
            async with self._readers:
                return await asyncio.to_thread(answer, *admitted)

        return endpoint

    async def _news(self, request: Request) -> ASGIApp:
        audience, q = await self._admit(request)
        events = self.broadcaster.stream(q.token, audience, q.after, q.history, q.once)

        async def respond(scope: Scope, receive: Receive, send: Send) -> None:
            # Nothing is awaited between the check and the count, so no burst can slip through.
            streams = self.broadcaster.streams
            if streams[audience] >= limits.STREAMS:
                raise HTTPException(429, f"A link may be open on {limits.STREAMS} pages at once.")
            streams[audience] += 1
            try:
                await EventSourceResponse(events, ping=0)(scope, receive, send)
            finally:
                streams[audience] -= 1

        return respond

    async def _posted(self, request: Request, shape: type[T]) -> tuple[Audience, T]:
        # The body comes first: a link that is revoked while its request trickles in must not write.
        body = await request.body()
        audience, _ = await self._admit(request)
        if audience == TABLE:
            raise HTTPException(403, "The table's link only watches. Use your own.")
        check_origin(request, self.address)
        if not audience.referee:
            self._moves.charge(audience)
        return audience, msgspec.json.decode(body, type=shape)

    async def _record(self, write: Callable[[], int]) -> int:
        try:
            number = await asyncio.to_thread(write)
        except StorageError:
            raise
        except (BadInput, Refusal) as error:
            cause = error.cause.translate(str.maketrans("‹›", "“”"))
            raise HTTPException(409 if isinstance(error, Refusal) else 400, cause) from None
        await self.broadcaster.announce()
        return number

    async def _challenge(self, request: Request) -> Response:
        audience, sent = await self._posted(request, _Challenge)
        self._challenges.charge(audience)
        challenge = partial(self._campaign.challenge, audience.player, sent.on, sent.text)
        try:
            await self._record(challenge)
        except (HTTPException, TrackerError):
            self._challenges.refund(audience)
            raise
        return PlainTextResponse("Your challenge is recorded, and the referee can see it.", 201)

    async def _move(self, request: Request) -> Response:
        audience, sent = await self._posted(request, _Move)
        given = sent.id, sent.dice or "", sent.bonus, sent.penalty
        return _json({"entry": await self._record(partial(self._campaign.move, audience, *given))})

    async def _undo(self, request: Request) -> Response:
        audience, sent = await self._posted(request, _Undo)
        if not audience.referee:
            raise HTTPException(403, "Only the referee can undo.")
        undo = partial(self._campaign.undo, expected=sent.entries)
        return _json({"entry": await self._record(undo)})


def _json(found: object) -> Response:
    return Response(msgspec.json.encode(found), media_type="application/json")


def _out_of_reach(request: Request, error: Exception) -> Response:
    """The error's own words would say where the campaign is kept."""
    return PlainTextResponse("The campaign is busy or out of reach. Try again.", 503)


def _unreadable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(f"That request cannot be read. {error}", 400)


def _not_found(request: Request, error: Exception) -> Response:
    return PlainTextResponse(_NO_LINK, 404)

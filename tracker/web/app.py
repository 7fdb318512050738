"""What a link can ask for. Every answer is built from the view of the link's own audience."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from functools import partial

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
from tracker.presentation.html import evenings, finding, live, receipts, seat, sheets, whys
from tracker.presentation.html.document import refusal_page
from tracker.web import limits
from tracker.web.addresses import Address
from tracker.web.guards import RateLimit, check_origin, guarded
from tracker.web.links import Links, RefereeLink
from tracker.web.news import Broadcaster
from tracker.web.queries import Query
from tracker.web.writes import NOT_RECORDED, ChallengeWrite, MoveWrite, UndoWrite, Write, Writer

_NO_LINK = "This link does not open a campaign. Ask the referee for yours."
_NO_SEAT = "Your character is not at the table. This page comes back when they do."
_READERS = 2  # More threads would be no faster, and would slow the referee's prompt.

_WRITES: dict[str, type[Write]] = {
    "move": MoveWrite,
    "challenge": ChallengeWrite,
    "undo": UndoWrite,
}
_READINGS: dict[str, Callable[[View, Query], object]] = {
    "stretch": lambda view, query: live.beside(
        view, query.around, query.before, query.after, query.character
    ),
    "why/{entry}": lambda view, query: whys.why_of(view, query.entry),
    "number": lambda view, query: whys.why_number(
        view, query.at, query.subject, query.platform, query.field
    ),
    "sheet": lambda view, query: sheets.whole_sheet(view, query.character, query.at),
    "secrets": lambda view, query: list(seat.secrets_told(view)),
    "present": lambda view, query: None if view.last == query.after else seat.present(view),
    "evenings": lambda view, query: evenings.every_evening(view),
    "recap": lambda view, query: evenings.recap_of(view, query.session),
    "corrections": lambda view, query: evenings.corrections_since(view, query.session),
    "landmarks": lambda view, query: finding.every_landmark(view),
    "characters": lambda view, query: finding.characters(view, query.query, query.at),
    "matches": lambda view, query: finding.matches(view, query.query, query.before),
}


class Site:
    """The endpoints of one port. Its `address` changes when the computer's does."""

    def __init__(self, campaign: Campaign, links: Links | RefereeLink, address: Address) -> None:
        self.address = address
        self.broadcaster = Broadcaster(campaign, links)
        self._campaign = campaign
        self._links = links
        self._challenges = RateLimit(limits.CHALLENGES, limits.CHALLENGES_WITHIN, "challenges")
        self._moves = RateLimit(limits.MOVES, limits.MOVES_WITHIN, "moves")
        self._writers: dict[Audience, Writer] = {}
        self._readers = asyncio.Semaphore(_READERS)

    def application(self) -> ASGIApp:
        readings = {"": self._page, "undoable": self._undoable, **_READINGS}
        writings = {}
        for path, kind in _WRITES.items():
            writings[path] = partial(self._write, kind)
            writings[f"{path}/outcome"] = partial(self._outcome, kind)
        routes = []
        # Some proxies take the path of --url off, and some leave it on.
        for link in dict.fromkeys([self.address.prefix + "/{token}", "/{token}"]):
            for path, read in readings.items():
                routes.append(Route(f"{link}/{path}", self._reading(read)))
            for path, write in writings.items():
                routes.append(Route(f"{link}/{path}", write, methods=["POST"]))
            routes += [Route(f"{link}/news", self._news), Route(link, self._add_slash)]
        app = Starlette(
            routes=routes,
            max_body_size=limits.BODY,
            exception_handlers={
                403: _forbidden,
                404: _not_found,
                **dict.fromkeys((TrackerError, OSError), _out_of_reach),
                **dict.fromkeys((msgspec.DecodeError, UnicodeError, ClientDisconnect), _unreadable),
            },
        )
        app.router.redirect_slashes = False
        return guarded(GZipMiddleware(app, compresslevel=4), lambda: self.address.hosts)

    async def _admit(self, request: Request) -> tuple[Audience, Query]:
        """The audience of a request's link, and its parameters. An invalid link gets a 403."""
        token = request.path_params["token"]
        audience = await asyncio.to_thread(lambda: self._links.holder(self._campaign.view(), token))
        if audience is None and self._links.was_issued(token):
            raise HTTPException(403, _NO_SEAT, {"Refresh": "3; url=./"})
        if audience is None:
            raise HTTPException(403, _NO_LINK)
        given = {**request.query_params, **request.path_params}
        return audience, msgspec.convert(given, Query, strict=False)

    async def _add_slash(self, request: Request) -> Response:
        """Redirect a link that lacks its closing slash.

        The redirect is relative, since a proxy may have changed the scheme and the path.
        """
        _, query = await self._admit(request)
        return RedirectResponse(f"./{query.token}/")

    def _page(self, view: View, query: Query) -> str:
        return live.live_page(view, limits.HEARTBEAT, limits.CHALLENGE, self.broadcaster.history)

    def _undoable(self, view: View, query: Query) -> dict[str, object]:
        entries = self._campaign.undoable() if view.referee else []
        return {"entries": entries, "told": receipts.taken_back(view, entries)}

    def _reading(
        self, read: Callable[[View, Query], object]
    ) -> Callable[[Request], Awaitable[Response]]:
        def answer(audience: Audience, query: Query) -> Response:
            found = read(self._campaign.view(audience=audience), query)
            return HTMLResponse(found) if isinstance(found, str) else _json(found)

        async def endpoint(request: Request) -> Response:
            admitted = await self._admit(request)
            async with self._readers:
                return await asyncio.to_thread(answer, *admitted)

        return endpoint

    async def _news(self, request: Request) -> ASGIApp:
        audience, query = await self._admit(request)
        events = self.broadcaster.stream(
            query.token, audience, query.after, query.history, query.once
        )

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

    async def _posted(self, request: Request, kind: type[Write]) -> tuple[Audience, Write]:
        # The body comes first: a link that is revoked while its request trickles in must not write.
        body = await request.body()
        audience, _ = await self._admit(request)
        if audience == TABLE:
            raise HTTPException(403, "The table's link only watches. Use your own.")
        if kind is UndoWrite and not audience.referee:
            raise HTTPException(403, "Only the referee can undo.")
        return audience, msgspec.json.decode(body, type=kind)

    async def _write(self, kind: type[Write], request: Request) -> Response:
        audience, write = await self._posted(request, kind)
        check_origin(request, self.address)
        if not audience.referee:
            self._moves.charge(audience)
        is_challenge = kind is ChallengeWrite
        with self._challenges.charging(audience) if is_challenge else nullcontext():
            try:
                answer = await self._writer(audience).record(write)
            except StorageError:
                raise
            except (BadInput, Refusal) as error:
                cause = error.cause.translate(str.maketrans("‹›", "“”"))
                raise HTTPException(409 if isinstance(error, Refusal) else 400, cause) from None
        await self.broadcaster.announce()
        return _json(answer, 201 if is_challenge else 200)

    async def _outcome(self, kind: type[Write], request: Request) -> Response:
        """A write that cannot be read was not recorded. An error would leave its page asking."""
        try:
            audience, write = await self._posted(request, kind)
        except msgspec.DecodeError:
            return _json(NOT_RECORDED)
        return _json(await self._writer(audience).outcome(write))

    def _writer(self, audience: Audience) -> Writer:
        return self._writers.setdefault(audience, Writer(self._campaign, audience))


def _json(found: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(found), status, media_type="application/json")


def _out_of_reach(request: Request, error: Exception) -> Response:
    """A 503 in fixed words, since the error's own would say where the campaign is kept."""
    return PlainTextResponse("The campaign is busy or out of reach. Try again.", 503)


def _unreadable(request: Request, error: Exception) -> Response:
    return PlainTextResponse(f"That request cannot be read. {error}", 400)


def _not_found(request: Request, error: Exception) -> Response:
    return _forbidden(request, HTTPException(404, _NO_LINK))


def _forbidden(request: Request, error: Exception) -> Response:
    """The response to a refused request: a page for a browser, and otherwise plain text."""
    assert isinstance(error, HTTPException)
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(refusal_page(error.detail), error.status_code, error.headers)
    return PlainTextResponse(error.detail, error.status_code, error.headers)

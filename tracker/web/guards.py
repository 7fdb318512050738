"""What every request must pass, and what every answer carries."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker import Audience
from tracker.presentation.html.document import code
from tracker.web.addresses import Address


def guarded(app: ASGIApp, hosts: Callable[[], list[str]]) -> ASGIApp:
    """The app, refusing unknown host names, and with headers against caching and framing.

    The headers also keep other sites from reading an answer.
    """
    headers = {
        "Content-Security-Policy": f"{code(live=True).policy}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Robots-Tag": "noindex",
    }

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await TrustedHostMiddleware(app, hosts(), www_redirect=False)(scope, receive, sending)

    return answer


def check_origin(request: Request, address: Address) -> None:
    """Refuse a request whose Origin header names another site.

    The server's own are the host that was asked for and, behind a proxy, the one in the links.
    """
    origin = request.headers.get("origin")
    base = urlsplit(address.base)
    own = f"http://{request.headers['host']}", f"{base.scheme}://{base.netloc}"
    if origin is not None and origin.lower() not in map(str.lower, own):
        raise HTTPException(403, "That must come from the campaign's own page.")


class RateLimit:
    """Allows each link `most` requests in any stretch of so many `seconds`."""

    def __init__(self, most: int, seconds: int, what: str) -> None:
        self._seconds = seconds
        self._refusal = f"That is too many {what}. Wait a little, or tell the referee."
        self._times = defaultdict[Audience, deque[float]](deque)
        self._most = most

    def charge(self, audience: Audience) -> None:
        """Count a request, or refuse it with a 429 if the link has reached its limit."""
        times = self._times[audience]
        start = monotonic() - self._seconds
        while times and times[0] < start:
            times.popleft()
        if len(times) >= self._most:
            raise HTTPException(429, self._refusal, {"Retry-After": str(int(times[0] - start) + 1)})
        times.append(monotonic())

    @contextmanager
    def charging(self, audience: Audience) -> Iterator[None]:
        """Charge for a request only if it succeeds."""
        self.charge(audience)
        try:
            yield
        except Exception:
            self._times[audience].pop()
            raise

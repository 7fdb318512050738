"""What every request must pass, and what every answer carries."""

from collections import defaultdict, deque
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tracker import Audience
from tracker.presentation.html.document import code
from tracker.web import limits
from tracker.web.addresses import Address


def private_answers(app: ASGIApp) -> ASGIApp:
    """No answer may be cached, framed, indexed or read by another site, nor pass its link on."""
    headers = {
        "Content-Security-Policy": f"{code(live=True).policy}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        "X-Robots-Tag": "noindex",
    }

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await app(scope, receive, sending)

    return guarded


def check_origin(request: Request, address: Address) -> None:
    """A browser names the site that makes it write. Behind a proxy, that is the one in the link."""
    origin, base = request.headers.get("origin"), urlsplit(address.base)
    own = f"http://{request.headers['host']}", f"{base.scheme}://{base.netloc}"
    if origin is not None and origin.lower() not in map(str.lower, own):
        raise HTTPException(403, "A challenge must come from the campaign's own page.")


class Ration:
    """When each player last tried to challenge."""

    def __init__(self) -> None:
        self._times = defaultdict[Audience, deque[float]](lambda: deque(maxlen=limits.CHALLENGES))

    def take(self, player: Audience) -> None:
        times, now = self._times[player], monotonic()
        if len(times) == limits.CHALLENGES and now - times[0] < limits.CHALLENGES_WITHIN:
            minutes = limits.CHALLENGES_WITHIN // 60
            raise HTTPException(
                429,
                f"A link may send {limits.CHALLENGES} challenges in {minutes} minutes. "
                "Wait a little, or tell the referee.",
                {"Retry-After": str(int(times[0] + limits.CHALLENGES_WITHIN - now) + 1)},
            )
        times.append(now)

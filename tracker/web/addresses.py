"""Where the server listens, and by what names it may be reached."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from tracker.domain.errors import BadInput, Refusal, quoted

LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    """`base` begins each link, and `hosts` are what a request's Host header may name."""

    base: str
    hosts: list[str]

    @property
    def prefix(self) -> str:
        return urlsplit(self.base).path


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("" if lan else LOOPBACK, port))
    except OSError as error:
        cause = f"Port {port} cannot be used. {str(error.strerror).partition(' (while')[0]}."
        raise Refusal(cause, "Stop whatever is serving there, or give another --port.") from None


def address_of(port: int, lan: bool, url: str) -> Address:
    own = _lan_addresses() if lan else []
    hosts = [LOOPBACK, "localhost", *own]
    if lan:
        name = socket.gethostname()
        hosts += [name, f"{name.partition('.')[0]}.local"]
    if url:
        return Address(url.rstrip("/"), [*hosts, _host_in(url)])
    if lan and not own:
        raise Refusal("This computer is on no network.", "Join the players' Wi-Fi, or drop --lan.")
    return Address(f"http://{own[0] if lan else LOOPBACK}:{port}", hosts)


def _lan_addresses() -> list[str]:
    """The likeliest first: home routers give out 192.168, and VPNs and containers seldom do."""
    held = (address for adapter in ifaddr.get_adapters() for address in adapter.ips)
    found = [IPv4Address(address.ip) for address in held if address.is_IPv4]
    usable = [ip for ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda ip: (not ip.is_private, not str(ip).startswith("192.168."), ip))
    return list(map(str, usable))


def _host_in(url: str) -> str:
    """As a browser would send it."""
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in ("http", "https") and host and parts.port != 0 and _is_bare(url):
            return f"[{host}]" if ":" in host else host
    except ValueError:
        pass
    hint = "Give the address that players type, such as https://game.example.org."
    raise BadInput(f"{quoted(url)} cannot begin a link.", hint)


def _is_bare(url: str) -> bool:
    return url.isprintable() and not set(url) & set(" ?#@*{}%\\")

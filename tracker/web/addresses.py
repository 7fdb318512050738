"""Where the server listens, and by what names it may be reached."""

import socket
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple
from urllib.parse import urlsplit

import idna

from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.web.networks import lan_addresses, own_addresses

LOOPBACK = "127.0.0.1"
_DEFAULT_PORTS = {"http": 80, "https": 443}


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
    hosts = [LOOPBACK, "localhost"]
    if lan:
        name = socket.gethostname()
        hosts += [*own_addresses(), name, f"{name.partition('.')[0]}.local"]
    if url:
        base, host = _read_url(url)
        return Address(base, [*hosts, host])
    reachable = lan_addresses() if lan else [LOOPBACK]
    if not reachable:
        hint = "Join the players' Wi-Fi, give --url with the address to use, or drop --lan."
        raise Refusal("This computer is on no network that phones can join.", hint)
    base, _ = _read_url(f"http://{reachable[0]}:{port}")
    return Address(base, hosts)


def _read_url(url: str) -> tuple[str, str]:
    """The address and its host, spelled as a browser will send them in Origin and Host."""
    try:
        parts = urlsplit(url)
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.port != 0 and _is_bare(url):
            host = _spelled_host(parts.hostname)
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}", host
    except ValueError:
        pass
    hint = "Give the address that players type, such as https://game.example.org."
    raise BadInput(f"{quoted(url)} cannot begin a link.", hint)


def _spelled_host(host: str) -> str:
    """Raises ValueError for a host that browsers would refuse, or read as some other."""
    if ":" in host:
        return f"[{IPv6Address(host).compressed}]"
    if host.rpartition(".")[2].isdigit():
        return str(IPv4Address(host))
    # Python's own codec follows an older standard, which turns ß into ss. Browsers do not.
    return (host.encode("idna") if host.isascii() else idna.encode(host, uts46=True)).decode()


def _is_bare(url: str) -> bool:
    return url.isprintable() and not set(url) & set(" ?#@*{}%\\")

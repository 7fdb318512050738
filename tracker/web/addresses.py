"""Where the server listens, and by what names it may be reached."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from tracker.domain.errors import BadInput, Refusal, quoted

LOOPBACK = "127.0.0.1"
_ELSEWHERE = "192.0.2.1", 9  # Reserved for documentation, so only the default route leads there.
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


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
    own = lan_addresses() if lan else []
    hosts = [LOOPBACK, "localhost", *own]
    if lan:
        name = socket.gethostname()
        hosts += [name, f"{name.partition('.')[0]}.local"]
    if url:
        hosts.append(_host_in(url))
        # Browsers leave a default port out when they name a page's origin.
        parts = urlsplit(url)
        netloc = parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])
        return Address(f"{parts.scheme}://{netloc}{parts.path.rstrip('/')}", hosts)
    if lan and not own:
        raise Refusal("This computer is on no network.", "Join the players' Wi-Fi, or drop --lan.")
    return Address(f"http://{own[0] if lan else LOOPBACK}:{port}", hosts)


def lan_addresses() -> list[str]:
    """The default route's comes first. With none, home routers are likeliest to give 192.168."""
    held = (address for adapter in ifaddr.get_adapters() for address in adapter.ips)
    found = [IPv4Address(address.ip) for address in held if address.is_IPv4]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    routed = default_route_address()
    return sorted(usable, key=lambda ip: (ip != routed, not ip.startswith("192.168."), ip))


def default_route_address() -> str:
    """Connecting a datagram socket only chooses a route: nothing is sent."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        return "" if probe.connect_ex(_ELSEWHERE) else str(probe.getsockname()[0])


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

"""Which of this computer's addresses a phone in the same room can reach."""

import re
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

_ELSEWHERE = "192.0.2.1", 9  # Reserved for documentation, so only the default route leads there.

# No portable call gives an adapter's kind, so it is told by the adapter's names.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun)|vpn|tunnel|wireguard|wintun|tailscale"
    r"|zerotier|hamachi|nordlynx|mullvad|cloudflare|anyconnect|pangp|fortinet",
    re.IGNORECASE,
)
_FOR_GUESTS = re.compile(  # The private network of containers or virtual machines.
    r"^(docker|podman|cni|flannel|lx[cd]br|incusbr|virbr|vmnet|vboxnet|vnic\d|br-[0-9a-f]{12})"
    r"|^bridge\d{3}|^veth(?!ernet)|^vEthernet \((WSL|Default Switch|Docker|nat\b)|VMnet|Host-Only",
    re.IGNORECASE,
)
_HARDWARE = re.compile(r"^(wl|en|eth)|wi-?fi|wireless", re.IGNORECASE)
# Windows shows most VPNs as "Ethernet 2", and only the device's description tells them apart.
_SOFTWARE = re.compile(r"virtual|miniport|\btap\b", re.IGNORECASE)


class _Interface(NamedTuple):
    """An address, the length of its network's prefix, and each name of its adapter."""

    ip: str
    prefix: int
    names: tuple[str, ...]

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, self.names))

    @property
    def is_hardware(self) -> bool:
        return self.is_named(_HARDWARE) and not self.is_named(_SOFTWARE)

    @property
    def reaches_phones(self) -> bool:
        if self.is_named(_TUNNEL) or self.is_named(_FOR_GUESTS):
            return False
        # A network with room for only two addresses is a tunnel, whatever its owner called it.
        return self.prefix < 31 or self.is_hardware


def own_addresses() -> list[str]:
    """Every address by which another computer might know this one, a tunnel's included."""
    return [interface.ip for interface in _interfaces()]


def lan_addresses() -> list[str]:
    """The addresses that a phone may reach, the likeliest first.

    Wi-Fi and Ethernet come before the default route, since a VPN takes that over.
    """
    routed = default_route_address()

    def rank(interface: _Interface) -> tuple[bool, bool, bool, str]:
        return (
            not interface.is_hardware,
            interface.ip != routed,
            not interface.ip.startswith("192.168."),  # What most home routers give.
            interface.ip,
        )

    return [found.ip for found in sorted(_interfaces(), key=rank) if found.reaches_phones]


def default_route_address() -> str:
    """This computer's address on its default route, or "" if it has none.

    It connects a datagram socket, which only chooses a route and sends nothing.
    """
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        return "" if probe.connect_ex(_ELSEWHERE) else str(probe.getsockname()[0])


def _interfaces() -> Iterator[_Interface]:
    for adapter in ifaddr.get_adapters():
        for held in filter(lambda held: held.is_IPv4, adapter.ips):
            ip = IPv4Address(held.ip)
            if not (ip.is_loopback or ip.is_link_local):
                # On Windows the first describes the device, and the second is what users see.
                yield _Interface(str(ip), held.network_prefix, (adapter.nice_name, held.nice_name))

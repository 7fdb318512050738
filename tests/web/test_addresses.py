"""Which address the links name. The adapters are made up, and every request goes to loopback."""

import re
import sys
from pathlib import Path
from queue import Queue

import ifaddr
import pytest

from tests.cli import screen
from tests.web.serving import ask, challenge, free_port
from tracker import TABLE
from tracker.web import networks, server

WIFI = "wlan0", "192.168.1.23", 24
DOCKER = "docker0", "172.17.0.1", 16


def adapter(names, ip, prefix):
    """Windows has two names for one: "the device|what users see"."""
    device, _, shown = names.partition("|")
    held = [ifaddr.IP(address, prefix, shown or device) for address in (("fe80::1", 0, 0), ip)]
    return ifaddr.Adapter(device, device, held)


@pytest.fixture
def adapters(monkeypatch):
    """This computer's, as a list to fill. The last has the default route."""
    held = [("lo", "127.0.0.1", 8), ("eth9", "169.254.3.3", 16)]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter(*one) for one in list(held)])
    monkeypatch.setattr(networks, "default_route_address", lambda: held[-1][1])
    monkeypatch.setattr(server, "_ADDRESS_POLL", 0.02)
    return held


@pytest.mark.parametrize(
    "other",
    [
        ("tun0", "10.8.0.2", 24),
        ("utun4", "192.168.0.2", 24),
        ("tailscale0", "100.101.102.103", 32),
        ("office", "10.2.0.2", 32),
        ("TAP-Windows Adapter V9|Ethernet 2", "10.8.0.6", 24),
        ("PANGP Virtual Ethernet Adapter|Ethernet 3", "10.9.0.6", 24),
        ("Hyper-V Virtual Ethernet Adapter|vEthernet (WSL)", "172.28.0.1", 20),
        ("VirtualBox Host-Only Ethernet Adapter|Ethernet 4", "192.168.56.1", 24),
        DOCKER,
        ("br-0123456789ab", "192.168.16.1", 20),
        ("virbr0", "192.168.122.1", 24),
        ("bridge100", "192.168.64.1", 24),
    ],
    ids=lambda other: other[0],
)
def test_no_link_is_for_a_tunnel_or_a_network_of_containers(adapters, other):
    adapters += [WIFI, other]
    assert networks.lan_addresses() == ["192.168.1.23"]
    adapters.remove(WIFI)
    assert networks.lan_addresses() == []


@pytest.mark.parametrize(
    ("held", "best"),
    [
        ([("en0", "10.0.0.7", 24), ("office", "192.168.9.2", 24)], "10.0.0.7"),
        ([WIFI, ("eth0", "10.0.0.7", 24)], "10.0.0.7"),
        ([("eth0", "10.0.0.7", 24), WIFI, ("tun0", "10.8.0.2", 24)], "192.168.1.23"),
        ([DOCKER, ("br0", "10.0.0.7", 24)], "10.0.0.7"),
        ([("Hyper-V Virtual Ethernet Adapter|vEthernet (LAN)", "10.0.0.7", 24)], "10.0.0.7"),
        ([("Intel(R) Wi-Fi 6 AX201|WLAN", "100.70.0.9", 16)], "100.70.0.9"),
        ([WIFI, ("Juniper Networks Virtual Adapter|Ethernet 2", "10.8.0.6", 24)], "192.168.1.23"),
        ([WIFI, ("Sophos TAP Adapter|Ethernet 2", "10.8.0.6", 24)], "192.168.1.23"),
    ],
)
def test_hardware_comes_first_and_then_the_default_route(adapters, held, best):
    adapters += held
    assert networks.lan_addresses()[0] == best


def test_a_route_gives_the_address_that_it_leaves_from(monkeypatch):
    monkeypatch.setattr(networks, "_ELSEWHERE", ("127.0.0.1", 9))
    assert networks.default_route_address() == "127.0.0.1"


def test_lan_links_come_with_cautions_and_url_overrules_them(referee, adapters, monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("tracker.cli.commands.serving.sleep", interrupt)
    adapters += [("eth0", "10.0.0.7", 24), WIFI, ("tun0", "10.8.0.2", 24)]
    said = referee.does("serve --lan --port 0")
    assert set(re.findall(r"(?m)^http://(.*):", said)) == {"192.168.1.23"}
    for caution in ("--lan is not encrypted", "also at 10.0.0.7", "--url", "WSL"):
        assert caution in said
    del adapters[2:4]
    assert re.search("(?s)on no network.*--url", referee.is_refused("serve --lan --port 0"))
    assert "http://10.8.0.2:80" in referee.does("serve --lan --port 0 --url http://10.8.0.2:8000")


def test_the_links_follow_this_computer_to_a_new_address(referee, adapters):
    adapters += [DOCKER, WIFI]
    announced = Queue()
    with server.serving(str(referee.location), 0, True, "", moved=announced.put) as links:
        assert ask(links[TABLE]).status == 200
        assert ask(links[TABLE], Host="10.0.0.8").status == 400
        adapters.remove(WIFI)
        assert announced.get(timeout=20) == {}
        assert referee.reads("serve --code table")["table"] == links[TABLE]
        adapters.append(("wlan0", "10.0.0.8", 24))
        moved = announced.get(timeout=20)[TABLE]
        assert moved == links[TABLE].replace("192.168.1.23", "10.0.0.8")
        assert ask(moved).status == 200
        assert "http://10.0.0.8:" in referee.does("serve --revoke Pete")


# The tracker, on a computer with Docker whose Wi-Fi has the address in a file.
ROAMING = """
import ifaddr, pathlib, runpy
from tracker.web import networks, server

def adapters():
    held = {"docker0": "172.17.0.1", "wlan0": pathlib.Path("wifi").read_text()}
    return [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in held.items() if ip]

ifaddr.get_adapters = adapters
networks.default_route_address = lambda: ""
server._ADDRESS_POLL = 0.02
runpy.run_module("tracker", run_name="__main__")
"""


def test_a_change_of_network_is_one_line_above_the_prompt(referee, monkeypatch):
    def join(address):
        Path("next").write_text(address)
        Path("next").replace("wifi")

    monkeypatch.setattr(screen, "PROGRAM", [sys.executable, "-c", ROAMING])
    join("192.168.1.23")
    terminal = screen.Terminal("-c", referee.location, "play", "--serve", "--lan", "--port", 0)
    terminal.types("scorn Pe", "scorn Pe")
    terminal.raw = ""
    for address, notice in [
        ("", "off the network"),
        ("192.168.1.23", "the links work again"),
        ("10.0.0.8", "serve --code all"),
    ]:
        join(address)
        terminal.shows(notice)
        terminal.reads("scorn Pe")
        assert notice in terminal.screen.display[terminal.screen.cursor.y - 1]
    assert not re.search("http|█", terminal.raw)
    terminal.press(screen.CTRL_C)
    terminal.enter("serve --code Pete", "http://10.0.0.8:")
    terminal.reads("")
    terminal.press(screen.CTRL_D)
    assert terminal.finish() == 0


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
        ("HTTPS://Straße.Example:8443/", "https://xn--strae-oqa.example:8443"),
        ("https://my_game.example:0443", "https://my_game.example"),
        ("http://[0:0::1]:", "http://[::1]"),
    ],
)
def test_a_url_is_spelled_as_browsers_send_it(referee, url, origin):
    port = free_port()
    with server.serving(str(referee.location), port, False, url) as links:
        link = list(links.values())[-1]
        assert link.startswith(f"{origin}/")
        assert ask(link, port=port).status == 200
        assert challenge(link, 1, "No", port=port, Origin=origin).status == 201


@pytest.mark.parametrize("url", ["http://192.168.1.023", "http://127.1", "http://a..b"])
def test_a_url_that_browsers_would_read_otherwise_is_refused(referee, url):
    assert "cannot begin a link" in referee.is_refused(f"serve --port 0 --url {url}", status=2)

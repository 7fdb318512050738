"""Who gets a link, how long it lasts, and what ends it."""

import re
import socket
import stat
import subprocess
from itertools import islice
from pathlib import Path
from queue import Queue
from subprocess import PIPE

import ifaddr
import pexpect
import pytest
import segno

from tests.referee import PROGRAM, Referee
from tests.web.serving import ask, challenge, listening
from tracker import TABLE
from tracker.web import addresses, server


def token(link):
    return link.split("/")[-2]


def test_links_are_private_and_last_across_restarts_and_renames(referee, serve):
    first = serve(referee)
    assert list(first.players) == ["Mara", "Pete"]
    tokens = [token(link) for link in (first.table, *first.players.values())]
    assert len(set(tokens)) == 3
    assert min(map(len, tokens)) >= 32
    first.stop()
    referee.runs("rename Pete Peter\nadd Pete 9 --as player")
    second = serve(referee, "--port", first.port)
    assert (second.table, second.players["Peter"]) == (first.table, first.players["Pete"])
    assert token(second.players["Pete"]) not in tokens

    assert stat.S_IMODE(Path("test.db.links").stat().st_mode) == 0o600
    referee.does("export out.jsonl")
    referee.does("backup copy.db")
    kept = b"".join(Path(name).read_bytes() for name in ("test.db", "out.jsonl", "copy.db"))
    assert not any(one.encode() in kept for one in tokens)


def test_only_players_at_the_table_have_links(referee, serve):
    referee.runs("add Ghost 9 --as player --secret\nadd Duke 9 --as player --known-as Stranger")
    served = serve(referee)
    assert list(served.players) == ["Mara", "Pete", "Stranger"]
    referee.does("retire Pete")
    assert ask(served.players["Pete"]).status == 403
    assert "Pete" not in serve(referee).players
    referee.does("undo")
    assert ask(served.players["Pete"]).status == 200


def test_a_new_campaign_in_the_same_file_honours_no_old_link(referee, serve):
    old = serve(referee)
    old.stop()
    Path("test.db").unlink()
    assert Referee("test.db").tries("init --author Bea").status == 0
    referee.does("add Zed 9 --as player")
    serve(referee, "--port", old.port)
    assert [ask(link).status for link in (old.table, old.players["Mara"])] == [403, 403]


@pytest.mark.parametrize("whose", ["Pete", "table"])
def test_revoking_ends_a_link_and_its_streams_and_no_other(referee, serve, whose):
    served = serve(referee)
    old = served.players.get(whose, served.table)
    with listening(old, "after=3") as events, listening(served.players["Mara"], "after=3") as hers:
        said = referee.does(f"serve --revoke {whose}")
        referee.does("note After")
        assert list(events) == ["revoked"]
        assert "After" in next(hers)
    assert ask(old).status == challenge(old, 1, "No").status == 403
    assert ask(re.search(r"http\S+", said)[0]).status == 200


@pytest.fixture
def adapter(monkeypatch):
    """This computer's addresses. The last is the default route's."""
    held = "127.0.0.1", "192.168.122.1", "169.254.3.3", ("fe80::1", 0, 0), "10.0.0.7"
    adapter = ifaddr.Adapter("en0", "en0", [ifaddr.IP(ip, 24, "en0") for ip in held])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr(addresses, "default_route_address", lambda: adapter.ips[-1].ip)
    return adapter


def test_a_route_gives_the_address_that_it_leaves_from(monkeypatch):
    monkeypatch.setattr(addresses, "_ELSEWHERE", ("127.0.0.1", 9))
    assert addresses.default_route_address() == "127.0.0.1"


def test_the_links_follow_this_computer_to_a_new_address(referee, adapter):
    announced = Queue()
    with server.serving(str(referee.location), 0, True, "", moved=announced.put) as links:
        assert ask(links[TABLE]).status == 200
        assert ask(links[TABLE], Host="10.0.0.8").status == 400
        adapter.ips[-1].ip = "10.0.0.8"
        moved = announced.get(timeout=20)[TABLE]
        assert moved == links[TABLE].replace("10.0.0.7", "10.0.0.8")
        assert ask(moved).status == 200
        assert "http://10.0.0.8:" in referee.does("serve --revoke Pete")


def test_lan_links_name_this_computer_and_say_that_they_are_not_encrypted(
    referee, adapter, monkeypatch
):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr("tracker.cli.commands.serving.sleep", interrupt)
    said = referee.does("serve --lan --port 0")
    assert set(re.findall(r"http://(.*):", said)) == {"10.0.0.7"}
    assert "--lan is not encrypted" in said
    assert "try 192.168.122.1" in said
    adapter.ips[1:] = []
    assert "on no network" in referee.is_refused("serve --lan --port 0")


def test_bad_options_start_nothing(referee):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in referee.is_refused(f"serve --port {port}")
    for options in (
        *("--port 70000", "--revoke Orrin", "--revoke Nobody", "--revoke Pete --lan"),
        *(f"--port 0 --url {url}" for url in ("example.org", "ftp://a", "http://*", "http://a:x")),
    ):
        referee.is_refused(f"serve {options}", status=2)
    assert not Path("test.db.links").exists()
    Path("test.db.links").write_text("{")
    assert "Delete it" in referee.is_refused("serve --port 0", status=2)


def test_a_terminal_gets_codes_that_hold_the_links_and_a_caution(referee):
    arguments = [*PROGRAM[1:], "-c", str(referee.location), "serve", "--port", "0"]
    with pexpect.spawn(PROGRAM[0], arguments, encoding="utf-8", dimensions=(50, 120)) as terminal:
        terminal.expect("add --lan")
        shown = re.sub(r"\x1b\[\d+m", "", terminal.before)
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert "whoever sees it on this screen" in shown
    printed = re.findall(r"(http\S+)\r\n((?:[█▀▄ ]+\r\n)+)", shown)
    assert len(printed) == 3
    for link, drawn in printed:
        rows = [[c not in lit for c in row] for row in drawn.splitlines() for lit in ("█▀", "█▄")]
        modules = [list(map(bool, row)) for row in segno.make_qr(link, error="L").matrix]
        assert [row[2:-2] for row in rows[2 : 2 + len(modules)]] == modules


def test_play_serves_revokes_and_stops_with_the_prompt(referee):
    command = [*PROGRAM, "-c", str(referee.location), "play", "--serve", "--port", "0"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1) as play:
        printed = (line.strip() for line in play.stdout if line.startswith("http"))
        _, pete, table = islice(printed, 3)
        with listening(pete, "after=3") as his, listening(table, "after=3") as theirs:
            play.stdin.write("scorn Pete 3\n")
            assert "Pete takes 3 scorn" in next(his)
            play.stdin.write("serve --revoke Pete\n")
            assert list(his) == ["revoked"]
            play.stdin.close()
            assert len(list(theirs)) == 1
    assert play.returncode == 0

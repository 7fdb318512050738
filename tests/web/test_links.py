"""Who gets a link, how long it lasts, and what ends it."""

import os
import re
import socket
import stat
import subprocess
from itertools import islice
from pathlib import Path
from subprocess import PIPE

import pexpect
import pytest
import segno

from tests.cli.screen import CTRL_D, Terminal
from tests.referee import PROGRAM, Referee
from tests.web.serving import ask, challenge, hear_ctrl_c, listening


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


def test_bad_options_start_nothing(referee):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in referee.is_refused(f"serve --port {port}")
    for options in (
        *("--port 70000", "--revoke Orrin", "--revoke Nobody", "--revoke Pete --lan"),
        *("--code Orrin", "--code Pete --lan", "--code Pete --revoke Pete"),
        *(f"--port 0 --url {url}" for url in ("example.org", "ftp://a", "http://*", "http://a:x")),
    ):
        referee.is_refused(f"serve {options}", status=2)
    assert "no links yet" in referee.is_refused("serve --code Pete")
    assert not Path("test.db.links").exists()
    Path("test.db.links").write_text("{")
    assert "Delete it" in referee.is_refused("serve --port 0", status=2)


def test_a_terminal_gets_codes_that_hold_the_links_and_a_caution(referee):
    arguments = [*PROGRAM[1:], "-c", str(referee.location), "serve", "--port", "0"]
    window = {"dimensions": (50, 120), "env": os.environ | {"COLUMNS": "120"}}
    options = {"encoding": "utf-8", "preexec_fn": hear_ctrl_c}
    with pexpect.spawn(PROGRAM[0], arguments, **options, **window) as terminal:
        terminal.expect("add --lan")
        shown = re.sub(r"\x1b\[\d+m", "", terminal.before)
        terminal.sendintr()
        terminal.expect(pexpect.EOF)
    assert terminal.exitstatus == 0
    assert "whoever sees it on this screen" in shown
    links = re.findall(r"http\S+", shown)
    assert re.search("Mara +Pete +The table", shown)
    drawn = re.findall(r"(?m)^[█▀▄ ]+(?=\r)", shown)
    rows = [[c not in lit for c in row] for row in drawn for lit in ("█▀", "█▄")]
    for left, link in zip((2, 42, 82), links, strict=True):
        modules = [list(map(bool, row)) for row in segno.make_qr(link, error="L").matrix]
        assert [row[left : left + len(modules)] for row in rows[2 : 2 + len(modules)]] == modules


@pytest.mark.parametrize(("size", "fit"), [((50, 120), True), ((24, 80), False)])
def test_no_code_scrolls_off_a_prompt_and_any_can_be_asked_for(referee, size, fit):
    referee.runs("add Ann 9 --as player\nadd Bob 9 --as player\nadd Cy 9 --as player")
    terminal = Terminal("-c", referee.location, "play", "--serve", "--port", 0, size=size)
    terminal.reads("")
    assert terminal.text.count("█") == terminal.raw.count("█")
    assert bool(re.search("Bob +Cy +The table", terminal.text)) == fit
    assert ("serve --code NAME" in terminal.text) != fit
    terminal.raw = ""
    terminal.press("serve --code Pete\r")
    terminal.until(lambda: "whoever sees it" in terminal.raw)
    terminal.reads("")
    assert terminal.raw.count("http") == 1
    assert terminal.text.count("█") >= terminal.raw.count("█") > 0
    terminal.enter("serve", "serving already")
    terminal.press(CTRL_D)
    assert terminal.finish() == 0


def test_a_link_is_shown_again_unchanged_and_a_new_player_gets_one(referee, serve):
    served = serve(referee)
    assert referee.reads("serve --code all") == served.links
    referee.runs("add Zed 9 --as player\nretire Pete")
    assert ask(referee.reads("serve --code Zed")["players"]["Zed"]).status == 200
    assert "has no link" in referee.is_refused("serve --code Pete")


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

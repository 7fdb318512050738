"""What the server answers, refuses and drops."""

import json
import socket
from collections import Counter
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from time import sleep
from urllib.parse import urljoin

import pytest

from tests.referee import Referee
from tests.web.serving import ask, challenge, free_port, listening
from tracker import TABLE
from tracker.web import limits, server

READINGS = "", "stretch?around=2", "why/1", "landmarks", "characters", "matches?query=a"
READINGS += "sheet?character=3", "number?subject=3&field=sway", "secrets", "recap", "undoable"
READINGS += "present", "evenings", "recap?session=9", "corrections?session=1"


def test_nothing_is_served_without_a_token_or_to_another_host(referee, serve):
    table = serve(referee).table
    root = table.rsplit("/", 2)[0]
    for path in (*READINGS, "news"):
        for link in (f"{root}/", f"{table[:-2]}/", f"{root}/%C3%A9%FF/"):
            refused = ask(link + path)
            assert refused.status in (403, 404)
            assert "Mara" not in refused.text
        assert ask(table + path, Host="elsewhere.example").status == 400
    for path in READINGS:
        answer = ask(table + path)
        assert answer.status == 200
        assert answer.headers["Cache-Control"] == "no-store"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert "default-src 'none'" in answer.headers["Content-Security-Policy"]


def test_bad_requests_get_an_answer(referee, serve):
    pete = serve(referee).players["Pete"]
    for path in ("why/x", "why/-1", f"why/{10**30}", "stretch?before=1.5", "news?after=x"):
        assert ask(pete + path).status == 400
    assert ask(pete + "matches?query=" + "a" * 201).status == 400
    for path in ("why/0", "why/99"):
        assert ask(pete + path).json is None
    for query in ("around=99", "before=1", "after=99", "character=99", "before=99"):
        assert len(ask(f"{pete}stretch?{query}").json["frames"]) in (0, 3)
    assert ask(pete + "characters?at=99").status == 200
    for path in ("sheet?character=99", "number?subject=1&field=luck", "number?subject=9&at=99"):
        assert ask(pete + path).json == []
    for body in (b"", b"[]", b"\xff", b'{"on": 1}', b'{"on": 1, "text": "\\ud800"}', b"[" * 8000):
        assert ask(pete + "challenge", "POST", body).status == 400
    assert ask(pete + "challenge", "POST", b" " * (limits.BODY + 1)).status == 413
    assert ask(pete, "POST").status == 405
    assert referee.entry == 3
    Path("test.db.links").write_text("{")
    assert ask(pete)[:2] == (503, "The campaign is busy or out of reach. Try again.")


def test_only_a_challenge_that_is_recorded_counts_against_the_limit(referee, serve):
    referee.does("note --secret The duke did it")
    served = serve(referee)
    mara, pete = served.players.values()
    assert challenge(served.table, 1, "No").status == 403
    assert challenge(pete, 1, "No", Origin="http://elsewhere.example").status == 403
    assert challenge(pete, 1, "x" * (limits.CHALLENGE + 1)).status == 400
    for on, text in [(0, "No"), (99, "No"), (1, "  ")] * 2:
        assert challenge(pete, on, text).status == 400
    assert referee.entry == 4

    sent = [challenge(mara, 2, f"--secret {n}").status for n in range(limits.CHALLENGES + 1)]
    assert sent == [201] * limits.CHALLENGES + [429]
    assert challenge(pete, 1, "😀" * limits.CHALLENGE).status == 201
    challenges = referee.reads("status")["challenges"]
    assert {(row["on"], row["by"]) for row in challenges} == {(2, "Mara"), (1, "Pete")}


def test_behind_a_proxy(referee, serve):
    port = free_port()
    pete = serve(referee, "--port", port, "--url", "https://game.example:443/ours/").players["Pete"]
    assert pete.startswith("https://game.example/ours/")
    for link in (pete, pete.replace("/ours", "")):
        assert ask(link, port=port).status == 200
        assert urljoin(link[:-1], ask(link[:-1], port=port).headers["Location"]) == link
    assert challenge(pete, 1, "No", port=port, Origin="https://game.example").status == 201


def test_a_link_has_only_so_many_streams(referee, serve):
    served = serve(referee)
    asked = f"GET /{served.table.split('/')[-2]}/news HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()
    with ExitStack() as stack:
        connect = partial(socket.create_connection, ("127.0.0.1", served.port), timeout=20)
        phones = [stack.enter_context(connect()) for _ in range(30)]
        for phone in phones:
            phone.sendall(asked)
        statuses = Counter(int(phone.recv(12)[-3:]) for phone in phones)
        assert statuses == {200: limits.STREAMS, 429: 30 - limits.STREAMS}
        with listening(served.players["Pete"]) as events:
            assert "Mara" in next(events)


@pytest.mark.parametrize(
    "begun",
    [
        "GET /",
        "POST {0}challenge HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n.",
        "GET {0} HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1500,
    ],
    ids=["in its request", "in its body", "reading nothing"],
)
def test_a_phone_that_stalls_is_dropped_and_holds_up_nobody(referee, monkeypatch, begun):
    monkeypatch.setattr(limits, "PATIENCE", 0.4)
    with server.serving(str(referee.location), 0, False, "") as links:
        _, _, address, token, _ = links[TABLE].split("/")
        with (
            listening(links[TABLE], f"after={referee.entry}") as patient,
            socket.create_connection(("127.0.0.1", int(address.split(":")[1]))) as stalled,
        ):
            stalled.sendall(begun.format(f"/{token}/").encode())
            referee.does("note Play goes on")
            assert "Play goes on" in next(patient)
            with pytest.raises(ConnectionError):
                for _ in range(90):
                    stalled.send(b"G")
                    sleep(0.3)
            referee.does("note And on")
            assert "And on" in next(patient)


def test_a_page_opens_on_something_after_a_long_run_of_secrets(referee, serve):
    referee.runs("note --secret Plans\n" * 200)
    with listening(serve(referee).table) as events:
        assert "Orrin enters" in next(events)


def test_opening_costs_the_same_bytes_however_long_the_story(referee, serve):
    pete = serve(referee).players["Pete"]
    sizes = []
    for _ in range(2):
        referee.runs("counter Pete coin +1\n" * 600)
        sizes.append(len(ask(pete).text))
    assert sizes[1] < 1.02 * sizes[0]


SECRETS = """
rule phones dice
add Pete 12 --as player
add Mara 13 --as player
add {name} {score} --known-as Stranger --reminder {text}
{hidden}
note --secret {text}
note --to Mara {text}
note --to Pete Only-for-Pete
check {name} command {roll}
dispute row Pete {name}
platform stay {name}
platform go Pete
"""
LATER = "note --secret {text}", "scorn {name} 1", "roll Mara 1d20 {roll} --to Mara", "undo"


def test_campaigns_that_differ_in_secrets_send_the_same_bytes(serve, monkeypatch):
    def sent(folder, **secrets):
        Path(folder).mkdir()
        referee = Referee.begin(Path(folder, "same.db"))
        referee.runs(SECRETS.format(**secrets))
        served, heard = serve(referee), []
        links = served.table, served.players["Pete"]
        with listening(links[0]) as table, listening(links[1]) as pete:
            for line in (None, *LATER):
                if line:
                    referee.does(line.format(**secrets))
                heard += [next(table), next(pete)]
        paths = *READINGS, *(f"why/{n}" for n in range(18)), "stretch?character=3"
        paths += "stretch?character=4", "matches?query=poison", "characters?query=duke"
        return heard + [ask(link + path).text for link in links for path in paths]

    monkeypatch.setattr("tracker.recording.recorder.now", lambda: "2026-01-01T20:00:00+00:00")
    one = sent("one", name="Duke", hidden="add Viper 9 --secret", score=13, text="poison", roll=4)
    other = sent(
        "other",
        name="Baroness",
        hidden="ruling --on 1 --secret So",
        score=15,
        text="a-long-knife",
        roll=5,
    )
    assert one == other
    assert "Only-for-Pete" not in one[0]
    assert [row["entry"] for row in json.loads(one[1])["present"]["secrets"]] == [8]

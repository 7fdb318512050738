"""`POST LINK/move`, and the referee's own port."""

import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from tests.web.serving import ask, move, offered
from tracker.web import limits


def undo(link, entries):
    return ask(link + "undo", "POST", json.dumps({"entries": entries}))


def test_a_move_is_recorded_once_however_often_it_is_sent(quarrel, serve):
    mara = serve(quarrel).players["Mara"]
    moves, entry = offered(mara), quarrel.entry + 1
    with ThreadPoolExecutor(4) as taps:
        sent = taps.map(lambda _: move(mara, moves["convince Mara Crew"], dice="9"), range(4))
    assert [answer.json for answer in sent] == [{"entry": entry}] * 4
    assert move(mara, moves["threaten Mara Orrin"]).status == 409
    why = quarrel.reads("why last")
    assert (why["entry"], why["author"], why["checks"][0]["roll"]) == (entry, "Mara", 9)


def test_a_bad_or_foreign_move_records_nothing(quarrel, serve):
    served, before = serve(quarrel), quarrel.entry
    mara, pete = served.players.values()
    convince = offered(mara)["convince Mara Crew"]
    assert move(pete, convince).status == move(mara, "nonsense").status == 409
    assert move(served.table, convince).status == undo(mara, [before]).status == 403
    for given in ({"dice": "19"}, {"dice": "9 --force so"}, {"dice": [9]}, {"force": "so"}):
        assert move(mara, convince, **given).status == 400
    assert "“19”" in move(mara, convince, dice="19").text
    foreign = json.dumps({"id": convince})
    assert ask(mara + "move", "POST", foreign, Origin="http://elsewhere.example").status == 403
    quarrel.does("rule phones tool")
    assert move(mara, convince, dice="3").status == 400
    quarrel.does("rule phones watch")
    assert (move(mara, convince).status, offered(mara)) == (409, {})
    assert quarrel.entry == before + 2


def test_too_many_moves_stop_one_link_and_no_other(quarrel, serve):
    mara, pete = serve(quarrel).players.values()
    assert 429 in (move(pete, "nonsense").status for _ in range(3 * limits.MOVES))
    assert move(mara, offered(mara)["pass Mara"]).status == 200


def test_the_referees_link_opens_only_its_own_port(quarrel, serve):
    quarrel.does("note --secret The duke did it")
    assert "referee" not in serve(quarrel).links
    served = serve(quarrel, "--referee", "--url", "https://game.example")
    own = served.links["referee"]
    port = urlsplit(own).port
    assert own.startswith("http://127.0.0.1:")
    assert "The duke did it" in ask(own).text
    assert ask(own, Host="game.example").status == 400
    assert ask(served.table, port=port, Host="localhost").status == 403


def test_the_players_port_knows_nothing_of_the_referees_link(quarrel, serve):
    quarrel.does("note --secret The duke did it")
    served = serve(quarrel, "--referee")
    assert ask(served.links["referee"], port=served.port).status == 403
    assert "duke" not in ask(served.table).text
    assert ask(served.players["Pete"] + "undoable").json == {"entries": [], "told": ""}


def test_the_referee_undoes_only_what_they_were_asked_about(quarrel, serve):
    served = serve(quarrel, "--referee")
    own, mara = served.links["referee"], served.players["Mara"]
    asked = ask(own + "undoable").json
    entry = move(mara, offered(mara)["pass Mara"]).json["entry"]
    assert undo(own, asked["entries"]).status == 409
    assert "Mara’s own move" in ask(own + "undoable").json["told"]
    assert [undo(own, [entry]).status for _ in range(2)] == [200, 409]
    assert quarrel.reads(f"why {entry}")["undone"]

"""Whatever the network does to a write, its page ends by telling the truth about it."""

import json
import re
from random import Random

import pytest

from tests.html.browsing import PHONE
from tests.html.reading import barriers
from tests.web.phones import (
    close,
    expect,
    hide,
    key,
    lose,
    lose_the_answer,
    open_pad,
    other_moves,
    play,
    receipt,
    send,
    start_challenge,
    tab,
    tap,
)
from tests.web.serving import ask, challenge, move, offered

RETRY = 2100  # milliseconds, after which a page has asked again
WRITES = re.compile("/(move|challenge|undo)$")
GATEWAY_ERROR = {"status": 502, "content_type": "text/html", "body": "<h1>Bad Gateway</h1>"}


def post(link, path, **body):
    return ask(link + path, "POST", json.dumps(body))


class BadNetwork:
    """Does one thing to a page's next write, and may keep the page from asking about it."""

    FAULTS = "none", "request lost", "answer lost", "error before", "error after", "late", "twice"

    def __init__(self, page):
        self.page = page
        self.fault = "none"
        self.is_cut = False
        self.delayed = []
        page.clock.install()
        page.route(WRITES, self._write)
        page.route("**/outcome", lambda route: route.abort() if self.is_cut else route.continue_())

    def _write(self, route):
        if self.fault in ("answer lost", "error after", "twice"):
            route.fetch()
        if self.fault == "late":
            self.delayed.append((route.request.url, route.request.post_data))
        if self.fault in ("none", "twice"):
            route.continue_()
        elif self.fault.startswith("error"):
            route.fulfill(**GATEWAY_ERROR)
        else:
            route.abort()

    def mend(self):
        self.is_cut = False
        self.page.clock.run_for(RETRY)

    def deliver_the_delayed(self):
        while self.delayed:
            address, body = self.delayed.pop()
            ask(address, "POST", body)


def send_a_move(page, rng):
    tab(page, "Your seat")
    if not page.locator("#more-moves[open]").count():
        other_moves(page)
    lines = "check Mara command", "defend Mara", "convince Mara Crew"
    line = rng.choice(lines)
    send(page, line, *([] if line.startswith("defend") else [17]))
    return line.split()[0]


def send_a_challenge(page, rng):
    tap(page, start_challenge(page, 1, f"It was {rng.random()}"))
    return "challenge"


def send_an_undo(page, rng):
    tap(page, page.get_by_role("button", name="Undo…"))
    tap(page, page.locator("#tool-dice"))
    return "undo"


@pytest.mark.parametrize("seed", range(3))
def test_a_page_is_told_just_what_was_recorded(referee, serve, open_page, seed):
    referee.runs("add Crew 8 --size 9\nrule phones dice\ndispute row Mara Orrin Crew")
    referee.runs("platform home Mara\nplatform stay Orrin")
    server = serve(referee, "--referee")
    mara = BadNetwork(open_page(server.players["Mara"], **PHONE))
    own = BadNetwork(open_page(server.links["referee"], **PHONE))
    rng = Random(seed)
    for fault in rng.sample(BadNetwork.FAULTS, len(BadNetwork.FAULTS)):
        sender = rng.choice([send_a_move, send_a_move, send_a_challenge, send_an_undo])
        network = own if sender is send_an_undo else mara
        page = network.page
        referee.does("note Play goes on")
        before = referee.entry
        expect(page.locator("#recent .number").first).to_have_text(str(before))
        network.fault = fault
        network.is_cut = fault not in ("none", "twice")
        verb = sender(page, rng)
        expect(receipt(page)).to_contain_text("No answer yet" if network.is_cut else "ecorded")

        for event in rng.sample(["reload", "lock", "play on"], rng.randint(0, 3)):
            if event == "reload":
                page.reload()
            elif event == "lock":
                hide(page, True)
                hide(page, False)
            else:
                referee.does("note Meanwhile")
        network.mend()
        expect(receipt(page)).to_contain_text(re.compile("Not recorded|ecorded as #"))
        network.deliver_the_delayed()

        told = re.findall(r"ecorded as #(\d+)", receipt(page).inner_text())
        new = [referee.reads(f"why {n}") for n in range(before + 1, referee.entry + 1)]
        made = [str(entry["entry"]) for entry in new if entry["command"].startswith(verb)]
        assert told == made, fault
        assert len(made) == (fault not in ("request lost", "error before", "late"))
        tap(page, page.get_by_role("button", name="OK"))
        if page.locator("dialog[open]").count():
            close(page)


def test_a_move_that_was_not_recorded_can_be_sent_again_as_it_was(quarrel, serve, open_page):
    mara = open_page(serve(quarrel).players["Mara"], **PHONE)
    before = quarrel.entry
    mara.route("**/move", lose, times=1)
    open_pad(mara, "convince Mara Crew")
    key(mara, 12)
    mara.get_by_label("Bonus").check()
    tap(mara, mara.locator("#record-dice"))
    expect(receipt(mara)).to_have_text("Not recorded: Convince Crew, with 12.")
    assert barriers(mara) == []
    tap(mara, mara.locator("#record-dice"))
    expect(receipt(mara)).to_contain_text(f"Recorded as #{before + 1}: Mara tries to convince")
    expect(receipt(mara)).to_contain_text("rolled 12 against 13")
    quarrel.does("undo --yes")
    expect(receipt(mara)).to_contain_text("since taken it back")


def test_nothing_else_is_sent_until_the_answer_is_known(quarrel, serve, open_page):
    server = serve(quarrel)
    mara = open_page(server.players["Mara"], **PHONE)
    before = quarrel.entry
    mara.route("**/move", lose_the_answer)
    mara.route("**/outcome", lose)
    other_moves(mara)
    send(mara, "check Mara command", 15)
    expect(receipt(mara)).to_contain_text("No answer yet: Check command, with 15")
    close(mara)
    open_pad(mara, "check Mara command")
    expect(mara.locator("#tool-dice")).to_be_disabled()

    server.stop()
    serve(quarrel, "--port", server.port)
    mara.unroute("**/outcome")
    expect(receipt(mara)).to_contain_text(f"Recorded as #{before + 1}")
    expect(receipt(mara)).to_contain_text("rolled 15")
    expect(receipt(mara)).to_be_in_viewport()
    assert quarrel.entry == before + 1


def test_a_second_phone_is_told_that_the_first_roll_stands(quarrel, serve, open_page):
    link = serve(quarrel).players["Mara"]
    mara = open_page(link, **PHONE)
    mara.route("**/present*", lose)
    hide(mara, True)  # so that no news comes
    move(link, offered(link)["convince Mara Crew"], dice="15")
    play(mara, "convince Mara Crew", 5)
    expect(receipt(mara)).to_contain_text("which stands: Mara tries to convince Crew: rolled 15")


def test_a_link_that_is_scanned_again_learns_the_end_of_its_move(quarrel, serve, browser):
    link = serve(quarrel).players["Mara"]
    with browser.new_context(**PHONE) as phone:
        first = phone.new_page()
        first.goto(link)
        first.route("**/move", lose_the_answer)
        first.route("**/outcome", lose)
        send(first, "convince Mara Crew", 15)
        expect(receipt(first)).to_contain_text("No answer yet")
        second = phone.new_page()
        second.goto(link)
        expect(receipt(second)).to_contain_text("rolled 15")
        expect(receipt(first)).to_contain_text("Recorded")
        tap(second, second.get_by_role("button", name="OK"))
        expect(receipt(first)).to_be_hidden()


def test_a_server_that_hangs_leaves_no_answer_yet(referee, serve, open_page):
    pete = open_page(serve(referee).players["Pete"], **PHONE)
    sending = start_challenge(pete, 1, "She has 12")
    pete.clock.install()
    pete.route("**/challenge", lambda route: None)
    pete.route("**/outcome", lose)
    tap(pete, sending)
    pete.clock.run_for(9000)
    expect(receipt(pete)).to_contain_text("No answer yet: Your challenge to #1")
    expect(sending).to_be_disabled()


def test_a_write_that_cannot_be_read_ends_as_not_recorded(referee, serve):
    pete = serve(referee).players["Pete"]
    half_an_emoji = "\ud83d"
    for text in half_an_emoji, "a\0b", "long" * 200:
        assert post(pete, "challenge", on=1, text=text).status == 400
        assert post(pete, "challenge/outcome", on=1, text=text).json == {"entry": 0}


def test_a_repeated_challenge_or_undo_makes_one_entry(referee, serve):
    server = serve(referee, "--referee")
    pete = server.players["Pete"]
    own = server.links["referee"]
    assert {challenge(pete, 1, text).text for text in ("Too low", " Too low")} == {'{"entry":4}'}
    referee.does("fix 4 --strike --yes")
    assert post(pete, "challenge/outcome", on=1, text="Too low").json["entry"] == 4
    assert (
        post(server.players["Mara"], "challenge/outcome", on=1, text="Too low").json["entry"] == 0
    )

    referee.does("note A slip")
    undo = {"entries": [6], "after": 6}
    answers = [post(own, "undo", ticket=ticket, **undo).json for ticket in "ab"]
    assert [(answer["entry"], answer["repeat"]) for answer in answers] == [(7, False), (7, True)]
    assert answers[1]["what"].startswith("It was undone. #6")
    assert referee.entry == 7

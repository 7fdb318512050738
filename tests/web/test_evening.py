"""A whole evening from two phones and the prompt. The referee types no roll for a player."""

import re

import pytest

from tests.html.browsing import PHONE
from tests.web.phones import expect, key, play, tap
from tracker import Campaign
from tracker.domain.events.base import throws

pytestmark = pytest.mark.posix


def make_first_move(page, *dice):
    tap(page, page.locator(".move").first)
    key(page, *dice)
    tap(page, page.locator("#record-dice" if dice else "#tool-dice"))
    expect(page.locator("#pad")).to_be_hidden()


def test_a_group_check_a_missing_player_and_a_debate(referee, open_page):
    from tests.cli.screen import CTRL_D, Terminal

    referee.runs("add Ines 12 --as player\nadd Crew 8 --size 9\nrule phones dice")
    referee.does("note --to Ines the duke is her father")
    prompt = Terminal("-c", referee.location, "play", "--serve", "--port", 0, size=(30, 100))
    prompt.reads("")
    links = re.findall(r"http://\S+/", prompt.raw)
    mara, pete = (open_page(link, **PHONE) for link in links[:2])

    prompt.enter("session start", "Session 1 starts")
    prompt.enter("away Ines --played-by Pete", "Ines (played by Pete)")
    prompt.enter('check players negotiate --against Orrin --for "a berth" --ask', "Asked for")
    expect(mara.locator("#yours")).to_contain_text("against Orrin for a berth, on 11 or less")
    make_first_move(mara, 9)
    prompt.shows("Passed: Mara. Yet to roll: Pete, Ines.")
    make_first_move(pete, 15)
    expect(pete.locator("#yours")).to_contain_text("Ines' roll: a negotiate check")
    make_first_move(pete, 4)
    prompt.shows("Passed: Mara, Ines. Failed: Pete.")
    expect(mara.locator("#waiting")).to_contain_text("Passed: Mara, Ines. Failed: Pete.")
    assert "duke" not in pete.content()

    prompt.enter("dispute tariff players Orrin Crew --debate --target 3", "tariff")
    prompt.enter("platform repeal Mara Ines", "repeal")
    prompt.enter("platform keep Orrin", "keep")
    play(pete, "join Pete repeal")
    play(pete, "convince Ines Crew", 5)
    prompt.enter("allow", "Nobody else defends")
    play(pete, "hit", "blue", "green")
    play(mara, "backlash --for keep", 1)
    prompt.enter("round", "Round 1 ends")
    play(mara, "convince Mara Crew", 6)
    prompt.enter("allow", "Mara rolls")
    play(mara, "hit", "blue", "blue", "red")
    prompt.shows("repeal wins")

    prompt.enter("roll Mara 2d6 --for reward --ask", "Asked for a roll of 2d6")
    expect(mara.locator("#yours")).to_contain_text("2d6 for reward")
    make_first_move(mara)
    prompt.enter("session end", "Seal")
    prompt.reads("")
    prompt.press(CTRL_D)
    assert prompt.finish() == 0

    referee.does("audit")
    with Campaign.open(referee.location) as campaign:
        view = campaign.view()
        rollers = [e.head.author for e in view.corrected(1, view.last) if throws(e.events)]
        assert set(rollers) == {"Mara", "Pete"}
        assert [session.number for session in view.missed_sessions("Ines")] == [1]

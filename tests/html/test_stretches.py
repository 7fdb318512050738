"""The short cuts that keep a page quick must change nothing that it shows."""

import pytest

from tests.referee import PROJECT, SAMPLE
from tracker import Campaign
from tracker.presentation.html.cards import FIGHT, dispute_card, fight_card, sheet_card
from tracker.presentation.html.live import beside, news
from tracker.presentation.narration.names import Names

SCRIPTS = [SAMPLE, *sorted((PROJECT / "tests" / "scenarios").glob("*.txt"))]


@pytest.fixture(params=SCRIPTS, ids=lambda script: script.stem)
def view(request, referee):
    referee.does(["run", request.param])
    with Campaign.open(referee.location) as campaign:
        yield campaign.view()


def cards_at(tracks, moment):
    changes = ((key, change) for key in tracks for at, change in tracks[key] if at <= moment)
    cards = {}
    for key, change in changes:
        cards[key] = cards.get(key, {}) | change
    return cards


def test_every_card_is_what_it_would_be_if_made_anew(view, monkeypatch):
    monkeypatch.setattr("tracker.presentation.html.live._STRETCH", view.last)
    told = beside(view, 0, 0, 0, 0)
    for moment, (entry, state, _) in enumerate(view.frames(1, view.last)):
        names = Names(view).at(entry)
        for who, card in cards_at(told.sheets, moment).items():
            assert card == sheet_card(state, state.cast[who], names), entry
        watched = told.frames[moment].dispute
        if watched == FIGHT:
            assert cards_at(told.disputes, moment)[FIGHT] == fight_card(state, names), entry
        elif watched:
            card = cards_at(told.disputes, moment)[watched]
            assert card == dispute_card(state, state.disputes[watched], names), entry


def test_news_of_one_entry_adds_up_to_the_whole_story(view):
    sheets, appended = {}, 0
    for entry in range(1, view.last + 1):
        heard, whole = (news(view.at(entry), after) for after in (entry - 1, None))
        added, expected = heard["stretch"], whole["stretch"]
        sheets = ({} if heard["whole"] else sheets) | cards_at(added.sheets, entry)
        appended += not heard["whole"]
        assert added.frames[-1].what == expected.frames[-1].what
        assert added.frames[-1].dispute == expected.frames[-1].dispute
        assert all(sheets[who] == card for who, card in cards_at(expected.sheets, entry).items())
    assert appended > view.last / 2

"""What is stored answers as a reading of the whole story would, after any play."""

from collections import defaultdict
from contextlib import closing

import pytest

from projections.indexes.tallies import Tally, count
from projections.models.words import searchable, words
from tests.corrections.play import Play, seeds
from tests.corrections.sitting import SHORT_CHAPTER, Sitting, records
from tracker import REFEREE, TABLE
from tracker.domain.state import State

FIELDS = "sway", "trouble", "doubt", "influence", "condition", "owes", "guards", "stance", "infamy"


@pytest.fixture(scope="module", params=seeds(3))
def played(request, tmp_path_factory):
    """A campaign of random play and fixes, which tests only read."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tracker.journal.fold.CHAPTER", SHORT_CHAPTER)
        patch.setenv("TRACKER_BACKUPS", "none")
        with closing(Sitting(tmp_path_factory.mktemp("played") / "campaign.db")) as sitting:
            play = Play(sitting, request.param).steps(60)
            for _ in range(5):
                play.stumble(20)
                play.attempt("fix {} --yes {} {}".format(*play.propose_fix(reach=200)))
            yield sitting


@pytest.mark.parametrize("audience", [TABLE, REFEREE])
def test_tallies_are_those_of_the_story(played, audience):
    for at in range(played.entry, 0, -23):
        view, counted = played.console.campaign.view(at, audience), defaultdict(Tally)
        for entry in view.corrected(1, at):
            # What was struck still counts as a correction, though players no longer read it.
            is_gone = entry.struck and entry.taken_back
            count(counted, view.seen_by(REFEREE).entry(entry.number) if is_gone else entry, 1)
        for dispute in view.state.disputes.scan().values():
            for who, seat in dispute.seats.items() if dispute.winner and dispute.contested else ():
                counted[who].disputes_won += seat.platform == dispute.winner
                counted[who].disputes_lost += seat.platform not in (0, dispute.winner)
        cast = [who for who in view.state.cast.scan() if not view.scores_hidden(who)]
        assert [view.tally(who) for who in cast] == [counted[who] for who in cast]


def test_search_finds_what_the_story_says(played):
    story = list(played.view.corrected(1, played.entry))
    for word in ("0", "luck", "drama"):
        said = [entry.number for entry in story if word in searchable(words(entry.events))]
        assert [row["entry"] for row in played.reads(f"search --referee {word}")] == said


def test_a_short_list_is_the_end_of_the_long_one(played, monkeypatch):
    monkeypatch.setattr("tracker.cli.arguments.RECENT", 2)
    cast = [character.name for character in played.state.cast.scan().values()][:4]
    lists = ["search 0", "rulings", "disputes", *(f"why {n} {f}" for n in cast for f in FIELDS)]
    for view in lists:
        short, long = (
            rows(played.does(f"{view} --referee --format markdown {o}")) for o in ("", "--all")
        )
        assert short == long[-2:], view


def rows(markdown):
    cells = [line.split("|") for line in markdown.splitlines() if line.startswith("|")][2:]
    return [[cell.strip() for cell in row] for row in cells]


def test_the_state_is_the_fold_of_the_corrected_story(played):
    present, state = played.journal.at(), State()
    story = present.story
    for entry in story.corrected(1, story.last):
        assert records(present.state_before(entry)) == records(state), entry.number
        entry.apply(state)
    assert records(present.state) == records(state)
    assert played.is_sound()


@pytest.mark.parametrize("stride", [1, 7])
def test_whoever_follows_ends_with_the_story(played, stride):
    """The follower looks in after every few entries, and knows only what it knew then."""
    campaign, known = played.console.campaign, {}
    for at in range(0, played.entry, stride):
        present = played.journal.at(min(at + stride, played.entry))
        for change in campaign._changes(at, present, TABLE):
            assert (change.number in known) == (change.kind != "recorded")
            known[change.number] = change.entry and change.entry.events
            known = {number: events for number, events in known.items() if events is not None}
    story = campaign.view().corrected(1, played.entry)
    assert known == {entry.number: entry.events for entry in story if not entry.struck}

"""A writer keeps what players know from one command to the next, and never past a change."""

import pytest

from tests.secrets.scenes import MARA, MASK, PETE
from tracker import Campaign, TrackerError
from tracker.commands import Note
from tracker.domain.rules.attacks import MakeAttack
from tracker.domain.rules.disclosures import ConcealCharacter

CAST = "add Pete 12 --as player\nadd Duke --known-as Mask\nadd Spy --secret\nadd Mole --secret\n"


def refuses(campaign, text):
    try:
        campaign.record(Note(text))
    except TrackerError:
        return True
    return False


@pytest.mark.parametrize(
    ("before", "change", "text", "is_secret"),
    [
        ("", "reveal Duke", "Duke", False),
        ("", "rename Duke Earl", "Earl", True),
        ("add Bob", "conceal Bob", "Bob", True),
        ("rename Duke Earl", "undo", "Duke", True),
        ("rename Duke Earl\nundo", "redo", "Earl", True),
        ("", "fix 2 --yes add Earl --known-as Mask", "Earl", True),
    ],
)
def test_another_writers_change_counts_at_once(referee, before, change, text, is_secret):
    referee.runs(CAST + before)
    with Campaign.open(referee.location, "Ada") as campaign:
        assert refuses(campaign, "Spy")
        referee.does(change)
        assert refuses(campaign, text) == is_secret


def test_what_a_script_opens_backstage_is_secret_for_its_next_line(referee):
    script = f"{CAST}note x\ndispute plot Spy Mole\njoin Pete"
    assert "<stdin>:7: No dispute is current" in referee.tries("run -", stdin=script).err


def test_a_change_that_is_refused_is_not_remembered(referee):
    referee.runs(CAST + "taunt Pete Mask 18")
    with Campaign.open(referee.location, "Ada") as campaign:
        assert refuses(campaign, "Spy")
        with pytest.raises(TrackerError, match="take part"):
            campaign.record(ConcealCharacter(1))
        assert not refuses(campaign, "Pete")


def test_an_interrupted_command_leaves_nothing_for_the_next(played):
    campaign = played(MASK + "taunt Pete Mara 3")

    def interrupted(sides):
        raise KeyboardInterrupt

    campaign.roller = interrupted
    with campaign.together():
        with pytest.raises(KeyboardInterrupt):
            campaign.record(MakeAttack("taunt", MARA, PETE, force="drama"))
        campaign.record(Note("x"))
    assert campaign.view().state.scene.attack


@pytest.mark.parametrize(
    ("refused", "then", "recorded"),
    [
        ("add Kim --impression Duke", "add Kim --as player --speaks Duke", 0),
        ("add Kim --as player --impression Duke", "add Kim --speaks Duke", 1),
        ("dispute Duke's Pete", "add Kim\ncounter Kim Duke 1", 2),
    ],
)
def test_a_refused_entry_says_nothing_of_the_next_with_its_number(referee, refused, then, recorded):
    referee.runs(CAST + "conceal --scores")
    before = referee.entry
    assert "spells a name" in referee.tries("play", stdin=f"{refused}\n{then}").err
    assert referee.entry == before + recorded

"""Which events let what is secret change what players see."""

import pytest

from tests.secrets.scenes import MARA, PETE, SPIES
from tracker.domain.events.characters import HurtTallied
from tracker.domain.events.disputes import DisputeHeld, DisputeResumed, SideTaken
from tracker.domain.events.register import NoteTaken, ReasonGiven, RuleWaived
from tracker.domain.events.rolls import AttackLapsed, RollLapsed
from tracker.domain.ids import NOW
from tracker.domain.records import Owed
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.readers import can_be_secret
from tracker.secrecy.secret_play import mixes

SPY, PLOT, FEUD = 3, 5, 7
WAIVED = RuleWaived("turns", "It is not their turn.", "drama")


@pytest.mark.parametrize(
    ("events", "named", "is_mixed"),
    [
        ([HurtTallied(SPY)], False, False),
        ([HurtTallied(SPY), HurtTallied(PETE)], False, True),
        ([WAIVED, HurtTallied(SPY), HurtTallied(PETE)], False, True),
        ([DisputeHeld(FEUD), DisputeResumed(PLOT)], False, True),
        ([DisputeHeld(PLOT), DisputeResumed(FEUD)], False, False),
        ([HurtTallied(PETE), HurtTallied(SPY)], False, False),
        ([HurtTallied(PETE), SideTaken(FEUD, SPY)], False, True),
        ([RollLapsed(Owed(9, 9, "resolve", MARA, dispute=PLOT))], True, False),
        ([AttackLapsed(9, "taunt", PETE, PLOT)], True, False),
        ([AttackLapsed(9, "taunt", PETE, FEUD)], True, True),
    ],
)
def test_whether_they_mix(played, events, named, is_mixed):
    campaign = played(SPIES + "dispute plot Spy Mole; close; dispute feud Pete Mara")
    identities = KnownIdentities(campaign._journal.at().story)
    assert mixes(identities, events, NOW, named) == is_mixed


def test_a_waiver_or_a_reason_does_not_keep_an_entry_from_being_secret():
    assert can_be_secret(WAIVED, NoteTaken("x"), ReasonGiven("y"))

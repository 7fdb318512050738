"""An entry that a player made says so, and how its dice came."""

import pytest

from tracker import Campaign


@pytest.mark.parametrize(("dice", "said"), [("9", "[dice typed by Ann]"), ("", "[entered by Ann]")])
def test_the_log_says_how_a_players_dice_came(referee, dice, said):
    referee.runs("add Ann 13 --as player\nrule phones dice")
    with Campaign.open(referee.location, "Ada") as campaign:
        check = next(move for move in campaign.moves("Ann") if move.verb == "check")
        campaign.move("Ann", check.id, dice)
    *others, move = (row["what"] for row in referee.reads("log"))
    assert move.endswith(said) and ("the tool rolled" in move) == (not dice)
    assert not any("by Ann" in what for what in others)

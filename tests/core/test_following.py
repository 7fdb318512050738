"""Reading from Python: a follower hears of every entry that reads differently."""

import pytest

from tracker import Campaign, TrackerError

SCENE = (
    "add Bob 12\nadd Ann 13\nscorn Bob 3\ndispute ship Ann Bob\nplatform sail Ann\njoin Bob sail\n"
)


@pytest.mark.parametrize(
    "later",
    [
        "rename Bob Robert",
        "rename ship boat",
        "fix 1 --yes add Robert 12",
        "fix 5 --yes platform row Ann",
        "rename Bob Robert\nfix 7 --yes rename Bob Rob",
    ],
)
def test_a_new_name_revises_the_entries_that_show_it(referee, later):
    referee.runs(SCENE)
    with Campaign.open(referee.location, "Ada") as campaign:
        heard = {change.number: change.text for change in campaign.follow()}
        for step in [*later.splitlines(), "undo"]:
            position = campaign.last
            referee.does(step)
            heard |= {change.number: change.text for change in campaign.follow(position)}
            told = {change.number: change.text for change in campaign.follow()}
            assert {number: text for number, text in heard.items() if text} == told


def test_a_view_of_a_session_is_the_campaign_as_it_ended(referee):
    referee.runs("add Bob 12\nsession start\nscorn Bob 3\nsession start\nscorn Bob 1")
    with Campaign.open(referee.location) as campaign:
        assert campaign.view(at="session:1").sheet("Bob").scores.sway == 9
        for unknown in ("session:3", "session:", "1"):
            with pytest.raises(TrackerError):
                campaign.view(at=unknown)

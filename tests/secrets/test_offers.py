"""No secret changes what a player is offered, or shows through a promotion."""

from tests.secrets.twins import PLAYERS, Twins


def test_twins_offer_the_same_moves_at_the_same_odds(sit, frozen_clock):
    twins = Twins(sit, 1)
    for twin in twins.pair:
        twin.sitting.does("rule phones dice")
        twin.sitting.does("counter Pete fight 12")
        twin.sitting.does(f"check Pete {'fight' if twin.edge else 'command'} 9 --secret")
        twin.first = twin.sitting.entry + 1
        twin.sitting.does("dispute ball Pete Mara Stranger Reeve Crew --threshold 9")
        twin.sitting.does("platform stay Stranger --conventional")
        twin.sitting.does("platform go Pete")
    for _ in range(40):
        twins.play(1)
        for player in PLAYERS:
            one, other = (twin.sitting.console.campaign.moves(player) for twin in twins.pair)
            assert one == other


def test_a_member_is_secretly_bound_by_what_secretly_binds_the_group(referee):
    referee.runs("add Cult --size 4 --secret\nbind vow Cult\nreveal Cult\nreveal Cult --scores")
    told = referee.does("promote Cult Novice")
    assert "Novice steps out" in told and "Bound" not in told
    assert "vow" in referee.does("sheet Novice --referee")
    for view in ("sheet Novice", "history Novice", "status", "log", "why last", "replay"):
        assert "vow" not in referee.does(view), view
        assert "Bound" not in referee.does(view), view

"""Players make their own moves through `Campaign`, as a bot or the server does."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.referee import Referee
from tracker import REFEREE, TABLE, Campaign, StaleMove, TrackerError

SCENE = """\
add Ann 13 --as player
add Bob 12 --as player
add Voss 13
add Crew --size 4
add Tam 10 --follows Ann
rule phones dice
dispute ship Ann Bob Voss Crew Tam --threshold 9
platform sail Ann Bob
platform stay Voss
order Ann Voss Bob
"""


@pytest.fixture
def campaign(referee):
    referee.runs(SCENE)
    with Campaign.open(referee.location, "Ada") as opened:
        yield opened


def offered(campaign, who):
    return {move.line: move for move in campaign.moves(who)}


def make(campaign, who, line, *dice, **called):
    return campaign.move(who, offered(campaign, who)[line].id, *dice, **called)


def is_stale(campaign, who, move):
    before = campaign.last
    with pytest.raises(StaleMove):
        campaign.move(who, move.id, "9" if move.dice else "")
    return campaign.last == before


def test_only_whoever_is_up_has_actions(campaign):
    ann, bob = offered(campaign, "Ann"), offered(campaign, "Bob")
    assert (ann["convince Ann Crew"].needs, ann["convince Ann Crew"].urgent) == (8, True)
    assert ann["convince Ann Crew"].chance == pytest.approx(56 / 216)
    assert {"taunt Ann Voss", "defend Ann", "pass Ann", "join Tam sail"} < ann.keys()
    assert {move.verb for move in bob.values()} == {"join", "leave", "check"}
    assert campaign.moves(TABLE) == []


def test_a_move_is_an_entry_under_the_players_name(campaign, referee):
    number = make(campaign, "Ann", "convince Ann Crew", "3,3,3", bonus=True)
    told = referee.reads(f"why {number}")
    assert (campaign.view().entry(number).head.author, told["checks"][0]["target"]) == ("Ann", 10)
    assert referee.reads("audit")["clean"]


def test_a_hit_waits_for_allow(campaign):
    make(campaign, "Ann", "taunt Ann Voss", "5")
    assert "hit" not in offered(campaign, "Ann")
    make(campaign, REFEREE, "allow")
    assert not [move for move in campaign.moves("Bob") if move.verb == "retort"]
    assert offered(campaign, "Ann")["hit"].dice == "3d6"
    make(campaign, "Ann", "hit", "bbg")
    assert not campaign.view().state.scene.attack


def test_a_repeat_records_once_even_after_an_undo(campaign):
    check = offered(campaign, "Bob")["check Bob command"]
    number = campaign.move("Bob", check.id)
    assert campaign.move("Bob", check.id, "9") == number == campaign.last
    assert is_stale(campaign, "Ann", check)
    assert make(campaign, "Bob", "check Bob command") == number + 1
    campaign.undo(number - 1)
    assert is_stale(campaign, "Bob", check)


def test_an_id_holds_for_one_turn_and_one_player(campaign, referee):
    taunt = offered(campaign, "Ann")["taunt Ann Voss"]
    assert is_stale(campaign, "Bob", taunt)
    referee.runs("pass Ann\npass Voss\npass Bob")
    assert "taunt Ann Voss" in offered(campaign, "Ann")
    assert is_stale(campaign, "Ann", taunt)


@pytest.mark.parametrize(("roll", "stored"), [("18", 2), ("3", 1)])
def test_two_defenders_at_once_each_get_a_true_answer(campaign, referee, roll, stored):
    referee.runs("pass Ann\nconvince Voss Crew 8")
    before = campaign.last
    retorts = {who: offered(campaign, who)[f"retort {who}"] for who in ("Ann", "Bob")}

    def defend(who):
        try:
            return campaign.move(who, retorts[who].id, roll)
        except StaleMove:
            return None

    with ThreadPoolExecutor(2) as pool:
        answers = list(filter(None, pool.map(defend, retorts)))
    assert len(set(answers)) == campaign.last - before == stored


@pytest.mark.parametrize(
    ("rule", "line", "given"),
    [
        ("tool", "taunt Ann Voss", {"dice": "9"}),
        ("dice", "taunt Ann Voss", {"dice": "19"}),
        ("dice", "taunt Ann Voss", {"dice": "9 --force x"}),
        ("dice", "pass Ann", {"dice": "9"}),
        ("dice", "pass Ann", {"bonus": True}),
        ("watch", "pass Ann", {}),
    ],
)
def test_what_a_player_may_not_do_records_nothing(campaign, referee, rule, line, given):
    move = offered(campaign, "Ann")[line]
    referee.does(f"rule phones {rule}")
    before = campaign.last
    with pytest.raises(TrackerError):
        campaign.move("Ann", move.id, **given)
    assert campaign.last == before
    assert bool(campaign.moves("Ann")) == (rule != "watch")


def test_no_move_rests_on_a_hidden_score(tmp_path):
    seen = []
    for name, sheet in ("Duke", "14 --speaks Norn"), ("Earl", "9"):
        with Campaign.begin(tmp_path / f"{name}.db", "Ada") as campaign:
            script = SCENE.replace("Voss", "Mask").replace(
                "add Mask 13", f"add {name} {sheet} --known-as Mask"
            )
            Referee(tmp_path / f"{name}.db").runs(script)
            seen.append(campaign.moves("Ann"))
    assert seen[0] == seen[1]
    assert {move.line: move.needs for move in seen[0]}["taunt Ann Mask"] is None


@pytest.mark.parametrize("seed", range(3))
def test_a_dispute_can_be_played_to_its_end_by_moves_alone(campaign, referee, seed):
    rng = Random(seed)
    campaign.roller = lambda sides: rng.randint(1, sides)
    while urgent := [
        (who, move)
        for who in ("Ann", "Bob", REFEREE)
        for move in campaign.moves(who)
        if move.urgent
    ]:
        who, move = rng.choice(urgent)
        assert campaign.move(who, move.id) == campaign.last < 500
    assert campaign.view().history("ship").state in ("won", "broken")
    assert referee.reads("audit")["clean"] and referee.reads("status")["owed"] == []


def test_undo_and_redo_pass_over_a_challenge_from_a_page(campaign, referee):
    referee.does("scorn Bob 5")
    slip = campaign.last
    campaign.challenge(2, slip, "That was 3.")
    assert campaign.undoable() == [slip]
    campaign.undo()
    referee.runs("expect Bob sway 12")
    campaign.challenge(2, 1, "And this.")
    campaign.redo()
    referee.runs("expect Bob sway 7\nundo --to 10\nexpect Bob sway 12\naudit\nverify")
    assert "That was 3." in referee.does("rulings") and "And this." in referee.does("rulings")


def test_an_undo_is_refused_if_another_entry_came_first(campaign):
    expected = campaign.undoable()
    make(campaign, "Ann", "pass Ann")
    with pytest.raises(TrackerError, match="meanwhile"):
        campaign.undo(expected=expected)


def test_a_defence_that_the_referee_typed_is_not_made_again(campaign, referee):
    referee.runs("defend Ann\nthreaten Voss Ann 8")
    retort = offered(campaign, "Ann")["retort Ann"]
    referee.does("retort Ann 15")
    assert is_stale(campaign, "Ann", retort)
    assert "retort Ann" in offered(campaign, "Ann")


def test_a_defence_that_cannot_succeed_is_not_urgent(campaign, referee):
    referee.runs("pass Ann\nmodifier Bob penalty mud\nthreaten Voss Bob 3")
    retort = offered(campaign, "Bob")["retort Bob"]
    assert (retort.chance, retort.urgent, retort.likely) == (0, False, False)


def test_without_an_order_a_move_lasts_until_its_own_character_acts(campaign, referee):
    referee.runs("dispute rum Ann Bob Voss Crew\nplatform dry Ann Bob\nplatform wet Voss")
    taunt = offered(campaign, "Bob")["taunt Bob Voss"]
    referee.runs("convince Ann Crew 17\nthreaten Voss Bob 17")
    assert offered(campaign, "Bob")["taunt Bob Voss"] == taunt
    for action in "taunt Bob Voss 17", "defend Bob":
        referee.does(action)
        assert is_stale(campaign, "Bob", taunt)
        taunt = offered(campaign, "Bob")["taunt Bob Voss"]


def test_no_undo_takes_a_players_move_unasked(campaign, referee):
    before = campaign.last
    referee.does("note slip")
    make(campaign, "Ann", "pass Ann")
    referee.does("note another")
    assert "own move" in referee.is_refused(f"undo --to {before}")
    referee.runs(f"undo --to {before + 2}\nundo --to {before} --yes\nexpect ship up Ann")


def test_variants_are_not_likely_and_name_their_usual_move(campaign):
    ann = offered(campaign, "Ann")
    usual = ann["convince Ann Crew"]
    variant = ann["convince Ann Crew --for stay"]
    assert usual.likely and not usual.variant_of
    assert variant.variant_of == usual.id
    assert not (variant.likely or ann["leave Ann"].likely or ann["check Ann command"].likely)

"""Trials by the book, the referee's rolls, counters as scores, and turns outside a dispute."""

import pytest

from tests.rules.table import plays

CAST = """
add Ann 13 --as player
add Bob 12 --as player
add Voss 13
add Kim 11
add Crew --size 4
"""
CASE = "dispute case Ann Voss Crew --trial Bob --charge theft --target 3"
SIDES = "join Ann innocent\njoin Voss guilty"
QUAY = "dispute quay Ann Bob Voss Crew --threshold 9\nplatform sail Ann\nplatform wait Voss"


@pytest.fixture
def table(referee):
    plays(referee, CAST)
    return referee


def up(referee):
    return next(row["name"] for row in referee.reads("order")["order"] if row["up"])


def test_only_the_judge_is_convinced_and_a_verdict_binds_nobody(table):
    plays(table, f"{CASE} --judge Kim", SIDES, "refused: join Kim guilty")
    assert "Only Kim" in table.is_refused("convince Ann Crew 5")
    plays(table, "leave Kim\nrefused: convince Ann Crew 5\njoin Kim\nconvince Ann Kim 5\nhit bbb")
    plays(table, "expect Crew stance follows\nchoose Voss follow")
    assert table.reads("sheet Voss")["commitments"] == table.reads("status")["commitments"] == []
    assert "The verdict is innocent" in table.does("history Voss")
    plays(table, "damage Crew\nexpect Crew stance free")


def test_a_court_is_impartial(table):
    plays(table, f"refused: {CASE} --judge Ann", CASE, SIDES, "refused: convince Voss Bob 5")
    plays(table, "convince Voss Crew 18\nclose\nrename case first", f"{CASE} --juror Crew")
    plays(table, "refused: join Crew guilty\njoin Crew guilty --force bribed")


def test_a_promoted_member_keeps_impressions_and_reactions(table):
    plays(
        table,
        """
        impress Ann Crew 5
        impress Bob Crew 18
        modifier Ann bonus --with Crew wages
        promote Crew Bosun
        check Ann negotiate 9 --against Bosun
        expect last target 10
        refused: impress Ann Bosun 5
        refused: modifier Bob bonus --with Bosun charm
        modifier Bob bonus --with Voss old friends
        """,
    )


@pytest.mark.parametrize("line", ["check Bob negotiate 5", "roll Bob 1d6", "learn Bob Norn"])
def test_the_eliminated_roll_and_learn_nothing(table, line):
    assert "for broken" in plays(table, "set Bob trouble 3\ncheck Bob negotiate 5")
    plays(table, "set Bob trouble 4", f"refused: {line}")


def test_damage_leaves_an_oath_and_a_choice_names_its_dispute(table):
    plays(table, QUAY, "set quay/wait sway 9\nbind oath Ann")
    assert "after quay: Ann" in table.does("choose Ann refuse")
    plays(table, "damage Ann")
    assert [row["dispute"] for row in table.reads("sheet Ann")["commitments"]] == ["oath"]


def test_the_answer_and_status_say_whether_the_conventional_bonus_counts(table):
    plays(table, "set Voss influence 14\ndispute quay Ann Voss")
    assert "bonus is in force" in table.does("platform wait Voss --conventional")
    assert "bonus" not in table.does("scorn Bob 1")
    assert "not in force" in table.does("scorn Voss 1")
    assert "not in force" in table.does("status")
    assert "bonus is in force" in table.does("leave Ann")


def test_a_house_rule_that_settles_a_win_is_in_the_shortest_answer(table, monkeypatch):
    plays(table, QUAY, "platform row Bob\ntarget 4\nset quay/wait sway 2\nset quay/row sway 2")
    plays(table, "set quay/sail sway 1\nconvince Ann Crew 5")
    monkeypatch.setattr("tracker.presentation.reports.answers.screen_width", lambda: 80)
    assert "“rivals”" in table.does("hit bbb")
    assert table.does("why last").count("After a win") == 1


def test_a_debate_opens_with_its_backlash_rule(table):
    assert "debate-tension conduct" in table.does("dispute talk Ann Voss --debate")


def test_a_latecomer_joins_the_end_of_the_order(table):
    plays(table, QUAY, "order Ann Voss")
    assert "Bob joins the end of the order" in table.does("join Bob sail")
    plays(table, "pass\npass\nexpect quay up Bob")


@pytest.mark.parametrize("setting", [f"{QUAY}\njoin Bob sail", ""])
def test_a_struck_turn_still_counts(table, setting):
    plays(table, setting, "order Ann Voss Bob\npass")
    plays(table, "defend" if setting else "pass")
    struck = table.entry
    plays(table, "pass\npass Voss\npass Ann")
    assert "the turn counts as taken" in table.does(f"fix {struck} --yes --strike")
    table.does(f"fix {struck - 2} --yes --insert note late")
    assert table.does("log").count("struck in") == 1
    assert (up(table), table.reads("order")["round"]) == ("Bob", 2)
    plays(table, "verify")


def test_a_ruling_that_a_fix_makes_needless_stays_in_the_register(table):
    plays(table, QUAY, "tension 10\nresume quay --force reprieve")
    resumed = table.entry
    table.does(f"fix {resumed - 1} --yes tension 1")
    assert "no longer needed" in table.does(f"why {resumed}")
    assert "reprieve" in table.does("search reprieve")
    assert [row["status"] for row in table.reads("rulings reprieve")] == ["unneeded"]
    table.does(f"fix {resumed - 1} --yes tension 10")
    assert [row["status"] for row in table.reads("rulings reprieve")] == ["stands"]
    plays(table, "expect quay state open")


def test_the_referee_rolls_in_the_open_or_in_secret(table):
    assert "The referee rolls 2d6+1" in table.does("roll 2d6+1 3,4")
    plays(table, "impossible: roll 2d6 13\nconceal --scores\nroll d20 17 --for ambush --secret")
    assert "ambush" not in table.does("log")
    assert "rolled 5" in table.does("roll 2d6 5")
    table.does(f"fix {table.entry} --yes 6")
    assert len(table.reads("log --kind roll --referee")) == 3


def test_a_counter_is_a_score_without_the_modifiers_of_influence(table):
    plays(table, "counter Ann fight 13\nmodifier Ann bonus gown\nset Ann trouble 2")
    plays(table, "check Ann Fight 9 --against Voss\nexpect last target 11")
    assert table.reads("odds check Ann fight")["target"] == 11
    assert table.reads("stats Ann")[0]["checks"] == 1
    assert "Their counters: fight." in table.is_refused("check Ann flight 9", 2)


def test_a_name_before_a_plain_score_is_no_counter(table):
    plays(table, 'add "Guard 2"\nadd Guard\norder Ann\nimpossible: check Bob 10,3')
    assert "Guard 2 makes a check: rolled 9 against score 12" in table.does("check Guard 2 12 9")


def test_an_order_outside_a_dispute_keeps_turns_and_rounds(table):
    plays(table, "session start\ncounter Ann fight 13\norder Ann Voss\nrefused: round")
    plays(table, "check fight 9\nexpect last target 13\ncheck Bob 10 2,3,4\nexpect last margin 1")
    assert "Their counters: fight." in table.is_refused("check flight 9", 2)
    plays(table, "taunt Voss 18\npass\nrefused: pass Ann", QUAY, "refused: pass Voss\nclose")
    assert up(table) == "Voss"
    assert "Round 2: Ann is up" in table.does("pass")
    assert "Round 2: Ann is up" in table.does("status")
    plays(table, "order --end\nrefused: order --end\norder players\nsession end\nrefused: pass Ann")


def test_a_list_is_one_entry_and_all_or_nothing(table):
    plays(table, QUAY, "join Bob sail\nset quay/wait sway 9\nbind oath Kim")
    before = table.entry
    plays(
        table, "counter players rations -2\nexpect Bob rations -2\nrefused: choose Ann Kim follow"
    )
    plays(table, "choose Ann Bob follow\nexpect Bob stance follows\ncomplete oath quay")
    assert table.entry == before + 3
    assert table.reads("status")["commitments"] == []


def test_why_keeps_to_a_session_and_has_the_blocked_recovery(table):
    plays(table, "session start\nscorn Bob 1\nsession start\nscorn Bob 2\nset Bob trouble 1")
    assert "blocks recovery, which is lost" in table.does("ap Bob 3")
    plays(table, "session start\nscorn Bob 3")
    assert [row["command"] for row in table.reads("why Bob sway --session 2")] == [
        "scorn Bob 2",
        "ap Bob 3",
    ]


def test_rulings_are_found_by_the_dispute_in_which_they_were_given(table):
    plays(table, "ruling before", CASE, "ruling hearsay\ndispute aside Ann\nruling elsewhere")
    assert [row["what"] for row in table.reads("rulings --dispute case")] == ["Ruling: hearsay"]


def test_old_business_is_only_counted(table):
    lengths = []
    for evening in range(8):
        plays(table, "session start", QUAY.replace("quay", name := f"quay{evening}"))
        plays(table, f"set {name}/wait sway 9\nsession end")
        views = "status", "sheet Bob", "recap"
        lengths.append([len(table.does(view).splitlines()) for view in views])
    assert lengths[-1] == lengths[2]
    assert "quay6" not in table.does("status") + table.does("recap")
    assert "commitments (and 7 more)" in table.does("status")
    assert "quay0" in table.does("status --all")


def test_a_hint_uses_the_names_that_the_referee_types(referee):
    plays(referee, 'add "Isolde Varr" 13\nadd "Reeve Thorne" 13\nadd "Town Watch" --size 3')
    plays(referee, "dispute toll Isolde Thorne Watch\nplatform pay Thorne\nplatform free Isolde")
    assert "retort Town Watch ≤5, Isolde Varr ≤7" in referee.does("convince Thorne Watch 7")


def test_hints_come_from_what_is_public(table):
    plays(table, "conceal --scores\nadd Mob --size 16")
    assert "by the wits that are known" in table.does("dispute riot Ann Voss Mob")
    plays(table, "platform calm Ann\nplatform burn Voss")
    assert "1 to 4" in table.does("convince Voss Mob 3")
    table.does("hit ggg")
    assert "3 effect dice last time" in table.does("convince Voss Mob 3")


def test_the_referee_sees_the_notes_on_a_sheet(table):
    plays(table, "note --secret Voss owes the guild\nnote Vossler is a town")
    assert "(secret) Note: Voss owes the guild" in table.does("sheet Voss --referee")
    assert "Vossler" not in table.does("sheet Voss --referee")
    assert "guild" not in table.does("sheet Voss")


def test_status_says_that_a_challenge_on_a_secret_waits(table):
    plays(table, "note --to Ann the key is brass\nchallenge last it was iron")
    assert "a challenge waits" in table.does("status")
    assert "iron" not in table.does("status") + table.does("status --format json")


def test_a_players_moves_follow_the_evening(table):
    def moves():
        return {move["line"]: move for move in table.reads("status --player Ann")["moves"]}

    plays(table, "counter Ann fight 10\ncheck Ann fight 9\norder Ann Voss")
    assert moves() == {}
    plays(table, "rule phones dice")
    first = moves()
    assert (first["check Ann fight"]["needs"], first["check Ann fight"]["chance"]) == (10, 0.5)
    plays(table, "pass")
    assert "pass Ann" not in moves()
    plays(table, "pass")
    assert moves()["pass Ann"]["id"] != first["pass Ann"]["id"]
    plays(table, f"{CASE} --judge Kim", SIDES)
    assert {line.split()[2] for line in moves() if "convince" in line} == {"Kim"}
    assert "`allow`" in table.does("convince Ann Kim 5")
    assert "Ann rolls" in table.does("allow")


def test_a_secret_character_takes_no_turn_in_the_tables_order(table):
    plays(table, "add Spy --secret\nrefused: order Spy\nrefused: order Ann Spy")
    plays(table, "order Ann\nrefused: pass Spy")


def test_each_answer_teaches_the_next_step(referee):
    steps = {
        "add Ann 13 --as player": "`add`",
        "add Voss": "`session start`",
        "session start": "`dispute",
        "dispute quay Ann Voss --target 1": "`platform",
        "platform sail Ann": "`platform",
        "platform wait Voss": "taunt",
        "taunt Ann Voss 3": "`hit DICE`",
        "hit ggg": "`round`",
        "set quay/sail sway 1": "`session end`",
        "session end": "`recap`",
    }
    for line, hint in steps.items():
        assert hint in referee.does(line).splitlines()[-1], line

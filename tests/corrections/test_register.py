from tests.corrections.scenes import PETE

EVENING = (
    PETE
    + """\
ruling --on 3 a cocked die is rolled again
challenge 3 that was a nine
add Titan 20 --force "a god"
rule focus one
fix 4 --yes --reason miscounted ap Pete 5
"""
)


def listed(referee, filters=""):
    return [(r["entry"], r["kind"], r["status"]) for r in referee.reads(f"rulings {filters}")]


def test_the_register_lists_each_kind_with_its_status(referee):
    referee.runs(EVENING)
    assert listed(referee) == [
        (5, "ruling", "stands"),
        (6, "challenge", "open"),
        (7, "forced", "stands"),
        (8, "house-rule", "stands"),
        (9, "fix", "stands"),
    ]
    referee.runs("undo\nrule focus all\nuphold 3\nchallenge 7 too much")
    assert listed(referee)[1:5] == [
        (6, "challenge", "upheld"),
        (7, "forced", "challenged"),
        (8, "house-rule", "replaced"),
        (9, "fix", "undone"),
    ]


def test_one_command_finds_how_it_was_ruled_last_time(referee):
    referee.runs(EVENING + "session start\nruling no dice towers")
    for filters, entries in {
        "COCKED die": [5],
        "trouble": [5, 6],
        "--kind ruling": [5, 11],
        "--status open": [6],
        "--character Titan": [7],
        "--character Pete --kind challenge": [6],
        "--session 1": [11],
    }.items():
        assert [entry for entry, _, _ in listed(referee, filters)] == entries, filters


def test_a_verdict_may_name_the_challenge_and_closes_it(referee):
    referee.runs(EVENING)
    assert [row["on"] for row in referee.reads("status")["challenges"]] == [3]
    assert "#3 is upheld" in referee.does("uphold 6")
    assert referee.reads("status")["challenges"] == []


def test_overturning_leaves_the_past_and_points_to_fix(referee):
    referee.runs(EVENING)
    assert "`fix 3`" in referee.does("overturn 3 the photo shows nine")
    referee.does("expect Pete trouble 1")
    assert (6, "challenge", "overturned") in listed(referee)


def test_overturning_a_house_rule_ends_it_from_now_on(referee):
    check = "check Pete influence 9 --bonus a --bonus b\n"
    referee.runs(f"add Pete 12\nrule modifiers stack\n{check}overturn 2\n{check}audit")
    assert [referee.reads(f"why {n}")["checks"][0]["target"] for n in (3, 5)] == [16, 14]


def test_a_subject_finds_what_names_it_or_was_ruled_while_it_ran(referee):
    referee.runs("""
        add Ann 13
        add "Judge Corvin" 12
        scorn Corvin 1
        dispute row Ann
        ruling no shouting
        close
        ruling --on 3 it stands
        ruling Corvin may nap
        ruling the row is over
        ruling nothing more
        fix 5 --yes --insert ruling no singing
    """)

    def found(focus):
        return [row["entry"] for row in referee.reads(f"rulings --kind ruling {focus}")]

    assert found("--character Corvin") == [7, 8]
    assert found("--dispute row") == [5, 11, 9]
    assert found("--dispute row --character Corvin") == []

from datetime import datetime

from tests.corrections.scenes import MUTINY, PETE, flowing
from tracker.domain.fields import SHEET_FIELDS


def test_why_gives_the_command_its_author_the_dice_and_the_arithmetic(referee):
    command = "check Pete influence 2,3,6 --bonus wine --bonus song --penalty mud"
    referee.runs("add Pete 12\nmodifier Pete bonus gown")
    referee.does(f"{command} --author Bo")
    why = referee.reads("why 3")
    assert (why["command"], why["author"]) == (command, "Bo")
    assert datetime.fromisoformat(why["time"]).tzinfo
    assert why["dice"] == [{"dice": "3d6", "showed": "11 (2,3,6)", "rolled_by": "the table"}]
    [check] = why["checks"]
    modifiers = {modifier["reason"]: modifier["value"] for modifier in check["modifiers"]}
    assert modifiers == {"gown": 2, "wine": 2, "song": 2, "mud": -2}
    assert [check[key] for key in ("base", "net", "target", "margin")] == [12, 2, 14, 3]
    shown = flowing(referee.does("why 3"))
    for fact in ("Bo", "base (influence) 12", "penalty: mud -2", "not stack) +2", "margin 3"):
        assert fact in shown


def test_why_says_when_the_tool_rolled(referee):
    referee.runs("add Pete 12\ncheck Pete command")
    assert "rolled by the tool" in referee.does("why last")


def test_why_gives_each_consequence_with_its_rule_and_source(referee):
    referee.runs("add Pete 12\nscorn Pete 25")
    scorn, marker, check = referee.reads("why 2")["consequences"]
    assert "25 scorn" in scorn["what"] and "10" in marker["rule"] and "margin 3" in check["what"]
    assert [row["source"] for row in (scorn, marker, check)] == ["book", "book", "our reading"]


def test_why_names_the_house_rule_that_decided(referee):
    referee.runs(MUTINY + "rule ties attacker\nconvince Mara Crew 9\nretort Orrin 8")
    cited = [row for row in referee.reads("why 9")["consequences"] if "“ties”" in row["rule"]]
    assert [row["source"] for row in cited] == ["house rule"]


def test_why_lists_every_ruling_challenge_and_correction(referee):
    referee.runs(PETE + "challenge 3 a nine\nruling --on 3 read the photo\noverturn 3 it was")
    referee.does("fix 3 --yes --author Bo --reason misread trouble Pete 9")
    referee.runs("fix 3 --yes --insert note phew\nruling --on 3 oops\nundo\nchallenge 2 other")
    why = referee.reads("why 3")
    assert [row["entry"] for row in why["attached"]] == [5, 6, 7, 9]
    assert [(row["by"], row["command"]) for row in why["versions"]] == [
        ("Ada", "trouble Pete 11"),
        ("Bo", "trouble Pete 9"),
    ]
    assert "misread" in why["versions"][1]["what"]
    assert "inserted it after #3" in referee.does("why 9")
    assert "undone" in referee.does("why 10")


def chain(referee, subject):
    return [(row["entry"], row["value"]) for row in referee.reads(f"why {subject}")]


def test_why_a_field_is_the_chain_of_entries_that_made_it(referee):
    referee.runs(PETE + "focus Pete\nap Pete 3\nscorn Pete 1\nundo\nset Pete influence 13")
    assert chain(referee, "Pete sway") == [(1, 12), (2, 0), (4, 0), (6, 3), (9, 4)]
    assert chain(referee, "Pete trouble") == [(1, 0), (3, 1), (5, 0)]
    assert chain(referee, "Pete owes") == [(2, 1), (3, 0)]
    assert chain(referee, "Pete command") == [(1, 7), (9, 8)]
    referee.does("fix 3 --yes trouble Pete 9")
    assert chain(referee, "Pete sway") == [(1, 12), (2, 0), (4, 4), (6, 7), (9, 8)]


def test_why_follows_a_new_field_through_frequent_events(referee, monkeypatch):
    monkeypatch.setitem(SHEET_FIELDS, "lost", lambda c: c.influence - c.sway)
    referee.runs("add Pete 12\nscorn Pete 2\nscorn Pete 3\nap Pete 1")
    assert chain(referee, "Pete lost") == [(1, 0), (2, 2), (3, 5), (4, 4)]


def test_why_explains_a_disputes_numbers_too(referee):
    referee.runs(MUTINY + "convince Mara Crew 9\nhit bbg\ninterference Orrin")
    assert chain(referee, "mutiny/home sway") == [(5, 0), (8, 2)]
    assert chain(referee, "mutiny tension") == [(4, 0), (8, 1), (9, 2)]


def test_why_refuses_what_it_cannot_explain(referee):
    referee.runs(PETE)
    for command in ("why Pete", "why Pete luck", "why 5", "why 0", "why Nobody sway"):
        referee.is_refused(command, 2)


def test_diff_shows_what_changed_between_two_points(referee):
    def changed(points):
        return {(r["field"], r["before"], r["after"]) for r in referee.reads(f"diff {points}")}

    referee.runs(PETE + "rule focus one")
    assert changed("2 3") == {
        ("trouble", 0, 1),
        ("condition", "steady", "flustered"),
        ("owes", 1, 0),
    }
    assert changed("3 4") == set()
    assert changed("4") == {("focus", "all", "one")}
    assert ("sway", 0, 12) in changed("2 1")


def test_a_session_has_its_part_of_the_whole_chain(referee):
    evening = "scorn Al 1\ncounter Al coin +1\nap Al 1\n"
    lengths = [1, 30, 0, 2, 30]
    referee.runs("add Al 15\n" + "".join(f"session start\n{evening * n}" for n in lengths))
    referee.runs("fix 3 --yes --insert scorn Al 2\nfix 21 --yes --strike\nset Al doubt 2")
    referee.runs("\n".join(f"set Al sway {n}" for n in range(1, 14)))
    for field in "sway", "coin", "doubt":
        whole = referee.reads(f"why Al {field} --all")
        for session in range(1, len(lengths) + 1):
            part = [row for row in whole if row["session"] == session]
            assert referee.reads(f"why Al {field} --session {session}") == part

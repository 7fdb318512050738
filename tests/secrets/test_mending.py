"""A secret that was forgotten can be mended afterwards, and a character entered twice merged."""

import pytest

from tests.secrets.scenes import FEUD, PLOT, SPIES, script
from tracker import TrackerError

VANE = "add xyzzy 14 --command 11; "
KIM = "add Kim; "


def seen(referee):
    views = ["log --all", "replay", "rulings --all", "search xyzz"]
    for number in range(1, referee.entry + 1):
        views += [f"why {number}"]
        views += [f"{v} --at {number}" for v in ("cast", "status", "log", "replay", "sessions")]
    with referee.kept_open():
        return "".join(referee.does(f"{v} --format {f}") for v in views for f in ("table", "json"))


@pytest.mark.parametrize(
    "scene",
    [
        VANE + "undo; add xyzzy 14 --command 11 --known-as Stranger",
        VANE + "fix 3 --yes --reason xyzzy --strike; add xyzzy 14 --known-as Stranger",
        VANE + FEUD + "join xyzzy a; undo --to 2; conceal 3",
        KIM + "set Kim impression xyzzy; fix 4 --yes set Kim reminder xyzzy",
        "add Kim --impression xyzzy; fix 3 --yes --reason xyzzy add Kim --reminder xyzzy",
        "add Kim --impression xyzzy; fix 3 --yes --reason xyzzy add Kim; conceal 3",
        KIM + "set Kim impression xyzzy; fix 4 --yes note --secret xyzzy",
        "note xyzzy; undo; note --secret xyzzy; conceal 3",
        "note xyzzy; undo; ruling --on 3 xyzzy",
        "note xyzzy; fix 3 --yes note --secret xyzzy; undo",
        KIM + VANE + "merge xyzzy Kim --yes; conceal 4",
        KIM + "add Xyzzy; merge Xyzzy Kim --yes; add Xyzzy --secret",
        KIM + "fix 3 --yes add Kim --impression xyzzy; undo; conceal 4",
        "note --secret a; fix 3 --yes --reason xyzzy note --secret b; reveal 4; conceal 4",
        KIM + "fix 3 --yes add Kim --impression xyzzy; fix 3 --yes add Kim; conceal 4",
        "note a; fix 3 --yes note --secret xyzzy; fix 3 --yes --strike; undo; undo",
        "note a; fix 3 --yes note --secret b; fix 3 --yes --reason xyzzy scorn Pete 1; undo --to 3",
        "note a; fix 3 --yes note xyzzy; undo; conceal 3; reveal 3; conceal 4",
        "add Xyzzy; note a; fix 4 --yes --reason xyzzy note b; conceal Xyzzy --known-as Mask",
    ],
)
def test_it_is_gone_from_every_view(referee, scene):
    referee.runs(script(scene))
    shown = seen(referee)
    assert "xyzzy" not in shown.lower()
    assert "influence 14" not in shown and '"influence": 14' not in shown
    assert "xyzzy" in referee.does("log --all --referee").lower()


@pytest.mark.parametrize("line", ["note {}", "set Pete impression {}"])
def test_concealing_an_undone_fix_leaves_all_that_stands(referee, line):
    fix = "fix 3 --yes --reason typo " + line
    scene = [line.format("helo"), fix.format("hello"), fix.format("xyzzy"), "undo", "conceal 5"]
    referee.runs(script("; ".join(scene)))
    assert "xyzzy" not in seen(referee)
    assert "hello" in referee.does("replay") and "typo" in referee.does("rulings")


@pytest.mark.parametrize(
    "scene",
    [
        "note --to Mara xyzzy; undo",
        "note --to Mara xyzzy; fix 3 --yes note --to Pete xyzzy",
        "note --to Pete xyzzy; fix 3 --yes note --to Mara xyzzy; undo",
        "note --to Mara a; fix 3 --yes note --to Mara xyzzy; undo",
        "note --to Pete xyzzy; merge Pete Mara --yes; undo",
    ],
)
def test_a_secret_told_to_the_wrong_player_is_taken_back(referee, scene):
    referee.runs(script(scene))
    for view in ("log --all", "why 3", "why 4", "replay --at 3", "replay --at 4"):
        assert "xyzzy" not in referee.tries(f"{view} --player Mara").out
    assert "xyzzy" in referee.does("log --all --referee")


def test_text_that_stands_must_be_reworded_first(referee):
    referee.runs(script(KIM + "set Kim impression xyzzy; add Spy --secret"))
    assert "`undo` or `fix`" in referee.is_refused("conceal 4")


@pytest.mark.parametrize(
    ("scene", "line", "advice"),
    [
        (SPIES + "dispute plot Spy Mole; reveal Spy; reveal Mole", "taunt Spy Mole 17", "close"),
        (SPIES + PLOT + "reveal Spy; reveal Mole", "taunt Spy Mole 17", "close"),
        (SPIES + "taunt Spy Mole 3", "taunt Pete Mara 3", "drop"),
    ],
)
def test_a_secret_that_is_in_the_way_says_what_to_do(referee, scene, line, advice):
    referee.runs(script(scene))
    assert f"`{advice}`" in referee.is_refused(line)
    referee.runs(f"{advice}\n{line}")


@pytest.mark.parametrize("veil", ["--secret", "--known-as Mask"])
@pytest.mark.parametrize("order", ["add Kel; add Kell {}", "add Kell {}; add Kel"])
def test_one_who_was_revealed_can_be_merged_and_stays_hidden_before(referee, veil, order):
    referee.runs(script(order.format(veil) + "; reveal Kell; reveal Kell --scores; scorn Kel 1"))
    referee.does("merge Kel Kell --yes")
    assert referee.reads("sheet Kell")["sway"] == 7
    assert "Kell" not in referee.does("replay --to 4")
    assert referee.reads("audit")["clean"]
    referee.does("verify")


def test_a_refused_merge_confirms_no_secret_name(referee):
    referee.runs(script(SPIES))
    secret, absent = (referee.is_refused(f"merge {n} Pete --yes", 2) for n in ("Spy", "Sly"))
    assert secret.replace("Spy", "Sly") == absent


@pytest.mark.parametrize(("secret", "absent"), [("Spy", "Sly"), (3, 9)])
def test_nor_does_one_from_python(played, secret, absent):
    campaign, causes = played(SPIES), []
    for duplicate in (secret, absent):
        with pytest.raises(TrackerError) as refused:
            campaign.merge(duplicate, "Pete")
        causes.append(str(refused.value).replace(str(duplicate), ""))
    assert causes[0] == causes[1]


@pytest.mark.parametrize("first", [0, 1])
def test_all_of_a_duplicate_follows_a_merge(referee, first):
    adds = ["add Barkeep --impression stout --reminder xyzzy", "add Hilda --reminder plugh"]
    referee.runs(script(f"{adds[first]}; {adds[1 - first]}; note Barkeep pours"))
    assert "xyzzy" not in referee.does("merge Barkeep Hilda --yes") + seen(referee)
    sheet = referee.reads("sheet Hilda --referee")
    assert (sheet["impression"], sheet["reminder"]) == ("stout", "plugh / xyzzy")
    assert "Barkeep pours" in referee.does("log --character Hilda")


def test_a_clash_shows_in_the_preview_of_a_merge(referee):
    referee.runs("add Barkeep --impression stout\nadd Hilda --impression tall")
    assert "“stout”, gives way to “tall”" in referee.tries("merge Barkeep Hilda").out

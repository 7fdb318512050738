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
    return "".join(referee.does(f"{v} --format {f}") for v in views for f in ("table", "json"))


@pytest.mark.parametrize(
    "scene",
    [
        VANE + "undo; add xyzzy 14 --command 11 --known-as Stranger",
        VANE + "undo; add xyzzy 14 --command 11 --secret",
        VANE + "fix 3 --yes --strike; add xyzzy 14 --known-as Stranger; rename xyzzy Plugh",
        VANE + FEUD + "join xyzzy a; undo --to 2; add xyzzy --secret",
        VANE + "undo; conceal 3",
        VANE + FEUD + "join xyzzy a; undo --to 2; conceal 3",
        KIM + "set Kim impression xyzzy; fix 4 --yes set Kim reminder xyzzy",
        KIM + "set Kim impression xyzzy; undo; conceal 4",
        KIM + "set Kim impression xyzzy; set Kim impression b; fix 4 --yes --strike; conceal 4",
        "add Kim --impression xyzzy; fix 3 --yes add Kim --reminder xyzzy",
        "add Kim --impression xyzzy; fix 3 --yes --reason xyzzy add Kim; conceal 3",
        "session start xyzzy; fix 3 --yes session start Dusk; conceal 3",
        VANE + 'undo; add "xyzzy Black" 14 --known-as Stranger',
        KIM + "set Kim impression xyzzy; fix 4 --yes note --secret xyzzy",
        "note xyzzy; undo; note --secret xyzzy",
        "note xyzzy; undo; note --secret xyzzy; conceal 3",
        "note xyzzy; ruling --on 3 xyzzy; undo; undo; note --to Pete xyzzy",
        "check Pete command 9 --for xyzzy; undo; check Pete command 9 --for xyzzy --secret",
        KIM + 'set Kim impression "is xyzzy"; undo; set Kim reminder "is xyzzy"',
        KIM + "set Kim impression xyzzy; scorn Kim 1; undo --to 3; note --secret xyzzy",
        KIM + "note xyzzy; undo; set Kim reminder xyzzy",
        "add Kim --impression xyzzy; undo; add Kim --reminder xyzzy",
        "add Kim --impression xyzzy; undo; add Kim --reminder xyzzy; undo",
        "note a; note xyzzy; undo; undo; note a; note --secret xyzzy",
        "note xyzzy; note a; undo; note b; undo; undo; note --secret xyzzy",
        "add Vane 14; rename Vane xyzzy; undo --to 2; add xyzzy 14 --known-as Stranger",
        "add Vane 14; rename Vane xyzzy; fix 3 --yes --strike; add xyzzy 14 --secret",
        VANE + 'undo; add xyzzy --secret; add "xyzzy Black" --known-as Stranger',
        KIM + VANE + "merge xyzzy Kim --yes; undo; undo; add xyzzy 14 --secret",
        "note a; fix 3 --yes note xyzzy; undo; note --secret xyzzy",
        KIM + "set Kim impression a; fix 4 --yes set Kim impression xyzzy; undo; conceal 5",
        KIM + "fix 3 --yes add Kim --impression xyzzy; undo; conceal 4",
        "note a; fix 3 --yes --insert note xyzzy; undo; fix 3 --yes --insert note --secret xyzzy",
        KIM + "set Kim impression xyzzy; undo; fix 3 --yes add Kim --reminder xyzzy",
        "note a; fix 3 --yes --insert note xyzzy; undo; conceal 4",
        "note a; fix 3 --yes note xyzzy; ruling --on 3 xyzzy too; undo; undo; note --secret xyzzy",
        "scorn Pete 2; fix 3 --yes --reason xyzzy scorn Pete 3; undo; conceal 4",
        "note a; fix 3 --yes note xyzzy; ruling --on 3 xyzzy too; undo; undo; conceal 4",
        "note --secret a; fix 3 --yes --reason xyzzy note --secret b; reveal 4; conceal 4",
        KIM + "fix 3 --yes add Kim --impression xyzzy; fix 3 --yes add Kim; conceal 4",
        "note a; fix 3 --yes note xyzzy; fix 3 --yes --strike; undo; undo; conceal 4",
        "note a; fix 3 --yes note --secret xyzzy; fix 3 --yes --strike; undo; undo",
        "note a; fix 3 --yes note --secret xyzzy; note b; undo; fix 3 --yes --strike; undo --to 3",
        "note a; fix 3 --yes note --secret b; fix 3 --yes --reason xyzzy scorn Pete 1; undo --to 3",
        "note a; fix 3 --yes note xyzzy; undo; conceal 3; reveal 3; conceal 4",
        "add Xyzzy; note xyzzy did it; undo; conceal Xyzzy --known-as Mask",
    ],
)
def test_it_is_gone_from_every_view(referee, scene):
    referee.runs(script(scene))
    shown = seen(referee)
    assert "xyzzy" not in shown.lower()
    assert "influence 14" not in shown and '"influence": 14' not in shown
    assert "xyzzy" in referee.does("log --all --referee")


@pytest.mark.parametrize("line", ["note {}", "set Pete impression {}"])
def test_concealing_an_undone_fix_leaves_all_that_stands(referee, line):
    fix = "fix 3 --yes --reason typo " + line
    scene = [line.format("helo"), fix.format("hello"), fix.format("xyzzy"), "undo", "conceal 5"]
    referee.runs(script("; ".join(scene)))
    assert "xyzzy" not in seen(referee)
    assert "hello" in referee.does("replay") and "typo" in referee.does("rulings")


@pytest.mark.parametrize("way", ["", "fix 3 --yes --insert ", "fix 3 --yes "])
def test_a_check_that_is_retyped_in_secret_leaves_no_trace_of_its_roll(referee, way):
    check = f"{way}check Pete command 17"
    referee.runs(script(f"check Pete command 3; {check}; undo; {check} --secret"))
    assert "rolled 17" not in seen(referee)
    assert referee.reads("stats Pete --at 4")[0]["mean_roll"] in (None, 3)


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


def test_one_who_was_added_again_in_the_open_points_to_no_mask(referee):
    referee.runs(script('add Tom 9; undo; add Tom 10; add "Tom Black" --known-as Stranger'))
    assert "Stranger" not in referee.does("why 3")


@pytest.mark.parametrize("removal", ["fix 3 --yes --strike", "undo"])
def test_one_who_is_gone_takes_no_name_from_an_undone_fix(played, removal):
    view = played(f"add Kim; fix 3 --yes add Xyzzy; undo; {removal}").view()
    assert view.name(3, view.last) == "Kim"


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


@pytest.mark.parametrize(
    "scene",
    [
        "note xyzzy; undo; note --secret plugh",
        "note xyzzy; undo; note a; note --secret xyzzy",
        "note xyzzy; note --secret xyzzy; undo; undo",
        KIM + "set Kim impression xyzzy; undo; set Kim reminder plugh",
        "check Pete command 9 --for xyzzy; undo; check Mara command 9 --secret",
    ],
)
def test_an_undone_entry_stays_public_before_another_secret(referee, scene):
    referee.runs(script(scene))
    assert "xyzzy" in referee.does("log --all")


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


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ('"Vex Morlock"', '"Lord Vex Morlock"'),
        ('"Vex Morlock"', "Vex"),
        ('"Vex Morlok"', '"Vex Morlock"'),
        ("Morlok", "Morlock"),
    ],
)
@pytest.mark.parametrize("hiding", ["--known-as Stranger", "--secret"])
def test_the_second_try_may_spell_the_name_a_little_otherwise(referee, first, second, hiding):
    referee.runs(script(f"add {first} 14; undo; add {second} 14 {hiding}"))
    shown = referee.does("log") + referee.does("why 3")
    assert "Morlo" not in shown
    assert "influence 14" not in shown


@pytest.mark.parametrize(
    "before",
    [
        'add Orrin 11; add "Captain Orrin" 12; merge --yes "Captain Orrin" Orrin; rename Orrin Tom',
        'add "Captain Orrin" 12; add Orrin 11; merge --yes Orrin "Captain Orrin"',
        'add Orrin 11; undo; add "Captain Orrin" 11',
        "add Orrin 11; undo" + "; note time passes" * 25,
        'add "Orrin White" 11; undo',
    ],
)
def test_a_mask_does_not_pass_to_someone_else_of_that_name(referee, before):
    referee.runs(script(before))
    referee.does('add "Captain Orrin Black" 14 --known-as Stranger')
    assert "Stranger" not in str(referee.reads("log --all")[:-1])


@pytest.mark.parametrize(
    "lines",
    [
        "add Vex 14 --impression xyzzy; impress Pete Vex 9; undo --to 2; add Vex 14 --secret",
        "add Vex 14 --impression xyzzy; impress Pete Vex 9; fix 3 --yes --strike; add Vex --secret",
        "add Vex; add Imp; dispute xyzzy Vex Imp; platform xyzzy Vex; undo --to 2;"
        " add Vex --secret; add Imp --secret",
        "add Vex 12 --impression xyzzy; undo; add Vex 12; set Vex reminder xyzzy",
        "add Vex; impress Pete Vex 9; set Vex impression xyzzy; note hi; fix 3 --yes --strike;"
        " add Vex --secret",
        "add Kim; fix 3 --yes add Kim --impression xyzzy; undo; set Kim reminder xyzzy",
        "note a; fix 3 --yes note xyzzy; undo; note --secret xyzzy",
        "note a; fix 3 --yes --insert note xyzzy; undo; note --secret xyzzy",
    ],
)
def test_the_text_of_a_first_try_goes_with_it(referee, lines):
    referee.runs(script(lines))
    views = [f"{view} --at {at}" for view in ("cast", "disputes") for at in range(3, referee.entry)]
    for view in ("log --all", "why 3", *views):
        assert "xyzzy" not in referee.does(f"{view} --format json"), view


@pytest.mark.parametrize("mending", ["undo", "fix 3 --yes --strike", "fix 3 --yes add Kim"])
def test_an_impression_that_is_taken_out_is_said_to_stay_in_the_log(referee, mending):
    referee.runs(script("add Kim --impression xyzzy"))
    assert "`conceal 3`" in referee.does(mending)
    referee.does("conceal 3")
    assert "xyzzy" not in referee.does("log --all --format json")


def test_an_impression_that_became_a_reminder_needs_nothing_more(referee):
    referee.runs(script("add Kim --impression xyzzy"))
    assert "conceal" not in referee.does("fix 3 --yes add Kim --reminder xyzzy")


def test_a_later_namesake_does_not_uncover_a_first_try(referee):
    referee.runs(script("add Morlok 14; undo; add Morlock 14 --known-as Stranger; add Morlok 9"))
    assert "influence 14" not in referee.does("why 3")


def test_a_first_try_takes_nobody_elses_words_with_it(referee):
    lines = "add Bob --impression tall; add Vex --impression tall; impress Pete Vex 9; undo --to 3"
    referee.runs(script(f"{lines}; add Vex --secret; set Bob impression short"))
    assert referee.reads("sheet Bob --at 5")["impression"] == "tall"

"""Each clause of the rule for secrets, by an example."""

import pytest

from tests.corrections.scenes import flowing

PLAYERS = "add Pete 12 --as player\nadd Mara 13 --as player\n"


def seen(referee, audience=""):
    """All that an audience can read of the entries."""
    views = ["log --all", "rulings --all", "replay", "cast --all", "status --all", "audit"]
    views += [f"why {number}" for number in range(1, referee.entry + 1)]
    with referee.kept_open():
        return " ".join(str(referee.reads(f"{view} {audience}")) for view in views)


@pytest.mark.parametrize(
    "script",
    [
        "note --secret xyzzy; reveal 3; conceal 3; note x; undo --to 4",
        "note xyzzy; conceal 3; note x; undo --to 3",
        "note xyzzy; conceal 3; undo; undo",
        "note xyzzy; conceal 3; undo; redo",
        "note --secret xyzzy; reveal 3; undo",
        "note a; ruling --on 3 xyzzy; conceal 3",
        "note a; ruling --on 3 xyzzy; conceal 3; reveal 3",
        "note a; challenge 3 b; ruling --on 4 xyzzy; conceal 3",
        "note a; conceal 3; challenge 3 xyzzy; reveal 3",
        "note --secret a; challenge 3 xyzzy; overturn 4 xyzzy; reveal 3",
        "note --secret a; fix 3 --yes --reason xyzzy scorn Pete 1",
        "note --secret a; fix 3 --yes --reason xyzzy note b; reveal 3",
        "note a; fix 3 --yes --reason xyzzy note b; conceal 3",
        "note a; fix 3 --yes --reason b note c; ruling --on 4 xyzzy; conceal 3",
        "note xyzzy; fix 3 --yes note b; conceal 3; reveal 3",
        "note xyzzy; fix 3 --yes note --secret b; reveal 3",
        "note xyzzy; fix 3 --yes note --secret b; note x; undo --to 3",
        "note a; ruling --on 3 xyzzy; fix 3 --yes note --secret b",
        "note a; conceal 3; fix 3 --yes note xyzzy",
        "note --secret a; reveal 3; fix 3 --yes note --secret xyzzy",
        "note --secret xyzzy; fix 3 --yes --strike",
        "scorn Pete 1; fix 3 --yes note --secret a; challenge 3 xyzzy; fix 3 --yes scorn Pete 2",
        "fix 2 --yes --insert note --secret a; undo; challenge 3 xyzzy",
        "note a; ruling --on 3 xyzzy; conceal 3; reveal 3; note --secret b; reveal 7",
        "note --secret a; reveal 3; fix 3 --yes note --secret xyzzy; reveal 3 --to Mara",
        "note --secret a; ruling --on 3 xyzzy; fix 4 --yes --strike",
        "fix 2 --yes --reason xyzzy --insert note --secret xyzzy; undo",
        "note --to Mara xyzzy; ruling --on 3 xyzzy; fix 3 --yes note xyzzy",
        "note --secret xyzzy; reveal 3 --to Mara",
        "note --to Pete xyzzy; conceal 3",
        "add xyzzy --secret; undo",
        "add xyzzy --secret; fix 3 --yes add xyzzy 9",
        "add xyzzy --secret; fix 3 --yes --strike",
        "add xyzzy --secret; reveal xyzzy; undo",
        "add xyzzy --secret; reveal xyzzy --known-as Mask; rename xyzzy xyzzy2",
        "add xyzzy --known-as Mask; reveal xyzzy; conceal xyzzy --known-as Mask",
        "add xyzzy --known-as Mask; reveal xyzzy --scores; scorn xyzzy 1; scorn Mask 1",
        "add xyzzy; scorn xy 1; conceal xyzzy; note x; undo --to 4",
        "add xyzzy; taunt xy Pete 3; conceal xyzzy --known-as Mask",
        "add xyzzy --size 3 --secret; promote xyzzy xyzzy2",
        "fix 2 --yes --insert add xyzzy --secret",
        "add Spy --secret; check Pete command 9 --against Spy --for xyzzy; reveal Spy",
        "add Spy --secret; add Two --secret; dispute xyzzy Spy Two; reveal Spy; reveal Two",
        "add Spy --secret; bind xyzzy Spy --intent xyzzy; reveal Spy; damage Spy",
        "add Duke --known-as Mask; counter Mask xyzzy 1; ruling --on 4 xyzzy",
        "add Duke --known-as Mask; check Mask 9 --bonus xyzzy; fix 4 --yes --reason xyzzy 8",
        "add Duke --known-as Mask; set Mask sway 1 --reason xyzzy; reveal Duke",
        "add Duke --speaks xyzzy; conceal --scores; undo; redo",
        "conceal --scores; add Crew --size 2 --speaks xyzzy; promote Crew Bosun; undo --to 3",
        "add Crew --size 2 --speaks xyzzy --known-as Mob; promote Mob Bosun",
        "add Duke --speaks xyzzy --known-as Mask; reveal --scores",
        "add xyzzy --known-as Mask; set xyzzy eliminated yes; taunt Pete Mask 9 --force drama",
    ],
)
def test_it_stays_secret(referee, script):
    referee.runs(PLAYERS + script.replace("; ", "\n"))
    assert "xyzzy" not in seen(referee) + seen(referee, "--player Pete")
    assert "xyzzy" in seen(referee, "--referee")


@pytest.mark.parametrize(
    ("script", "audience"),
    [
        ("note xyzzy; conceal 3; undo", ""),
        ("note a; ruling --on 3 xyzzy; conceal 3; undo", ""),
        ("note --secret a; ruling --on 3 xyzzy; reveal 4", ""),
        ("note --secret a; reveal 3; ruling --on 3 xyzzy", ""),
        ("note a; conceal 3; reveal 3; challenge 3 xyzzy", ""),
        ("note --secret a; fix 3 --yes --reason xyzzy note b; reveal 4", ""),
        ("add Duke --reminder a; ruling --on 3 xyzzy", ""),
        ("add xyzzy; conceal xyzzy; undo", ""),
        ("note a; fix 3 --yes add Duke --impression xyzzy --reminder a", ""),
        ("note --to Pete --to Mara a; fix 3 --yes --reason xyzzy note b", "--player Pete"),
        ("add Spy --secret; scorn Spy 1 --force a; reveal Spy; note xyzzy Spy", ""),
        ("add Spy --secret; check Spy command --for xyzzy; reveal Spy; reveal 4", ""),
        ("add Duke --speaks xyzzy; conceal --scores; reveal Duke --scores", ""),
        ("add Duke --speaks xyzzy --known-as Mask; reveal Duke; reveal --scores", ""),
        ("add Kim --as player --speaks xyzzy; conceal --scores", ""),
        ("note --to Pete --to Mara xyzzy", "--player Pete"),
        ("note --to Pete a; ruling --on 3 xyzzy", "--player Pete"),
        ("note --to Pete a; fix 3 --yes note xyzzy", "--player Pete"),
        ("note --to Mara xyzzy; reveal 3 --to Pete", "--player Pete"),
        ("note --to Mara xyzzy; reveal 3 --to Pete", "--player Mara"),
    ],
)
def test_it_is_known(referee, script, audience):
    referee.runs(PLAYERS + script.replace("; ", "\n"))
    assert "xyzzy" in seen(referee, audience)


def test_a_player_is_not_told_who_else_shares_a_secret(referee):
    referee.runs(PLAYERS + "note --to Pete --to Mara hush")
    assert "Mara" not in str(referee.reads("log --last 1 --player Pete"))


def test_a_players_statistics_count_the_rolls_that_they_can_see(referee):
    referee.runs(PLAYERS + "check Pete command 9 --to Pete\ncheck Pete command 9 --secret")
    referee.runs("check Pete command 9\nconceal last\ncheck Pete command 9 --secret\nreveal last")
    referee.runs("add Spy --secret\ncheck Pete command 9 --against Spy")
    audiences = "", "--player Mara", "--player Pete", "--referee"
    assert [referee.reads(f"stats Pete {a}")[0]["checks"] for a in audiences] == [1, 1, 2, 5]


def test_expect_confirms_no_guess(referee):
    referee.runs(PLAYERS + "check Mara command 12\ncheck Pete command 13 --secret")
    assert len({referee.is_refused(f"expect last roll {guess}") for guess in (12, 13)}) == 1
    referee.does("expect last roll 13 --referee")


def test_a_preview_says_nothing_of_secret_dice(referee):
    referee.runs(PLAYERS + "check Pete command 13 --secret\nroll Pete 2d20 --secret")
    previews = [referee.tries(f"fix 1 --insert rule check-dice 1d{n}").out for n in (12, 13)]
    assert previews[0] == previews[1].replace("1d13", "1d12")
    assert referee.tries("fix 4 99") == referee.tries("fix 4 30")
    assert "2d20" not in referee.is_refused("fix 4 --yes 99")
    assert "2d20" in referee.is_refused("fix 4 --yes --referee 99", status=2)


def test_nothing_tells_who_has_a_reminder(referee):
    said = referee.does("add Duke 13 --reminder x") + seen(referee)
    assert "eminder" not in said.replace("'reminder': None", "")
    assert not referee.reads("log")[0]["secret"]


def test_the_replay_keeps_the_mask_on_until_it_falls(referee):
    referee.runs(PLAYERS + "add Duke --known-as Mask\nscorn Duke 1\nreveal Duke\nscorn Mask 2")
    story = [row["what"] for row in referee.reads("replay")][2:]
    assert ["Duke" in what for what in story] == [False, False, True, True]
    assert "Mask" in story[2] and "Duke" not in referee.does("cast --at 4")
    assert referee.reads("sheet Duke")["sway"] is None


def test_a_secret_character_is_absent_from_the_past_too(referee):
    referee.runs(PLAYERS + "add Spy --secret\nscorn Spy 1\nreveal Spy\nreveal Spy --scores")
    assert "Spy" not in referee.does("cast --at 4") and referee.reads("log")[3]["secret"]
    assert referee.reads("sheet Spy")["sway"] == 7


@pytest.mark.parametrize(
    "line",
    [
        *("taunt Spy Pete 3", "court Pete Spy 9", "ap Pete Spy 1", "impress Pete Spy 9"),
        *(
            "join Spy",
            "bind oath Spy Pete",
            "dispute plot Spy",
            "modifier Pete penalty --with Spy dislike",
        ),
    ],
)
def test_a_secret_character_changes_nothing_public(referee, line):
    referee.runs(PLAYERS + "add Spy --secret\ndispute feud Pete Mara")
    assert "reveal NAME" in referee.is_refused(line)


def test_a_fix_strikes_a_secret_entry_that_would_come_to_change_something_public(referee):
    referee.runs(PLAYERS + "add Spy --secret\ndispute feud Pete\nclose\ndispute plot Spy")
    referee.runs("fix 5 --yes --strike\naudit")
    assert referee.reads("status")["current"]["name"] == "feud"


@pytest.mark.parametrize(
    "line",
    [
        *("note the DÜKE's ring", "check Pete command --bonus Duke", "add Valet --impression Duke"),
        *(
            'dispute "Duke affair" Pete',
            "session start Duke",
            "fix 1 --yes --reason Duke add Pete 11",
        ),
        "fix 1 --yes --insert note the Duke",
    ],
)
def test_public_text_may_not_spell_a_secret_name(referee, line):
    referee.runs(PLAYERS + "add Duke --known-as Mask")
    assert "spells a name" in flowing(referee.tries("run -", line).err)
    assert referee.entry == 3


def test_text_that_is_secret_forced_or_only_similar_may(referee):
    referee.runs(PLAYERS + "add Duke --secret\nnote --secret Duke\nruling --on 4 Duke")
    referee.runs("note --to Pete Duke\nnote a dukedom\nnote --force slip Duke")


def test_conceal_lists_the_text_that_spells_the_name(referee):
    referee.runs(PLAYERS + "add Duke\nnote the duke did it\nnote a dukedom\nnote Duke\nundo")
    assert "name: #4." in referee.does("conceal Duke --known-as Mask")
    assert "Duke" not in referee.does("log --all")


def test_whoever_took_part_in_public_can_only_be_masked(referee):
    referee.runs(PLAYERS + "add Duke\ntaunt Duke Pete 3")
    assert "--known-as" in referee.is_refused("conceal Duke")


@pytest.mark.parametrize("line", ["add Mask", "rename Pete mask", "add Earl --known-as Pete"])
def test_an_alias_is_a_name_like_any_other(referee, line):
    referee.runs(PLAYERS + "add Duke --known-as Mask")
    referee.is_refused(line)


@pytest.mark.parametrize("typed", ["l'Étrangère Grise", "L’ETRANGERE", "l'etr", "grise", "Gri"])
def test_a_mask_is_found_by_any_word_for_as_long_as_it_is_worn(referee, typed):
    referee.does('add Zed 14 --known-as "L\'Étrangère Grise"')
    worn = referee.entry
    assert referee.reads(f'sheet "{typed}"')["name"] == "L'Étrangère Grise"
    referee.does("reveal Zed --known-as Hood")
    assert referee.reads(f'sheet "{typed}" --at {worn}')["name"] == "L'Étrangère Grise"
    assert "No character" in referee.is_refused(["sheet", typed], 2)


def test_so_is_a_mask_that_was_put_on_later(referee):
    referee.does("add Duke 12")
    referee.does("add Greyson 12")
    then = referee.entry
    referee.does('conceal Duke --known-as "Grey Hood"')
    assert "could be Grey Hood or Greyson" in referee.is_refused(f"sheet Gre --at {then}", 2)
    referee.does("reveal Duke")
    assert referee.reads(f"sheet Grey Hood --at {then}")["name"] == "Grey Hood"


def test_a_refusal_speaks_of_a_masked_character_as_players_know_them(referee):
    referee.runs(PLAYERS + "add Duke 14 --known-as Mask\ndispute feud Pete Mara")
    assert "Mask is not present" in referee.is_refused("leave Duke")
    assert "14" not in referee.is_refused("set Duke sway 20")
    assert "14" in referee.is_refused("set Duke sway 20 --referee")


@pytest.mark.parametrize("line", ["sheet Duke", "scorn Duk 1", "sheet Dule", "why Duke sway"])
def test_no_view_or_abbreviation_knows_a_true_name(referee, line):
    referee.runs(PLAYERS + "add Duke --known-as Mask")
    assert "Duke" not in referee.is_refused(line, status=2).partition('".')[2]


@pytest.mark.parametrize("line", ["fix 4 --yes --strike", "fix 4 --yes note x"])
def test_no_fix_takes_back_a_conceal(referee, line):
    referee.runs(PLAYERS + "note a\nconceal 3")
    referee.is_refused(line)


def test_renaming_a_mask_does_not_overwrite_the_true_name(referee):
    referee.runs(PLAYERS + "add Duke --known-as Mask")
    assert "--known-as" in referee.is_refused("rename Mask Hood", status=2)


def test_remarks_that_name_each_other_are_judged(referee):
    referee.runs("ruling a\nruling --on 1 xyzzy\nfix 1 --yes ruling --on 2 b\nconceal 1")
    assert "xyzzy" not in seen(referee)


def test_a_conceal_after_a_reveal_puts_the_secret_character_back(referee):
    referee.runs("add Al\nadd Spy --secret\ncheck Al command --against Spy\nreveal Spy")
    referee.runs("reveal 3 \nconceal 3")
    assert referee.reads("log")[2]["what"] == "A secret."


def test_the_preview_of_a_hidden_change_that_changes_nothing_public_lists_no_entry(referee):
    referee.runs("add Duke 14 --known-as Mask\nset Duke sway 9\nscorn Duke 1\nscorn Duke 2")
    said = referee.does("fix 2 --yes set Duke sway 8") + referee.does("log") + referee.does("why 3")
    assert "orrected" not in said and "differently" not in said
    referee.does("reveal Duke --scores")
    assert "Corrected in #5" in referee.does("why 3")


@pytest.mark.parametrize(
    "line",
    [
        *("check Duke command 13", "roll Duke 1d20 13", "taunt Duke Pete 13", "add Earl 13"),
        *("set Duke trouble 13", "scorn Duke 27", "set Duke influence 13", "counter Duke coin 13"),
    ],
)
def test_no_hidden_number_shows(referee, frozen_clock, line):
    referee.runs(f"conceal --scores\n{PLAYERS.replace('13', '11')}add Duke 14")
    said = referee.does(line) + seen(referee) + str(referee.reads("sheet Duke"))
    assert "13" not in said and "14" not in said
    assert "13" in seen(referee, "--referee")


def test_what_players_see_of_hidden_scores(referee):
    referee.runs(PLAYERS + "add Duke 14 --known-as Mask --impression tall")
    answers = [referee.does(line) for line in ("taunt Duke Pete 3", "hit bbg", "scorn Duke 14")]
    answers += [referee.does(line) for line in ("trouble Duke 18", "focus Duke", "roll Duke 1d6")]
    answers += [referee.does(line) for line in ("set Duke impression pale", "retire Duke")]
    wanted = (
        "margin 5",
        "2 blue",
        "14 scorn",
        "flustered",
        "regains focus",
        "rolls",
        "pale",
        "retires",
    )
    assert [words in answer for words, answer in zip(wanted, answers, strict=True)] == [True] * 8
    assert "owes a trouble check." in answers[2]


def test_a_secret_dispute_shows_nowhere_once_its_people_do(referee):
    referee.runs(PLAYERS + "add Spy 16 --secret\nadd Two --secret\nadd Mob --size 2 --secret")
    referee.runs("dispute xyzzy Spy Two Mob --target 1\nplatform xyzzy2 Spy\nplatform b Two")
    referee.runs("convince Spy Mob 3\nhit bbbb\nscorn Spy 16\ntaunt Spy Two 3\nimpress Spy Mob 3")
    referee.runs("dispute xyzzy3 Two\nreveal Spy\nreveal Two\nreveal Mob\nreveal --scores")
    status, sheet = referee.reads("status --all"), referee.reads("sheet Spy")
    assert "xyzzy" not in seen(referee) + str(sheet) + referee.does("disputes")
    assert (status["owed"], status["current"], sheet["stance"]) == ([], None, "free")
    assert referee.reads("stats Spy")[0]["disputes_won"] == 0
    assert "xyzzy" not in referee.is_refused("history xy", status=2)

"""What is secret does not come out by way of an import, a fix or a reveal of something else."""

from pathlib import Path

import pytest

from tracker import REFEREE, Campaign

PETE = "add Pete 12 --as player\n"
DUKE = PETE + "add Duke 14 --command 11 --known-as Stranger\n"
SPIES = PETE + "add Spy --secret\nadd Mole --secret\n"


def everything(referee):
    views = "log --all", "replay", "rulings", "cast --format csv", "sheet Pete", "why last"
    return "".join(map(referee.does, views))


def updates(referee, rows, *options):
    Path("cast.csv").write_text(rows)
    return referee.does(["import", "cast.csv", "--update", *options])


@pytest.mark.parametrize(
    ("before", "after"),
    [("conceal Bob --scores", ""), ("conceal --scores", ""), ("", "conceal Bob --scores")],
)
def test_a_reminder_stays_secret_when_the_rest_of_its_entry_is_hidden(referee, before, after):
    referee.runs(f"{PETE}add Bob 14\n{before}")
    said = updates(referee, "name,influence,reminder\nBob,13,xyzzy")
    number = referee.entry
    referee.runs(after)
    assert "xyzzy" not in said + everything(referee) + referee.does("sheet Bob")
    referee.does(f"reveal {number}")
    assert "xyzzy" in referee.does("sheet Bob")


def test_a_dry_run_confirms_no_guess_at_a_hidden_score(referee):
    referee.runs(DUKE)
    right, wrong = (
        updates(referee, f"name,influence\nStranger,{n}", "--dry-run") for n in (14, 13)
    )
    assert right == wrong


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("threaten Duke Pete 2,2,3", "threaten Pete Duke"),
        ("check Duke command 7", "check Pete command"),
        ("roll Duke 2d6 7", "roll Pete 2d6"),
    ],
)
def test_hidden_dice_do_not_pass_to_someone_who_rolls_openly(referee, old, new):
    referee.runs(DUKE + old)
    assert "Its dice are hidden" in referee.is_refused(f"fix 3 {new}")
    assert "9" in referee.does(f"fix 3 --yes {new} 9")


@pytest.mark.parametrize("new", ["check Duke perform", "check Pete command --secret"])
def test_hidden_dice_carry_over_where_they_stay_hidden(referee, new):
    referee.runs(f"{DUKE}check Duke command 17\nfix 3 --yes {new}")
    assert "rolled 17" in referee.does("why 3 --referee")
    assert "rolled 17" not in everything(referee)


def test_hidden_dice_do_not_hold_up_a_fix_that_needs_none(referee):
    referee.runs(f"{DUKE}check Duke command 17\nfix 3 --yes scorn Pete 1\nexpect Pete sway 11")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("note --secret x", "--insert note a sneeze"),
        ("scorn Stranger 3", "scorn Stranger 4"),
        ("check Duke command 9", "--insert note a sneeze"),
        ("add Bob --reminder x", "add Bob 9"),
    ],
)
@pytest.mark.parametrize("audience", ["", "--referee"])
def test_the_reason_of_a_public_fix_is_public_text(referee, old, new, audience):
    referee.runs(DUKE + old)
    refusal = referee.is_refused(f"fix 3 {audience} --yes --reason 'the Duke did' {new}")
    assert "Reword the reason" in refusal


def test_the_reason_of_a_secret_fix_may_spell_a_name(referee):
    referee.runs(f'{DUKE}note --secret x\nfix 3 --yes --reason "the Duke did" note --secret y')
    assert "the Duke did" in referee.does("log --referee") and "Duke" not in everything(referee)


@pytest.mark.parametrize(
    "line",
    [
        "scorn Pete 1 --force 'the Duke insists'",
        "add Bob 19 --force 'the Duke insists'",
        "add Bob 19 --impression 'the Duke’s man' --force 'a giant'",
    ],
)
def test_a_force_for_something_else_lets_no_name_through(referee, line):
    referee.runs(DUKE)
    assert "spells a name" in referee.is_refused(line)


@pytest.mark.parametrize(
    ("secret", "reveal"),
    [
        ("note --secret the Duke did it", "reveal 3"),
        ('add Bob --reminder "the Duke\'s man"', "reveal 3"),
        ('add Cook --secret --impression "cook to the Duke"', "reveal Cook"),
        ('add Earl --secret --impression "an Earl in a cloak"', "reveal Earl --known-as Hood"),
        ('modifier Stranger bonus "the Duke ring"', "reveal Stranger --scores"),
        ('counter Stranger "Duke coin" 1', "reveal Stranger --scores"),
        ('check Duke command 9 --bonus "a Duke"', "reveal Stranger --scores"),
        ("add Bob 14\nconceal --scores\nlearn Bob Duke", "reveal --scores"),
    ],
)
def test_what_a_reveal_would_show_is_public_text(referee, secret, reveal):
    referee.runs(DUKE + secret)
    assert "would show text" in referee.is_refused(reveal)
    referee.does(f"{reveal} --force 'they guessed'")


@pytest.mark.parametrize(
    "script",
    [
        "note --secret the Duke did it\nreveal 3 --to Pete",
        "note --secret the Duke did it\nreveal Duke\nreveal 3",
        "note --secret the Duke did it\nreveal Duke --scores",
        "note --force known the Duke did it\nreveal Duke --scores",
        'add Earl --secret --impression "an Earl in a cloak"\nreveal Earl',
        'add Cook --secret --reminder "cook to the Duke"\nreveal Cook\nreveal Cook --scores',
        'add Cook --secret --impression "cook to the Duke"\nreveal --scores',
    ],
)
def test_a_reveal_that_shows_no_more_of_a_name_goes_ahead(referee, script):
    assert "Recorded" in referee.runs(DUKE + script)


@pytest.mark.parametrize(
    ("setup", "new"),
    [
        (SPIES + "dispute row Pete", "dispute plot Spy Mole"),
        (SPIES + "note x", "bind oath Spy"),
        (PETE + "add Cult 9 --size 5 --secret\nadd Bob", "promote Cult Bob"),
        (PETE + "add Bob", "add Bob --known-as Hood"),
        (DUKE, "add Duke --secret"),
        (DUKE, "dispute row Pete"),
        (DUKE, "bind oath Pete"),
        (PETE + "conceal --scores\nadd Bob", "dispute row Pete"),
    ],
)
def test_a_fix_puts_no_veil_on_what_players_saw(referee, setup, new):
    referee.runs(setup)
    assert "A fix does not" in referee.is_refused(f"fix last --yes {new}")


@pytest.mark.parametrize(
    ("setup", "new"),
    [
        (SPIES + "dispute plot Spy Mole", "dispute scheme Spy Mole"),
        (SPIES + "note x", "dispute row Pete"),
        (SPIES, "add Mole 9 --secret"),
        (DUKE, "add Duke 13 --known-as Stranger"),
        (PETE + "add Cult 9 --size 5 --secret\npromote Cult Bob", "promote Cult Rob"),
    ],
)
def test_a_fix_within_the_same_veil_goes_ahead(referee, setup, new):
    referee.runs(setup)
    referee.does(f"fix last --yes {new}")
    assert new.split()[1] in referee.does("log --referee")


def test_a_veil_that_is_left_on_a_dispute_breaks_no_view(referee):
    referee.runs(f"{PETE}dispute row Pete\nfix 2 --yes add Bob\nconceal Bob --scores\nundo --to 2")
    assert "row" in referee.does("status")


def test_an_entry_that_is_revealed_from_backstage_replays(referee):
    referee.runs("add Duke --secret\nscorn Duke 1\nreveal Duke\nreveal Duke --scores\nreveal 2")
    for view in "replay", "replay --character Duke", "history Duke", "why 2":
        assert "Duke" in referee.does(view)


@pytest.mark.parametrize("line", ["hit Duke", "scorn Pete Duke", "add Bob Duke"])
def test_a_script_does_not_repeat_a_name_that_is_out_of_place(referee, line):
    referee.runs(f"{DUKE}threaten Duke Pete 7")
    status, _, error = referee.tries("run -", stdin=line)
    assert status == 2 and "Duke" not in error


def test_only_the_referee_is_given_an_entrys_seal(referee):
    referee.runs(f"{PETE}note x\nundo")
    with Campaign.open(referee.location) as campaign:
        assert all(entry.head.seal for entry in campaign.view(audience=REFEREE).recorded(1, 3))
        assert not any(e.head.seal or e.head.script for e in campaign.view().recorded(1, 3))

"""What is said of a secret stays secret, and a reason can be made secret afterwards."""

import pytest

from tests.secrets.scenes import script
from tests.secrets.test_taken_back import seen

ASK = "check Pete command --ask"


@pytest.mark.parametrize(
    "scene",
    [
        # A fix does not turn a secret roll into the answer to an ask.
        f"{ASK}; check Pete command 9; check Pete command 12 --reason xyzzy; conceal 5"
        "; fix 4 --yes --strike",
        f"note a; check Pete command 9 --bonus xyzzy; conceal 4; fix 3 --yes --insert {ASK}",
        f"{ASK}; check Pete command 9 --secret --reason xyzzy; fix 4 --yes check Pete command 9",
        f"{ASK}; roll Mara 2d6 --secret --reason xyzzy; fix 4 --yes check Pete command 9",
        # The reason of an entry that changed the game.
        "scorn Pete 3 --reason xyzzy; conceal 3",
        "scorn Pete 3 --reason xyzzy; conceal 3; fix 3 --yes scorn Pete 2",
        "scorn Pete 3 --reason xyzzy; conceal 3; reveal 3 --to Mara",
        "scorn Pete 3 --reason xyzzy; conceal 3; reveal 3; conceal 3",
        "set Pete sway 3 --reason xyzzy; conceal 3",
        "add Vex --reminder spy --reason xyzzy; conceal 3",
        "add Kim; add Zed --reason xyzzy; conceal 4; merge Kim Zed --yes",
        "add Kim --reason xyzzy; add Zed; conceal 3; merge Kim Zed --yes",
        "add Mob --size 3; add Kim; promote Mob Zed --reason xyzzy; conceal 5; merge Kim Zed --yes",
        "scorn Pete 1 --reason xyzzy; conceal 3; note --to Pete --on 3 a"
        "; fix 5 --yes note --to Pete --on 3 b; fix 3 --yes scorn Pete 2",
        # A reason that is given later.
        "scorn Pete 3 --reason a; conceal 3; note --on 3 xyzzy",
        "scorn Pete 3 --reason a; conceal 3; note --on 3 xyzzy; reveal 3",
        "scorn Pete 3 --reason a; note --on 3 xyzzy; conceal 3",
        "scorn Pete 3 --reason a; note --on 3 b; ruling --on 4 xyzzy; conceal 3",
        "scorn Pete 3 --reason a; conceal 3; reveal 3 --to Mara; note --on 3 xyzzy",
        "note a; conceal 3; note --on 4 xyzzy",
        "scorn Pete 3; undo; note --on 4 xyzzy",
        "scorn Pete 3; fix 3 --yes --reason a scorn Pete 2; note --on 4 xyzzy; conceal 3",
        "scorn Pete 3; fix 3 --yes --reason a --strike; conceal 3; note --on 4 xyzzy",
        "add Duke --known-as Hood; scorn Pete 3 --reason a; conceal 4; note --on 4 Duke xyzzy",
        "note --secret a; reveal 3; note --on 4 xyzzy; conceal 3",
        # The reason for a fix.
        "scorn Pete 1; fix 3 --yes --reason xyzzy scorn Pete 2; conceal 3",
        "scorn Pete 1; fix 3 --yes --reason xyzzy --strike; conceal 3",
        "check Pete command 9; fix 3 --yes --reason xyzzy 12; conceal 3",
        "fix 2 --yes --reason xyzzy --insert scorn Pete 2; conceal 3",
        "add Kim; add Zed; merge Kim Zed --yes --reason xyzzy; conceal 3",
        # What is said of a secret, or of what was taken back whole.
        "note a; conceal 3 --reason xyzzy",
        "add Voss; conceal Voss --known-as xyzzy; undo",
        "note --secret a; reveal 3 --reason xyzzy; conceal 3",
        "note --open a; note --open b; complete 3 4 --reason xyzzy; conceal 4",
        "note --open a; note --open b; complete 3 4; note --on 5 xyzzy; conceal 4",
        "note a; ruling --on 3 xyzzy; fix 3 --yes --strike",
        "check Pete command 9; note --on 3 xyzzy; fix 3 --yes --strike",
    ],
)
def test_only_the_referee_reads_it(referee, scene):
    referee.runs(script(scene))
    assert "xyzzy" in referee.does("log --all --referee")
    assert "xyzzy" not in seen(referee, "--player Pete")
    assert not referee.reads("search xyzzy")
    referee.does("audit")


def test_a_concealed_reason_leaves_the_play_in_sight_and_can_be_revealed(referee):
    referee.runs(script("scorn Pete 3 --reason xyzzy"))
    assert "Any reason or reminder in entry #3 is made secret" in referee.does("conceal 3")
    assert "Pete takes 3 scorn" in referee.does("why 3")
    assert "(hidden: reason)" in referee.does("log --referee")
    referee.does("reveal 3 --to Mara")
    assert "xyzzy" in referee.does("why Pete sway --player Mara")
    referee.does("reveal 3")
    assert "xyzzy" in referee.does("why Pete sway")


def test_a_ruling_outlasts_a_concealed_reason_and_a_later_reason_can_be_revealed(referee):
    scene = "scorn Pete 3 --reason a; ruling --on 3 fair; note --on 3 xyzzy; conceal 3"
    referee.runs(script(scene))
    assert "fair" in referee.does("rulings")
    referee.does("reveal 5")
    assert "xyzzy" in referee.does("why 3")


def test_remarks_that_a_conceal_reached_are_listed_as_secrets(referee):
    scene = (
        "scorn Pete 3 --reason a; note --on 3 b; note --open c; complete 5; conceal 3; conceal 5"
    )
    referee.runs(script(scene))
    assert {4, 5, 6} <= {row["entry"] for row in referee.reads("log --secrets --referee")}


def test_a_concealed_reason_makes_no_name_public(referee):
    referee.runs(script('add Duke; scorn Pete 3 --reason "Duke glares"'))
    assert "#4" in referee.does("conceal Duke --known-as Hood")
    referee.does("conceal 4")
    assert "spells a name" in referee.is_refused("note Duke smiles")


def test_a_fix_is_concealed_through_its_entry(referee):
    referee.runs(script("note a; fix 3 --yes --reason typo note xyzzy"))
    assert "`conceal 3`" in referee.is_refused("conceal 4")


def test_a_reveal_does_not_choose_between_a_reminder_and_a_reason(referee):
    referee.runs(script("add Zed --reminder xyzzy --reason late; conceal 3"))
    assert "both the reminder and the reason" in referee.is_refused("reveal 3")
    referee.does("reveal 3 --force both")
    assert "xyzzy" in referee.does("why 3")


def test_the_fix_of_a_secret_remark_leaves_its_subject_public(referee):
    referee.runs(script("note --secret plan; note --on 3 a; reveal 3; fix 4 --yes note --on 3 b"))
    assert "plan" in referee.does("why 3")


@pytest.mark.parametrize("readers", ["--secret", "--to Mara"])
def test_notes_with_other_readers_are_completed_apart(referee, readers):
    referee.runs(script(f"note --open a; note --open {readers} b"))
    assert "same readers" in referee.is_refused("complete 3 4")
    referee.runs("complete 3\ncomplete 4")


@pytest.mark.parametrize("fix", ["note --secret xyzzy", "--strike"])
def test_a_fix_that_is_revealed_before_its_entry_does_not_show_it(referee, fix):
    referee.runs(script(f"session start; note --secret xyzzy; fix 4 --yes {fix}; reveal 5"))
    assert "xyzzy" not in referee.does("recap") + seen(referee)


def test_a_recap_tells_a_fix_once_it_and_its_entry_are_revealed(referee):
    referee.runs(script("session start; note --secret a; fix 4 --yes note b; reveal 4; reveal 5"))
    assert "#5" in referee.does("recap")

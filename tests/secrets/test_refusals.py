"""What a campaign with secrets refuses, what it lets through, and how much a refusal says."""

import pytest

from tests.secrets.scenes import FEUD, MARA, MASK, PETE, PLOT, SPIES, script
from tracker import REFEREE, TrackerError
from tracker.commands import Note, Scorn, Trouble
from tracker.domain.dice import Roll
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.rules.disclosures import AddUnseen, RevealCharacter
from tracker.domain.rules.register import Challenge, Ruling
from tracker.domain.rules.scorn import Impress
from tracker.journal.store import StorageError

UNSAID = "the reason is secret"
SPELT = "spells a name"
CROSSES = "involves a secret character"
VARN = 'add "Duke Varn" --known-as Mask; '


@pytest.mark.parametrize(
    ("scene", "line", "cause"),
    [
        (MASK, "set Mask sway 99", UNSAID),
        (MASK + "impress Duke Pete 3", "impress Duke Pete 3", UNSAID),
        (MASK + "impress Duke Pete 3", "impress Duke Pete 99", UNSAID),
        (MASK + "threaten Mask Pete 3", "hit bbb", UNSAID),
        ("add Imp 8; conceal --scores; threaten Imp Pete 3", "hit bb", UNSAID),
        (MASK + "threaten Mask Pete 3; hit bb", "fix 5 --yes hit b", UNSAID),
        (MASK + "threaten Mask Pete 3", "hit bbb --referee", "takes 2 effect dice"),
        (MASK + "threaten Pete Mask 3", "hit bbb", "takes 2 effect dice"),
        (SPIES, "trouble Spy 9", UNSAID),
        (SPIES + "dispute plot Spy Mole; close", "resume plot", UNSAID),
        (SPIES + FEUD, "join Spy nowhere", UNSAID),
        (MASK + FEUD + "close", "resume feud", "feud is closed"),
        (MASK, "trouble Pete 9", "Pete owes no trouble check"),
        (MASK, "add Pete --secret", "already"),
        (VARN, 'add "Duke Varn" 14 --known-as Hood --command 3', "Their sheet breaks a rule"),
        (VARN, 'add "Duke Varn" 9 --secret --speaks Aa --speaks Bb', "Their sheet breaks a rule"),
        (VARN + "note --open --secret a; note --open b", "complete 5 4", "same readers"),
        ("note a; undo", "fix 3 note b", "was undone"),
        (MASK, "add Earl 19 --secret --referee", "19"),
        (MASK + "add Bob; rename Bob Rob", "fix 4 --yes --insert trouble Rob 9", "Bob owes no"),
        (MASK, "add Bob --reminder x --impression Duke", SPELT),
        (VARN, "ruling Varn lied", SPELT),
        (SPIES + "taunt Pete Mara 3", "taunt Spy Mole 3 --force x", CROSSES),
        ("", "fix 1 --yes --insert add Duke --known-as Pete", "taken"),
        ("", "ruling --on 9 x", "no entry"),
        ("scorn Pete 1", "reveal 3", "not secret"),
        ("add Al --reminder x; reveal 3; conceal Al", "reveal 3", "do not know yet"),
        ("add Bob --reminder x; reveal 3; conceal 3", "conceal 3", "cannot be secret"),
        ("scorn Pete 1; fix 3 --yes scorn Pete 2", "conceal 3", "cannot be secret"),
        ("", "reveal Pete", "know that name already"),
        (MASK, "reveal Duke --known-as Mask", "know that name already"),
        ("check Pete command 9 --secret", "fix 3 --yes taunt Pete Mara 99", UNSAID),
    ],
)
def test_it_is_refused(referee, scene, line, cause):
    referee.runs(script(scene))
    before, refusal = referee.entry, referee.tries(line)
    assert cause in refusal.err and refusal.status and referee.entry == before


@pytest.mark.parametrize(
    "scene",
    [
        MASK + "trouble Pete 9 --force drama",
        MASK + "note --secret --force Duke x",
        MASK + "note --force Duke Duke",
        VARN + "session start varn",
        SPIES + "modifier Spy penalty --with Pete x",
        "add Bob; scorn Bob 1; taunt Bob Pete 18; fix 5 --yes taunt Mara Pete 18; conceal Bob",
        "note --to Pete x; challenge 3 y; conceal 4",
        MASK + 'add Mob --size 3; conceal --scores; promote Mob "Duke Hunter" --force x',
        "ruling x",
        "add Bob; rename Bob Rob; fix 3 --yes --insert scorn Rob 1",
        MASK + "ap Pete Mara 1; fix 4 --yes ap Pete 2",
        MASK + "note x; add Ann --secret --impression Duke",
        MASK + "add Bob --as player; conceal --scores; counter Bob a 1; set Bob kind personality; "
        "counter Bob Duke 1",
        MASK + SPIES + 'note x; bind oath Spy; rename oath "Duke oath"',
        SPIES + PLOT + "convince Spy Mob 3; reveal Spy; drop",
    ],
)
def test_it_is_let_through(referee, scene):
    referee.runs(script(scene))
    assert referee.reads("audit")["clean"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (Scorn(PETE, 1, to=[PETE]), "cannot be secret"),
        (Note("x", to=[99]), "only to a player"),
        (Challenge(0, "x"), "no entry"),
        (Ruling("x", on=99), "no entry"),
        (RevealCharacter(0), "No character"),
        (RevealCharacter(99), "No character"),
        (AddUnseen("Earl", known_as=" Hood "), "taken"),
    ],
)
def test_python_meets_the_same_guard(played, command, cause):
    with pytest.raises(TrackerError, match=cause):
        played(SPIES).record(command, audience=REFEREE)


def test_a_refusal_from_python_names_no_secret_character(played):
    with pytest.raises(TrackerError, match=UNSAID):
        played(SPIES).record(Trouble(3), audience="Pete")


def test_a_players_challenge_is_never_refused_for_the_name_in_it(played):
    assert played(MASK).challenge(PETE, 1, "is it the Duke?") == 4


def test_a_verdict_on_a_challenge_is_on_the_entry_that_was_challenged(played):
    view = played("note x; challenge 3 y; uphold 4").view()
    assert view.state.verdicts[3].status == "upheld"


def test_a_fix_in_the_same_script_changes_which_name_is_secret(referee):
    scene = MASK + "rename Duke Baron; note x; fix 4 --yes rename Duke Earl; note Earl"
    assert SPELT in referee.tries("run -", stdin=script(scene)).err


@pytest.mark.parametrize(
    ("scene", "new", "is_lent"),
    [
        ("check Pete command 9 --secret", "check Mara perform", True),
        ("check Pete command 9 --secret", "taunt Pete Mara", False),
        ("check Pete command 9 --to Pete", "taunt Pete Mara", False),
        ("check Pete command 9", "taunt Pete Mara", True),
        (SPIES + "taunt Spy Mole 9", "taunt Spy Mole --bonus x", True),
        (MASK + "check Duke command 9 --secret", "check Pete command", True),
        (MASK + "check Pete command 9", "check Mara command", True),
    ],
)
def test_which_dice_a_fix_takes_over(played, referee, scene, new, is_lent):
    campaign = played(scene)
    number = campaign.last
    referee.does(f"fix {number} --yes {new}")
    events = campaign.view(audience=REFEREE).entry(number).events
    (roll,) = (event.roll for event in events if isinstance(event, CheckRolled))
    assert (roll == Roll.parse("9")) == is_lent


def test_damage_is_never_passed_off_as_a_secret(played):
    campaign = played(MASK)

    def fails(sides):
        raise StorageError(campaign._journal.store, "is full.", "")

    campaign.roller = fails
    with pytest.raises(StorageError):
        campaign.record(Impress(PETE, MARA))

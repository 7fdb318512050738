"""Two short campaigns that differ in one secret give the table the same bytes."""

import re

import pytest
from msgspec.structs import replace

from tests.corrections.sitting import records
from tests.referee import Referee
from tracker import Campaign

PLAYERS = "add Pete 12 --as player\nadd Mara 13 --as player\n"
MASK = "add Duke 12 --known-as Mask\n"
SPIES = "add Spy 12 --secret\nadd Mole 12 --secret\n"
PLOT = "add Mob --secret\ndispute plot Spy Mole Mob --target 1\nplatform a Spy\nplatform b Mole\n"
FEUD = "dispute feud Pete Mara\nplatform a Pete\nplatform b Mara\n"
VIEWS = "status --all", "cast", "log --all", "replay", "stats", "disputes", "rulings", "audit"

# <one|other> is what the two campaigns have in that place.
PAIRS = {
    "a reason": MASK + "set --reason <poison|drink> Duke eliminated yes",
    "a masked one's new name": MASK + "rename Duke <Earl|Baron>\nscorn Mask 1",
    "the margin that is owed": MASK + "set Duke sway <1|2>\nscorn Mask 5",
    "why an entry is struck": "add Duke <12|13> --known-as Mask\n"
    + "scorn Mask 14\ntrouble Mask 18\nrename Duke <Earl|Baron>\nfix 4 --yes --strike",
    "why a rule was waived": "add <Duke|Earl> 12 --known-as Mask\n"
    + "set Mask eliminated yes\ntaunt Pete Mask 9 --force drama",
    "a reaction": MASK + "impress Duke Pete 3\nmodifier Duke <bonus|penalty> --with Pete x",
    "a hidden counter": MASK + "\n".join(f"counter Duke c{n} <1|2>" for n in range(34)),
    "a secret win": SPIES + PLOT + "convince Spy Mob 3\nhit <bb|gg>",
    "a secret debt": SPIES + "scorn Spy <1|20>",
    "a secret attack": SPIES + "taunt Spy Mole <3|18>",
    "a secret check after a fix": SPIES + "check Spy command 9\nfix 5 --yes <3|18>\nreveal Spy",
    "a secret verdict": "note --secret x\nchallenge 3 y\n<uphold 3|note --secret z>",
    "a concealed challenge": "note x\n<challenge 3 y|ruling --on 3 y>\nconceal 3",
    "a mask on one who was secret": SPIES
    + "check Spy command <3|18>\nreveal Spy\nconceal Spy --known-as Hood",
    "an unmasking that is taken back": MASK
    + "reveal Duke --known-as <Fox|Owl>\n"
    + "conceal Duke --known-as Mask",
    "a reminder": "set Pete reminder <poison|drink>",
    "a reason for fixing hidden dice": MASK
    + "check Mask command 18\nfix 4 --yes --reason <poison|drink> <17|16>",
    "whom a masked one follows": "add Spy --known-as Hood --follows <Pete|Mara>",
    "whether a reminder is kept, after a fix": "add Bob <--reminder x|>\n"
    + "fix 3 --yes --reason typo add Bob 9",
    "the reason for another reminder": "add Bob --reminder x\n"
    + "fix 3 --yes --reason <poison|drink> add Bob --reminder y",
    "what follows a revealed reminder": "add Bob --reminder x\nreveal 3\n"
    + "<set Bob reminder later|note --secret y>",
    "a name that was undone": "add <Duke|Earl> 14\nscorn <Duke|Earl> 1\nundo --to 2\n"
    + "add <Duke|Earl> 14 --known-as Mask",
    "a name that was struck": "add <Duke|Earl> 14\nscorn <Duke|Earl> 1\nfix 3 --yes --strike\n"
    + "add <Duke|Earl> 14 --secret",
    "a dispute's name that was undone": "dispute <Duke|Earl> Pete\nundo\nadd <Duke|Earl> --secret",
    "a title that was fixed": "session start <Duke|Earl>\nfix 3 --yes session start Dusk\n"
    + "add <Duke|Earl> --secret",
    "a label that was struck": "counter Pete <Duke|Earl> 1\nfix 3 --yes --strike\n"
    + "add <Duke|Earl> --secret",
    "a bonus that was undone": "check Pete command 9 --bonus <Duke|Earl>\nundo\n"
    + "add <Duke|Earl> --secret",
    "an old reason for a fix": "note a\nfix 3 --yes --reason <Duke|Earl> note b\n"
    + "add <Duke|Earl> --secret",
    "an old reason that forced nothing": "scorn Pete 1 --force <Duke|Earl>\n"
    + "add <Duke|Earl> --secret",
    "a masked one who is inserted": "fix 1 --yes --insert add <Duke|Earl> 12 --known-as Mask",
    "a reminder beside a mask": "conceal Pete --known-as Hood\n"
    + "add Bob --follows Pete <--reminder x|>",
    "the reason for other hidden scores": MASK
    + "fix 3 --yes --reason <poison|drink> add Duke 13 --known-as Mask",
    "a hidden score that is forced": MASK + "<set Mask influence 20 --force x|note --secret x>",
    "a hidden change to a later entry": MASK
    + "scorn Mask 1\nfix 3 --yes --insert <set Mask sway 9|note --secret x>",
    "whether a hidden change reached another's entry": MASK
    + "ap Mask Pete 1\nfix 3 --yes --insert <set Mask sway 9|note --secret x>",
    "whether a secret is a fix": "note --secret x\n<fix 3 --yes|> note --secret y",
    "whom a fix reaches in secret": SPIES
    + "note x\n<scorn Spy 20|note --secret y>\nfix 5 --yes rule check-dice 1d12\n"
    + "taunt Spy Mole 3\nfix 5 --yes rule check-dice 1d20",
    "whose word a waiver passed over": "add <Duke|Earl> 12 --known-as Mask\nadd Crew\n"
    + "dispute feud Pete Mara Mask Crew --debate\nplatform a Pete Mask\nplatform b Mara\n"
    + "speaker Mask\nconvince Pete Crew 18 --force drama",
    "who lost in secret": SPIES + PLOT + "convince Spy Mob 3\nhit <bb|gg>\nreveal Mole",
    "an impression on a secret one": SPIES
    + "<impress Spy Mole 3|note --secret x>\nreveal Spy\n"
    + "reveal Spy --scores",
    "what a secret one owes": SPIES + "scorn Spy <1|20>\nscorn Pete 20",
    "a hidden reaction": MASK + "<modifier Duke penalty --with Pete x|note --secret x>",
}


def shown(referee):
    names = [row["name"] for row in referee.reads("cast")]
    whys = (f"why {number}" for number in range(1, referee.entry + 1))
    sheets = [f"sheet {name}" for name in (*names, "Duke")]
    then = ("status", "cast", "sessions", "disputes", "log", *sheets)
    past = (f"{view} --at {at}" for at in (3, referee.entry - 1) for view in then)
    views = [*VIEWS, *whys, *sheets, *past]
    with referee.kept_open():
        outcomes = [
            referee.tries(f"{view}{form}") for view in views for form in ("", " --format json")
        ]
    return [re.sub(r"\d\d:\d\d(:\d\d)?", "", "\n".join(map(str, one))) for one in outcomes]


def given_to_python(referee):
    with Campaign.open(referee.location) as campaign:
        view = campaign.view()
        numbers = range(1, view.last + 1)
        entries = [*view.corrected(1, view.last), *view.fixes(1, view.last)]
        entries += (version for number in numbers for version in view.versions(number))
        yield from (replace(entry, head=replace(entry.head, time="")) for entry in entries)
        yield from (records(view.at(number).state, entries_too=True) for number in numbers)
        yield from (records(frame.state) for frame in view.frames(1, view.last))
        yield from (
            (view.tally(number), view.visibility(number)) for number in view.state.cast.scan()
        )


@pytest.mark.parametrize("script", PAIRS.values(), ids=PAIRS)
def test_the_table_cannot_tell_them_apart(tmp_path, script):
    pair = []
    for side in "12":
        (tmp_path / side).mkdir()
        referee = Referee.begin(tmp_path / side / "inn.db")
        referee.runs(PLAYERS + re.sub(r"<(.*?)\|(.*?)>", "\\" + side, script))
        pair.append([*shown(referee), *given_to_python(referee)])
    for one, other in zip(*pair, strict=True):
        assert one == other


@pytest.mark.parametrize(
    ("setup", "line", "cause"),
    [
        ("add Duke", "note --to Duke x", "only to a player"),
        (MASK, "conceal Duke --scores", "hidden already"),
        (MASK, "reveal Pete --scores", "public already"),
        (SPIES, "conceal Spy", "secret already"),
        (SPIES + "scorn Spy 1", "reveal 5", "do not know yet"),
        ("note --to Pete x", "reveal 3 --to Pete", "already"),
        ("challenge 1 x", "conceal 3", "cannot be secret"),
        (MASK, "dispute Mask Pete Mara", "already"),
        (SPIES + FEUD, "join Spy a", "secret"),
    ],
)
def test_what_the_guard_refuses(referee, setup, line, cause):
    referee.runs(PLAYERS + setup)
    assert cause in referee.is_refused(line, 2 if "--to Duke" in line else 1)


def test_a_reminder_may_spell_a_true_name(referee):
    referee.runs(PLAYERS + MASK + 'add Ann --reminder "serves Duke"')
    assert "serves Duke" in referee.does("sheet Ann --referee")


def test_a_rename_after_an_unmasking_keeps_its_line(referee):
    referee.runs(PLAYERS + MASK + "rename Duke Earl\nreveal Earl\nrename Earl Baron")
    log = referee.does("log")
    assert "rename Earl Baron" in log and "Duke" not in log


@pytest.mark.parametrize("veil", ["--secret", "--known-as Mask"])
def test_a_refused_score_of_an_unseen_newcomer_is_not_repeated(referee, veil):
    refusal = referee.is_refused(f"add Duke 19 {veil}")
    assert "19" not in refusal and "7 to 16" in refusal


@pytest.mark.parametrize(
    ("setup", "line"), [("conceal --scores", "add Duke 19"), (MASK, "fix 1 --yes add Duke 19")]
)
def test_nor_is_any_other_that_would_be_hidden(referee, setup, line):
    referee.runs(setup)
    refusal = referee.is_refused(line)
    assert "19" not in refusal and "7 to 16" in refusal
    assert "cannot be 19" in referee.is_refused("add Kim 19 --as player")

"""Carrying one copy's entries into another: only those that come out the same."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from tests.corrections.play import Play, seeds
from tests.corrections.sitting import Sitting
from tests.referee import Referee
from tests.storage.tools import commands, exported, lines_of, restored
from tracker import REFEREE, TABLE, Audience, Campaign
from tracker.domain.entry import Secrecy
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names


@pytest.fixture
def laptop(evening):
    return restored(Path("laptop.db"), evening)


def carried(ours, theirs):
    """Run the other's tail, and give the answer to writing it."""
    Path("tail.txt").unlink(missing_ok=True)
    answer = ours.does(f"restore {theirs.location} --catch-up --tail tail.txt")
    ours.does("run tail.txt")
    return answer


def left_out(answer):
    found = re.search(r"Not carried: ([^.]*)\.", answer)
    return [int(number) for number in re.findall(r"\d+", found[1])] if found else []


def parted(referee, both, here, there):
    """The other copy, once each has recorded its own script."""
    referee.runs(f"add Ann 13 --as player --negotiate 11\nadd Bob 12 --as player\n{both}")
    other = Referee(shutil.copy(referee.location, "other.db"))
    referee.runs(here.replace("; ", "\n"))
    other.runs(there.replace("; ", "\n"))
    return other


THEIR_EVENING = '''
add Duke 14 --known-as Stranger --reminder "says ""aye"""
check --author Bea Mara negotiate
note --to Pete the key is under the mat
scorn Pete 20
auto
note the Stranger leaves
conceal 28
set Renée reminder xyzzy
scorn Mara 2
fix 31 --yes --reason "a slip" scorn Mara 3
note a mistake
undo
challenge 24 too high
'''


def test_the_three_steps_lose_nothing(played, laptop):
    played.runs("note here\nrename Mara Marian\nadd Cook")
    laptop.runs(THEIR_EVENING)
    answer = carried(played, laptop)
    assert "Not carried" not in answer and "xyzzy" not in answer

    assert "has run this copy's tail" in laptop.is_refused(
        ["restore", str(played.location), "--catch-up", "--tail", "back.txt"]
    )
    laptop.runs("rename Mara Marian\nadd Cook")
    ours, theirs = (
        {c["name"]: c | {"id": 0} for c in one.reads("cast --referee")} for one in (played, laptop)
    )
    assert ours == theirs
    log, secrets = played.does("log --all"), played.does("log --all --referee")
    assert "under the mat" not in log and "under the mat" in played.does("log --player Pete")
    assert "Stranger leaves" not in log and "Stranger leaves" in secrets and "Duke" not in log
    assert "Bea" in played.does("why 27") and "too high" in played.does("why 27")
    totals = [
        [x["data"]["roll"]["total"] for x in lines_of(exported(one)) if x["type"] == "check-rolled"]
        for one in (played, laptop)
    ]
    assert totals[0] == totals[1]

    laptop.does(["restore", str(played.location), "--catch-up", "--overwrite", "--yes"])
    assert exported(laptop) == exported(played)


CASES = {
    "a fix of a secret that was revealed here": (
        "note --secret mild",
        "reveal 3",
        "fix 3 --yes note --secret xyzzy; note kept",
        [4],
    ),
    "a reveal of a secret that was fixed here": (
        "note --secret mild",
        "fix 3 --yes note --secret xyzzy",
        "reveal 3",
        [4],
    ),
    "a reveal of a name that was changed here": (
        "add Duke --known-as Hood",
        "rename Duke Xyzzy --referee",
        "reveal Duke",
        [4],
    ),
    "a reveal of scores that were changed here": (
        "add Duke\nconceal --scores",
        "counter Duke xyzzy 3",
        "reveal --scores",
        [5],
    ),
    "another by the same name": (
        "",
        "add Guard",
        "add Guard --secret; counter Guard xyzzy 7; note kept",
        [3, 4],
    ),
    "another outcome": (
        "",
        "set Ann negotiate 8",
        "check Ann negotiate 10; challenge 3 no",
        [3, 4],
    ),
    "other readers": (
        "add Duke 12",
        "note here",
        "counter Duke coin 1; undo --to 2; add Duke 12 --secret; counter Duke xyzzy 1",
        [4, 5, 6, 7],
    ),
    "a remark on what was fixed here": (
        "note one",
        "fix 3 --yes note two",
        "ruling --on 3 so",
        [4],
    ),
    "an undo of a shared entry": ("note one", "note here", "note xyzzy; undo --to 2", [4, 5]),
    "a fix that comes out otherwise": (
        "",
        "set Bob sway 2",
        "scorn Ann 1; fix 3 --yes scorn Bob 5",
        [3, 4],
    ),
    "a newcomer's leader, and a merge": (
        "",
        "add Cook; add Mate",
        "add Ned --as player; add Nedd --as player; add Dog --follows Ann; set Dog follows Ned;"
        " scorn Nedd 1; merge Nedd Ned --yes",
        [],
    ),
    "a whole evening in each": (
        "",
        "session start; scorn Ann 1; session end",
        "session start; scorn Bob 20; auto; session end",
        [],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_only_what_comes_out_the_same_is_carried(referee, case):
    *scripts, expected = CASES[case]
    other = parted(referee, *scripts)
    assert left_out(carried(referee, other)) == expected
    script = Path("tail.txt").read_text("utf-8")
    assert re.findall(r"NOT CARRIED, #(\d+)", script) == list(map(str, expected))
    assert "xyzzy" not in (referee.does("log --all") + referee.does("cast")).lower()
    giving_way = other.tries("restore test.db --catch-up --overwrite")
    assert giving_way.status == bool(expected)
    if expected:
        assert re.findall(r"^#(\d+)", giving_way.out, re.MULTILINE) == list(map(str, expected))


def test_both_outcomes_are_told_and_no_secret(referee):
    there = "check Ann negotiate 10; check Ann negotiate 9 --secret --for xyzzy"
    other = parted(referee, "", "set Ann negotiate 8", there)
    answer = carried(referee, other)
    both = r"There: [^#]*against negotiate 11[^#]*Success\.[\s#]*Here: [^#]*Failure"
    assert re.search(both, answer) and "xyzzy" not in answer
    assert len(re.findall(both, Path("tail.txt").read_text("utf-8"))) == 2


@pytest.mark.parametrize(
    ("both", "here", "there"),
    [
        ("", "scorn Bob 5", "scorn Bob 3 --reason Xyzzy; undo"),
        ("", "scorn Bob 5", "scorn Bob 3 --reason Xyzzy; fix 3 --yes --strike"),
        ("note a", "note b", "note Xyzzy; undo --to 2"),
        ("note a", "note b", "add Xyzzy; undo --to 2"),
        ("note --open Xyzzy", "conceal 3", "complete 3"),
        ("note --open Xyzzy", "undo", "complete 3"),
        ("note --open --secret Xyzzy", "note b", "reveal 3; complete 3"),
        ("add Xyzzy 14", "conceal Xyzzy --known-as Hood", "check Xyzzy command 9"),
        ("add Xyzzy 14", "scorn Xyzzy 1", "conceal Xyzzy --known-as Hood"),
        ("add Xyzzy 14", "conceal Xyzzy", "scorn Xyzzy 1"),
        ("add Xyzzy 14 --known-as Hood", "note b", "reveal Hood; scorn Xyzzy 1"),
    ],
)
def test_the_table_hears_nothing_that_either_copy_hides(referee, both, here, there):
    parted(referee, both, here, there)
    assert "Xyzzy" in referee.tries("restore other.db --catch-up --referee").out
    answer = referee.does("restore other.db --catch-up --tail tail.txt")
    answer += referee.does("restore other.db --catch-up --overwrite --yes")
    assert "Xyzzy" not in answer and "With --referee" in answer


@pytest.mark.parametrize("secret", ["note --secret a", "add Zed --secret"])
def test_a_new_secret_leaves_the_other_entries_in_sight(referee, secret):
    parted(referee, "", "note here", f"{secret}; note there")
    assert "Note: there" in referee.tries("restore other.db --catch-up").out


def test_an_entry_that_the_referee_takes_in_by_hand_counts_as_carried(referee):
    other = parted(referee, "", "scorn Ann 1", "scorn Ann 2; note kept")
    referee.does("restore other.db --catch-up --tail tail.txt")
    referee.runs(Path("tail.txt").read_text("utf-8").replace("# scorn", "scorn"))
    referee.runs("expect Ann sway 10")
    other.does("restore test.db --catch-up --overwrite")


def test_a_line_that_the_referee_adds_does_not_count_as_an_entry_left_out(referee):
    other = parted(referee, "", "scorn Ann 1", "scorn Ann 2")
    referee.does("restore other.db --catch-up --tail tail.txt")
    referee.runs(Path("tail.txt").read_text("utf-8") + "note by hand")
    assert "add --yes" in other.is_refused("restore test.db --catch-up --overwrite")


def test_an_undo_that_is_left_out_is_not_offered_since_it_would_take_back_ours(referee):
    other = parted(referee, "note both", "note here", "undo")
    assert left_out(carried(referee, other)) == [4]
    assert "\n# undo" not in Path("tail.txt").read_text("utf-8")


def test_a_difference_that_the_words_do_not_show_is_said(referee):
    both = "check Ann negotiate --ask"
    other = parted(referee, both, "check Ann negotiate 4", "check Ann negotiate 9")
    assert "Here: The same in words" in carried(referee, other)


def test_a_tail_that_release_3_wrote_is_not_carried_twice(referee):
    other = parted(referee, "", "note here", "note there")
    seal = other.reads("verify")["seal"][:32]
    script = f"# Another copy's entries, up to the seal {seal}\nnote there\n"
    Path("old.txt").write_text(script, "utf-8")
    referee.does("run old.txt")
    assert "earlier release" in referee.is_refused("restore other.db --catch-up --tail tail.txt")


def test_a_text_that_a_script_cannot_hold_is_not_changed(on_file, laptop):
    on_file.does("note here")
    laptop.does(["note", "two\nlines"])
    assert left_out(carried(on_file, laptop)) == [23] and commands(on_file)[-1] == "note here"


def test_a_tail_is_run_once_and_only_where_it_was_tried(on_file, laptop):
    on_file.does("note here")
    laptop.runs("add Cook")
    on_file.does("restore laptop.db --catch-up --tail tail.txt")
    assert "already exists" in on_file.is_refused("restore laptop.db --catch-up --tail tail.txt")
    assert "another copy" in laptop.is_refused("run tail.txt")
    on_file.does("note meanwhile")
    assert "Write it again" in on_file.is_refused("run tail.txt")
    carried(on_file, laptop)
    assert "already run" in on_file.is_refused("run tail.txt")
    assert "already been run" in on_file.does("restore laptop.db --catch-up --tail again.txt")
    laptop.runs("counter Cook coin +10\nfix 23 --yes add Cook 9")
    on_file.does("rename Cook Chef")
    assert left_out(carried(on_file, laptop)) == [25]
    on_file.runs("expect Chef coin 10")


def test_a_line_that_names_an_entry_is_not_run_once_one_above_is_deleted(referee):
    there = "note --secret one; note --secret two; note --secret three; reveal 4"
    parted(referee, "", "note here", there)
    referee.does("restore other.db --catch-up --tail tail.txt")
    script = Path("tail.txt").read_text("utf-8")
    Path("tail.txt").write_text(re.sub(".* one\n", "", script), "utf-8")
    assert "written to follow" in referee.is_refused("run tail.txt")


def readings(location):
    """For each audience, what it reads of each entry. Entries and sessions lose their numbers."""
    with Campaign.open(location) as campaign:
        cast = campaign.view(audience=REFEREE).state.cast.scan().values()
        players = [Audience(one.id) for one in cast if one.kind == "player" and one.id < 9]
        found = {}
        for audience in [REFEREE, TABLE, *players]:
            view = campaign.view(audience=audience)
            entries = map(view.entry, range(1, view.last + 1))
            found[audience] = {entry.number: _read(view, entry) for entry in entries}
        return found


class Reading(NamedTuple):
    """`name_hidden` is the referee's mark. `unmasked` counts those concerned who are known now."""

    told: str
    undone: bool
    name_hidden: bool
    unmasked: int


def _read(view, entry):
    names = Names(view).at(entry)
    told = account(replace(entry, withheld=entry.withheld & ~Secrecy.NAME), names)
    told = told.replace("the tool ", "").replace("rolled ", "")
    if reader := view.audience.player:  # They may have a mask in only one copy.
        told = told.replace(f"Told to {names(reader)}.", "Told to the reader.")
    name_hidden = Secrecy.NAME in entry.withheld
    if entry.struck or entry.is_correction:
        told = str((bool(entry.struck), entry.hidden))
        name_hidden = False
    told = re.sub(r"(#|[Ee]ntry |[Ss]ession )\d+", "#", told)
    unmasked = sum(view.mask(who, view.last) == "" for who in entry.concerned)
    return Reading(told, entry.undone, name_hidden, unmasked)


def true_names(location, shared):
    """The names of the characters and disputes that both copies have. A fix may change one."""
    with Campaign.open(location) as campaign:
        state = campaign.view(audience=REFEREE).state
        records = state.cast.scan() | state.disputes.scan()
        return {subject: one.name for subject, one in records.items() if subject <= shared}


def assert_reads_alike(here, there, our_names):
    assert here.told == re.sub(r"N\d{5}", lambda name: our_names.get(name[0], name[0]), there.told)
    assert here.undone == there.undone
    # A later `reveal` lifts the mark, and may be in only one copy.
    if here.unmasked == there.unmasked:
        assert here.name_hidden == there.name_hidden


def known(referee):
    """The generated names and texts that each reader finds. Each is used only once."""
    found = {}
    with Campaign.open(referee.location) as campaign:
        for reader in (TABLE, Audience(1), Audience(2)):
            view = campaign.view(audience=reader)
            shown = [*map(view.entry, range(1, view.last + 1)), view.cast()]
            found[reader] = set(re.findall(r"N\d{5}", repr(shown)))
    return found


class Intrigue(Play):
    """Play with many more secrets, and no rename, since that rewords what a copy has carried."""

    SECRETS = [
        *["note --secret {new}", "reveal {hideable}", "conceal {hideable}"] * 2,
        "note --to {eldest} {new}",
        "add {new} --secret",
        "add {new} --known-as {new}",
        "conceal {who} --known-as {new}",
        "conceal {who} --scores",
        "reveal {who} --referee",
        "reveal {who} --scores --referee",
        *["check players command --for {new} --ask", "impress {eldest} {who} --ask"],
        *["away {eldest}", "away {eldest} --back", "auto --reason {new}"],
    ]

    def moves(self, state):
        if len(state.cast.scan()) >= 5 and self.rng.random() < 0.25:
            return self.SECRETS
        moves = super().moves(state)
        return [move for move in moves if not move.startswith("rename")]


SECRETS = """
add Ann --as player
add Bob --as player
add N90001 --secret
add N90002 --known-as N90003 --size 4
note --secret N90004
note --to Ann --open N90005
"""
CHANGING = [
    *["fix {hideable} --yes note --secret {new}", "rename {who} {new} --referee"] * 2,
    *["counter {who} {new} 1 --reason {new}", "set {who} impression {new}"] * 2,
    *["note --on {hideable} {new}", "complete {open_note} --reason {new}"],
    *["promote {group} {new} --referee", "merge {who} {who} --yes --referee"],
    *["add {new} --secret", "note --secret {new}", "undo", "redo"],
]
DISCLOSING = [
    *["reveal {hideable}", "reveal {who} --referee", "reveal {who} --scores --referee"] * 4,
    *["reveal {hideable} --to {player}", "reveal {who} --known-as {new} --referee"],
    *["conceal {hideable}", "conceal {who} --known-as {new}", "conceal {who}"],
    *["conceal --scores", "reveal --scores"],
]


class Plot(Play):
    """Play that only changes, hides and shows the few `SECRETS`."""

    def __init__(self, sitting, seed):
        super().__init__(sitting, seed)
        for line in SECRETS.strip().splitlines():
            sitting.does(line)
            self.script[sitting.entry] = line

    def moves(self, state):
        return self.usual if self.rng.random() < 0.8 else CHANGING + DISCLOSING

    def mostly(self, moves):
        self.usual = moves
        return self.steps(6)


def part(game, here, there):
    """Let two copies play on from a game, each in its own way. Gives a referee for each."""
    game.sitting.close()
    script, referees = game.script, []
    for name, play in (("ours.db", here), ("theirs.db", there)):
        game.sitting = Sitting(Path(shutil.copy("fork.db", name)))
        game.script = dict(script)
        play(game)
        game.sitting.close()
        referees.append(game.sitting.shell)
    return referees


@pytest.mark.parametrize("seed", seeds(12))
def test_nobody_reads_what_neither_copy_showed_them(seed):
    game = Plot(Sitting(Path("fork.db")), seed)
    ours, theirs = part(
        game, lambda game: game.mostly(CHANGING), lambda game: game.mostly(DISCLOSING)
    )
    before, there = known(ours), known(theirs)

    carried(ours, theirs)

    for reader, words in known(ours).items():
        assert words <= before[reader] | there[reader], reader


@pytest.mark.parametrize("seed", seeds(4))
def test_each_carried_entry_reads_as_it_did(seed):
    game = Intrigue(Sitting(Path("fork.db")), seed).steps(25)
    shared = game.sitting.entry
    ours, theirs = part(
        game,
        lambda game: game.stumble(seed % 3 * 4).steps(1),
        lambda game: game.steps(15).stumble(15),
    )
    before, there = readings("ours.db"), readings("theirs.db")
    names, their_names = true_names("ours.db", shared), true_names("theirs.db", shared)
    our_names = {their_names[one]: names[one] for one in names.keys() & their_names.keys()}

    named = left_out(carried(ours, theirs))

    here = readings("ours.db")
    number, made = len(before[TABLE]), {}
    for line in Path("tail.txt").read_text("utf-8").splitlines():
        if origin := re.match(r"# The other copy's entry (\d+)", line):
            original = int(origin[1])
        elif line and not line.startswith("#"):
            number += 1
            made.setdefault(original, []).append(number)
    assert sorted([*made, *named]) == list(range(shared + 1, theirs.entry + 1))
    for audience in here.keys() & there.keys() & before.keys():
        for original, numbers in made.items():
            if len(numbers) == 1:
                assert_reads_alike(here[audience][numbers[0]], there[audience][original], our_names)
    assert ours.reads("audit")["clean"]


@pytest.mark.parametrize("seed", seeds(3))
def test_a_copy_that_only_took_notes_carries_all_that_the_other_played(somewhere, seed):
    sitting = Sitting(Path("theirs.db"))
    game = Intrigue(sitting, seed).steps(25)
    ours = restored(somewhere(), "theirs.db")
    game.steps(50)
    sitting.close()
    ours.runs("note ours\n" * 3)

    assert not left_out(carried(ours, sitting.shell)), Path("tail.txt").read_text("utf-8")
    assert ours.reads("cast --all --referee") == sitting.shell.reads("cast --all --referee")
    sitting.shell.does(["restore", str(ours.location), "--catch-up", "--overwrite"])
    assert exported(sitting.shell) == exported(ours) and sitting.shell.reads("verify")

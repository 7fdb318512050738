"""A veil hides no more than it must, and what is left of an entry is marked as what it is."""

import pytest

from projections.indexes.tallies import Tally
from tests.corrections.sitting import records
from tests.referee import SAMPLE, Referee
from tests.secrets.scenes import FEUD, MASK, PETE, PLOT, SPIES, script
from tracker import REFEREE, TABLE, Campaign
from tracker.domain.rules.compound import UpdateCast
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.state import OwnRoster

HIDDEN = "(secret)"


@pytest.mark.parametrize(
    ("scene", "number", "line"),
    [
        (MASK + "scorn Duke 1", 4, "scorn Mask 1"),
        (MASK + "scorn Duke 25", 4, "scorn Mask 25"),
        (MASK + "ap Duke 1", 4, HIDDEN),
        (MASK + "ap Duke Pete 1", 4, "ap Mask Pete 1"),
        (MASK + "focus Duke", 4, "focus Mask"),
        (MASK + "focus Duke Pete; reveal Duke", 4, "focus Mask Pete"),
        (MASK + "set Pete sway 4 --reason paper", 4, "set Pete sway 4 --reason paper"),
        ('add Duke --known-as "The Mask"; taunt Duke Pete 18', 4, 'taunt "The Mask" Pete …'),
        ("add Al; ap Pete Al 1; undo; conceal Al", 4, "ap Pete …"),
        ("add Mob --size 3 --known-as Hoods; promote Mob Bob", 4, "promote Hoods Bob …"),
        (MASK + "note --force x Duke", 4, "note Duke"),
        (
            "conceal Pete --known-as Hood; add Bob --follows Pete --reminder x",
            4,
            "add Bob 8 --follows Hood",
        ),
        ("note a; fix 3 --yes --strike", 4, "fix 3 --yes --strike"),
        (MASK + "fix 3 --yes --reason x --strike", 4, "fix 3 --yes --strike"),
        ("add Bob --reminder x; add Rob; merge Bob Rob --yes", 5, "merge Bob Rob"),
        (
            "add Bob; conceal --scores; undo --to 2; add Al --as player; undo",
            6,
            "(taken back)",
        ),
        (SPIES + "scorn Spy 1; reveal Spy; reveal 5", 5, "scorn Spy …"),
        (SPIES + "scorn Spy 1; reveal Spy; reveal 5; conceal 5", 5, HIDDEN),
        ("check Pete command 9 --secret --force x", 3, HIDDEN),
        ("set Pete eliminated yes; check Pete command 9 --secret --force x", 4, HIDDEN),
        ("note poison; fix 3 --yes set Pete reminder poison", 3, HIDDEN),
        ("note --to Pete x; ruling --on 3 y; reveal 3", 4, HIDDEN),
        (FEUD + "add Bob; dispute plot Bob; undo; conceal Bob", 7, HIDDEN),
        ("note --secret x; reveal 3 --to Pete", 4, HIDDEN),
        ("note x; conceal 3; ruling --on 3 y; undo; undo", 5, HIDDEN),
        ("note a; fix 3 --yes note --secret b; undo; ruling --on 3 y", 6, HIDDEN),
    ],
)
def test_the_line_that_the_table_reads(played, scene, number, line):
    (entry,) = played(scene).view().recorded(number, number)
    assert entry.head.line == line


@pytest.mark.parametrize(
    ("scene", "view", "text"),
    [
        (MASK + "reveal Duke --scores", "why 3", "influence 12"),
        (MASK + "scorn Pete 15", "status", "margin 3"),
        (MASK + "scorn Duke 15", "sheet Mask", "trouble Mask ROLL"),
        (MASK + "bind oath Duke Pete", "sheet Mask", "oath"),
        (MASK + "conceal Duke", "cast", "Pete"),
        (
            MASK + "scorn Pete 1; fix 4 --yes --insert scorn Pete 2; fix 4 --yes scorn Pete 3; "
            "undo; undo",
            "why 5",
            "scorn",
        ),
        (MASK + "taunt Pete Mara 3", "status", "taunt"),
        (MASK + "counter Pete coin 7", "sheet Pete", "coin"),
        (MASK + "impress Pete Mara 3; modifier Mara penalty --with Pete x", "sheet Pete", "Mara"),
        (MASK + "note x", "sheet Duke --at 3 --referee", "Duke"),
        ("add Mob --size 3; conceal --scores; promote Mob Bob", "why 5", "2 strong"),
        ("conceal --scores; add Bob; scorn Bob 50", "log", "eliminated"),
        ("add Mob --size 3 --secret; promote Mob Bob; reveal Bob", "cast", "Bob"),
        ("add Mob --size 3; promote Mob Bob; note x", "why 4", "influence"),
        (SPIES + "dispute plot Spy Mole; fix 5 --yes add Bob", "cast", "Bob"),
        ("add Spy --secret; note x; reveal Spy --known-as Hood", "cast --at 4", "Mara"),
        (
            SPIES + "note x; taunt Spy Mole 18; fix 5 --yes --insert dispute feud Pete",
            "disputes",
            "feud",
        ),
        (
            SPIES + "dispute plot Spy Mole; fix 4 --yes --insert dispute feud Pete Mara",
            "disputes",
            "feud",
        ),
        (MASK + "session start --force x Duke; note y", "sessions --at 4", "Duke"),
        (MASK + 'add "Duke Hunter" --force x; note y', "log", "Duke Hunter enters"),
        (MASK + 'add "Duke Hunter" --force x; note y', 'sheet "Duke Hunter" --at 4', "Hunter"),
        (MASK + 'dispute "Duke Hunt" Pete --force x; close', "why 5", "Duke Hunt"),
        (MASK + "taunt Duke Pete 18; fix 4 --yes --strike", "why 4", "Struck"),
        ("note --to Pete xyzzy; fix 3 --yes note plugh", "why 3 --player Pete", "plugh"),
        ("note --to Pete x; fix 3 --yes note --to Mara xyzzy", "why 3 --player Mara", "xyzzy"),
        ("add Bob --reminder xyzzy; reveal 3; set Bob reminder y; reveal 5", "why 3", "xyzzy"),
    ],
)
def test_it_still_shows(referee, scene, view, text):
    referee.runs(script(scene))
    assert text in referee.does(view)


@pytest.mark.parametrize(
    ("scene", "is_hidden"),
    [
        ("conceal Pete --scores; conceal --scores; reveal --scores", True),
        (
            "set Pete kind personality; conceal --scores; set Pete kind player; reveal --scores",
            False,
        ),
        (
            "set Pete kind personality; conceal --scores; set Pete kind player; reveal --scores; "
            "conceal --scores",
            False,
        ),
    ],
)
def test_a_word_on_every_denizen_frees_only_a_player_whom_one_has_bound(played, scene, is_hidden):
    campaign = played(scene)
    assert campaign.view().scores_hidden(PETE) == is_hidden
    assert not campaign.view(audience=REFEREE).scores_hidden(PETE)


@pytest.mark.parametrize(
    ("scene", "audience", "secret", "cut"),
    [
        (MASK + "scorn Pete 1", REFEREE, False, False),
        (MASK + "scorn Duke 1", REFEREE, False, True),
        (MASK + "scorn Duke 1", TABLE, False, False),
        (MASK + "check Duke command 9 --secret", REFEREE, True, False),
        ("add Bob --reminder x", REFEREE, True, True),
        ("add Bob --reminder x", TABLE, False, False),
        ("note --to Pete x", "Pete", True, False),
        ("note --secret x; fix 3 --yes note --secret y", REFEREE, True, False),
    ],
)
def test_how_the_last_entry_is_marked(played, scene, audience, secret, cut):
    view = played(scene).view(audience=audience)
    entry = view.entry(view.last)
    assert (entry.secret, entry.partly_secret, entry.hidden) == (secret, cut, False)


@pytest.mark.parametrize(
    "scene",
    [
        "add Bob --reminder x; reveal 3; fix 3 --yes add Bob --reminder xyzzy",
        "note --to Pete x; fix 3 --yes --reason xyzzy note --to Mara y",
    ],
)
def test_a_new_wording_is_not_for_those_who_saw_the_old(played, scene):
    view = played(scene).view(audience="Mara")
    assert "xyzzy" not in str([*view.recorded(1, view.last), *view.corrected(1, view.last)])


@pytest.mark.parametrize(
    "scene",
    [
        "note --secret x; reveal 3 --to Pete --to Mara",
        MASK + "check Pete command 9 --to Pete --to Mara; conceal Mara --known-as Hood",
        MASK + "roll Pete 2d6 7 --to Pete --to Mara; reveal Duke --scores",
        MASK + "reveal Duke --scores; check Duke command 9 --to Pete --to Mara",
    ],
)
def test_nobody_learns_who_else_was_told(played, scene):
    view = played(scene).view(audience="Pete")
    entries = list(view.recorded(3, view.last))
    told = [event.players for e in entries for event in e.events if hasattr(event, "players")]
    assert set(map(tuple, told)) == {(PETE,)}
    assert not any("Mara" in entry.head.line or entry.head.command for entry in entries)


def test_a_secret_keeps_its_first_author_when_it_is_fixed(played, referee):
    campaign = played("note --secret x")
    referee.does("--author Bea fix 3 --yes note --secret y")
    assert campaign.view().entry(3).head.author == campaign.view().entry(1).head.author


def test_why_an_entry_is_struck_is_said_unless_it_is_near_a_veil(played):
    campaign = played(
        MASK + "scorn Duke 13; trouble Duke 9; scorn Pete 13; trouble Pete 9; focus Duke; "
        "fix 4 --yes --strike; fix 6 --yes --strike"
    )
    table, truth = campaign.view(), campaign.view(audience=REFEREE)
    assert table.entry(5).struck == "The rules do not allow it." != truth.entry(5).struck
    assert [table.entry(n).struck for n in (4, 7, 8)] == [truth.entry(n).struck for n in (4, 7, 8)]
    assert table.entry(5).events == table.entry(7).events == []
    campaign.fix(5, None)
    assert campaign.view().entry(5).withdrawn


def test_the_referee_alone_is_told_of_a_veil(played):
    campaign = played(MASK + SPIES + "dispute plot Spy Mole")
    table, truth = campaign.view(), campaign.view(audience=REFEREE)
    assert [tuple(truth.visibility(who))[:2] for who in (3, 4)] == [(False, "Mask"), (True, "")]
    assert [tuple(table.visibility(who))[:2] for who in (3, 4)] == [(False, "")] * 2
    assert (truth.unknown_names(), table.unknown_names()) == (["Duke", "Spy", "Mole"], [])
    assert [table.name(n, table.last) for n in (3, 4, 6)] == ["Mask", "someone", "someone"]


@pytest.mark.parametrize(
    "scene",
    [
        FEUD + "taunt Pete Mara 3; hit bb; note --secret x; challenge 3 y",
        MASK + FEUD + "join Duke a; scorn Duke 13; trouble Duke 18; rename Duke Earl; reveal Earl",
        SPIES + PLOT + "convince Spy Mob 3; hit bb; reveal Spy --known-as Hood; note x",
        "add Bob --reminder x; reveal 3; set Bob reminder y; reveal 5; " + MASK,
    ],
)
@pytest.mark.parametrize("audience", [TABLE, REFEREE])
def test_a_replay_passes_through_what_its_audience_saw(played, scene, audience):
    view = played(scene).view(audience=audience)
    for entry, state, touched in view.frames(2, view.last):
        then = view.at(entry.number).state
        assert all(state.cast[who] == then.cast[who] for who in then.cast.scan())
        assert (state.cast.scan(), state.disputes.scan()) == (
            then.cast.scan(),
            then.disputes.scan(),
        )
        assert touched == {subject for subject in entry.head.about if subject > 0}


def test_a_secret_bystander_changes_nothing_else(tmp_path, frozen_clock):
    seen = []
    for name, first in (("plain", "note --secret x"), ("veiled", "add Xyzzy --secret")):
        referee = Referee.begin(tmp_path / f"{name}.db")
        referee.runs(SAMPLE.read_text("utf-8") + f"\n{first}\n")
        with Campaign.open(referee.location) as campaign:
            view = campaign.view()
            states = [records(view.at(n).state) for n in range(1, view.last, 3)]
            entries = [(e.head.line, e.events) for e in view.recorded(1, view.last)]
            seen.append((states, entries, list(map(view.tally, view.state.cast.scan()))))
    assert seen[0] == seen[1]


def test_nobody_is_seen_to_follow_one_who_was_concealed(played):
    state = played("add Al --as player; add Bob --follows Al; conceal Al").view().state
    assert not state.cast[4].follows


def test_hurt_and_elimination_show_through_hidden_scores(played):
    view = played(MASK + "taunt Pete Duke 3; hit gg; scorn Duke 60").view()
    tags = {event.tag for entry in view.recorded(5, 6) for event in entry.events}
    assert {"hurt-tallied", "character-eliminated"} <= tags


def test_a_name_that_was_forced_through_stays(played):
    view = played(MASK + 'add "Duke Hunter" --force x; note y').view()
    assert view.name(4, 4) == "Duke Hunter"


def test_hidden_dice_are_in_no_tally(played):
    campaign = played(MASK + "check Duke command 9")
    assert campaign.view().tally(3) == Tally()
    assert campaign.view(audience=REFEREE).tally(3).rolled == 9


def test_the_state_before_an_entry_has_all_that_came_before(played):
    view = played(MASK + "scorn Pete 1; fix 4 --yes --insert note x").view()
    assert view.state_before(view.entry(5)).cast[PETE].sway == 11


def test_a_replay_keeps_a_name_that_was_forced_through(played):
    scene = MASK + "set --force x Pete impression Duke; note x; set Pete impression dour"
    view = played(scene).view()
    assert view.state_before(view.entry(5)).cast[PETE].impression == "Duke"


def test_no_look_up_holds_a_true_name(played):
    view = played("add Duke; undo; " + MASK + "note x").view()
    for at in (3, view.last):
        names = view.at(at).state.character_names.kept()
        assert "duke" not in names and "pete" in names


def test_a_head_is_about_nobody_secret(played):
    view = played("add Al; ap Pete Al 1; undo; conceal Al; add Bob --reminder x").view()
    heads = [entry.head for entry in view.recorded(4, view.last)]
    assert not any(3 in head.about or head.secret for head in heads)


def test_an_entry_is_secret_if_only_its_reminder_is_left(played):
    campaign = played(MASK)
    changes = [SetCharacter(3, "influence", 20), SetCharacter(3, "reminder", "x")]
    number = campaign.record(UpdateCast(changes, force="drama"))
    assert campaign.view().entry(number).hidden


def test_a_choice_is_public_though_the_scores_are_not(played):
    feud = "add Crew 8; dispute feud Pete Duke Crew --target 1; platform a Pete; platform b Duke; "
    state = played(MASK + feud + "convince Pete Crew 3; hit bb").view().state
    assert list(state.rosters.each(OwnRoster.CHOICES.of(3))) == [5]

"""Each projection, on the sample campaign."""

import csv
import io
import json

import pytest

from tests.referee import SAMPLE, Referee, tracker
from tracker.cli import catalogue
from tracker.cli.arguments import FORMATS
from tracker.cli.verb import Viewing

VIEWS = {
    "status": "",
    "cast": "",
    "sheet": "Pete",
    "disputes": "",
    "history": "mutiny",
    "sessions": "",
    "log": "",
    "replay": "--session 1",
    "recap": "1",
    "search": "cook",
    "stats": "",
    "diff": "3 20",
    "odds": "10",
    "why": "Pete sway",
    "rulings": "",
    "rules": "",
    "audit": "",
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    referee = Referee.begin(tmp_path_factory.mktemp("sample") / "sample.db")
    referee.does(["run", "--author", "Ada", SAMPLE])
    return referee


def column(rows, key):
    return [row[key] for row in rows]


def test_every_view_is_listed_here():
    views = {name for name in catalogue.MODULES if isinstance(catalogue.find(name), Viewing)}
    assert views == set(VIEWS)


@pytest.mark.parametrize("at", ["", "--at 46", "--at session:1"])
@pytest.mark.parametrize("view", VIEWS)
def test_every_view_has_every_format_at_any_point(sample, view, at):
    printed = {form: sample.does(f"{view} --format {form} {at} {VIEWS[view]}") for form in FORMATS}
    assert all(printed.values())
    assert isinstance(json.loads(printed["json"]), dict | list)
    assert len({len(row) for row in csv.reader(io.StringIO(printed["csv"]))}) == 1


def test_the_sample_has_every_kind_of_dispute(sample):
    kinds = column(sample.reads("disputes"), "kind")
    assert kinds[:6] == ["dispute", "argument", "trial", "debate", "spectacle", "dispute"]


def test_a_sheet_shows_bubbles_admirers_and_commitments(sample):
    assert "●●●●○ ○○○○○ ○○ 4 of 12" in sample.does("sheet Pete")
    ines = sample.reads("sheet Ines")
    assert ines["remembered_by"] == ["Crew", "Bosun"]
    assert column(ines["commitments"], "dispute") == ["cargo"]


def test_a_sheet_at_an_earlier_point(sample):
    sways = [sample.reads(f"sheet Pete --at {at}")["sway"] for at in (18, 19, "session:1", 45)]
    assert sways == [12, 9, 9, 0]
    assert "at that point" in sample.is_refused("sheet Reeve --at 10", status=2)


def test_a_history_has_totals_and_tension_at_each_step(sample):
    history = sample.reads("history mutiny")
    hits = [step for step in history["steps"] if "hits" in step["what"]]
    assert [(*step["totals"].values(), step["tension"]) for step in hits] == [
        *[(0, 0, 1), (3, 0, 2), (3, 2, 3), (2, 2, 4), (2, 5, 4)]
    ]
    assert history["stances"]["Captain Orrin"] == "refuses"


def test_a_trial_tells_its_own_story(sample):
    told = " ".join(sample.does("history theft").split())
    for part in ("stealing six barrels", "ledger (fraud)", "Adjourned for 1 day"):
        assert part in told


def test_status_says_where_we_were(sample):
    troubled = sample.reads("status --at 47")
    assert troubled["session"]["title"] == "A cold welcome"
    assert column(troubled["troubled"], "name") == ["Pete"]
    assert column(troubled["challenges"], "on") == [46]
    debating = sample.reads("status --at 87")
    assert debating["current"]["name"] == "tariff"
    assert column(debating["waiting"], "status") == ["adjourned"]
    assert column(debating["owed"], "kind") == ["backlash"]


def test_status_counts_the_commitments_that_it_leaves_out(referee):
    quarrel = "dispute q{} Al Bo --argument\nplatform x Al\nplatform y Bo\nargue Al 3\n"
    referee.runs("add Al\nadd Bo\n" + "".join(map(quarrel.format, range(8))))
    assert column(referee.reads("status")["commitments"], "dispute")[-1] == "q7"
    assert "and 3 more" in referee.does("status")
    assert len(referee.reads("status --all")["commitments"]) == 8


@pytest.mark.parametrize(
    ("filters", "entries"),
    [
        ("", list(range(128, 148))),
        ("--last 2", [146, 147]),
        ("--character Pete --kind scorn", [19, 44, 45]),
        ("--character Pete --kind scorn --session 2", [44, 45]),
        ("--dispute supper --kind roll", [55, 56]),
        ("--all", list(range(1, 148))),
    ],
)
def test_the_log_is_filtered(sample, filters, entries):
    assert column(sample.reads(f"log {filters}"), "entry") == entries


def test_a_recap_has_outcomes_sheets_notes_and_a_seal_but_not_every_roll(sample):
    recap = sample.does("recap 2")
    assert recap.startswith("# sample: Session 2, A cold welcome (2026-10-09)")
    for part in ("Won by inn", "Pete: sway 9 → 4", "A night in a real bed", "is rolled again"):
        assert part in recap
    assert "margin" not in recap
    assert sample.does(f"verify --seal {recap.split()[-1]}")


def test_stats_weigh_rolls_against_their_odds(sample):
    [pete] = sample.reads("stats Pete")
    # He needed 12, 9 and 8 or less, which 160, 81 and 56 of the 216 throws give.
    assert pete["expected_successes"] == pytest.approx((160 + 81 + 56) / 216, abs=0.01)
    assert (pete["checks"], pete["successes"], pete["scorn_taken"]) == (3, 1, 18)
    assert (pete["disputes_won"], pete["disputes_lost"]) == (2, 1)
    assert pete in sample.reads("stats")


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("LEDGER", [42, 74, 97, 98, 103, 107, 143]),
        ("--session 4 ledger", [97, 98, 103, 107]),
        ("--kind note ledger", [42, 97, 103, 143]),
        ("run harbour", [16]),
        ("“rolled again”", [49]),
    ],
)
def test_search_finds_notes_intents_rulings_and_names(sample, words, entries):
    assert column(sample.reads(f"search {words}"), "entry") == entries


def test_search_ignores_accents_and_follows_renames(referee):
    referee.runs("add Renée\nnote RENEE lied\nrename Renée Søren\nnote Soren wept\nnote nobody")
    for name in ("renee", "Søren"):
        assert column(referee.reads(f"search {name}"), "entry") == [1, 2, 3, 4]


def test_the_cast_names_no_leader_that_it_leaves_out(referee):
    referee.runs("add Dan --as player\nadd Wren --follows Dan\nretire Dan")
    assert column(referee.reads("cast"), "follows") == [None]
    assert column(referee.reads("cast --all"), "follows") == [None, "Dan"]


@pytest.mark.parametrize("view", ["status", "cast", "disputes", "sessions", "log", "stats"])
def test_an_empty_campaign_has_views(referee, view):
    assert all(referee.does(f"{view} --format {form}").strip() for form in FORMATS)


def test_the_demo_suggests_commands_that_work():
    demo = tracker("demo").out
    assert "home wins mutiny" in demo
    suggestions = [line.split()[1:] for line in demo.split("Try:\n")[1].splitlines()]
    assert [tracker(*words).status for words in suggestions] == [0] * 5

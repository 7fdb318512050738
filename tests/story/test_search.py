"""Finding entries by any form of a word, by who was involved and by what happened."""

import re
from collections import defaultdict

import pytest

from projections.models.terms import FIXED_TERMS, VARYING_TERMS
from tests.referee import PROJECT
from tracker.domain.events import EVENTS
from tracker.presentation.reports.rulings import STATUSES
from tracker.presentation.reports.stems import forms_in, stem

ROW = """
add Ann 13 --as player
add Bob 12 --as player
add "Judge Voss" 13
dispute row Ann Bob Voss --threshold 9
platform home Ann Bob
platform stay Voss
"""


@pytest.fixture(params=["in the open chapter", "in stored chapters"])
def table(request, referee, monkeypatch):
    if request.param == "in stored chapters":
        monkeypatch.setattr("tracker.journal.fold.CHAPTER", 2)
    return referee


def found(referee, view):
    return [row["entry"] for row in referee.reads(view)]


def test_every_form_of_a_word_is_found():
    manual = " ".join(page.read_text(encoding="utf-8") for page in (PROJECT / "docs").glob("*.md"))
    words = {*re.findall("[a-z]+", manual), "lying", "dying", "sky", "skies", "possibility"}
    by_stem = defaultdict(set)
    for word in words:
        by_stem[stem(word)].add(word)
    for stemmed, forms in by_stem.items():
        assert {match[0] for match in forms_in(" ".join(forms), stemmed)} == forms


def test_search_and_rulings_find_other_forms_and_exact_words(table):
    table.runs(
        """
        ruling a shove is a command check
        ruling Shoving takes no roll
        ruling lying costs sway
        ruling Толчок не требует броска
        ruling 推人不用掷骰
        """
    )
    for view in "search", "rulings":
        assert found(table, f"{view} shove") == found(table, f"{view} SHOVED") == [1, 2]
        assert found(table, f"{view} “shove”") == [1]
        assert found(table, f"{view} lies") == [3]
        assert found(table, f"{view} толчок") == [4]
        assert found(table, f"{view} 掷骰") == [5]
        assert found(table, f"{view} shovel") == []
    assert "«Shoving»" in table.does("search shoved")


def test_names_and_the_games_terms_find_what_nobody_worded(table):
    table.runs(
        f"""{ROW}
        set row threshold 10
        scorn Bob 2
        scorn Voss 1
        counter Bob arrows 12
        loyalty Bob
        taunt Ann Voss 18
        rename Bob Robert
        """
    )
    for query, entries in {
        "threshold": [7],
        "row threshold": [7],
        "Bob scorn": [8],
        "scorn robert": [8],
        "judge scorn": [9],
        "arrow": [10],
        "Bob loyalty": [11],
        "Ann taunts failure": [12],
        "Ann scorn": [],
        "--kind note Bob": [],
        "“”": [],
    }.items():
        assert found(table, f"search {query}") == entries, query


def test_a_new_name_finds_the_texts_that_hold_a_word_of_the_old(referee):
    referee.runs(
        """
        add "Silas Marsh"
        note Marsh hates us
        note the marsh is flooded
        rename Marsh "Tom Hale"
        add "Ida Marsh"
        note Marsh is kind
        ruling Silas may not vote
        """
    )
    assert found(referee, "search Hale") == found(referee, "search Tom Hale") == [1, 2, 4, 7]
    assert found(referee, "rulings Hale") == [7]
    assert "«Marsh» hates us" in referee.does("search Hale")


def test_a_word_of_a_mask_is_found_by_the_true_name_only_once_that_is_known(referee):
    referee.runs(
        """
        add "Alaric Vane" --known-as "Grey Hood"
        note Hood was seen
        rename "Alaric Vane" "Alaric Stone" --referee
        """
    )
    assert 2 in found(referee, "search Stone --referee")
    assert found(referee, "search Stone") == found(referee, "search Vane") == []
    referee.does("reveal Hood")
    assert 2 in found(referee, "search Stone")


def test_a_ruling_is_also_found_by_the_entry_that_it_is_on(table):
    table.runs(f"{ROW}\nscorn Bob 2\nnote a\nnote b\nruling --on 7 the letter was private")
    assert found(table, "rulings Bob letters") == found(table, "rulings scorn") == [10]
    assert found(table, "rulings Ann letter") == []


def test_a_search_finds_nothing_by_a_secret(table):
    table.runs(
        """
        add Alaric 15 --known-as Hood
        check Hood perform 9
        counter Hood poison 3
        check --secret Hood command 9
        """
    )
    assert found(table, "search Hood check") == [2]
    for query in "Alaric", "perform", "poison", "command":
        assert found(table, f"search {query}") == []
        assert found(table, f"search --referee {query}")


@pytest.mark.parametrize("quotes", ['""', "“”", "„“", "«»", "‘’"])
def test_any_quotes_make_a_phrase(referee, quotes):
    referee.runs("note the silver astrolabe\nnote an astrolabe of silver")
    phrase = "silver astrolabe".join(quotes)
    assert referee.does(["search", *phrase.split()]).count("«") == 1
    assert referee.runs(f"search {phrase}").count("«") == 1


def test_terms_are_listed_under_real_tags():
    assert {*FIXED_TERMS, *VARYING_TERMS} <= set(EVENTS)


def test_asking_for_a_status_gives_the_rows_that_have_it(table):
    table.runs(
        f"""{ROW}
        ruling --on 6 they may stay
        challenge 6 why?
        overturn 6
        ruling a tie is a loss
        challenge 10 unfair
        uphold 10
        challenge 10 still unfair
        rule ties attacker
        rule ties defender
        trouble Bob 3 --force rattled
        fix 15 --yes --insert scorn Bob 20
        fix 7 --yes ruling --on 6 they must stay
        undo
        ruling a miss is a miss
        uphold last
        """
    )
    rows = table.reads("rulings")
    assert {row["status"] for row in rows} == set(STATUSES)
    for status in STATUSES:
        having = [row for row in rows if row["status"] == status]
        assert table.reads(f"rulings --status {status}") == having


@pytest.mark.parametrize("query", ["rulings cocked dice", "rulings cocked die", "search dice"])
def test_die_and_dice_are_forms_of_one_word(referee, query):
    referee.runs("ruling a cocked die is thrown again\nruling cocked dice stand")
    assert [row["entry"] for row in referee.reads(query)] == [1, 2]

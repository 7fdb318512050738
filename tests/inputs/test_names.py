"""A name is usable everywhere, or refused when it is given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inputs.reading import names
from tracker.domain.names import normalise


def meant(referee, typed):
    return referee.reads(f'sheet "{typed}"')["name"]


@pytest.mark.parametrize("order", [("Daniel", "Dan"), ("Dan", "Daniel")])
def test_an_exact_name_beats_a_prefix(referee, order):
    referee.runs("\n".join(f"add {name}" for name in order))
    assert (meant(referee, "dan"), meant(referee, "DANI")) == ("Dan", "Daniel")
    assert "Dan or Daniel" in referee.is_refused("scorn Da 1", status=2)


@pytest.mark.parametrize("typed", ["old", "to", "Tom (", "mad", "smy", "jon", "red", "OLD  TOM"])
def test_a_prefix_of_any_word_will_do(table, typed):
    table.does(["add", "Old Tom (Mad) 'Red' Smythe-Jones"])
    assert meant(table, typed) == "Old Tom (Mad) 'Red' Smythe-Jones"


def test_a_miss_suggests_near_names(table):
    assert "Did you mean Pete?" in table.is_refused("scorn Peet 1", status=2)
    table.is_refused("scorn ete 1", status=2)
    table.is_refused("scorn '' 1", status=2)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        *(("K'thra", f"K{mark}thra") for mark in "’‘ʼʻ`´′＇"),
        *(("Dan", f"Da{mark}n") for mark in "\u200b\u200d\u200e\xad\u2060\ufe0f\u3164\u202e"),
        *(("Jean-Luc", f"Jean{dash}Luc") for dash in "‑–"),
        ("K’thra", "k'thra"),
        ("Renée", "Rene\u0301e"),
        ("Rene\u0301e", "RENÉE"),
        ("Strauß", "STRAUSS"),
        ("İlker", "ilker"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("Finn", "Ｆｉｎｎ"),
        ("Old Tom", " Old\xa0 Tom "),
    ],
)
def test_two_spellings_are_one_name(referee, name, other):
    referee.does(["add", name])
    assert "already" in referee.is_refused(["add", other])
    referee.does(["scorn", other, "3"])
    referee.does(["expect", name, "sway", "5"])


def test_an_accent_makes_another_name(referee):
    referee.runs("add Renée\nadd Renee")
    assert (meant(referee, "renée"), meant(referee, "renee")) == ("Renée", "Renee")


def test_invisible_marks_are_not_stored_but_an_emojis_joiner_is(referee):
    referee.does(["add", "\u202eDa\u200bn\ufeff"])
    referee.does(["add", "Doc 👩\u200d🔬"])
    assert names(referee) == ["Dan", "Doc 👩\u200d🔬"]


@settings(max_examples=500)
@given(st.text(st.characters(codec="utf-8", max_codepoint=0x3000)))
def test_folding_twice_changes_nothing(name):
    assert normalise(normalise(name)) == normalise(name)


@pytest.mark.parametrize(
    "name",
    [
        *("add", "undo", "help", "quit", "tracker", "session:1", "none", "yes", "sway", "player"),
        *("3d6", "d20", "bbg", "Agent 47", "7th Son", "#1", "1e3", "Lastly", "???", "a=b"),
        *("Bob --secret", "50%", "_", "李明", "🎲", "Smith, John", "{0}", "a\\b"),
    ],
)
def test_an_odd_name_is_usable_everywhere(table, name):
    table.does(["add", name, "12", "--as", "player"])
    table.runs(
        f"""
        add Wren --follows "{name}"
        scorn "{name}" 5
        ap Mara "{name}" 2
        check "{name}" command 9 --against "{name}"
        dispute row Mara "{name}" Crew
        platform "{name}" "{name}"
        platform other Mara
        convince "{name}" Crew 3 --for "{name}"
        hit bb
        expect "row/{name}" counts yes
        expect "{name}" sway 9
        why "{name}" sway
        log --character "{name}"
        odds check "{name}" command
        """
    )
    assert table.tries("play", stdin=f'scorn "{name}" 1\n').err == ""
    table.does(["fix", "6", "--yes", "scorn", name, "4"])
    table.does(["expect", name, "sway", "9"])


@pytest.mark.parametrize(
    "name",
    [
        *(
            "12",
            "-2",
            "+3",
            "2,3,4",
            "1.5",
            "１２",
            "٣",
            "last",
            "LAST",
            "la\u200bst",
            "a/b",
            "a／b",
        ),
        *("--secret", "-x", "—as", "\u200b-x", "\u200d-x", "－x", 'a"b', "a”b", "a‟b", "a\x1b[0m"),
        *("", " ", "\u200b", "\u200d", "\u3164", "\u2800", "''"),
    ],
)
def test_a_name_that_could_not_be_typed_is_refused_wherever_names_are_given(table, name):
    for command in ["add", name], ["rename", "Pete", name], ["promote", "Crew", name]:
        table.is_refused(command, status=2)
    table.is_refused(["dispute", name, "Mara", "Pete"], status=2)


def test_characters_and_disputes_share_one_set_of_names(table):
    table.is_refused("dispute PETE Mara Pete")
    table.does("dispute mutiny Mara Pete")
    table.is_refused("add Mutiny")
    table.is_refused("rename mutiny mara")


def test_a_rename_keeps_the_history_and_frees_the_name(table):
    table.runs("scorn Pete 5\nrename Pete Piet\nadd Pete 9\nrename Piet PIET")
    table.runs("expect PIET sway 7\nexpect Pete sway 9")


@pytest.fixture
def guards(table):
    table.runs('add Guard 9\nadd "Guard 2" 9\nadd "Guard 12" 9\nscorn Guard 5\nscorn "Guard 2" 5')
    return table


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("ap Guard 2 3", 'ap "Guard 2" 3'),
        ("ap guard 2 Guard 2", 'ap "guard 2" "Guard" 2'),
        ("scorn Guard 2 1", 'scorn "Guard 2" 1'),
        ("scorn Guard 2", 'scorn "Guard" 2'),
        ("loyalty Guard 2", 'loyalty "Guard 2"'),
        ("roll Guard 2 d6 3", 'roll "Guard 2" d6 3'),
        ("impress Guard 2 Guard 12 9", 'impress "Guard 2" "Guard 12" 9'),
        ("impress Pete Guard -- 12", "impress Pete Guard -- 12"),
        ("check Pete command 9 --against Guard 2", 'check Pete command 9 --against "Guard 2"'),
    ],
)
def test_words_that_spell_a_whole_name_mean_it(guards, typed, line, stored):
    assert typed(line).err == ""
    assert guards.reads("why last")["command"] == stored


def test_whole_names_hold_in_views_fixes_odds_and_platforms(guards):
    guards.runs(
        """
        ap Guard 2 3
        expect Guard 2 sway 7
        expect Guard sway 4
        fix 9 --yes ap Guard 2 1
        expect Guard 2 sway 5
        odds check Guard 2 command
        dispute row Guard 2 Pete Crew
        platform "plan 1" Guard 2
        platform "plan 2" Pete
        join Crew plan 2
        expect row/plan 2 sway 0
        add Duke --known-as "Guard 7"
        scorn Guard 7 1
        expect Guard sway 4
        """
    )
    assert guards.reads("sheet Guard 2")["name"] == "Guard 2"
    assert "too many" in guards.is_refused("scorn Guard 3 1", status=2)


@pytest.mark.parametrize("line", ["ap Pete 2 3", "scorn 12 1", 'scorn "Guard 1" 1'])
def test_a_number_abbreviates_no_name(guards, line):
    assert "No character is called" in guards.is_refused(line, status=2)


def test_accents_are_optional_unless_they_tell_names_apart(referee):
    referee.runs('add Éloïse\nadd "Eloise Smith"\nadd Søren\nadd "Père Noël"\nadd Rêne\nadd René')
    found = [meant(referee, typed) for typed in ("eloise", "élo", "soren", "noel", "rené")]
    assert found == ["Éloïse", "Éloïse", "Søren", "Père Noël", "René"]
    referee.does("scorn pere noel 1")
    assert "René or Rêne" in referee.is_refused("scorn rene 1", status=2)
    assert "Eloise Smith or Éloïse" in referee.is_refused("scorn elo 1", status=2)


@pytest.mark.parametrize(
    ("old", "new", "alike"),
    [
        *(("Éloïse", "Eloise", True), ("Ottoline", "Otoline", True), ("O'Hara", "OHara", True)),
        ("Marta", "Marte", True),
        *(("Guard 2", "Guard 3", False), ("Guard A", "Guard B", False), ("Mara", "Mira", False)),
    ],
)
def test_a_near_twin_gets_a_word(referee, old, new, alike):
    referee.does(["add", old])
    assert (f"is very like {old}" in referee.does(["add", new])) == alike
    referee.does("audit")


def test_a_secret_twin_gets_none(referee):
    referee.does("add Ottoline --secret")
    assert "Ottoline" not in referee.does("add Otoline")


def test_an_authors_name_is_one_line(table):
    table.is_refused(["--author", "Ada\n#9 Grace", "note", "x"], status=2)
    table.is_refused(["note", "--author", "Ada\u2028Grace", "x"], status=2)


@pytest.mark.parametrize(("name", "typed"), [("Þór", "thor"), ("Guðrún", "gudrun"), ("Øl", "ol")])
def test_a_search_takes_the_spellings_that_a_name_does(referee, name, typed):
    referee.does(f"add {name} 12")
    assert referee.reads(f"sheet {typed}")["name"] == name
    assert [row["entry"] for row in referee.reads(f"search {typed}")] == [1]

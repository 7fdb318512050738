"""The one guard on true names, and what a typed name means."""

import pytest

from tests.secrets.scenes import PETE, script

MASKED = 'add "Silas van Black" 14 --known-as "The Grey Heron"; add Will --known-as Stranger; '
VANES = 'add Vane 14 --known-as Mask; add "Ines Vane" 12 --as player; '


@pytest.mark.parametrize(
    "text", ["Silas grins", "it is Black's ring", "SILAS-black", "Sílas", "Will you sail?"]
)
def test_a_capitalised_part_is_refused_and_named_only_to_the_referee(referee, text):
    referee.runs(script(MASKED + "note silas will"))
    assert "(" not in referee.is_refused(["note", text])
    assert "know (" in referee.is_refused(["note", "--referee", text])


@pytest.mark.parametrize(
    "text", ["the ship will sail", "a black flag", "The Van is Blackened", "Grey Heron"]
)
def test_other_words_pass(referee, text):
    referee.runs(script(f"{MASKED}note {text}"))
    assert f"note {text}" in referee.does("log")


@pytest.mark.parametrize(
    "text", ["heron is silas van black", "SILAS  van-black", "sílas van black"]
)
def test_a_whole_name_of_several_words_is_refused_in_any_case(referee, text):
    referee.runs(script(MASKED))
    assert "spells a name" in referee.is_refused(["note", text])
    referee.does(["note", "--force", "they know", text])
    referee.does("note silas van black again")


def test_so_is_one_whose_parts_are_each_public(referee):
    referee.runs(script('add "Alaric Vane" --known-as Hood; add "Alaric Low"; add "Ines Vane"'))
    referee.does("note Alaric greets Vane")
    assert "(Alaric Vane)" in referee.is_refused("note --referee Hood is Alaric Vane")


def test_a_players_guess_makes_no_name_public(played, referee):
    played(MASKED).challenge(PETE, 3, "Is the Heron really Silas van Black?")
    referee.is_refused("note Silas smiles")
    referee.is_refused("note silas van black smiles")


def test_the_hint_offers_only_what_the_verb_takes(referee):
    referee.runs(script(MASKED))
    assert "keep it --secret" in referee.is_refused("note Silas")
    assert "`note --secret`" in referee.is_refused('modifier Pete penalty "fears Silas"')


@pytest.mark.parametrize(("name", "text"), [("vane", "Vane"), ("影武者", "昨日影武者が来た")])
def test_a_name_without_capitals_is_guarded(referee, name, text):
    referee.runs(f"add {name} --known-as Mask")
    referee.is_refused(["note", text])


def test_a_part_that_is_public_passes_and_the_rest_does_not(referee):
    referee.runs(script(MASKED + "note --secret Black"))
    referee.is_refused("note House Black is rich")
    referee.runs("note --force known House Black is rich\nnote Black has a ship")
    referee.is_refused("note Silas Black has a ship")


def test_a_public_name_is_public(referee):
    referee.runs(script(VANES + 'add Guard --known-as Helm; add "Town Guard"'))
    referee.runs('note Ines Vane wins\nnote the Guard\nscorn "Ines Vane" 1')
    assert 'scorn "Ines Vane" 1' in referee.does("log")


def test_a_word_means_what_it_means_to_the_table(referee):
    referee.runs(script(VANES + 'add Kim --secret; add Lee --known-as "Kim the Tall"'))
    assert "Ines Vane takes" in referee.does("scorn vane 2")
    assert "Kim the Tall takes" in referee.does("scorn Kim 2")
    assert "Kim the Tall takes" in referee.does("scorn Lee 2")
    referee.does("scorn vane 1 --referee")
    assert referee.reads("sheet Mask --referee")["sway"] == 13


@pytest.mark.parametrize("typed", ["Heron", "her", "The Grey Heron", "Black"])
def test_the_referee_may_use_any_name_that_the_table_may(referee, typed):
    referee.runs(script(MASKED))
    referee.does(f"scorn {typed} 1 --referee")
    sheet = referee.reads(f"sheet {typed} --referee")
    assert (sheet["name"], sheet["sway"]) == ("Silas van Black", 13)

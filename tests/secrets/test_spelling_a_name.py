"""Public text does not give a true name away."""

import pytest

MASKED = 'add Pete 12 --as player\nadd "Duke Varn" 14 --known-as "Grey Mask"'


@pytest.mark.parametrize(
    "text", ["Varn killed him", "it is Varn's ring", "duke-varn", "DUKE  VARN"]
)
def test_a_true_name_or_its_surname_is_refused(referee, text):
    referee.runs(MASKED)
    assert "Varn" not in referee.is_refused(["note", text])


def test_ordinary_words_and_a_surname_that_is_public_pass(referee):
    referee.runs(f"{MASKED}\nnote --secret Varn is here\nnote the Duke wants Varnish")
    referee.is_refused("note House Varn is rich")
    referee.does("note --force known House Varn is rich")
    assert "Varn has a ship" in referee.does("note Varn has a ship")
    referee.is_refused("note Duke Varn has a ship")


def test_the_referee_may_ask_by_the_alias(referee):
    referee.runs(MASKED)
    assert referee.reads("sheet Grey Mask --referee")["name"] == "Duke Varn"

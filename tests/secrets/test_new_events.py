"""A new type of event has to say what players see of it and where it is told."""

import pytest

from tracker.domain.events import EVENTS, Event, Public, Weight, characters, disputes


@pytest.fixture(autouse=True)
def stored_tags():
    before = set(EVENTS)
    yield
    for tag in set(EVENTS) - before:
        del EVENTS[tag]


@pytest.mark.parametrize(
    "base", [Event, characters.CharacterEvent, characters.ScornTaken, disputes.TurnTaken]
)
@pytest.mark.parametrize(
    ("declared", "missing"),
    [
        ({}, "public and weight"),
        ({"weight": Weight.LOG}, "public"),
        ({"public": Public.WHOLE}, "weight"),
    ],
)
def test_it_does_not_load_without_its_own_declarations(base, declared, missing):
    with pytest.raises(TypeError, match=f"must declare {missing}:"):
        type(base)("Wagered", (base,), {"tag": "wagered", **declared})
    assert "wagered" not in EVENTS


def test_one_that_is_public_in_part_must_say_which_part():
    with pytest.raises(TypeError, match="public_form"):

        class Wagered(characters.CharacterEvent):
            tag, public, weight = "wagered", Public.PART, Weight.LOG


def test_it_cannot_take_the_tag_of_another():
    with pytest.raises(TypeError, match="tag of ScornTaken"):

        class Wagered(Event):
            tag, public, weight = "scorn-taken", Public.WHOLE, Weight.LOG

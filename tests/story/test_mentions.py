"""Whom a text names, and what a character's history holds."""

import pytest

CAST = """
session start --date 2026-10-02
add Ann 13 --as player
add "Judge Corvin" 12
"""


def views_that_tell(referee, who, audience):
    views = f"history {who}", f"sheet {who}", f"log --character {who}", f"replay --character {who}"
    return ["hates" in referee.does(f"{view} --format json {audience}") for view in views]


@pytest.mark.parametrize("audience", ["", "--referee"])
@pytest.mark.parametrize(
    ("script", "named"),
    [
        ("note --open Corvin hates us", True),
        ("note --open judge corvin hates us", True),
        ("note --open Corvin's clerk hates us", True),
        ("note --open the judge of the fair hates us", False),
        ("note --open Corvina hates us", False),
        ('add "Ada Corvin"\nnote --open Corvin hates us', False),
        ('add "Ada Corvin"\nnote --open Ada Corvin hates us', False),
        ('note --open Corvin hates us\nadd "Ada Corvin"', True),
        ("note --open Corvin hates us\nadd Corvin", True),
        ('add "Ada Corvin"\nrename Ada "Ada Lune"\nnote --open Corvin hates us', True),
        ('note --open Corvin hates us\nrename Judge "Judge Crow"', True),
        ('add "Ada Corvin" --secret\nnote --open Corvin hates us', True),
        ('add "Ada Corvin" --known-as Hood\nnote --open Corvin hates us\nreveal Hood', True),
        ('rename Judge "The Judge"\nnote --open The town hates us', False),
    ],
)
def test_every_view_has_the_same_rule(referee, script, named, audience):
    referee.runs(CAST + script)
    assert views_that_tell(referee, "Judge", audience) == [named] * 4


def test_a_mask_is_named_by_a_word_of_its_alias(referee):
    referee.runs(f'{CAST}add Alaric --known-as "Grey Pilot"\nnote --open the Pilot hates us')
    assert all(views_that_tell(referee, "Pilot", ""))
    assert all(views_that_tell(referee, "Alaric", "--referee"))


def test_a_history_has_what_was_aimed_at_them(referee):
    referee.runs(
        f"{CAST}impress Ann Judge 5\nsession start --date 2026-10-09\n"
        "modifier Ann penalty rude --with Judge\ntaunt Ann Judge 18"
    )
    sessions = referee.reads("history Corvin --referee")["sessions"]
    assert [(row["day"], row["events"][-2:]) for row in sessions] == [
        ("2026-10-02", ["Enter Judge Corvin.", "Ann impresses Judge Corvin."]),
        (
            "2026-10-09",
            [
                "Ann has a reaction penalty with Judge Corvin: rude.",
                "Ann taunts Judge Corvin, and fails.",
            ],
        ),
    ]

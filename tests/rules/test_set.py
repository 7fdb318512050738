"""The referee's hand: `set`."""

import pytest

from tests.rules.table import (
    CAST,
    MUTINY,
    plays,
)
from tracker.domain import fields

CHARACTER = {
    "influence": 15,
    "command": 12,
    "negotiate": 12,
    "perform": 12,
    "resolve": 12,
    "sway": 4,
    "trouble": 2,
    "doubt": 3,
    "agony": 3,
    "infamy": 3,
    "status": 20,
    "guards": 3,
    "screens": 2,
    "grit": "no",
    "eliminated": "yes",
    "retired": "yes",
    "kind": "follower",
    "languages": "Norn",
    "impression": "a limp",
}
DISPUTE = {"tension": 2, "threshold": 7, "target": 9, "intoxicants": "yes"}
PLATFORM = {"sway": 3, "counts": "no"}
PLATFORM |= dict.fromkeys(("conventional", "radical", "questionable"), "yes")


@pytest.mark.parametrize(
    "change",
    [
        *(f"Pete {field} {value}" for field, value in CHARACTER.items()),
        "Crew size 9",
        *(f"mutiny {field} {DISPUTE[field]}" for field in fields.SETTABLE_DISPUTE),
        *(f"mutiny/home {field} {PLATFORM[field]}" for field in fields.SETTABLE_PLATFORM),
    ],
)
def test_set_changes_a_field_and_undo_restores_it(referee, change):
    plays(referee, MUTINY, f"refused: expect {change}", f"set {change}", f"expect {change}")
    referee.does("undo")
    plays(referee, f"refused: expect {change}")


def test_a_follower_can_change_leader_and_a_reminder_can_be_set(referee):
    plays(referee, CAST, "add Dog --follows Mara", "set Dog follows Pete", "set Dog reminder bites")
    sheet = referee.reads("sheet Dog --referee")
    assert (sheet["follows"], sheet["reminder"]) == ("Pete", "bites")
    plays(referee, "refused: set Dog follows Orrin", "set Dog kind personality")
    assert referee.reads("sheet Dog")["follows"] is None


def test_set_keeps_to_what_can_be(referee):
    plays(
        referee,
        MUTINY,
        """
        refused: set Pete sway 13
        refused: set Crew sway 1
        refused: set Pete size 2
        refused: set Pete kind group
        refused: set Pete follows Mara
        impossible: set Pete sway -1
        impossible: set Pete wit 3
        impossible: set Pete luck 3
        impossible: set Pete grit maybe
        impossible: set mutiny sway 1
        impossible: set mutiny target 0
        impossible: set mutiny/home tension 1
        close
        refused: set mutiny tension 1
        refused: set mutiny/home sway 1
        refused: set Pete guards 1
        """,
    )


def test_setting_sway_to_0_owes_nothing_but_a_fourth_marker_eliminates(referee):
    plays(
        referee,
        MUTINY,
        """
        set Pete sway 0
        expect Pete owes 0
        set Pete trouble 4
        expect Pete condition eliminated
        expect mutiny target 4
        set Pete trouble 0
        expect Pete condition eliminated
        set Pete eliminated no
        expect Pete condition steady
        join Pete home
        """,
    )


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ("mutiny/home sway 5", "won"),
        ("mutiny target 2", "won"),
        ("mutiny tension 4", "broken"),
        ("mutiny threshold 1", "broken"),
    ],
)
@pytest.mark.parametrize("hold", ["", "dispute supper Mara Pete"], ids=["current", "on hold"])
def test_a_change_by_hand_can_end_the_dispute(referee, hold, change, state):
    plays(referee, MUTINY, "set mutiny/home sway 2", "tension 2", hold, f"set {change}")
    plays(referee, f"expect mutiny state {state}")


def test_a_property_set_by_hand_counts_on_the_next_roll(referee):
    plays(
        referee,
        MUTINY,
        """
        set mutiny/stay conventional yes
        taunt Orrin Mara 10
        expect last target 10
        set mutiny/stay radical yes
        set mutiny intoxicants yes
        retort Mara 18
        expect last target 9
        """,
    )

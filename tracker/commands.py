"""The commands that a program can record. Each names characters and disputes by their ids."""

from tracker.domain.dice import Effect, Roll
from tracker.domain.rules.asks import Ask
from tracker.domain.rules.attacks import Hit, MakeAttack
from tracker.domain.rules.attendance import Away, Back
from tracker.domain.rules.characters import Add, Count
from tracker.domain.rules.checks import Check, RollDice
from tracker.domain.rules.register import CompleteNotes, Note, Ruling, SetRule
from tracker.domain.rules.scorn import Court, Impress, Recover, Scorn, Trouble

__all__ = [
    "Add",
    "Ask",
    "Away",
    "Back",
    "Check",
    "CompleteNotes",
    "Count",
    "Court",
    "Effect",
    "Hit",
    "Impress",
    "MakeAttack",
    "Note",
    "Recover",
    "Roll",
    "RollDice",
    "Ruling",
    "Scorn",
    "SetRule",
    "Trouble",
]

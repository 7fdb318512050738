"""The fields of a character, dispute or platform: how each is read, and how typed for `set`."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from tracker.domain import limits, values
from tracker.domain.records import (
    CHARACTER_KINDS,
    PROPERTIES,
    SKILLS,
    Character,
    Dispute,
    Platform,
    Seat,
)
from tracker.domain.rules.reckoning import reckoning_target
from tracker.domain.state import State

Parser = Callable[[str], Any]

score: Parser = partial(values.number, low=1, high=limits.SCORE)
positive: Parser = partial(values.number, low=1)


def _status(typed: str) -> int | None:
    return None if typed.lower() in ("auto", "rank") else values.number(typed)


SETTABLE_CHARACTER: dict[str, Parser] = {
    **dict.fromkeys(("influence", *SKILLS, "resolve"), score),
    **dict.fromkeys(("sway", "trouble", "doubt", "agony", "infamy"), values.number),
    **dict.fromkeys(("guards", "screens"), values.number),
    **dict.fromkeys(("grit", "eliminated", "retired"), values.flag),
    **dict.fromkeys(("impression", "reminder", "follows"), values.text),
    "size": positive,
    "status": _status,
    "kind": partial(values.one_of, choices=CHARACTER_KINDS),
    "languages": values.languages,
}
SETTABLE_DISPUTE: dict[str, Parser] = {
    **dict.fromkeys(("tension", "threshold"), values.number),
    "target": positive,
    "intoxicants": values.flag,
}
SETTABLE_PLATFORM: dict[str, Parser] = {
    "sway": values.number,
    **dict.fromkeys((*PROPERTIES, "counts"), values.flag),
}

SHEET_FIELDS: dict[str, Callable[[Character], Any]] = {
    **{name: attrgetter(name) for name in ("name", "kind", "size", "influence", "control", "wit")},
    **{skill: partial(Character.score, name=skill) for skill in SKILLS},
    **{name: attrgetter(name) for name in ("sway", "trouble", "condition", "doubt", "agony")},
    **{name: attrgetter(name) for name in ("infamy", "resolve", "grit", "impression")},
    **{name: attrgetter(name) for name in ("eliminated", "retired")},
    "status": attrgetter("standing"),
    "rank": attrgetter("sway"),
    "range": attrgetter("sway"),
    "cost": lambda character: character.control - 1,
    "languages": lambda character: list(character.languages),
    "modifiers": lambda character: [
        f"{'bonus' if m.sign > 0 else 'penalty'}: {m.reason}" for m in character.modifiers
    ],
}
"""What a character's own record is enough to answer."""

TABLE_FIELDS = ("owes", "guards", "screens", "stance")
"""A character's fields that live in disputes and in the owed rolls."""

RESERVED = {*SHEET_FIELDS, *TABLE_FIELDS, *SETTABLE_CHARACTER}
"""What a counter cannot be called."""


def sheet_fields(character: Character) -> dict[str, Any]:
    counters = {name: counter.value for name, counter in character.counters.items()}
    return {name: read(character) for name, read in SHEET_FIELDS.items()} | counters


def character_fields(state: State, character: Character) -> dict[str, Any]:
    absent = Seat(guards=0)
    current, last_won = state.current, state.disputes.find(state.scene.last_won)
    held = current.seats.get(character.id, absent) if current else absent
    return sheet_fields(character) | {
        "owes": sum(1 for _ in state.owing("trouble", character.id)),
        "guards": held.guards,
        "screens": held.screens,
        "stance": (last_won.seats.get(character.id, absent) if last_won else absent).stance,
    }


def dispute_fields(state: State, dispute: Dispute) -> dict[str, Any]:
    return {
        "name": dispute.name,
        "kind": dispute.kind,
        "state": dispute.state,
        "winner": dispute.platforms[dispute.winner].name if dispute.winner else None,
        "target": reckoning_target(state, dispute),
        "tension": dispute.tension,
        "threshold": dispute.threshold,
        "intoxicants": dispute.intoxicants,
        "days": dispute.days_adjourned,
        "completed": dispute.completed,
    }


def platform_fields(platform: Platform) -> dict[str, Any]:
    return {name: getattr(platform, name) for name in ("name", *SETTABLE_PLATFORM)}

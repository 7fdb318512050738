"""The fields of a character, dispute or platform: how each is read, and how typed for `set`."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

from msgspec import Struct

from tracker.domain import records, values
from tracker.domain.records import Character, Dispute, Platform, Seat
from tracker.domain.state import State
from tracker.domain.turns import turns

Parser = Callable[[str], Any]


def _status(typed: str) -> int | None:
    return None if typed.lower() in ("auto", "rank") else values.number(typed)


def as_typed(value: int | bool | str | list[str] | None) -> str:
    """A field's value as `set` would be given it."""
    match value:
        case None:
            return "auto"
        case bool():
            return "yes" if value else "no"
        case list():
            return ",".join(value)
    return str(value)


class Field(Struct, frozen=True):
    """A character's field. `read` puts it on the sheet, and `parse` lets `set` change it."""

    read: Callable[[Character], Any] | None
    parse: Parser | None = None


_PLAIN_PARSERS: dict[type, Parser] = {int: values.number, bool: values.flag}


def _plain(*names: str) -> dict[str, Field]:
    """A `Field` for each of these names that `Character` holds as a number or a flag."""
    parsers = {name: _PLAIN_PARSERS.get(Character.__annotations__[name]) for name in names}
    return {name: Field(attrgetter(name), parse) for name, parse in parsers.items() if parse}


def _modifiers(character: Character) -> list[str]:
    return [
        f"{'bonus' if one.sign > 0 else 'penalty'}: {one.reason}" for one in character.modifiers
    ]


CHARACTER_FIELDS = {
    "name": Field(attrgetter("name")),
    "kind": Field(attrgetter("kind"), partial(values.one_of, choices=records.CHARACTER_KINDS)),
    "size": Field(attrgetter("size"), values.positive),
    "influence": Field(attrgetter("influence"), values.score),
    "control": Field(attrgetter("control")),
    "wit": Field(attrgetter("wit")),
    **{skill: Field(methodcaller("score", skill), values.score) for skill in records.SKILLS},
    **_plain("sway", "trouble"),
    "condition": Field(attrgetter("condition")),
    **_plain("doubt", "agony", "infamy"),
    "resolve": Field(attrgetter("resolve"), values.score),
    **_plain("grit"),
    "impression": Field(attrgetter("impression"), values.text),
    **_plain("eliminated", "retired"),
    "status": Field(attrgetter("standing"), _status),
    "rank": Field(attrgetter("sway")),
    "range": Field(attrgetter("sway")),
    "cost": Field(lambda character: character.control - 1),
    "languages": Field(lambda character: list(character.languages), values.languages),
    "modifiers": Field(_modifiers),
    # The character's record is not enough to read these.
    "guards": Field(None, values.number),
    "screens": Field(None, values.number),
    "reminder": Field(None, values.text),
    "follows": Field(None, values.text),
}
"""Every field of a character, in the order of the sheet. A new number or flag needs no row."""

_KNOWN = *CHARACTER_FIELDS, "reminder_entry", "shelved_counters"
CHARACTER_FIELDS |= _plain(*(name for name in Character.__struct_fields__ if name not in _KNOWN))

SETTABLE_CHARACTER = {name: field.parse for name, field in CHARACTER_FIELDS.items() if field.parse}
SETTABLE_DISPUTE: dict[str, Parser] = {
    **dict.fromkeys(("tension", "threshold"), values.number),
    "target": values.positive,
    "intoxicants": values.flag,
}
SETTABLE_PLATFORM: dict[str, Parser] = {
    "sway": values.number,
    **dict.fromkeys((*records.PROPERTIES, "counts"), values.flag),
}

SHEET_FIELDS = {name: field.read for name, field in CHARACTER_FIELDS.items() if field.read}
"""What a character's own record is enough to answer."""

TABLE_FIELDS = ("owes", "guards", "screens", "stance")
"""A character's fields that live in disputes and in the owed rolls."""

RESERVED = {*CHARACTER_FIELDS, *TABLE_FIELDS}
"""What a counter cannot be called."""


def sheet_fields(character: Character) -> dict[str, Any]:
    counters = {name: counter.value for name, counter in character.counters.items()}
    return {name: read(character) for name, read in SHEET_FIELDS.items()} | counters


def character_fields(state: State, character: Character) -> dict[str, Any]:
    absent = Seat(guards=0)
    current = state.current
    last_won = state.disputes.find(state.scene.last_won)
    held = current.seats.get(character.id, absent) if current else absent
    return sheet_fields(character) | {
        "owes": sum(1 for _ in state.owing("trouble", character.id)),
        "guards": held.guards,
        "screens": held.screens,
        "stance": (last_won.seats.get(character.id, absent) if last_won else absent).stance,
    }


def dispute_fields(state: State, dispute: Dispute) -> dict[str, Any]:
    up = turns(state, dispute).up
    return {
        "name": dispute.name,
        "kind": dispute.kind,
        "state": dispute.state,
        "winner": dispute.platforms[dispute.winner].name if dispute.winner else None,
        "target": dispute.target,
        "tension": dispute.tension,
        "threshold": dispute.threshold,
        "intoxicants": dispute.intoxicants,
        "days": dispute.days_adjourned,
        "completed": dispute.completed,
        "up": state.cast[up].name if up else None,
    }


def platform_fields(platform: Platform) -> dict[str, Any]:
    flags = {str(flag): held for flag, held in platform.flags.items()}
    return {"name": platform.name, "sway": platform.sway, **flags}

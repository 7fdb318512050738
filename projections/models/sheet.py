"""A character's sheet."""

from collections.abc import Iterable, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from projections.models.source import SEEN_BY_ALL, Source, Veiled
from tracker.domain import ties
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.fields import TABLE_FIELDS, character_fields
from tracker.domain.records import Character, Dispute
from tracker.domain.records import Reaction as HeldReaction


class Scores(Struct, frozen=True):
    influence: int
    control: int
    wit: int
    command: int
    negotiate: int
    perform: int
    resolve: int
    sway: int
    full_sway: int
    trouble: int
    counters: Mapping[str, int]


class Course(Struct, frozen=True):
    """What a dispute's followers are bound to."""

    dispute: str
    platform: str
    intent: str

    @classmethod
    def of(cls, dispute: Dispute) -> "Course":
        winner = dispute.platforms[dispute.winner]
        return cls(dispute.name, winner.name, winner.intent)


class Reaction(Struct, frozen=True):
    name: str
    reason: str
    bonus: bool


class Sheet(Struct, frozen=True):
    """`scores` is None where they are hidden. `fields` has all that `why` and `expect` can name."""

    id: int
    name: str
    kind: str
    size: int
    impression: str
    condition: str
    retired: bool
    scores: Scores | None
    fields: Mapping[str, Any]
    follows: str | None
    reminder: str
    veil: Veiled
    commitments: tuple[Course, ...]
    remembered_by: tuple[str, ...]
    remembers: tuple[str, ...]
    courted: tuple[str, ...]
    reactions_met: tuple[Reaction, ...]
    reactions_held: tuple[Reaction, ...]


def fields_of(source: Source, character: Character) -> dict[str, Any]:
    """Those that this audience may see."""
    fields = character_fields(source.state, character)
    if not source.scores_hidden(character.id):
        return fields
    return {field: fields[field] for field in (*SEEN_BY_ALL, *TABLE_FIELDS)}


def reminder_of(source: Source, character: Character) -> str:
    events = source.entry(character.reminder_entry).events if character.reminder_entry else []
    given = (event for event in events if isinstance(event, ReminderGiven))
    return next((event.text for event in given if event.who == character.id), "")


def sheet(source: Source, who: int, latest: int = 0) -> Sheet:
    """With `latest`, only so many of their commitments and courtships are read."""
    state, character = source.state, source.state.cast[who]
    courted = list(islice(source.courted(who), latest or None))[::-1]
    return Sheet(
        id=who,
        name=character.name,
        kind=character.kind,
        size=character.size,
        impression=character.impression,
        condition=character.condition,
        retired=character.retired,
        scores=None if source.scores_hidden(who) else _scores(character),
        fields=MappingProxyType(fields_of(source, character)),
        follows=source.name(character.follows, source.last) if character.follows else None,
        reminder=reminder_of(source, character),
        veil=source.veil(who),
        commitments=tuple(Course.of(state.disputes[d]) for d in state.commitments(who)[-latest:]),
        remembered_by=tuple(other.name for other in ties.remembered_by(state, who)),
        remembers=tuple(other.name for other in ties.remembers(state, who)),
        courted=tuple(source.name(partner, source.last) for partner in courted),
        reactions_met=_reactions(ties.reactions_to(state, who)),
        reactions_held=_reactions(ties.reactions_of(state, who)),
    )


def _scores(c: Character) -> Scores:
    skills = c.score("command"), c.score("negotiate"), c.score("perform")
    counters = MappingProxyType({name: counter.value for name, counter in c.counters.items()})
    return Scores(
        c.influence, c.control, c.wit, *skills, c.resolve, c.sway, c.full_sway, c.trouble, counters
    )


def _reactions(held: Iterable[tuple[Character, HeldReaction]]) -> tuple[Reaction, ...]:
    return tuple(Reaction(other.name, one.reason, one.sign > 0) for other, one in held)

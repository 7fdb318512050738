"""A character's sheet."""

from collections.abc import Iterable, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from projections.models.source import Source, Visibility
from tracker.domain.events.characters import ReminderGiven
from tracker.domain.fields import TABLE_FIELDS, character_fields, sheet_fields
from tracker.domain.records import Character, Dispute, Reaction
from tracker.domain.state import OwnRoster
from tracker.domain.visibility import SEEN_BY_ALL

T = TypeVar("T")


class Scores(Struct, frozen=True):
    """A character's numbers.

    `status` is None unless it was set by hand. `changes` has each counter's latest, by entry.
    """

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
    changes: Mapping[str, tuple[tuple[int, int], ...]]
    status: int | None
    personality: bool


class Course(Struct, frozen=True):
    """What a dispute's followers are bound to."""

    dispute: str
    platform: str
    intent: str

    @classmethod
    def of(cls, source: Source, dispute: Dispute) -> "Course":
        """The course that won a dispute. For an oath, its dispute and platform share one name."""
        name = source.name(dispute.id, source.last)
        winner = dispute.platforms[dispute.winner]
        return cls(name, winner.name if dispute.contested else name, winner.intent)


class NamedReaction(Struct, frozen=True):
    name: str
    reason: str
    bonus: bool
    barred: bool

    @classmethod
    def of(cls, source: Source, other: Character, reaction: Reaction) -> "NamedReaction":
        name = source.name(other.id, source.last)
        return cls(name, reaction.reason, reaction.sign > 0, reaction.barred)


class Profile(Struct, frozen=True):
    """What a list of the cast needs of each. `scores` is None where they are hidden."""

    id: int
    name: str
    kind: str
    size: int
    impression: str
    condition: str
    retired: bool
    in_play: bool
    scores: Scores | None
    fields: Mapping[str, Any]
    follows: str | None
    reminder: str
    veil: Visibility


class Sheet(Profile, frozen=True):
    """A character's profile, with their ties to others.

    `fields` has all that `why` and `expect` can name. `side` is in the current dispute.
    `reactions_met` count on their own checks, and `reactions_held` on checks against them.
    `earlier` says how many of each list were left out; of `courted`, only whether any were.
    """

    side: str | None
    commitments: tuple[Course, ...]
    remembered_by: tuple[str, ...]
    remembers: tuple[str, ...]
    courted: tuple[str, ...]
    reactions_met: tuple[NamedReaction, ...]
    reactions_held: tuple[NamedReaction, ...]
    earlier: Mapping[str, int]


def fields_of(source: Source, character: Character) -> dict[str, Any]:
    """A character's fields, of those that this audience may see."""
    return _seen(source, character, character_fields(source.state, character))


def _seen(source: Source, character: Character, fields: dict[str, Any]) -> dict[str, Any]:
    if not source.scores_hidden(character.id):
        return fields
    return {name: fields[name] for name in fields if name in (*SEEN_BY_ALL, *TABLE_FIELDS)}


def reminder_of(source: Source, character: Character) -> str:
    events = source.entry(character.reminder_entry).events if character.reminder_entry else []
    given = (event for event in events if isinstance(event, ReminderGiven))
    return next((event.text for event in given if event.who == character.id), "")


def profiles(source: Source) -> list[Profile]:
    """Everyone whom this audience knows of."""
    cast = source.state.cast.scan().values()
    return [_profile(source, one, _seen(source, one, sheet_fields(one))) for one in cast]


def _profile(source: Source, character: Character, fields: dict[str, Any]) -> Profile:
    return Profile(
        id=character.id,
        name=source.name(character.id, source.last),
        kind=character.kind,
        size=character.size,
        impression=character.impression,
        condition=character.condition,
        retired=character.retired,
        in_play=character.in_play,
        scores=None if source.scores_hidden(character.id) else _scores(character),
        fields=MappingProxyType(fields),
        follows=source.name(character.follows, source.last) if character.follows else None,
        reminder=reminder_of(source, character),
        veil=source.visibility(character.id),
    )


def sheet(source: Source, who: int, latest: int = 0) -> Sheet:
    """A character's sheet. With `latest`, only the last so many of each list are read."""
    state = source.state
    character = source.state.cast[who]
    earlier = dict[str, int]()

    def last(name: str, found: Iterable[T]) -> list[T]:
        every = list(found)
        earlier[name] = len(every) - len(every[-latest:])
        return every[-latest:]

    def named(name: str, ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(source.name(other, source.last) for other in last(name, ids))

    def listed(roster: OwnRoster) -> Iterable[int]:
        return state.rosters.each(roster.of(who))

    courted = list(islice(source.courted(who), latest + 1 if latest else None))[::-1]
    bound = last("commitments", state.commitments(who))
    met = last("reactions_met", state.reactions_to(who))
    others = [state.cast[other] for other in last("reactions_held", listed(OwnRoster.REACTS_TO))]
    held = [(other, one) for other in others for one in other.reactions if one.other == who]
    platform = state.current.platforms.get(state.current.side(who)) if state.current else None
    return Sheet(
        **asdict(_profile(source, character, fields_of(source, character))),
        side=platform.name if platform else None,
        commitments=tuple(Course.of(source, state.disputes[dispute]) for dispute in bound),
        remembered_by=named("remembered_by", listed(OwnRoster.REMEMBERED_BY)),
        remembers=named("remembers", listed(OwnRoster.REMEMBERS)),
        courted=named("courted", courted),
        reactions_met=tuple(NamedReaction.of(source, other, one) for other, one in met),
        reactions_held=tuple(NamedReaction.of(source, other, one) for other, one in held),
        earlier=MappingProxyType(earlier),
    )


def _scores(character: Character) -> Scores:
    counters = dict(character.counters.items())
    return Scores(
        influence=character.influence,
        control=character.control,
        wit=character.wit,
        command=character.score("command"),
        negotiate=character.score("negotiate"),
        perform=character.score("perform"),
        resolve=character.resolve,
        sway=character.sway,
        full_sway=character.full_sway,
        trouble=character.trouble,
        counters=MappingProxyType({name: one.value for name, one in counters.items()}),
        changes=MappingProxyType({name: tuple(one.latest) for name, one in counters.items()}),
        status=character.status,
        personality=character.counts_as_personality,
    )

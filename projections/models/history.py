"""A dispute's history: its corrected story, folded by itself."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from projections.models.source import Source
from tracker.domain.entry import Entry
from tracker.domain.events.disputes import DisputeEvent
from tracker.domain.fields import dispute_fields, platform_fields
from tracker.domain.records import PROPERTIES, Dispute, Scene, Terms
from tracker.domain.state import State
from tracker.domain.turns import speaker, turns, yet_to_act


class Step(Struct, frozen=True):
    """An entry, and how it left the dispute. `totals` is each platform's sway, by name."""

    entry: Entry
    totals: Mapping[str, int]
    target: int
    tension: int


class Side(Struct, frozen=True):
    """A platform, and who stands behind it. `fields` has all that `why` and `expect` can name."""

    name: str
    sway: int
    intent: str
    properties: tuple[str, ...]
    counts: bool
    supporters: tuple[str, ...]
    speaker: str | None
    clues: tuple[str, ...]
    fields: Mapping[str, Any]


class Round(Struct, frozen=True):
    """The turns of a round, by name. `waiting` are yet to act after whoever is `up`."""

    round: int
    order: tuple[str, ...]
    acted: tuple[str, ...]
    up: str | None
    next: str | None
    waiting: tuple[str, ...]


class Overview(Struct, frozen=True):
    """A dispute as it stands. `round` is None unless it is under way with a turn order."""

    id: int
    name: str
    kind: str
    state: str
    status: str
    winner: str | None
    target: int
    threshold: int
    intoxicants: bool
    days_adjourned: int
    completed: bool
    terms: Terms
    sides: tuple[Side, ...]
    observers: tuple[str, ...]
    present: tuple[int, ...]
    round: Round | None
    fields: Mapping[str, Any]


class DisputeHistory(Overview, frozen=True):
    """An overview with its steps. `stances` says, by name, who follows the winner and who not."""

    steps: tuple[Step, ...]
    stances: Mapping[str, str]


def round_of(state: State, stage: Dispute | Scene, name: Callable[[int], str]) -> Round | None:
    now = turns(state, stage)
    if not now.order or (isinstance(stage, Dispute) and not stage.unfinished):
        return None
    up = name(now.up) if now.up else None
    following = name(now.next) if now.next else None
    order = tuple(map(name, now.order))
    acted = tuple(map(name, now.acted))
    waiting = tuple(map(name, yet_to_act(state, stage)[1:]))
    return Round(now.round, order, acted, up, following, waiting)


def _sides(state: State, dispute: Dispute, name: Callable[[int], str]) -> tuple[Side, ...]:
    return tuple(
        Side(
            name=platform.name,
            sway=platform.sway,
            intent=platform.intent,
            properties=tuple(
                flag for flag, held in platform.flags.items() if held and flag in PROPERTIES
            ),
            counts=platform.counts,
            supporters=tuple(map(name, dispute.supporters(platform.id))),
            speaker=name(speaking) if (speaking := speaker(state, dispute, platform)) else None,
            clues=tuple(
                clue.name + (" (fraud)" if clue.fraud else "")
                for clue in dispute.clues.values()
                if clue.platform == platform.id
            ),
            fields=MappingProxyType(platform_fields(platform)),
        )
        for platform in dispute.platforms.values()
    )


def overview(state: State, dispute: Dispute) -> Overview:
    def name(who: int) -> str:
        known = state.cast.find(who)
        return known.name if known else "someone"

    status = "current" if dispute.id == state.scene.current else "on hold"
    return Overview(
        id=dispute.id,
        name=dispute.name,
        kind=dispute.kind,
        state=dispute.state,
        status=status if dispute.state == "open" else dispute.state,
        winner=dispute.platforms[dispute.winner].name if dispute.winner else None,
        target=dispute.target,
        threshold=dispute.threshold,
        intoxicants=dispute.intoxicants,
        days_adjourned=dispute.days_adjourned,
        completed=dispute.completed,
        terms=deepcopy(dispute.terms) if dispute.terms else Terms(),
        sides=_sides(state, dispute, name),
        observers=tuple(map(name, dispute.supporters(0))),
        present=tuple(dispute.seats),
        round=round_of(state, dispute, name),
        fields=MappingProxyType(dispute_fields(state, dispute)),
    )


def steps(source: Source, dispute: int) -> Iterator[tuple[Entry, Dispute]]:
    """Each entry of a dispute, with the record as it left it.

    The same record is changed each time.
    """
    scratch = State()
    scratch.cast = source.state.fork().cast
    for entry in source.corrected_among(source.about(dispute)):
        for event in entry.of(DisputeEvent):
            if event.dispute == dispute:
                event.apply(scratch)
        if dispute in entry.head.about and dispute in scratch.disputes:
            yield entry, scratch.disputes[dispute]


def history(source: Source, dispute_id: int) -> DisputeHistory:
    dispute = source.state.disputes[dispute_id]
    seats = dispute.seats.items() if dispute.winner else ()
    stances = {source.name(who, source.last): seat.stance for who, seat in seats}
    return DisputeHistory(
        **asdict(overview(source.state, dispute)),
        steps=tuple(_step(entry, then) for entry, then in steps(source, dispute_id)),
        stances=MappingProxyType(stances),
    )


def _step(entry: Entry, then: Dispute) -> Step:
    totals = {platform.name: platform.sway for platform in then.platforms.values()}
    return Step(entry, MappingProxyType(totals), then.target, then.tension)

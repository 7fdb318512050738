"""A dispute's history: its corrected story, folded by itself."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from msgspec import Struct

from projections.models.source import Source
from tracker.domain.entry import Entry
from tracker.domain.events.disputes import DisputeEvent
from tracker.domain.records import Dispute
from tracker.domain.state import State


class Step(Struct, frozen=True):
    """An entry, and how it left the dispute. `totals` is each platform's sway, by name."""

    entry: Entry
    totals: Mapping[str, int]
    target: int
    tension: int


class DisputeHistory(Struct, frozen=True):
    """`stances` says, by name, who follows the winner and who does not."""

    id: int
    name: str
    kind: str
    state: str
    winner: str | None
    steps: tuple[Step, ...]
    stances: Mapping[str, str]


def steps(source: Source, dispute: int) -> Iterator[tuple[Entry, Dispute]]:
    """Each entry of a dispute, with one record that moves on from entry to entry."""
    scratch = State()
    scratch.cast = source.state.fork().cast
    for entry in source.corrected_among(source.about(dispute)):
        for event in entry.events:
            if isinstance(event, DisputeEvent) and event.dispute == dispute:
                event.apply(scratch)
        if dispute in entry.head.about and dispute in scratch.disputes:
            yield entry, scratch.disputes[dispute]


def history(source: Source, dispute_id: int) -> DisputeHistory:
    dispute = source.state.disputes[dispute_id]
    seats = dispute.seats.items() if dispute.winner else ()
    return DisputeHistory(
        id=dispute_id,
        name=dispute.name,
        kind=dispute.kind,
        state=dispute.state,
        winner=dispute.platforms[dispute.winner].name if dispute.winner else None,
        steps=tuple(_step(entry, then) for entry, then in steps(source, dispute_id)),
        stances=MappingProxyType({source.name(who, source.last): s.stance for who, s in seats}),
    )


def _step(entry: Entry, then: Dispute) -> Step:
    totals = {platform.name: platform.sway for platform in then.platforms.values()}
    return Step(entry, MappingProxyType(totals), then.target, then.tension)

"""Whose turn it is. It follows from the records, so a view needs no rule to say."""

from msgspec import Struct

from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import BROKEN, Dispute
from tracker.domain.state import State


class Turns(Struct, frozen=True):
    """`round` counts within the exchange. After its last turn, `next` opens the round to come."""

    round: int
    order: list[CharacterId]
    acted: list[CharacterId]
    up: CharacterId
    next: CharacterId


def turns(state: State, dispute: Dispute) -> Turns:
    order = [who for who in dispute.order if who in dispute.seats]
    coming = [*(yet_to_act(state, dispute) or [NOBODY]), *_able(state, dispute), NOBODY]
    acted = [who for who in order if who in dispute.acted]
    return Turns(dispute.rounds + 1, order, acted, coming[0], coming[1])


def yet_to_act(state: State, dispute: Dispute) -> list[CharacterId]:
    """In order, and without those who are passed over."""
    able = _able(state, dispute)
    return [who for who in able if who not in dispute.acted and _has_the_floor(dispute, who)]


def _able(state: State, dispute: Dispute) -> list[CharacterId]:
    if not dispute.unfinished:
        return []
    present = (state.cast.find(who) for who in dispute.order if who in dispute.seats)
    return [c.id for c in present if c and c.in_play and c.trouble < BROKEN]


def _has_the_floor(dispute: Dispute, who: CharacterId) -> bool:
    platform = dispute.platforms.get(dispute.side(who))
    return not platform or platform.speaker in (NOBODY, who)

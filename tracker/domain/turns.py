"""Whose turn it is. It follows from the records, so a view needs no rule to say."""

from msgspec import Struct

from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import BROKEN, Dispute, Scene
from tracker.domain.state import State


class Turns(Struct, frozen=True):
    """`round` counts within the exchange. After its last turn, `next` opens the round to come."""

    round: int
    order: list[CharacterId]
    acted: list[CharacterId]
    up: CharacterId
    next: CharacterId


def turns(state: State, stage: Dispute | Scene | None = None) -> Turns:
    """Those of a dispute or, by default, those that are being taken now."""
    stage = stage or state.current or state.scene
    order = _present(stage)
    coming = [*(yet_to_act(state, stage) or [NOBODY]), *_able(state, stage), NOBODY]
    acted = [who for who in order if who in stage.acted]
    return Turns(stage.rounds + 1, order, acted, coming[0], coming[1])


def yet_to_act(state: State, stage: Dispute | Scene) -> list[CharacterId]:
    """In order, and without those who are passed over."""
    able = _able(state, stage)
    return [who for who in able if who not in stage.acted and _may_speak(stage, who)]


def _present(stage: Dispute | Scene) -> list[CharacterId]:
    return [who for who in stage.order if isinstance(stage, Scene) or who in stage.seats]


def _able(state: State, stage: Dispute | Scene) -> list[CharacterId]:
    if isinstance(stage, Dispute) and not stage.unfinished:
        return []
    return [c.id for c in state.cast.among(_present(stage)) if c.in_play and c.trouble < BROKEN]


def _may_speak(stage: Dispute | Scene, who: CharacterId) -> bool:
    platform = stage.platforms.get(stage.side(who)) if isinstance(stage, Dispute) else None
    return not platform or platform.speaker in (NOBODY, who)

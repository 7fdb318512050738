"""Works out whose turn it is from the records alone, so that a view needs no rule for it."""

from msgspec import Struct

from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import BROKEN, Dispute, Platform, Scene
from tracker.domain.state import State


class Turns(Struct, frozen=True):
    """The turns of a round. `round` counts within the exchange.

    After its last turn, `next` opens the round to come. `order` leaves out whoever has left or is
    out of play. The `skipped` are in it, but cannot act.
    """

    round: int
    order: list[CharacterId]
    acted: list[CharacterId]
    up: CharacterId
    next: CharacterId
    skipped: list[CharacterId]


def turns(state: State, stage: Dispute | Scene | None = None) -> Turns:
    """The turns of a dispute or, by default, those that are being taken now."""
    stage = stage or state.current or state.scene
    order = [one.id for one in state.cast.among(_present(stage)) if one.in_play]
    waiting = yet_to_act(state, stage)
    coming = [*(waiting or [NOBODY]), *_able(state, stage), NOBODY]
    acted = [who for who in order if who in stage.acted]
    skipped = [who for who in order if who not in acted and who not in waiting]
    return Turns(stage.rounds + 1, order, acted, coming[0], coming[1], skipped)


def yet_to_act(state: State, stage: Dispute | Scene) -> list[CharacterId]:
    """Whoever is yet to act this round, in order, without those who are passed over."""
    able = _able(state, stage)
    return [who for who in able if who not in stage.acted and _may_speak(state, stage, who)]


def speaker(state: State, dispute: Dispute, platform: Platform) -> CharacterId:
    """Who has spoken for a platform this round, or who was named and still can."""
    who = platform.speaker
    if not who or platform.spoken:
        return who
    able = dispute.side(who) == platform.side and state.cast[who].trouble < BROKEN
    return who if able else NOBODY


def _present(stage: Dispute | Scene) -> list[CharacterId]:
    return [who for who in stage.order if isinstance(stage, Scene) or who in stage.seats]


def _able(state: State, stage: Dispute | Scene) -> list[CharacterId]:
    if isinstance(stage, Dispute) and not stage.unfinished:
        return []
    present = state.cast.among(_present(stage))
    return [
        character.id for character in present if character.in_play and character.trouble < BROKEN
    ]


def _may_speak(state: State, stage: Dispute | Scene, who: CharacterId) -> bool:
    if isinstance(stage, Scene):
        return True
    platform = stage.platforms.get(stage.side(who))
    return not platform or speaker(state, stage, platform) in (NOBODY, who)

"""Works out whose turn it is from the records alone, so that a view needs no rule for it."""

from msgspec import Struct

from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import BROKEN, Character, Dispute, Platform, Scene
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
    in_play = _in_play(state, stage)
    order = [character.id for character in in_play]
    able = _able(stage, in_play)
    waiting = _waiting(state, stage, able)
    coming = [*(waiting or [NOBODY]), *able, NOBODY]
    acted = [who for who in order if who in stage.acted]
    skipped = [who for who in order if who not in acted and who not in waiting]
    return Turns(stage.rounds + 1, order, acted, coming[0], coming[1], skipped)


def yet_to_act(state: State, stage: Dispute | Scene) -> list[CharacterId]:
    """Whoever is yet to act this round, in order, without those who are passed over."""
    return _waiting(state, stage, _able(stage, _in_play(state, stage)))


def _waiting(state: State, stage: Dispute | Scene, able: list[CharacterId]) -> list[CharacterId]:
    return [who for who in able if who not in stage.acted and _may_speak(state, stage, who)]


def speaker(state: State, dispute: Dispute, platform: Platform) -> CharacterId:
    """Who has spoken for a platform this round, or who was named and still can."""
    who = platform.speaker
    if not who or platform.spoken:
        return who
    able = dispute.side(who) == platform.side and state.cast[who].trouble < BROKEN
    return who if able else NOBODY


def _in_play(state: State, stage: Dispute | Scene) -> list[Character]:
    """Those in the order who have not left and are still in play."""
    order = stage.order
    if isinstance(stage, Dispute):
        order = [who for who in order if who in stage.seats]
    return [character for character in state.cast.among(order) if character.in_play]


def _able(stage: Dispute | Scene, in_play: list[Character]) -> list[CharacterId]:
    if isinstance(stage, Dispute) and not stage.unfinished:
        return []
    return [character.id for character in in_play if character.trouble < BROKEN]


def _may_speak(state: State, stage: Dispute | Scene, who: CharacterId) -> bool:
    if isinstance(stage, Scene):
        return True
    platform = stage.platforms.get(stage.side(who))
    return not platform or speaker(state, stage, platform) in (NOBODY, who)

"""Turns and rounds. A dispute has no turns until it is given an order.

With no dispute current, an order keeps turns and rounds and nothing else.
"""

from collections import Counter

from tracker.domain.errors import Refusal
from tracker.domain.events import disputes as events
from tracker.domain.events.rolls import AttackLapsed
from tracker.domain.events.turns import (
    OrderEnded,
    OrderGiven,
    OrderInterrupted,
    RoundCounted,
    TurnEnded,
    TurnNotRepeated,
)
from tracker.domain.ids import NO_PLATFORM, CharacterId
from tracker.domain.records import Character, Dispute, Scene
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.domain.turns import yet_to_act
from tracker.domain.values import Characters

ROUNDS_PER_EXCHANGE = 5


def take_turn(draft: Draft, dispute: Dispute, who: Character, passed: bool = False) -> None:
    if not dispute.order:
        return
    _allow_turn(draft, dispute, who)
    if who.id not in dispute.order:
        draft.emit(events.OrderJoined(dispute.id, who.id, by_acting=True))
    draft.emit(events.TurnTaken(dispute.id, who.id, passed))


def _allow_turn(draft: Draft, stage: Dispute | Scene, who: Character) -> None:
    if who.id in stage.acted:
        draft.forbid("turns", f"{who.name} has already acted this round.", "End the `round`")


def reset_guards(
    draft: Draft, dispute: Dispute, who: CharacterId, cause: events.GuardsCause
) -> None:
    held = dispute.seats[who]
    if (held.guards, held.screens) != (1, 0):
        draft.emit(events.GuardsChanged(dispute.id, who, cause, 1))


def dispute_for_a_turn(draft: Draft) -> Dispute:
    """The current dispute. An attack that a fix left waiting at the end of a round lapses."""
    attack = draft.state.scene.attack
    if attack and draft.excuses_waiting and _all_have_acted(draft, draft.dispute()):
        draft.emit(AttackLapsed.of(attack))
        close_round(draft)
    return draft.dispute()


def close_round(draft: Draft) -> None:
    """End the round, if it has nothing left to wait for."""
    dispute = draft.state.current
    scene = draft.state.scene
    if dispute and _all_have_acted(draft, dispute) and not scene.attack:
        _end_round(draft, dispute, exchange=False)
    if _all_have_acted(draft, scene):
        draft.emit(RoundCounted(scene.rounds + 1))


def _all_have_acted(draft: Draft, stage: Dispute | Scene) -> bool:
    if not stage.acted:
        return False
    waiting = yet_to_act(draft.state, stage)
    if draft.edition < 4 and isinstance(stage, Dispute):
        # A named speaker silenced their side for the whole round, even after leaving it.
        named = {p.side: p.speaker for p in stage.platforms.values() if p.speaker}
        waiting = [who for who in waiting if named.get(stage.side(who), who) == who]
    return not waiting


def _is_outside(state: State) -> bool:
    return bool(state.scene.order) and not state.current


def _require_an_action(draft: Draft, stage: Dispute | Scene) -> None:
    if stage.order and not stage.acted:
        draft.forbid("rounds", "Nobody has acted in this round yet.", "Record an action")


def end_order(draft: Draft, interrupted: bool = True) -> None:
    """End the turns outside a dispute. The end of a session only interrupts them."""
    scene = draft.state.scene
    if scene.order:
        if interrupted and draft.edition >= 4:
            draft.emit(OrderInterrupted())
        draft.emit(OrderEnded(scene.rounds + bool(scene.acted)))


def _end_round(draft: Draft, dispute: Dispute, exchange: bool) -> None:
    rounds = 0 if exchange else (dispute.rounds + 1) % ROUNDS_PER_EXCHANGE
    draft.emit(events.RoundEnded(dispute.id, rounds))
    for who, held in dispute.seated:
        if not held.guards and who not in dispute.order:
            draft.emit(events.GuardsChanged(dispute.id, who, "round", 1, held.screens))
    if not rounds and kind_of(dispute).builds_tension:
        kind_of(dispute).add_tension(draft, dispute, 1, "exchange", NO_PLATFORM)


class EndRound(Command, tag="round"):
    exchange: bool = False

    def decide(self, draft: Draft) -> None:
        if _is_outside(draft.state) and not self.exchange:
            _require_an_action(draft, draft.state.scene)
            draft.emit(RoundCounted(draft.state.scene.rounds + 1))
            return
        dispute = draft.dispute()
        attack = draft.state.scene.attack
        if attack and draft.edition >= 2:
            if draft.excuses_waiting:
                draft.emit(AttackLapsed.of(attack))
            else:
                draft.forbid_while_waiting(attack)
        if not self.exchange:
            _require_an_action(draft, dispute)
        _end_round(draft, dispute, self.exchange)


class GiveOrder(Command, tag="order"):
    order: Characters

    def decide(self, draft: Draft) -> None:
        listed = Counter(self.order)
        if dispute := draft.state.current:
            draft.emit(events.OrderDealt(dispute.id))
            for who in listed:
                draft.emit(events.OrderJoined(dispute.id, draft.present(dispute, who).id))
        else:
            draft.emit(OrderGiven([draft.in_play(who).id for who in listed]))
        for who, times in listed.items():
            if times > 1 and draft.edition >= 4:
                draft.emit(TurnNotRepeated(who))


class EndOrder(Command, tag="order-end"):
    def decide(self, draft: Draft) -> None:
        if not draft.state.scene.order:
            hint = "The order of a dispute ends with the dispute."
            raise Refusal("No turns are being kept outside a dispute.", hint)
        end_order(draft, interrupted=False)


class Pass(Command, tag="pass"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        scene = draft.state.scene
        if _is_outside(draft.state):
            _allow_turn(draft, scene, draft.in_play(self.who))
            draft.emit(TurnEnded(self.who, latecomer=self.who not in scene.order))
            return
        dispute = dispute_for_a_turn(draft) if draft.state.current else None
        if not (dispute and dispute.order):
            raise Refusal("There is no turn order.", "Give one with `order NAME...`.")
        draft.in_play(self.who)
        take_turn(draft, dispute, draft.present(dispute, self.who), passed=True)
        reset_guards(draft, dispute, self.who, "pass")


class StruckTurn(Command):
    """Passes the turn of an action that a fix struck. This command is never stored."""

    who: CharacterId
    spoke: bool

    def decide(self, draft: Draft) -> None:
        if self.spoke:
            dispute = dispute_for_a_turn(draft)
            kind_of(dispute).allow_action(draft, dispute, draft.character(self.who))
        Pass(self.who).decide(draft)

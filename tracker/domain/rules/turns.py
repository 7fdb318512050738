"""Turns and rounds. A dispute has no turns until it is given an order."""

from tracker.domain.errors import Refusal
from tracker.domain.events.disputes import (
    GuardsCause,
    GuardsChanged,
    OrderDealt,
    OrderJoined,
    RoundEnded,
    TurnTaken,
)
from tracker.domain.ids import CharacterId
from tracker.domain.records import Character, Dispute
from tracker.domain.rules.checking import Characters
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.leaving import lapse_attack
from tracker.domain.state import State
from tracker.domain.turns import yet_to_act

ROUNDS_PER_EXCHANGE = 5


def whoever_is_up(state: State, dispute: Dispute) -> CharacterId:
    if waiting := yet_to_act(state, dispute):
        return waiting[0]
    if state.scene.attack:
        raise Refusal(
            "Nobody is up while the round's last attack waits.", "Record `hit` or `drop`."
        )
    raise Refusal("Nobody in the order can act.", "Name the actor, or give another `order`.")


def take_turn(draft: Draft, dispute: Dispute, who: Character, passed: bool = False) -> None:
    if not dispute.order:
        return
    if who.id in dispute.acted:
        draft.forbid("turns", f"{who.name} has already acted this round.", "End the `round`")
    if who.id not in dispute.order:
        draft.emit(OrderJoined(dispute.id, who.id, by_acting=True))
    draft.emit(TurnTaken(dispute.id, who.id, passed))


def reset_guards(draft: Draft, dispute: Dispute, who: CharacterId, cause: GuardsCause) -> None:
    held = dispute.seats[who]
    if (held.guards, held.screens) != (1, 0):
        draft.emit(GuardsChanged(dispute.id, who, cause, 1))


def dispute_for_a_turn(draft: Draft) -> Dispute:
    """The current dispute. An attack that a fix left waiting at the end of a round lapses."""
    attack = draft.state.scene.attack
    if attack and draft.excuses_waiting and _all_have_acted(draft.state, draft.dispute()):
        lapse_attack(draft, attack)
        close_round(draft)
    return draft.dispute()


def close_round(draft: Draft) -> None:
    """End the current dispute's round, if it has nothing left to wait for."""
    dispute = draft.state.current
    if dispute and _all_have_acted(draft.state, dispute) and not draft.state.scene.attack:
        _end_round(draft, dispute, exchange=False)


def _all_have_acted(state: State, dispute: Dispute) -> bool:
    return bool(dispute.acted) and not yet_to_act(state, dispute)


def _end_round(draft: Draft, dispute: Dispute, exchange: bool) -> None:
    rounds = 0 if exchange else (dispute.rounds + 1) % ROUNDS_PER_EXCHANGE
    draft.emit(RoundEnded(dispute.id, rounds))
    for who, held in dispute.seated:
        if not held.guards and who not in dispute.order:
            draft.emit(GuardsChanged(dispute.id, who, "round", 1, held.screens))
    if not rounds and kind_of(dispute).builds_tension:
        kind_of(dispute).heat(draft, dispute, 1, "exchange")


class EndRound(Command, tag="round"):
    exchange: bool = False

    def decide(self, draft: Draft) -> None:
        dispute, attack = draft.dispute(), draft.state.scene.attack
        if attack and draft.edition >= 2:
            if draft.excuses_waiting:
                lapse_attack(draft, attack)
            else:
                draft.forbid_while_waiting(attack)
        if dispute.order and not (dispute.acted or self.exchange):
            draft.forbid("rounds", "Nobody has acted in this round yet.", "Record an action")
        _end_round(draft, dispute, self.exchange)


class GiveOrder(Command, tag="order"):
    order: Characters

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        draft.emit(OrderDealt(dispute.id))
        for who in dict.fromkeys(self.order):
            draft.emit(OrderJoined(dispute.id, draft.present(dispute, who).id))


class Pass(Command, tag="pass"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        dispute = dispute_for_a_turn(draft)
        if not dispute.order:
            raise no_order(dispute)
        draft.in_play(self.who)
        take_turn(draft, dispute, draft.present(dispute, self.who), passed=True)
        reset_guards(draft, dispute, self.who, "pass")


def no_order(dispute: Dispute) -> Refusal:
    return Refusal(f"{dispute.name} has no turn order.", "Give one with `order NAME...`.")

"""Turns, rounds and guards in a dispute."""

from typing import Literal

from tracker.domain import records
from tracker.domain.events.base import Public, Weight
from tracker.domain.events.disputes.base import DisputeEvent
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.state import State

GuardsCause = Literal[records.DefenceKind, "attack", "defend", "argue", "pass", "round", "referee"]


class GuardsChanged(DisputeEvent):
    tag = "guards-changed"
    rule = "guards"
    public = Public.WHOLE
    who: CharacterId
    cause: GuardsCause
    guards: int
    screens: int = 0

    def apply(self, state: State) -> None:
        seat = state.disputes[self.dispute].seats[self.who]
        seat.guards = self.guards
        seat.screens = self.screens

    @property
    def weight(self) -> Weight:
        return Weight.BOOKKEEPING if self.cause == "attack" else Weight.SCOREBOARD

    @property
    def hand_set(self) -> bool:
        return self.cause == "referee"


class OrderDealt(DisputeEvent):
    """The turn order is emptied. Whoever has acted this round still counts as having acted."""

    tag = "order-dealt"
    rule = "order"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order = []


class OrderJoined(DisputeEvent):
    """Someone joins the end of the order.

    `by_acting` marks a latecomer, who acted or took a side.
    """

    tag = "order-joined"
    rule = "order"
    public = Public.WHOLE
    who: CharacterId
    by_acting: bool = False

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].order.append(self.who)

    @property
    def weight(self) -> Weight:
        return Weight.LOG if self.by_acting else Weight.DETAIL


class TurnTaken(DisputeEvent):
    tag = "turn-taken"
    rule = "turns"
    public = Public.WHOLE
    who: CharacterId
    passed: bool = False

    def apply(self, state: State) -> None:
        acted = state.disputes[self.dispute].acted
        if self.who not in acted:
            acted.append(self.who)

    @property
    def weight(self) -> Weight:
        return Weight.SCOREBOARD if self.passed else Weight.BOOKKEEPING


class RoundEnded(DisputeEvent):
    """A round ends. `rounds` have now passed in this exchange, or 0 if the exchange ended too."""

    tag = "round-ended"
    rule = "tension"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    rounds: int

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        dispute.rounds = self.rounds
        dispute.acted = []
        for platform in dispute.platforms.values():
            platform.speaker = NOBODY
            platform.spoken = False

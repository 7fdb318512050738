"""Turns outside a dispute, as in a fight or a chase."""

from tracker.domain.events.base import Event, Public, Weight
from tracker.domain.ids import CharacterId
from tracker.domain.records import Fight
from tracker.domain.state import State


class OrderEvent(Event):
    """An event of the turn order outside disputes. There is only one, and it is never secret."""

    rule = "order/outside"


class OrderGiven(OrderEvent):
    """A new turn order. Whoever has acted this round still counts as having acted."""

    tag = "order-given"
    public = Public.WHOLE
    weight = Weight.RECAP
    order: list[CharacterId]

    def apply(self, state: State) -> None:
        state.scene.order = list(self.order)
        state.scene.interrupted = None


class TurnNotRepeated(Event):
    """An order, in a dispute or outside one, named someone more than once."""

    tag = "turn-not-repeated"
    rule = "turns"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId


class TurnEnded(OrderEvent):
    tag = "turn-ended"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId
    latecomer: bool = False

    def apply(self, state: State) -> None:
        state.scene.acted.append(self.who)
        if self.latecomer:
            state.scene.order.append(self.who)


class RoundCounted(OrderEvent):
    tag = "round-counted"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    rounds: int

    def apply(self, state: State) -> None:
        state.scene.rounds = self.rounds
        state.scene.acted = []


class OrderInterrupted(OrderEvent):
    """The session ends in the middle of an order, which is remembered for next time."""

    tag = "order-interrupted"
    public = Public.WHOLE
    weight = Weight.BOOKKEEPING

    def apply(self, state: State) -> None:
        scene = state.scene
        scene.interrupted = Fight(
            scene.sessions, scene.order.copy(), scene.acted.copy(), scene.rounds
        )


class OrderEnded(OrderEvent):
    """The turn order ends. `rounds` counts the last one too, if anyone has acted in it."""

    tag = "order-ended"
    public = Public.WHOLE
    weight = Weight.RECAP
    rounds: int

    def apply(self, state: State) -> None:
        state.scene.order = []
        state.scene.acted = []
        state.scene.rounds = 0

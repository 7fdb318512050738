"""The platforms of a dispute, and who is present and supports each."""

from typing import Literal

from tracker.domain import records
from tracker.domain.events.base import Public, Weight
from tracker.domain.events.disputes.base import DisputeEvent
from tracker.domain.ids import NO_PLATFORM, CharacterId, PlatformId
from tracker.domain.records import Platform, Seat
from tracker.domain.state import State

PlatformCause = Literal[records.AttackKind, "argument", "backlash", "steal", "trial", "set"]


class SideTaken(DisputeEvent):
    tag = "side-taken"
    rule = "presence"
    public = Public.WHOLE
    weight = Weight.DETAIL
    who: CharacterId
    platform: PlatformId = NO_PLATFORM
    arrived: bool = False

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        if self.arrived:
            dispute.seats[self.who] = Seat(self.platform)
        else:
            dispute.seats[self.who].platform = self.platform
        if self.who in dispute.left:
            dispute.left.remove(self.who)


class DisputeLeft(DisputeEvent):
    tag = "dispute-left"
    rule = "presence"
    public = Public.WHOLE
    weight = Weight.RECAP
    is_play = False
    who: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        del dispute.seats[self.who]
        dispute.left.append(self.who)


class PlatformStated(DisputeEvent):
    tag = "platform-stated"
    rule = "platforms"
    public = Public.WHOLE
    platform: PlatformId
    name: str
    intent: str = ""
    properties: list[records.Property] = []
    late: bool = False

    def apply(self, state: State) -> None:
        platform = Platform(self.platform, self.name, self.intent, 0, self.late, not self.late)
        for name in self.properties:
            setattr(platform, name, True)
        state.disputes[self.dispute].platforms[self.platform] = platform

    @property
    def weight(self) -> Weight:
        return Weight.BOOKKEEPING if self.platform in records.VERDICTS else Weight.LOG


class PlatformSwayChanged(DisputeEvent):
    tag = "platform-sway-changed"
    rule = "attacks"
    public = Public.WHOLE
    weight = Weight.SCOREBOARD
    platform: PlatformId
    cause: PlatformCause
    change: int
    total: int

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].sway = self.total

    @property
    def hand_set(self) -> bool:
        return self.cause == "set"


class PlatformChanged(DisputeEvent):
    """A platform gained or lost a property, or came to count."""

    tag = "platform-changed"
    rule = "attacks"
    public = Public.WHOLE
    weight = Weight.LOG
    platform: PlatformId
    cause: PlatformCause
    field: records.PlatformFlag
    value: bool

    def apply(self, state: State) -> None:
        setattr(state.disputes[self.dispute].platforms[self.platform], self.field, self.value)

    @property
    def hand_set(self) -> bool:
        return self.cause == "set"

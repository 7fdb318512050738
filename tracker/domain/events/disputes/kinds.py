"""The events that only a debate or a trial has."""

from msgspec.structs import replace

from tracker.domain import ids, records
from tracker.domain.dice import Roll
from tracker.domain.events.base import Public, Throw, Topic, Weight
from tracker.domain.events.disputes.base import DisputeEvent
from tracker.domain.ids import NOBODY, CharacterId, PlatformId
from tracker.domain.state import State


class SpeakerNamed(DisputeEvent):
    tag = "speaker-named"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId
    platform: PlatformId
    spoken: bool = False

    def apply(self, state: State) -> None:
        platform = state.disputes[self.dispute].platforms[self.platform]
        platform.speaker = self.who
        platform.spoken = self.spoken


class SpeakerLapsed(DisputeEvent):
    """A named speaker left, changed sides or was broken before they had spoken."""

    tag = "speaker-lapsed"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    is_play = False
    who: CharacterId
    platform: PlatformId

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].platforms[self.platform].speaker = NOBODY


class BacklashRolled(DisputeEvent):
    """The die of a backlash against `platform`, which caused the tension."""

    tag = "backlash-rolled"
    rule = "debate"
    public = Public.WHOLE
    weight = Weight.LOG
    topic = Topic.ROLL
    platform: PlatformId
    roll: Roll

    def throw(self) -> Throw:
        return Throw(self.roll, "1d6", self.platform, "backlash")


class JurorSeated(DisputeEvent):
    tag = "juror-seated"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.LOG
    who: CharacterId

    def apply(self, state: State) -> None:
        dispute = state.disputes[self.dispute]
        if dispute.terms and self.who not in dispute.jurors:
            dispute.terms = replace(dispute.terms, jurors=[*dispute.jurors, self.who])


class ClueEntered(DisputeEvent):
    tag = "clue-entered"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.RECAP
    clue: ids.ClueId
    platform: PlatformId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue] = records.Clue(self.name, self.platform)


class FraudExposed(DisputeEvent):
    tag = "fraud-exposed"
    rule = "trial"
    public = Public.WHOLE
    weight = Weight.RECAP
    clue: ids.ClueId
    name: str

    def apply(self, state: State) -> None:
        state.disputes[self.dispute].clues[self.clue].fraud = True

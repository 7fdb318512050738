"""The debate: one speaker a side, and backlash in place of tension."""

from tracker.domain.dice import Dice, Roll
from tracker.domain.errors import Refusal
from tracker.domain.events.disputes import BacklashRolled, SpeakerNamed
from tracker.domain.events.rolls import RollPaid
from tracker.domain.records import Character, Dispute, Platform
from tracker.domain.rules.draft import Command, Turn, answered
from tracker.domain.rules.kinds import Kind, current_as
from tracker.domain.rules.platforms import shift_sway

BACKLASH_DIE = Dice(1, 6)


class Debate(Kind):
    name = "debate"
    builds_tension = False

    def take_floor(self, turn: Turn, dispute: Dispute, who: Character) -> None:
        platform = dispute.platforms.get(dispute.side(who.id))
        if not platform:
            turn.forbid("debate", f"{who.name} speaks for no platform.", "Use `join`")
        elif platform.speaker not in (0, who.id):
            _forbid_second_speaker(turn, platform)
        elif not platform.spoken:
            turn.emit(SpeakerNamed(dispute.id, who.id, platform.id, spoken=True))

    def heat(self, turn: Turn, dispute: Dispute, points: int, cause: str, side: int = 0) -> None:
        if side and (cause != "hit" or turn.rule("debate-tension") == "all"):
            for _ in range(points):
                turn.owe("backlash", side, dispute=dispute.id)


def _forbid_second_speaker(turn: Turn, platform: Platform) -> None:
    speaker = turn.character(platform.speaker).name
    turn.forbid("debate", f"{speaker} speaks for {platform.name} this round.", "End the `round`")


def opponents(dispute: Dispute, side: int) -> list[Platform]:
    return [p for p in dispute.platforms.values() if p.id != side and p.counts]


class NameSpeaker(Command, tag="speaker"):
    who: int

    def decide(self, turn: Turn) -> None:
        dispute = current_as(turn, Debate)
        platform = dispute.platforms.get(dispute.side(self.who))
        if not platform:
            name = turn.character(self.who).name
            raise Refusal(f"{name} supports no platform.", "Use `join NAME PLATFORM`.")
        if platform.spoken and platform.speaker != self.who:
            _forbid_second_speaker(turn, platform)
        turn.emit(SpeakerNamed(dispute.id, self.who, platform.id, platform.spoken))


class Backlash(Command, tag="backlash"):
    roll: Roll | None = None
    platform: int = 0
    answers: int = 0

    def decide(self, turn: Turn) -> None:
        dispute = current_as(turn, Debate)
        owed = answered(turn.state.owing("backlash", dispute.id), self.answers)
        side = owed.who if owed else self._unowed(turn, dispute)
        gainer = self._gainer(turn, dispute, side)
        self.roll = turn.throw(BACKLASH_DIE, self.roll)
        turn.emit(BacklashRolled(dispute.id, side, self.roll))
        if owed:
            self.answers = owed.entry
            turn.emit(RollPaid(owed))
        shift_sway(turn, dispute, gainer, self.roll.total, "backlash")

    def _unowed(self, turn: Turn, dispute: Dispute) -> int:
        """The side that a backlash goes against when the referee calls for one."""
        turn.forbid("debate", "No backlash is owed.", "Record the hit or interference")
        if not (self.platform and (others := opponents(dispute, self.platform))):
            raise Refusal("No side owes this backlash.", "Say who gains with --for PLATFORM.")
        return others[0].id

    def _gainer(self, turn: Turn, dispute: Dispute, side: int) -> Platform:
        rivals = opponents(dispute, side)
        if not self.platform:
            if len(rivals) != 1:
                name = dispute.platforms[side].name
                raise Refusal(f"{name} has {len(rivals)} opponents.", "Add --for PLATFORM.")
            return rivals[0]
        gainer = turn.platform(dispute, self.platform)
        if gainer not in rivals:
            turn.forbid("debate", f"{gainer.name} is not an opponent that counts.")
        return gainer

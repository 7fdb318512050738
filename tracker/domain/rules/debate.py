"""The debate: one speaker a side, and backlash in place of tension."""

from tracker.domain.dice import Dice, Roll
from tracker.domain.errors import Refusal
from tracker.domain.events.characters import ConditionEvent
from tracker.domain.events.disputes import (
    BacklashRolled,
    DisputeLeft,
    SideTaken,
    SpeakerLapsed,
    SpeakerNamed,
    TensionCause,
)
from tracker.domain.events.rolls import RollPaid
from tracker.domain.ids import NO_PLATFORM, NOBODY, CharacterId, PlatformId
from tracker.domain.records import BROKEN, Character, Dispute, Platform
from tracker.domain.rulebook import BOOK, Rule
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.rules.kinds import Kind, current_as, register_kind
from tracker.domain.rules.platforms import shift_sway
from tracker.domain.turns import speaker
from tracker.domain.values import Answered

BACKLASH_DIE = Dice(1, 6)


class Debate(Kind):
    name = "debate"
    help = "One speaker a side, and backlash in place of tension."
    rule = Rule(BOOK, "One speaker a side each round; tension becomes the opponent's sway.")
    builds_tension = False

    def allow_action(self, draft: Draft, dispute: Dispute, who: Character) -> None:
        platform = dispute.platforms.get(dispute.side(who.id))
        if not platform:
            DEBATE.forbid(draft, f"{who.name} speaks for no platform.", "Use `join`")
        elif _speaker(draft, dispute, platform) not in (NOBODY, who.id):
            _forbid_second_speaker(draft, platform)
        elif not platform.spoken:
            draft.emit(SpeakerNamed(dispute.id, who.id, platform.side, spoken=True))

    def add_tension(
        self, draft: Draft, dispute: Dispute, points: int, cause: TensionCause, side: PlatformId
    ) -> None:
        if side and (cause != "hit" or draft.rule("debate-tension") == "all"):
            for _ in range(points):
                draft.owe("backlash", side, dispute=dispute.id)


DEBATE = register_kind(Debate())


def _speaker(draft: Draft, dispute: Dispute, platform: Platform) -> CharacterId:
    return speaker(draft.state, dispute, platform) if draft.edition >= 4 else platform.speaker


def _forbid_second_speaker(draft: Draft, platform: Platform) -> None:
    name = draft.character(platform.speaker).name
    DEBATE.forbid(draft, f"{name} speaks for {platform.name} this round.", "End the `round`")


def lapse_speakers(draft: Draft) -> None:
    """Unset each named speaker whom this entry has moved or broken.

    They do not become the speaker again by returning or recovering.
    """
    if draft.edition < 4:
        return
    state = draft.state
    for event in list(draft.events):
        if isinstance(event, SideTaken | DisputeLeft):
            disputes = [state.disputes[event.dispute]]
        elif isinstance(event, ConditionEvent) and state.cast[event.who].trouble >= BROKEN:
            disputes = state.unfinished()
        else:
            continue
        for dispute in disputes:
            for platform in dispute.platforms.values():
                if platform.speaker == event.who and not speaker(state, dispute, platform):
                    draft.emit(SpeakerLapsed(dispute.id, event.who, platform.side))


def opponents(dispute: Dispute, side: int) -> list[Platform]:
    return [p for p in dispute.platforms.values() if p.id != side and p.counts]


class NameSpeaker(Command, tag="speaker"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, DEBATE)
        platform = dispute.platforms.get(dispute.side(self.who))
        if not platform:
            name = draft.character(self.who).name
            raise Refusal(f"{name} supports no platform.", "Use `join NAME PLATFORM`.")
        if draft.edition >= 4 and not platform.spoken:
            draft.able(self.who)
        if platform.spoken and platform.speaker != self.who:
            _forbid_second_speaker(draft, platform)
        draft.emit(SpeakerNamed(dispute.id, self.who, platform.side, platform.spoken))


class Backlash(Command, tag="backlash"):
    roll: Roll | None = None
    platform: PlatformId = NO_PLATFORM
    answers: Answered = 0

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, DEBATE)
        owed = answered(draft.state.owing("backlash", dispute.id), self.answers)
        side = owed.platform if owed else self._unowed(draft, dispute)
        gainer = self._gainer(draft, dispute, side)
        self.roll = draft.throw(BACKLASH_DIE, self.roll)
        draft.emit(BacklashRolled(dispute.id, side, self.roll))
        if owed:
            self.answers = owed.entry
            draft.emit(RollPaid(owed))
        shift_sway(draft, dispute, gainer, self.roll.total, "backlash")

    def _unowed(self, draft: Draft, dispute: Dispute) -> PlatformId:
        """The side that a backlash goes against when the referee calls for one."""
        DEBATE.forbid(draft, "No backlash is owed.", "Record the hit or interference")
        if not (self.platform and (others := opponents(dispute, self.platform))):
            raise Refusal("No side owes this backlash.", "Say who gains with --for PLATFORM.")
        return others[0].side

    def _gainer(self, draft: Draft, dispute: Dispute, side: PlatformId) -> Platform:
        rivals = opponents(dispute, side)
        if not self.platform:
            if len(rivals) != 1:
                name = dispute.platforms[side].name
                raise Refusal(f"{name} has {len(rivals)} opponents.", "Add --for PLATFORM.")
            return rivals[0]
        gainer = draft.platform(dispute, self.platform)
        if gainer not in rivals:
            DEBATE.forbid(draft, f"{gainer.name} is not an opponent that counts.")
        return gainer

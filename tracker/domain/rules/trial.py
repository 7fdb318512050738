"""The trial: guilty against innocent, with clues, frauds and adjournments."""

from tracker.domain.errors import Refusal
from tracker.domain.events.disputes import ClueEntered, FraudExposed, PlatformStated, TrialAdjourned
from tracker.domain.ids import ClueId, PlatformId
from tracker.domain.names import normalise
from tracker.domain.records import VERDICTS, Dispute, Platform, Terms
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import Kind, current_as
from tracker.domain.rules.leaving import stop
from tracker.domain.rules.platforms import change_platform, seat
from tracker.domain.state import State


class Trial(Kind):
    name = "trial"
    boiling_over = "adjourns"
    moves = f"clue, fraud, {Kind.moves}"

    def set_up(self, draft: Draft, dispute: Dispute, terms: Terms) -> None:
        for judge in map(draft.character, terms.judges):
            if not judge.counts_as_personality or judge.id == terms.defendant:
                draft.forbid("trial", f"{judge.name} cannot be a judge here.", "Name a personality")
        for who in (terms.defendant, *terms.judges):
            if who not in dispute.seats:
                seat(draft, dispute, who)
        for platform, name in VERDICTS.items():
            draft.emit(PlatformStated(dispute.id, platform, name))

    def allow_platform(self, draft: Draft, dispute: Dispute) -> None:
        draft.forbid("trial", "A trial has only guilty and innocent.", "Use `join NAME guilty`")

    def has_status(self, state: State, dispute: Dispute, platform: Platform) -> bool:
        return True

    def boil_over(self, draft: Draft, dispute: Dispute) -> None:
        stop(draft, TrialAdjourned(dispute.id, dispute.days_adjourned + 1))


def _weigh_clues(draft: Draft, dispute: Dispute) -> None:
    sound = [clue.platform for clue in dispute.clues.values() if not clue.fraud]
    for platform in dispute.platforms.values():
        rivals = [sound.count(p.side) for p in dispute.platforms.values() if p is not platform]
        ahead = sound.count(platform.side) > max(rivals)
        change_platform(draft, dispute, platform, "conventional", ahead, "trial")


class EnterClue(Command, tag="clue"):
    platform: PlatformId
    name: str

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, Trial)
        draft.platform(dispute, self.platform)
        if any(normalise(clue.name) == normalise(self.name) for clue in dispute.clues.values()):
            raise Refusal(f"The clue {self.name} is already entered.", "Pick another name.")
        draft.emit(ClueEntered(dispute.id, ClueId(draft.number), self.platform, self.name))
        _weigh_clues(draft, dispute)


class ExposeFraud(Command, tag="fraud"):
    clue: ClueId

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, Trial)
        clue = dispute.clues.get(self.clue)
        if not clue or clue.fraud:
            raise Refusal("That clue does not stand.", f"See `history {dispute.name}`.")
        draft.emit(FraudExposed(dispute.id, self.clue, clue.name))
        side = dispute.platforms[clue.platform]
        change_platform(draft, dispute, side, "questionable", True, "trial")
        _weigh_clues(draft, dispute)

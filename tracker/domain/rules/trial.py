"""The trial: guilty against innocent, with clues, frauds and adjournments."""

from tracker.domain.errors import Refusal
from tracker.domain.events.disputes import ClueEntered, FraudExposed, PlatformStated, TrialAdjourned
from tracker.domain.names import fold
from tracker.domain.records import Dispute, Platform, Terms
from tracker.domain.rules.draft import Command, Turn
from tracker.domain.rules.kinds import Kind, current_as
from tracker.domain.rules.leaving import stop
from tracker.domain.rules.platforms import change_platform, seat
from tracker.domain.state import State

# No entry states these two, so their ids are no entry's number.
VERDICTS = {-1: "guilty", -2: "innocent"}


class Trial(Kind):
    name = "trial"
    boiling_over = "adjourns"
    moves = f"clue, fraud, {Kind.moves}"

    def set_up(self, turn: Turn, dispute: Dispute, terms: Terms) -> None:
        for judge in map(turn.character, terms.judges):
            if not judge.counts_as_personality or judge.id == terms.defendant:
                turn.forbid("trial", f"{judge.name} cannot be a judge here.", "Name a personality")
        for who in (terms.defendant, *terms.judges):
            if who not in dispute.seats:
                seat(turn, dispute, who)
        for platform, name in VERDICTS.items():
            turn.emit(PlatformStated(dispute.id, platform, name))

    def allow_platform(self, turn: Turn, dispute: Dispute) -> None:
        turn.forbid("trial", "A trial has only guilty and innocent.", "Use `join NAME guilty`")

    def has_status(self, state: State, dispute: Dispute, platform: Platform) -> bool:
        return True

    def boil_over(self, turn: Turn, dispute: Dispute) -> None:
        stop(turn, TrialAdjourned(dispute.id, dispute.days_adjourned + 1))


def _weigh_clues(turn: Turn, dispute: Dispute) -> None:
    sound = [clue.platform for clue in dispute.clues.values() if not clue.fraud]
    for platform in dispute.platforms.values():
        rivals = [sound.count(other) for other in dispute.platforms if other != platform.id]
        ahead = sound.count(platform.id) > max(rivals)
        change_platform(turn, dispute, platform, "conventional", ahead, "trial")


class EnterClue(Command, tag="clue"):
    platform: int
    name: str

    def decide(self, turn: Turn) -> None:
        dispute = current_as(turn, Trial)
        turn.platform(dispute, self.platform)
        if any(fold(clue.name) == fold(self.name) for clue in dispute.clues.values()):
            raise Refusal(f"The clue {self.name} is already entered.", "Pick another name.")
        turn.emit(ClueEntered(dispute.id, turn.number, self.platform, self.name))
        _weigh_clues(turn, dispute)


class ExposeFraud(Command, tag="fraud"):
    clue: int

    def decide(self, turn: Turn) -> None:
        dispute = current_as(turn, Trial)
        clue = dispute.clues.get(self.clue)
        if not clue or clue.fraud:
            raise Refusal("That clue does not stand.", f"See `history {dispute.name}`.")
        turn.emit(FraudExposed(dispute.id, self.clue, clue.name))
        side = dispute.platforms[clue.platform]
        change_platform(turn, dispute, side, "questionable", True, "trial")
        _weigh_clues(turn, dispute)

"""Opening and closing disputes, who is in them, and the passing of rounds."""

from tracker.domain.errors import Refusal
from tracker.domain.events import disputes as events
from tracker.domain.records import Dispute, Terms
from tracker.domain.rules.characters import claim_name
from tracker.domain.rules.draft import Command, Turn
from tracker.domain.rules.kinds import Kind, kind_of
from tracker.domain.rules.leaving import leave, stop
from tracker.domain.rules.platforms import seat

ROUNDS_PER_EXCHANGE = 5


def _hold_current(turn: Turn) -> None:
    if current := turn.state.current:
        turn.emit(events.DisputeHeld(current.id))


def require_unfinished(dispute: Dispute) -> None:
    if not dispute.unfinished:
        raise Refusal(f"{dispute.name} is {dispute.state}.", "Open a new dispute, or `undo`.")


class Open(Command, tag="dispute"):
    name: str
    present: list[int]
    kind: str = Kind.name
    terms: Terms | None = None
    intoxicants: bool = False
    threshold: int | None = None
    target: int = 0

    def decide(self, turn: Turn) -> None:
        claim_name(turn, self.name)
        _hold_current(turn)
        threshold = int(turn.rule("threshold")) if self.threshold is None else self.threshold
        details = self.name, self.kind, threshold, self.terms, self.intoxicants
        turn.emit(events.DisputeOpened(turn.number, *details))
        dispute = turn.dispute()
        for who in dict.fromkeys(self.present):
            seat(turn, dispute, who)
        kind_of(dispute).set_up(turn, dispute, self.terms or Terms())
        if self.target:
            turn.emit(events.TargetSet(dispute.id, self.target, fixed=True))


class Resume(Command, tag="resume"):
    dispute: int

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        was = dispute.state
        if was == "broken":
            turn.forbid("tension", f"{dispute.name} is broken.", "Open a new dispute")
        elif was == "closed":
            turn.forbid("referee", f"{dispute.name} is closed.", "Open a new dispute")
        else:
            require_unfinished(dispute)
        if dispute is turn.state.current:
            raise Refusal(f"{dispute.name} is already current.", "See `status`.")
        _hold_current(turn)
        turn.emit(events.DisputeResumed(dispute.id))
        if was == "adjourned":
            turn.emit(events.TensionChanged(dispute.id, "adjournment", -dispute.tension, 0))
        elif was != "open":
            _mend(turn, dispute)


def _mend(turn: Turn, dispute: Dispute) -> None:
    """An ended dispute goes on within its threshold, and without those who left the game since."""
    if (excess := dispute.tension - dispute.threshold) > 0:
        turn.emit(events.TensionChanged(dispute.id, "set", -excess, dispute.threshold))
    for character in map(turn.character, list(dispute.seats)):
        if character.eliminated or character.retired:
            leave(turn, dispute, character.id)


class Close(Command, tag="close"):
    dispute: int = 0

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        require_unfinished(dispute)
        stop(turn, events.DisputeClosed(dispute.id))


class Join(Command, tag="join"):
    who: int
    platform: int = 0

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        if self.platform:
            turn.platform(dispute, self.platform)
        seat(turn, dispute, self.who, self.platform)


class Leave(Command, tag="leave"):
    who: int

    def decide(self, turn: Turn) -> None:
        dispute, who = turn.dispute(), turn.character(self.who)
        if who.id not in dispute.seats:
            raise Refusal(f"{who.name} is not present in {dispute.name}.", "See `status`.")
        leave(turn, dispute, who.id)


class EndRound(Command, tag="round"):
    exchange: bool = False

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        rounds = 0 if self.exchange else (dispute.rounds + 1) % ROUNDS_PER_EXCHANGE
        turn.emit(events.RoundEnded(dispute.id, rounds))
        for who, held in dispute.seats.items():
            if not held.guards:
                turn.emit(events.GuardsChanged(dispute.id, who, "round", 1, held.screens))
        if not rounds and kind_of(dispute).builds_tension:
            kind_of(dispute).heat(turn, dispute, 1, "exchange")


class Interfere(Command, tag="interference"):
    who: int

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        turn.emit(events.InterferenceGained(dispute.id, turn.present(dispute, self.who).id))
        kind_of(dispute).heat(turn, dispute, 1, "interference", dispute.side(self.who))


class CallTension(Command, tag="tension"):
    points: int
    who: int = 0
    text: str = ""

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        if self.who:
            turn.present(dispute, self.who)
        turn.emit(events.TensionCalled(dispute.id, self.points, self.who, self.text))
        kind_of(dispute).heat(turn, dispute, self.points, "referee", dispute.side(self.who))

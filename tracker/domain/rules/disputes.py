"""Opening and closing disputes, who is in them, and what raises their tension."""

from typing import Annotated

from tracker.domain import values
from tracker.domain.errors import Refusal
from tracker.domain.events import disputes as events
from tracker.domain.ids import NO_DISPUTE, NO_PLATFORM, NOBODY, CharacterId, DisputeId, PlatformId
from tracker.domain.records import Dispute, Terms
from tracker.domain.rules.characters import claim_name
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import ORDINARY, every_kind, kind_of
from tracker.domain.rules.leaving import leave, stop
from tracker.domain.rules.platforms import seat
from tracker.domain.values import Characters, Name, Number, Positive, Text


def _hold_current(draft: Draft) -> None:
    if current := draft.state.current:
        draft.emit(events.DisputeHeld(current.id))


def require_unfinished(dispute: Dispute) -> None:
    if not dispute.unfinished:
        raise Refusal(f"{dispute.name} is {dispute.state}.", "Open a new dispute, or `undo`.")


class Open(Command, tag="dispute"):
    name: Name
    present: Characters
    kind: str = ORDINARY.name
    terms: Terms | None = None
    intoxicants: bool = False
    threshold: Number | None = None
    target: Positive = 0

    def check(self) -> None:
        kinds = {kind.name: kind for kind in every_kind() if kind.can_be_opened}
        self.kind = values.one_of(self.kind, kinds)
        kinds[self.kind].check_terms(self.terms or Terms())

    def decide(self, draft: Draft) -> None:
        claim_name(draft, self.name)
        _hold_current(draft)
        threshold = int(draft.rule("threshold")) if self.threshold is None else self.threshold
        opened = events.DisputeOpened(
            DisputeId(draft.number), self.name, self.kind, threshold, self.terms, self.intoxicants
        )
        draft.emit(opened)
        dispute = draft.dispute()
        for who in dict.fromkeys(self.present):
            seat(draft, dispute, who)
        kind_of(dispute).set_up(draft, dispute, self.terms or Terms())
        if self.target:
            draft.emit(events.TargetSet(dispute.id, self.target, fixed=True))


class Resume(Command, tag="resume"):
    dispute: DisputeId

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        was = dispute.state
        if was == "broken":
            draft.forbid("tension", f"{dispute.name} is broken.", "Open a new dispute")
        elif was == "closed":
            draft.forbid("referee", f"{dispute.name} is closed.", "Open a new dispute")
        else:
            require_unfinished(dispute)
        if dispute is draft.state.current:
            raise Refusal(f"{dispute.name} is already current.", "See `status`.")
        _hold_current(draft)
        draft.emit(events.DisputeResumed(dispute.id))
        if was == "adjourned":
            draft.emit(events.TensionChanged(dispute.id, "adjournment", -dispute.tension, 0))
        elif was != "open":
            _reopen(draft, dispute)


def _reopen(draft: Draft, dispute: Dispute) -> None:
    """On reopening, cap the tension at the threshold and remove those no longer in play."""
    if (excess := dispute.tension - dispute.threshold) > 0:
        draft.emit(events.TensionChanged(dispute.id, "set", -excess, dispute.threshold))
    for character in map(draft.character, list(dispute.seats)):
        if not character.in_play:
            leave(draft, dispute, character.id)


class Close(Command, tag="close"):
    dispute: DisputeId = NO_DISPUTE

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        require_unfinished(dispute)
        stop(draft, events.DisputeClosed(dispute.id))


class Join(Command, tag="join"):
    who: CharacterId
    platform: PlatformId = NO_PLATFORM

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        if self.platform:
            draft.platform(dispute, self.platform)
        seat(draft, dispute, self.who, self.platform)


class Leave(Command, tag="leave"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        who = draft.character(self.who)
        if who.id not in dispute.seats:
            raise Refusal(f"{who.name} is not present in {dispute.name}.", "See `status`.")
        leave(draft, dispute, who.id)


class Interfere(Command, tag="interference"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        draft.emit(events.InterferenceGained(dispute.id, draft.present(dispute, self.who).id))
        kind_of(dispute).add_tension(draft, dispute, 1, "interference", dispute.side(self.who))


class CallTension(Command, tag="tension"):
    points: Annotated[int, values.tension]
    who: CharacterId = NOBODY
    text: Text = ""

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        if self.who:
            draft.present(dispute, self.who)
        draft.emit(events.TensionCalled(dispute.id, self.points, self.who, self.text))
        kind_of(dispute).add_tension(draft, dispute, self.points, "referee", dispute.side(self.who))

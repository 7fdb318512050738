"""Scorn, trouble, recovery, courting and first impressions."""

from collections.abc import Iterator

from tracker.domain.errors import BadInput
from tracker.domain.events import characters as events
from tracker.domain.events.rolls import RollPaid
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import ELIMINATED, FLUSTERED, Character, Owed
from tracker.domain.rules.checks import Attempt, Checked, roll_check
from tracker.domain.rules.draft import Command, Draft, answered
from tracker.domain.rules.leaving import eliminate
from tracker.domain.state import State
from tracker.domain.values import Answered, Characters, Positive

SCORN_PER_MARKER = 10


def deal_scorn(draft: Draft, who: Character, scorn: int, dealer: CharacterId = NOBODY) -> None:
    excess = max(0, scorn - who.sway)
    draft.emit(events.ScornTaken(who.id, scorn, max(0, who.sway - scorn), excess, dealer))
    if who.sway:
        return
    markers, margin = divmod(excess, SCORN_PER_MARKER)
    if markers:
        _gain_trouble(draft, who, markers, at_once=True)
    if who.in_play:
        draft.owe("trouble", who.id, margin=margin)


def check_elimination(draft: Draft, who: Character) -> None:
    if who.trouble >= ELIMINATED and not who.eliminated:
        eliminate(draft, who)


def _gain_trouble(draft: Draft, who: Character, markers: int, at_once: bool = False) -> None:
    eliminated = who.eliminated and draft.edition >= 2
    draft.emit(events.TroubleGained(who.id, markers, who.trouble + markers, at_once, eliminated))
    check_elimination(draft, who)


def owed_attempt(state: State, owed: Owed) -> Attempt:
    """The check that pays an owed trouble, court or resolve roll."""
    return Attempt(
        owed.kind,
        state.cast[owed.character],
        "resolve" if owed.kind == "resolve" else "influence",
        state.cast.find(owed.partner) if owed.partner else None,
        needed=owed.margin,
        dispute=owed.dispute,
    )


class Answer(Checked, kw_only=True):
    """A check that answers an earlier entry."""

    answers: Answered = 0

    def pay(self, draft: Draft, owed: Owed) -> bool:
        self.answers = owed.entry
        check = roll_check(draft, self, owed_attempt(draft.state, owed))
        draft.emit(RollPaid(owed))
        return check.success


class Scorn(Command, tag="scorn"):
    who: CharacterId
    scorn: Positive

    def decide(self, draft: Draft) -> None:
        deal_scorn(draft, draft.character(self.who), self.scorn)


class Trouble(Answer, tag="trouble"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if owed := answered(draft.state.owing("trouble", self.who), self.answers):
            success = self.pay(draft, owed)
        else:
            draft.forbid("scorn", f"{who.name} owes no trouble check.", "Record the `scorn` first")
            draft.not_eliminated(who.id)
            success = roll_check(draft, self, Attempt("trouble", who, "influence")).success
        if not success:
            _gain_trouble(draft, who, 1)


class Recover(Command, tag="recover"):
    """Restores sway: as much as the `ap` spent or, with no amount, all of it, as loyalty does."""

    who: Characters
    ap: Positive = 0

    def decide(self, draft: Draft) -> None:
        for who in map(draft.character, dict.fromkeys(self.who)):
            blocked = who.trouble >= FLUSTERED or who.eliminated
            missing = max(0, who.full_sway - who.sway)
            gained = 0 if blocked else min(missing, self.ap or missing)
            draft.emit(events.SwayRecovered(who.id, gained, who.sway + gained, self.ap, blocked))


class Focus(Command, tag="focus"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        markers = draft.character(self.who).trouble
        cleared = markers if draft.rule("focus") == "all" else min(1, markers)
        draft.emit(events.FocusRegained(self.who, cleared, markers - cleared))
        if markers > 1:
            draft.cite("focus")


class Court(Answer, tag="court"):
    who: CharacterId
    partner: CharacterId
    asked: Answered = 0

    def invitations(self, state: State) -> Iterator[Owed]:
        """The checks that are owed because the partner courted first."""
        return (owed for owed in state.owing("court", self.who) if owed.partner == self.partner)

    def attempt(self, draft: Draft) -> Attempt:
        """The check of whoever courts first."""
        if self.who == self.partner:
            raise BadInput("Courting takes two.", "Name the partner.")
        return Attempt("court", draft.able(self.who), "influence", draft.in_play(self.partner))

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        if owed := answered(self.invitations(draft.state), self.answers):
            success = self.pay(draft, owed)
        else:
            success = roll_check(draft, self, self.attempt(draft)).success
            draft.owe("court", self.partner, partner=self.who)
        if not success:
            deal_scorn(draft, who, 1)


class Impress(Checked, tag="impress"):
    who: CharacterId
    audience: CharacterId
    asked: Answered = 0

    def attempt(self, draft: Draft) -> Attempt:
        if self.who == self.audience:
            raise BadInput("An impression is made on someone else.", "Name the audience.")
        who = draft.able(self.who)
        audience = draft.character(self.audience)
        if draft.state.impressions.find(f"{who.id}/{audience.id}"):
            draft.forbid("impress/once", f"{who.name} has already met {audience.name}.")
        return Attempt("impress", who, "influence", audience)

    def decide(self, draft: Draft) -> None:
        check = roll_check(draft, self, self.attempt(draft))
        draft.emit(events.ImpressionMade(self.who, self.audience, check.success))

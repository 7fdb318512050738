"""The trial: guilty against innocent, with clues, frauds and adjournments."""

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events import disputes as events
from tracker.domain.ids import ClueId, PlatformId
from tracker.domain.names import normalise
from tracker.domain.records import VERDICTS, Character, Dispute, Platform, Terms
from tracker.domain.rulebook import BOOK, Rule
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import Kind, Term, current_as, register_kind
from tracker.domain.rules.leaving import stop
from tracker.domain.rules.platforms import change_platform, seat
from tracker.domain.state import State
from tracker.domain.values import Name


class Trial(Kind):
    name = "trial"
    help = "A trial of this defendant."
    rule = Rule(BOOK, "Guilty faces innocent before judges or a jury; tension adjourns.")
    terms = (
        Term("defendant", name, help, required=True),
        Term("charge", "charge", "What the defendant is accused of.", required=True),
        Term("judges", "judge", "A judge. With none, there is a jury."),
        Term("jurors", "juror", "A juror. With none, every observer is one."),
    )
    boiling_over = "adjourns"
    moves = "`clue SIDE NAME`, or `convince ACTOR JUDGE|JUROR ROLL`"

    def check_terms(self, terms: Terms) -> None:
        super().check_terms(terms)
        if terms.judges and terms.jurors:
            raise BadInput("A trial has judges or else a jury.", "Leave out --judge or --juror.")

    def set_up(self, draft: Draft, dispute: Dispute, terms: Terms) -> None:
        for judge in map(draft.character, terms.judges):
            fit = judge.kind == "personality" if draft.edition >= 3 else judge.counts_as_personality
            if not fit or judge.id == terms.defendant:
                cause = f"{judge.name} cannot be a judge here."
                draft.forbid("trial/court", cause, "Name a personality")
        if terms.defendant in terms.jurors:
            cause = f"{draft.character(terms.defendant).name} is on trial, so cannot be a juror."
            draft.forbid("trial/court", cause, "Name another")
        for who in (terms.defendant, *terms.judges, *terms.jurors):
            if who not in dispute.seats:
                seat(draft, dispute, who)
        for juror in dict.fromkeys(terms.jurors):
            draft.emit(events.JurorSeated(dispute.id, juror))
        for platform, name in VERDICTS.items():
            draft.emit(events.PlatformStated(dispute.id, platform, name))

    def allow_platform(self, draft: Draft, dispute: Dispute) -> None:
        self.forbid(draft, "A trial has only guilty and innocent.", "Use `join NAME guilty`")

    def allow_side(self, draft: Draft, dispute: Dispute, who: Character) -> None:
        if draft.edition >= 3 and who.id in (*dispute.judges, *dispute.jurors):
            role = "judge" if dispute.judges else "juror"
            draft.forbid("trial/bench", f"{who.name} is a {role}, so takes no side.")

    def allow_convince(self, draft: Draft, dispute: Dispute, observer: Character) -> None:
        if dispute.jurors and observer.id not in dispute.jurors:
            draft.forbid("trial/bench", f"{observer.name} is not on the jury.", "Convince a juror")
        elif draft.edition < 3 or observer.id in dispute.judges:
            return
        elif dispute.judges:
            judges = " or ".join(draft.character(judge).name for judge in dispute.judges)
            draft.forbid("trial/bench", f"Only {judges} can be convinced in {dispute.name}.")
        elif dispute.terms and observer.id == dispute.terms.defendant:
            cause = f"{observer.name} is on trial, so is no juror."
            draft.forbid("trial/bench", cause, "Convince a juror")

    def has_status(self, state: State, dispute: Dispute, platform: Platform) -> bool:
        return True

    def exceed_threshold(self, draft: Draft, dispute: Dispute) -> None:
        stop(draft, events.TrialAdjourned(dispute.id, dispute.days_adjourned + 1))


TRIAL = register_kind(Trial())


def _weigh_clues(draft: Draft, dispute: Dispute) -> None:
    sound = [clue.platform for clue in dispute.clues.values() if not clue.fraud]
    for platform in dispute.platforms.values():
        rivals = [sound.count(p.side) for p in dispute.platforms.values() if p is not platform]
        ahead = sound.count(platform.side) > max(rivals)
        change_platform(draft, dispute, platform, "conventional", ahead, "trial")


class EnterClue(Command, tag="clue"):
    platform: PlatformId
    name: Name

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, TRIAL)
        draft.platform(dispute, self.platform)
        if any(normalise(clue.name) == normalise(self.name) for clue in dispute.clues.values()):
            raise Refusal(f"The clue {self.name} is already entered.", "Pick another name.")
        draft.emit(events.ClueEntered(dispute.id, ClueId(draft.number), self.platform, self.name))
        _weigh_clues(draft, dispute)


class ExposeFraud(Command, tag="fraud"):
    clue: ClueId

    def decide(self, draft: Draft) -> None:
        dispute = current_as(draft, TRIAL)
        clue = dispute.clues.get(self.clue)
        if not clue or clue.fraud:
            raise Refusal("That clue does not stand.", f"See `history {dispute.name}`.")
        draft.emit(events.FraudExposed(dispute.id, self.clue, clue.name))
        side = dispute.platforms[clue.platform]
        change_platform(draft, dispute, side, "questionable", True, "trial")
        _weigh_clues(draft, dispute)

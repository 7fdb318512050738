"""Retort, insight, and the Defend action that readies them."""

from tracker.domain.events.disputes import GuardsChanged
from tracker.domain.events.rolls import AttackStopped, DefenceFailed
from tracker.domain.ids import CharacterId
from tracker.domain.records import Attack, Character, DefenceKind, Dispute, Modifier
from tracker.domain.rules.attacks import ATTACK_SKILLS, waiting_attack
from tracker.domain.rules.checks import PENALTY, Attempt, Checked, roll_check
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.platforms import platform_modifiers
from tracker.domain.rules.turns import dispute_for_a_turn, take_turn
from tracker.domain.state import State
from tracker.domain.values import Answered

INTOXICANTS_AGAINST_A_RADICAL = "intoxicants against a radical"

DEFENCE_SCORES: dict[DefenceKind, str] = {"retort": "negotiate", "insight": "influence"}


def margin_to_stop(state: State, attack_margin: int) -> int:
    return attack_margin + 1 if state.scene.rule("ties") == "attacker" else attack_margin


class Defend(Command, tag="defend"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        dispute = dispute_for_a_turn(draft)
        who = draft.present(dispute, self.who)
        kind_of(dispute).allow_action(draft, dispute, draft.able(self.who))
        take_turn(draft, dispute, who)
        draft.emit(GuardsChanged(dispute.id, self.who, "defend", guards=2, screens=1))


class Defence(Checked, tag="defence"):
    kind: DefenceKind
    who: CharacterId
    answers: Answered = 0

    def decide(self, draft: Draft) -> None:
        attack = waiting_attack(draft.state, self.answers)
        self.answers = attack.entry
        who = draft.able(self.who)
        attacker = draft.character(attack.actor)
        if who is attacker:
            draft.forbid("defences", f"{who.name} made this attack.")
        attempt = Attempt(self.kind, who, DEFENCE_SCORES[self.kind], attacker)
        attempt.needed = margin_to_stop(draft.state, attack.margin)
        dispute = draft.dispute(attack.dispute) if attack.dispute else None
        if self.kind == "insight" and not _sees_through(who, attack, dispute):
            draft.forbid("insight", f"No perform attack is aimed at {who.name}.", "Try `retort`")
        spent = self._guard_to_spend(draft, dispute, who) if dispute else None
        if dispute:
            attempt.dispute = dispute.id
            attempt.situation = _situation(draft.state, dispute, who, attack)
        elif who.id != attack.target or attack.defended:
            draft.forbid("outside", f"{who.name} has no defence to make.", "Record `hit`")
        check = roll_check(draft, self, attempt)
        if check.margin == attack.margin:
            draft.cite("ties")
        if check.success:
            draft.emit(AttackStopped.of(attack, lie_revealed=self.kind == "insight"))
        else:
            draft.emit(DefenceFailed(attack.entry))
        if spent:
            draft.emit(spent)

    def _guard_to_spend(
        self, draft: Draft, dispute: Dispute, who: Character
    ) -> GuardsChanged | None:
        held = dispute.seats[draft.present(dispute, who.id).id]
        kind_of(dispute).allow_action(draft, dispute, who)
        if self.kind == "insight" and held.screens:
            return GuardsChanged(dispute.id, who.id, self.kind, held.guards, held.screens - 1)
        if held.guards:
            return GuardsChanged(dispute.id, who.id, self.kind, held.guards - 1, held.screens)
        draft.forbid("guards", f"{who.name} has no guard left.", "Record `hit`")
        return None


def _sees_through(who: Character, attack: Attack, dispute: Dispute | None) -> bool:
    if attack.kind == "deceive":
        return dispute is not None and dispute.side(who.id) == attack.aimed_at
    return ATTACK_SKILLS[attack.kind] == "perform" and who.id == attack.target


def _situation(state: State, dispute: Dispute, who: Character, attack: Attack) -> list[Modifier]:
    modifiers = platform_modifiers(state, dispute, dispute.side(who.id))
    if dispute.intoxicants and attack.made_for and dispute.platforms[attack.made_for].radical:
        modifiers.append(Modifier(INTOXICANTS_AGAINST_A_RADICAL, PENALTY))
    return modifiers

"""Retort, insight, and the Defend action that readies them."""

from tracker.domain.events.disputes import GuardsChanged
from tracker.domain.events.rolls import AttackStopped, DefenceFailed
from tracker.domain.records import Attack, Character, Dispute, Modifier
from tracker.domain.rules.attacks import ATTACK_SKILLS, waiting_attack
from tracker.domain.rules.checks import PENALTY, Attempt, Checked, roll_check
from tracker.domain.rules.draft import Command, Turn
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.platforms import platform_modifiers
from tracker.domain.state import State

DEFENCE_SCORES = {"retort": "negotiate", "insight": "influence"}


def margin_to_stop(state: State, attack_margin: int) -> int:
    return attack_margin + (state.scene.rule("ties") == "attacker")


class Defend(Command, tag="defend"):
    who: int

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        turn.present(dispute, self.who)
        kind_of(dispute).take_floor(turn, dispute, turn.able(self.who))
        turn.emit(GuardsChanged(dispute.id, self.who, "defend", guards=2, screens=1))


class Defence(Checked, tag="defence"):
    kind: str
    who: int
    answers: int = 0

    def decide(self, turn: Turn) -> None:
        attack = waiting_attack(turn.state, self.answers)
        self.answers = attack.entry
        who, attacker = turn.able(self.who), turn.character(attack.actor)
        if who is attacker:
            turn.forbid("defences", f"{who.name} made this attack.")
        attempt = Attempt(self.kind, who, DEFENCE_SCORES[self.kind], attacker)
        attempt.needed = margin_to_stop(turn.state, attack.margin)
        dispute = turn.dispute(attack.dispute) if attack.dispute else None
        if self.kind == "insight" and not _sees_through(who, attack, dispute):
            turn.forbid("insight", f"No perform attack is aimed at {who.name}.", "Try `retort`")
        spent = self._guard_to_spend(turn, dispute, who) if dispute else None
        if dispute:
            attempt.dispute = dispute.id
            attempt.situation = _situation(turn.state, dispute, who, attack)
        elif who.id != attack.target or attack.defended:
            turn.forbid("outside", f"{who.name} has no defence to make.", "Record `hit`")
        check = roll_check(turn, self, attempt)
        if check.margin == attack.margin:
            turn.cite("ties")
        if check.success:
            lie = self.kind == "insight"
            turn.emit(AttackStopped(attack.entry, attack.kind, attack.actor, attack.dispute, lie))
        else:
            turn.emit(DefenceFailed(attack.entry))
        if spent:
            turn.emit(spent)

    def _guard_to_spend(self, turn: Turn, dispute: Dispute, who: Character) -> GuardsChanged | None:
        held = dispute.seats[turn.present(dispute, who.id).id]
        kind_of(dispute).take_floor(turn, dispute, who)
        if self.kind == "insight" and held.screens:
            return GuardsChanged(dispute.id, who.id, self.kind, held.guards, held.screens - 1)
        if held.guards:
            return GuardsChanged(dispute.id, who.id, self.kind, held.guards - 1, held.screens)
        turn.forbid("guards", f"{who.name} has no guard left.", "Record `hit`")
        return None


def _sees_through(who: Character, attack: Attack, dispute: Dispute | None) -> bool:
    if attack.kind == "deceive":
        return dispute is not None and dispute.side(who.id) == attack.aimed_at
    return ATTACK_SKILLS[attack.kind] == "perform" and who.id == attack.target


def _situation(state: State, dispute: Dispute, who: Character, attack: Attack) -> list[Modifier]:
    modifiers = platform_modifiers(state, dispute, dispute.side(who.id))
    if dispute.intoxicants and attack.made_for and dispute.platforms[attack.made_for].radical:
        modifiers.append(Modifier("intoxicants against a radical", PENALTY))
    return modifiers

"""What lapses when someone leaves a dispute or the game, or a dispute stops."""

from tracker.domain.events.characters import CharacterEliminated, CharacterRetired
from tracker.domain.events.disputes import DisputeLeft, DisputeStopped, StanceTaken
from tracker.domain.events.rolls import AttackLapsed
from tracker.domain.records import Attack, Character, Dispute
from tracker.domain.rules.draft import Turn


def lapse_attack(turn: Turn, attack: Attack) -> None:
    turn.emit(AttackLapsed(attack.entry, attack.kind, attack.actor, attack.dispute))


def leave(turn: Turn, dispute: Dispute, who: int) -> None:
    turn.emit(DisputeLeft(dispute.id, who))
    attack = turn.state.scene.attack
    if attack and attack.dispute == dispute.id and who in (attack.actor, attack.target):
        lapse_attack(turn, attack)


def stop(turn: Turn, event: DisputeStopped) -> None:
    turn.emit(event)
    attack = turn.state.scene.attack
    if attack and attack.dispute == event.dispute:
        lapse_attack(turn, attack)
    turn.lapse(turn.state.owing("backlash", event.dispute))


def release(turn: Turn, who: int, cause: str) -> None:
    for dispute in turn.state.commitments(who):
        turn.emit(StanceTaken(dispute, who, "free", cause))


def eliminate(turn: Turn, character: Character) -> None:
    turn.emit(CharacterEliminated(character.id))
    _withdraw(turn, character.id)


def retire(turn: Turn, character: Character) -> None:
    turn.emit(CharacterRetired(character.id))
    _withdraw(turn, character.id)
    release(turn, character.id, "out of play")


def _withdraw(turn: Turn, who: int) -> None:
    for dispute in turn.state.unfinished():
        if who in dispute.seats:
            leave(turn, dispute, who)
    attack = turn.state.scene.attack
    if attack and who in (attack.actor, attack.target):
        lapse_attack(turn, attack)
    for owed in turn.state.owing("resolve", who):
        turn.emit(StanceTaken(owed.dispute, who, "free", "out of play"))
    turn.lapse(turn.state.owing(debtor=who))

"""What lapses when someone leaves a dispute or the game, or a dispute stops."""

from tracker.domain.events.characters import CharacterEliminated, CharacterRetired
from tracker.domain.events.disputes import DisputeLeft, DisputeStopped, StanceCause, StanceTaken
from tracker.domain.events.rolls import AttackLapsed
from tracker.domain.ids import CharacterId
from tracker.domain.records import Character, Dispute
from tracker.domain.rules.draft import Draft
from tracker.domain.state import OwnRoster


def leave(draft: Draft, dispute: Dispute, who: CharacterId) -> None:
    draft.emit(DisputeLeft(dispute.id, who))
    attack = draft.state.scene.attack
    if attack and attack.dispute == dispute.id and who in (attack.actor, attack.target):
        draft.emit(AttackLapsed.of(attack))


def stop(draft: Draft, event: DisputeStopped) -> None:
    draft.emit(event)
    attack = draft.state.scene.attack
    if attack and attack.dispute == event.dispute:
        draft.emit(AttackLapsed.of(attack))
    draft.lapse(draft.state.owing("backlash", event.dispute))


def release(draft: Draft, who: CharacterId, cause: StanceCause) -> None:
    state = draft.state
    for key in sorted([*state.commitments(who), *state.rosters.each(OwnRoster.ACCEPTS.of(who))]):
        dispute = state.disputes[key]
        if dispute.contested or cause != "damage" or draft.edition < 3:
            draft.emit(StanceTaken(dispute.id, who, "free", cause))


def eliminate(draft: Draft, character: Character) -> None:
    draft.emit(CharacterEliminated(character.id))
    _withdraw(draft, character.id)


def retire(draft: Draft, character: Character) -> None:
    draft.emit(CharacterRetired(character.id))
    _withdraw(draft, character.id)
    release(draft, character.id, "out of play")


def _withdraw(draft: Draft, who: CharacterId) -> None:
    for dispute in draft.state.unfinished():
        if who in dispute.seats:
            leave(draft, dispute, who)
    attack = draft.state.scene.attack
    if attack and who in (attack.actor, attack.target):
        draft.emit(AttackLapsed.of(attack))
    for owed in draft.state.owing("resolve", who):
        draft.emit(StanceTaken(owed.dispute, who, "free", "out of play"))
    draft.lapse(draft.state.owing(debtor=who))
    asks = draft.state.owing("asked")
    draft.lapse(owed for owed in asks if owed.asked and owed.asked.other == who)

"""Standing modifiers, and the reactions that count against one character alone."""

from typing import Literal

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events import characters as events
from tracker.domain.ids import CharacterId
from tracker.domain.names import choose, normalise
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.values import Text

Sign = Literal[1, -1, 0]
"""A bonus, a penalty, or the clearing of either."""


def _reason(given: str, sign: Sign, held: list[str], holder: str, what: str) -> str:
    """A new reason as it was given, or the held one that is to be cleared."""
    if not sign:
        return held[choose(given, dict(enumerate(held)), f"{what} on {holder}")]
    if normalise(given) in map(normalise, held):
        raise Refusal(f"{holder} already has that {what}.", "Clear it first.")
    return given


class Modify(Command, tag="modifier"):
    who: CharacterId
    sign: Sign
    reason: Text

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        held = [modifier.reason for modifier in who.modifiers]
        reason = _reason(self.reason, self.sign, held, who.name, "standing modifier")
        if self.sign:
            draft.emit(events.ModifierGained(who.id, reason, self.sign))
        else:
            draft.emit(events.ModifierCleared(who.id, reason))


class React(Command, tag="reaction"):
    """It counts on the checks of `who` against `other`."""

    who: CharacterId
    other: CharacterId
    sign: Sign
    reason: Text

    def decide(self, draft: Draft) -> None:
        if self.who == self.other:
            raise BadInput("A reaction is someone else's.", "Name another after --with.")
        who, other = draft.character(self.who), draft.character(self.other)
        held = [reaction.reason for reaction in who.reactions if reaction.other == other.id]
        reason = _reason(self.reason, self.sign, held, who.name, f"reaction from {other.name}")
        impression = draft.state.impressions.find(f"{who.id}/{other.id}")
        if self.sign > 0 and not (impression and impression.remembered):
            hint = "" if impression else "Record `impress` first"
            draft.forbid("reactions", f"{other.name} does not remember {who.name}.", hint)
        if self.sign:
            draft.emit(events.ReactionGained(who.id, other.id, reason, self.sign))
        else:
            draft.emit(events.ReactionCleared(who.id, other.id, reason))

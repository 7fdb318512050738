"""Standing modifiers, reactions and first impressions."""

from tracker.domain.events.base import Event, Knowledge, Public, Weight
from tracker.domain.events.characters.base import CharacterEvent, SheetEvent
from tracker.domain.ids import CharacterId
from tracker.domain.records import Character, Impression, Modifier, Reaction
from tracker.domain.state import OwnRoster, State


class ModifierGained(SheetEvent):
    tag = "modifier-gained"
    rule = "standing"
    public = Public.NOTHING
    weight = Weight.LOG
    reason: str
    sign: int

    def write(self, character: Character) -> None:
        character.modifiers.append(Modifier(self.reason, self.sign))


class ModifierInherited(ModifierGained):
    tag = "modifier-inherited"
    rule = "promotion/memory"
    public = Public.NOTHING
    weight = Weight.DETAIL
    scores_in_line = False


class ModifierCleared(SheetEvent):
    tag = "modifier-cleared"
    rule = "standing"
    public = Public.NOTHING
    weight = Weight.LOG
    reason: str

    def write(self, character: Character) -> None:
        character.modifiers = [one for one in character.modifiers if one.reason != self.reason]


class ReactionEvent(SheetEvent):
    """Changes a modifier that counts on the checks of `who` against `other`."""

    rule = "reactions"
    other: CharacterId
    reason: str

    def apply(self, state: State) -> None:
        super().apply(state)
        held = any(reaction.other == self.other for reaction in state.cast[self.who].reactions)
        state.rosters.mark(OwnRoster.REACTS_TO.of(self.other), self.who, held)

    def public_form(self, known: Knowledge) -> Event | None:
        return None if known.scores_hidden(self.who) else self


class ReactionGained(ReactionEvent):
    tag = "reaction-gained"
    public = Public.PART
    weight = Weight.CAREER
    sign: int

    def write(self, character: Character) -> None:
        character.reactions.append(Reaction(self.other, self.reason, self.sign))


class ReactionInherited(ReactionGained):
    tag = "reaction-inherited"
    rule = "promotion/memory"
    public = Public.PART
    weight = Weight.DETAIL
    scores_in_line = False

    def apply(self, state: State) -> None:
        super().apply(state)
        if impression := state.impressions.find(f"{self.who}/{self.other}"):
            _bar_bonuses(state, impression)


def _bar_bonuses(state: State, impression: Impression) -> None:
    """Mark the bonuses that a failed first impression bars, or unmark them after a good one."""
    for reaction in state.cast[impression.who].reactions:
        if reaction.other == impression.audience and reaction.sign > 0:
            reaction.barred = not impression.remembered


class ReactionCleared(ReactionEvent):
    tag = "reaction-cleared"
    public = Public.PART
    weight = Weight.LOG

    def write(self, character: Character) -> None:
        cleared = self.other, self.reason
        character.reactions = [
            one for one in character.reactions if (one.other, one.reason) != cleared
        ]


class ImpressionMade(CharacterEvent):
    tag = "impression-made"
    rule = "impress"
    public = Public.WHOLE
    weight = Weight.CAREER
    other: CharacterId
    remembered: bool

    def apply(self, state: State) -> None:
        key = f"{self.who}/{self.other}"
        state.file(state.impressions.find(key), listed=False)
        state.impressions[key] = Impression(self.who, self.other, self.remembered)
        state.file(state.impressions[key])
        state.rosters.mark(OwnRoster.HAS_MET.of(self.other), self.who)
        _bar_bonuses(state, state.impressions[key])


class ImpressionInherited(ImpressionMade):
    tag = "impression-inherited"
    rule = "promotion/memory"
    public = Public.WHOLE
    weight = Weight.DETAIL

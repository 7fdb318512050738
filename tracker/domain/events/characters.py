"""What happens to a character."""

from tracker.domain.events.base import Event
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import (
    ELIMINATED,
    Character,
    Counter,
    Impression,
    Modifier,
    Reaction,
    condition_at,
)
from tracker.domain.rosters import OwnRoster, Roster
from tracker.domain.state import State


class CharacterEvent(Event):
    who: CharacterId


class CharacterAdded(CharacterEvent):
    tag = "character-added"
    rule = "kinds"
    name: str
    kind: str
    influence: int
    sway: int
    languages: list[str]
    size: int = 1
    follows: CharacterId = NOBODY
    bought: dict[str, int] = {}
    resolve: int = 8
    grit: bool = True
    impression: str = ""

    def character(self) -> Character:
        return Character(
            *(self.who, self.name, self.influence, self.sway, list(self.languages), self.kind),
            *(self.size, self.follows, dict(self.bought), self.resolve, self.grit),
            impression=self.impression,
        )

    def apply(self, state: State) -> None:
        character = state.cast[self.who] = self.character()
        state.file(character)


class SheetEvent(CharacterEvent):
    """Changes one sheet and nothing else, so a sheet can be followed by itself."""

    def write(self, character: Character) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        self.write(state.cast[self.who])


class ConditionEvent(SheetEvent):
    """May change whether the character is listed as troubled."""

    def apply(self, state: State) -> None:
        character = state.cast[self.who]
        self.write(character)
        state.rosters.mark(Roster.TROUBLED, self.who, character.troubled)


class CharacterRenamed(SheetEvent):
    tag = "character-renamed"
    name: str
    was: str

    def write(self, character: Character) -> None:
        character.name = self.name

    def apply(self, state: State) -> None:
        character = state.cast[self.who]
        state.file_name(character, listed=False)
        self.write(character)
        state.file_name(character)


class MemberPromoted(SheetEvent):
    tag = "member-promoted"
    rule = "promotion"
    other: CharacterId
    size: int

    def write(self, character: Character) -> None:
        character.size = self.size


class InfluenceChanged(SheetEvent):
    tag = "influence-changed"
    rule = "influence"
    influence: int
    was: int
    sway: int

    def write(self, character: Character) -> None:
        character.influence, character.sway = self.influence, self.sway


class SkillSet(SheetEvent):
    tag = "skill-set"
    rule = "skills"
    skill: str
    score: int
    was: int
    bought: int

    def write(self, character: Character) -> None:
        character.bought.pop(self.skill, None)
        if self.bought:
            character.bought[self.skill] = self.bought


class FieldSet(ConditionEvent):
    tag = "field-set"
    rule = "referee"
    field: str
    value: int | bool | str | list[str] | None
    was: int | bool | str | list[str] | None

    def write(self, character: Character) -> None:
        setattr(character, self.field, self.value)

    def apply(self, state: State) -> None:
        super().apply(state)
        if self.field == "kind":
            state.rosters.mark(Roster.PLAYERS, self.who, self.value == "player")
            state.veils.note_kind(self.who, self.was)


class ReminderGiven(SheetEvent):
    tag = "reminder-given"
    entry: int
    text: str

    def write(self, character: Character) -> None:
        character.reminder_entry = self.entry


class LanguageLearned(SheetEvent):
    tag = "language-learned"
    rule = "languages"
    language: str

    def write(self, character: Character) -> None:
        character.languages = [*character.languages, self.language]


class ModifierGained(SheetEvent):
    tag = "modifier-gained"
    rule = "standing"
    reason: str
    sign: int

    def write(self, character: Character) -> None:
        character.modifiers.append(Modifier(self.reason, self.sign))


class ModifierCleared(SheetEvent):
    tag = "modifier-cleared"
    rule = "standing"
    reason: str

    def write(self, character: Character) -> None:
        character.modifiers = [m for m in character.modifiers if m.reason != self.reason]


class ReactionEvent(SheetEvent):
    """About what counts on the checks of `who` against `other`."""

    rule = "reactions"
    other: CharacterId
    reason: str

    def apply(self, state: State) -> None:
        super().apply(state)
        held = any(reaction.other == self.other for reaction in state.cast[self.who].reactions)
        state.rosters.mark(OwnRoster.REACTS_TO.of(self.other), self.who, held)


class ReactionGained(ReactionEvent):
    tag = "reaction-gained"
    sign: int

    def write(self, character: Character) -> None:
        character.reactions.append(Reaction(self.other, self.reason, self.sign))


class ReactionCleared(ReactionEvent):
    tag = "reaction-cleared"

    def write(self, character: Character) -> None:
        cleared = self.other, self.reason
        character.reactions = [r for r in character.reactions if (r.other, r.reason) != cleared]


class InfamyGained(SheetEvent):
    tag = "infamy-gained"
    rule = "referee"
    change: int
    infamy: int

    def write(self, character: Character) -> None:
        character.infamy = self.infamy


class CounterChanged(SheetEvent):
    tag = "counter-changed"
    entry: int
    counter: str
    change: int
    value: int

    def counted(self, character: Character) -> Counter:
        earlier = character.counters.get(self.counter, Counter()).latest[-4:]
        return Counter(self.value, [*earlier, (self.entry, self.change)])

    def write(self, character: Character) -> None:
        character.counters[self.counter] = self.counted(character)


class ShelvedCounterChanged(CounterChanged):
    tag = "shelved-counter-changed"

    def apply(self, state: State) -> None:
        character = state.cast[self.who]
        state.cast.shelve(character, self.counter, self.counted(character))


class ScornTaken(SheetEvent):
    tag = "scorn-taken"
    rule = "scorn"
    scorn: int
    sway: int
    excess: int = 0
    other: CharacterId = NOBODY

    def write(self, character: Character) -> None:
        character.sway = self.sway


class HurtTallied(SheetEvent):
    tag = "hurt-tallied"
    rule = "tally"
    doubt: int = 0
    agony: int = 0

    def write(self, character: Character) -> None:
        character.doubt += self.doubt
        character.agony += self.agony


class TroubleGained(ConditionEvent):
    tag = "trouble-gained"
    rule = "trouble"
    markers: int
    trouble: int
    at_once: bool = False
    already_eliminated: bool = False

    @property
    def condition(self) -> str:
        return condition_at(self.trouble, self.already_eliminated or self.trouble >= ELIMINATED)

    def write(self, character: Character) -> None:
        character.trouble = self.trouble


class CharacterEliminated(ConditionEvent):
    tag = "character-eliminated"
    rule = "eliminated"

    def write(self, character: Character) -> None:
        character.eliminated = True


class CharacterRetired(ConditionEvent):
    tag = "character-retired"
    rule = "retired"

    def write(self, character: Character) -> None:
        character.retired = True


class SwayRecovered(SheetEvent):
    tag = "sway-recovered"
    rule = "recovery"
    gained: int
    sway: int
    ap: int = 0
    blocked: bool = False

    def write(self, character: Character) -> None:
        character.sway = self.sway


class FocusRegained(ConditionEvent):
    tag = "focus-regained"
    rule = "focus"
    cleared: int
    trouble: int

    def write(self, character: Character) -> None:
        character.trouble = self.trouble


class ImpressionMade(CharacterEvent):
    tag = "impression-made"
    rule = "impress"
    other: CharacterId
    remembered: bool

    def apply(self, state: State) -> None:
        key = f"{self.who}/{self.other}"
        state.file(state.impressions.find(key), listed=False)
        state.impressions[key] = Impression(self.who, self.other, self.remembered)
        state.file(state.impressions[key])


class DamageSuffered(CharacterEvent):
    tag = "damage-suffered"
    rule = "commitment"

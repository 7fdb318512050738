"""What happens to a character."""

from msgspec.structs import replace

from tracker.domain import records
from tracker.domain.events.base import Event, Knowledge, Label, Public, Topic, Weight
from tracker.domain.events.redacted import EntranceSeen, FocusSeen, ScornSeen, TroubleSeen
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import Character, Counter, Impression, Modifier, Reaction
from tracker.domain.state import OwnRoster, Roster, State
from tracker.domain.values import Keyword
from tracker.domain.visibility import SEEN_BY_ALL


class CharacterEvent(Event):
    who: CharacterId


class CharacterAdded(CharacterEvent):
    tag = "character-added"
    rule = "kinds"
    public = Public.PART
    weight = Weight.CAREER
    gives_name = True
    name: str
    kind: Keyword
    influence: int
    sway: int
    languages: list[str]
    size: int = 1
    follows: CharacterId = NOBODY
    bought: dict[Keyword, int] = {}
    resolve: int = 8
    grit: bool = True
    impression: str = ""

    def character(self) -> Character:
        return Character(
            self.who,
            self.name,
            self.influence,
            self.sway,
            list(self.languages),
            self.kind,
            self.size,
            self.follows,
            dict(self.bought),
            self.resolve,
            self.grit,
            impression=self.impression,
        )

    def apply(self, state: State) -> None:
        character = self.character()
        state.cast[self.who] = character
        state.file(character)

    def public_form(self, known: Knowledge) -> Event | None:
        identity = known.identities.of(self.who)
        name = identity.first_known(known.place) or self.name
        if identity.scores_hidden:
            impression = "" if identity.stand_in else self.impression
            return EntranceSeen(self.who, name, self.kind, self.size, impression)
        return replace(self, name=name)

    def concerns(self) -> list[int]:
        return [self.who]

    def labels(self) -> list[str]:
        return self.languages


class SheetEvent(CharacterEvent):
    """Changes one sheet and nothing else, so a sheet can be followed by itself."""

    def write(self, character: Character) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        self.write(state.cast[self.who])


class ConditionEvent(SheetEvent):
    """May change whether the character is listed as troubled."""

    def apply(self, state: State) -> None:
        super().apply(state)
        state.rosters.mark(Roster.TROUBLED, self.who, state.cast[self.who].troubled)


class CharacterRenamed(SheetEvent):
    tag = "character-renamed"
    public = Public.PART
    weight = Weight.CAREER
    changes_the_past = True
    gives_name = True
    name: str
    was: Label

    def write(self, character: Character) -> None:
        character.name = self.name

    def apply(self, state: State) -> None:
        character = state.cast[self.who]
        state.file_name(character, listed=False)
        self.write(character)
        state.file_name(character)

    def public_form(self, known: Knowledge) -> Event | None:
        return self if known.identities.of(self.who).at(known.place) == "" else None


class MemberPromoted(SheetEvent):
    tag = "member-promoted"
    rule = "promotion"
    public = Public.WHOLE
    weight = Weight.RECAP
    changes_targets = True
    other: CharacterId
    size: int

    def write(self, character: Character) -> None:
        character.size = self.size


class InfluenceChanged(SheetEvent):
    tag = "influence-changed"
    rule = "influence"
    public = Public.NOTHING
    weight = Weight.LOG
    changes_targets = True
    hand_set = True
    influence: int
    was: int
    sway: int

    def write(self, character: Character) -> None:
        character.influence = self.influence
        character.sway = self.sway


class SkillSet(SheetEvent):
    tag = "skill-set"
    rule = "skills"
    public = Public.NOTHING
    weight = Weight.LOG
    hand_set = True
    skill: Keyword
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
    public = Public.PART
    weight = Weight.LOG
    changes_the_past = True
    changes_targets = True
    hand_set = True
    field: Keyword
    value: int | bool | str | list[str] | None
    was: int | bool | str | list[str] | None

    def write(self, character: Character) -> None:
        setattr(character, self.field, self.value)

    def apply(self, state: State) -> None:
        super().apply(state)
        if self.field == "kind":
            state.file_kind(state.cast[self.who])
            state.visibility.note_kind(self.who, self.was)

    def public_form(self, known: Knowledge) -> Event | None:
        if known.identities.of(self.who).stand_in:
            return None
        return self if self.field in SEEN_BY_ALL or not known.scores_hidden(self.who) else None

    def words(self) -> str:
        return str(self.value) if self.field == "impression" else ""

    def labels(self) -> list[str]:
        return self.value if isinstance(self.value, list) else []


class ReminderGiven(SheetEvent):
    tag = "reminder-given"
    public = Public.WHOLE
    weight = Weight.LOG
    can_be_secret = True
    entry: int
    text: str

    def write(self, character: Character) -> None:
        character.reminder_entry = self.entry


class LanguageLearned(SheetEvent):
    tag = "language-learned"
    rule = "languages"
    public = Public.NOTHING
    weight = Weight.RECAP
    language: Label

    def write(self, character: Character) -> None:
        character.languages = [*character.languages, self.language]

    def labels(self) -> list[str]:
        return [self.language]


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


class InfamyGained(SheetEvent):
    tag = "infamy-gained"
    rule = "referee"
    public = Public.NOTHING
    weight = Weight.LOG
    change: int
    infamy: int

    def write(self, character: Character) -> None:
        character.infamy = self.infamy


class CounterChanged(SheetEvent):
    tag = "counter-changed"
    public = Public.NOTHING
    weight = Weight.LOG
    entry: int
    counter: Label
    change: int
    value: int

    def counted(self, character: Character) -> Counter:
        earlier = character.counters.get(self.counter, Counter()).latest[-4:]
        return Counter(self.value, [*earlier, (self.entry, self.change)])

    def write(self, character: Character) -> None:
        character.counters[self.counter] = self.counted(character)

    def labels(self) -> list[str]:
        return [self.counter]


class ShelvedCounterChanged(CounterChanged):
    tag = "shelved-counter-changed"
    public = Public.NOTHING
    weight = Weight.LOG

    def apply(self, state: State) -> None:
        character = state.cast[self.who]
        state.cast.shelve(character, self.counter, self.counted(character))


class ScornTaken(SheetEvent):
    tag = "scorn-taken"
    rule = "scorn"
    public = Public.PART
    scores_in_line = False
    scorn: int
    sway: int
    excess: int = 0
    other: CharacterId = NOBODY

    def write(self, character: Character) -> None:
        character.sway = self.sway

    @property
    def weight(self) -> Weight:
        return Weight.RECAP if self.excess else Weight.LOG

    def public_form(self, known: Knowledge) -> Event | None:
        seen = ScornSeen(self.who, self.scorn, self.other)
        return seen if known.scores_hidden(self.who) else self


class HurtTallied(SheetEvent):
    tag = "hurt-tallied"
    rule = "tally"
    public = Public.WHOLE
    weight = Weight.DETAIL
    doubt: int = 0
    agony: int = 0

    def write(self, character: Character) -> None:
        character.doubt += self.doubt
        character.agony += self.agony


class TroubleGained(ConditionEvent):
    tag = "trouble-gained"
    rule = "trouble"
    public = Public.PART
    weight = Weight.CAREER
    decisive = True
    scores_in_line = False
    markers: int
    trouble: int
    at_once: bool = False
    already_eliminated: bool = False

    @property
    def condition(self) -> str:
        return records.condition_at(
            self.trouble, self.already_eliminated or self.trouble >= records.ELIMINATED
        )

    def write(self, character: Character) -> None:
        character.trouble = self.trouble

    def public_form(self, known: Knowledge) -> Event | None:
        return TroubleSeen(self.who, self.condition) if known.scores_hidden(self.who) else self


class CharacterEliminated(ConditionEvent):
    tag = "character-eliminated"
    rule = "eliminated"
    public = Public.WHOLE
    weight = Weight.CAREER
    changes_targets = True
    decisive = True

    def write(self, character: Character) -> None:
        character.eliminated = True


class CharacterRetired(ConditionEvent):
    tag = "character-retired"
    rule = "retired"
    public = Public.WHOLE
    weight = Weight.CAREER
    changes_targets = True

    def write(self, character: Character) -> None:
        character.retired = True


class SwayRecovered(SheetEvent):
    tag = "sway-recovered"
    rule = "recovery"
    public = Public.NOTHING
    weight = Weight.LOG
    topic = Topic.RECOVERY
    scores_in_line = False
    gained: int
    sway: int
    ap: int = 0
    blocked: bool = False

    def write(self, character: Character) -> None:
        character.sway = self.sway


class FocusRegained(ConditionEvent):
    tag = "focus-regained"
    rule = "focus"
    public = Public.PART
    weight = Weight.CAREER
    scores_in_line = False
    cleared: int
    trouble: int

    def write(self, character: Character) -> None:
        character.trouble = self.trouble

    def public_form(self, known: Knowledge) -> Event | None:
        return FocusSeen(self.who) if known.scores_hidden(self.who) else self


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


class DamageSuffered(CharacterEvent):
    tag = "damage-suffered"
    rule = "commitment"
    public = Public.WHOLE
    weight = Weight.RECAP

"""A character enters or retires, or their name, scores, languages or counters change."""

from msgspec.structs import replace

from tracker.domain.events.base import Event, Knowledge, Label, Public, Weight
from tracker.domain.events.characters.base import CharacterEvent, ConditionEvent, SheetEvent
from tracker.domain.events.redacted import EntranceSeen
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import Character, Counter
from tracker.domain.state import State
from tracker.domain.values import Keyword
from tracker.domain.visibility import SEEN_BY_ALL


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


class CharacterRetired(ConditionEvent):
    tag = "character-retired"
    rule = "retired"
    public = Public.WHOLE
    weight = Weight.CAREER
    changes_targets = True

    def write(self, character: Character) -> None:
        character.retired = True

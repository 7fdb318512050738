"""Scorn, trouble and other harm to a character, and their recovery."""

from tracker.domain import records
from tracker.domain.events.base import Event, Knowledge, Public, Topic, Weight
from tracker.domain.events.characters.base import CharacterEvent, ConditionEvent, SheetEvent
from tracker.domain.events.redacted import FocusSeen, ScornSeen, TroubleSeen
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import Character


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


class DamageSuffered(CharacterEvent):
    tag = "damage-suffered"
    rule = "commitment"
    public = Public.WHOLE
    weight = Weight.RECAP

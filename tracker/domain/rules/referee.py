"""The referee's hand: setting any tracked number or flag outright."""

from tracker.domain.errors import Refusal
from tracker.domain.events import characters, disputes
from tracker.domain.records import SKILLS, Character
from tracker.domain.rules.characters import (
    HIGHEST_INFLUENCE,
    allow_influence,
    allow_leader,
    allowed_languages,
    bought_for,
)
from tracker.domain.rules.disputes import require_unfinished
from tracker.domain.rules.draft import Command, Turn
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.leaving import eliminate, retire
from tracker.domain.rules.platforms import shift_sway
from tracker.domain.rules.reckoning import ResetTarget, reckon
from tracker.domain.rules.scorn import check_elimination

Value = int | bool | str | list[str] | None


class SetCharacter(Command, tag="set-character"):
    who: int
    field: str
    value: Value

    def holds_secret(self) -> bool:
        return self.field == "reminder"

    def decide(self, turn: Turn) -> None:
        who = turn.character(self.who)
        match self.field, self.value:
            case "influence", int(influence):
                _set_influence(turn, who, influence)
            case skill, int(score) if skill in SKILLS:
                bought = bought_for(turn, who.influence, skill, score)
                turn.emit(characters.SkillSet(who.id, skill, score, who.score(skill), bought))
            case "guards" | "screens", int(count):
                self._set_guards(turn, count)
            case "reminder", str(text):
                turn.emit(characters.ReminderGiven(who.id, turn.number, text))
            case "eliminated", True:
                eliminate(turn, who)
            case "retired", True:
                retire(turn, who)
            case "languages", list(languages):
                _set(
                    turn,
                    who,
                    "languages",
                    allowed_languages(turn, who.name, who.influence, languages),
                )
            case _:
                self._allow(turn, who)
                _set(turn, who, self.field, self.value)
                if self.field == "trouble":
                    check_elimination(turn, who)

    def _allow(self, turn: Turn, who: Character) -> None:
        match self.field, self.value:
            case "sway", int(sway) if sway > who.full_sway:
                turn.forbid("sway", f"{who.name} can have at most {who.full_sway} sway.")
            case "size", _ if who.kind != "group":
                raise Refusal(f"{who.name} is not a group.", "Only a group has a size.")
            case "retired", False if not who.size:
                raise Refusal(f"{who.name} has no members.", "Use `set NAME size N` first.")
            case "kind", kind if "group" in (kind, who.kind):
                raise Refusal("A group stays a group, and one person stays one.", "Use `promote`.")
            case "kind", kind if kind != "follower" and who.follows:
                _set(turn, who, "follows", 0)
            case "follows", int(leader):
                if who.kind != "follower":
                    raise Refusal(f"{who.name} is no follower.", "Use `set NAME kind follower`.")
                allow_leader(turn, leader)

    def _set_guards(self, turn: Turn, count: int) -> None:
        dispute = turn.dispute()
        held = dispute.seats[turn.present(dispute, self.who).id]
        counts = {"guards": held.guards, "screens": held.screens, self.field: count}
        turn.emit(disputes.GuardsChanged(dispute.id, self.who, "referee", **counts))


def _set(turn: Turn, who: Character, field: str, value: Value) -> None:
    turn.emit(characters.FieldSet(who.id, field, value, getattr(who, field)))


def _set_influence(turn: Turn, who: Character, influence: int) -> None:
    allow_influence(turn, influence)
    if influence == HIGHEST_INFLUENCE and who.influence < HIGHEST_INFLUENCE - 1:
        turn.forbid("influence", f"{who.name} has influence {who.influence}, not 15.")
    sway = max(0, who.sway + influence - who.influence) if who.full_sway else who.sway
    turn.emit(characters.InfluenceChanged(who.id, influence, who.influence, sway))


class SetDispute(Command, tag="set-dispute"):
    dispute: int
    field: str
    value: int | bool

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        require_unfinished(dispute)
        match self.field:
            case "target":
                ResetTarget(self.value, dispute.id).decide(turn)
            case "threshold":
                turn.emit(disputes.ThresholdSet(dispute.id, self.value))
            case "intoxicants":
                turn.emit(disputes.IntoxicantsSet(dispute.id, bool(self.value)))
            case "tension":
                if not kind_of(dispute).builds_tension:
                    turn.forbid("referee", f"No tension builds in {dispute.name}.")
                change = self.value - dispute.tension
                turn.emit(disputes.TensionChanged(dispute.id, "set", change, self.value))
        kind_of(dispute).check_threshold(turn, dispute)


class SetPlatform(Command, tag="set-platform"):
    dispute: int
    platform: int
    field: str
    value: int | bool

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute(self.dispute)
        require_unfinished(dispute)
        platform = turn.platform(dispute, self.platform)
        if self.field == "sway":
            shift_sway(turn, dispute, platform, self.value - platform.sway, "set")
        else:
            change = "set", self.field, bool(self.value)
            turn.emit(disputes.PlatformChanged(dispute.id, platform.id, *change))
        reckon(turn, dispute)

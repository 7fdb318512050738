"""`set`: changing any tracked number or flag directly."""

from functools import partial
from typing import Any, Literal, Self

from msgspec.structs import asdict

from tracker.domain import fields, values
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events import characters, disputes
from tracker.domain.ids import CharacterId, DisputeId, PlatformId
from tracker.domain.records import SKILLS, Character, PlatformFlag
from tracker.domain.rules import characters as rules
from tracker.domain.rules.disputes import require_unfinished
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.leaving import eliminate, retire
from tracker.domain.rules.platforms import shift_sway
from tracker.domain.rules.reckoning import ResetTarget, reckon
from tracker.domain.rules.scorn import check_elimination

Value = int | bool | str | list[str] | None


def _checked(parsers: dict[str, fields.Parser], field: str, value: Value) -> tuple[str, Any]:
    """The field and value as `set` would have read them."""
    field = values.one_of(field, parsers)
    parsed = parsers[field](fields.as_typed(value))
    if type(parsed) is not type(value):
        wanted = type(parsed).__name__
        given = type(value).__name__
        raise BadInput(f"The {field} cannot be of type {given}.", f"Give {wanted}.")
    return field, parsed


class SetCharacter(Command, tag="set-character"):
    takes_reason = True

    who: CharacterId
    field: str
    value: Value

    def check(self) -> None:
        parsers = fields.SETTABLE_CHARACTER | {"follows": partial(values.positive, high=2**62)}
        self.field, self.value = _checked(parsers, self.field, self.value)
        if self.because and self.holds_secret():
            raise BadInput("A reminder is secret, and a reason is not.", "Leave out --reason.")

    def holds_secret(self) -> bool:
        return self.field == "reminder"

    def characters(self) -> set[int]:
        match self.field, self.value:
            case "follows", int(leader):
                return super().characters() | {leader}
        return super().characters()

    def recast(self, old: int, new: int) -> Self:
        copy = super().recast(old, new)
        if (self.field, self.value) == ("follows", old):
            copy.value = new
        return copy

    def decide(self, draft: Draft) -> None:
        who = draft.character(self.who)
        match self.field, self.value:
            case "influence", int(influence):
                _set_influence(draft, who, influence)
            case skill, int(score) if skill in SKILLS:
                bought = rules.bought_for(draft, who.influence, skill, score)
                draft.emit(characters.SkillSet(who.id, skill, score, who.score(skill), bought))
            case "guards" | "screens", int(count):
                self._set_guards(draft, count)
            case "reminder", str(text):
                draft.emit(characters.ReminderGiven(who.id, draft.number, text))
            case "eliminated", True:
                eliminate(draft, who)
            case "retired", True:
                retire(draft, who)
            case "languages", list(languages):
                allowed = rules.allowed_languages(draft, who.name, who.influence, languages)
                _set(draft, who, "languages", allowed)
            case _:
                self._allow(draft, who)
                _set(draft, who, self.field, self.value)
                if self.field == "trouble":
                    check_elimination(draft, who)

    def _allow(self, draft: Draft, who: Character) -> None:
        match self.field, self.value:
            case "sway", int(sway) if sway > who.full_sway:
                cause = f"{who.name} can have at most {who.full_sway} sway."
                draft.forbid("sway" if who.full_sway else "sway/group", cause)
            case "size", _ if who.kind != "group":
                raise Refusal(f"{who.name} is not a group.", "Only a group has a size.")
            case "retired", False if not who.size:
                raise Refusal(f"{who.name} has no members.", "Use `set NAME size N` first.")
            case "kind", kind if "group" in (kind, who.kind):
                raise Refusal("A group stays a group, and one person stays one.", "Use `promote`.")
            case "kind", kind if kind != "follower" and who.follows:
                _set(draft, who, "follows", 0)
            case "follows", int(leader):
                if who.kind != "follower":
                    raise Refusal(f"{who.name} is no follower.", "Use `set NAME kind follower`.")
                rules.allow_leader(draft, leader)

    def _set_guards(self, draft: Draft, count: int) -> None:
        dispute = draft.dispute()
        held = dispute.seats[draft.present(dispute, self.who).id]
        counts = {"guards": held.guards, "screens": held.screens, self.field: count}
        draft.emit(disputes.GuardsChanged(dispute.id, self.who, "referee", **counts))


def _set(draft: Draft, who: Character, field: str, value: Value) -> None:
    draft.emit(characters.FieldSet(who.id, field, value, asdict(who)[field]))


def _set_influence(draft: Draft, who: Character, influence: int) -> None:
    rules.allow_influence(draft, influence)
    if influence == rules.HIGHEST_INFLUENCE and who.influence < rules.HIGHEST_INFLUENCE - 1:
        draft.forbid("influence", f"{who.name} has influence {who.influence}, not 15.")
    sway = max(0, who.sway + influence - who.influence) if who.full_sway else who.sway
    draft.emit(characters.InfluenceChanged(who.id, influence, who.influence, sway))


class SetDispute(Command, tag="set-dispute"):
    takes_reason = True

    dispute: DisputeId
    field: str
    value: int | bool

    def check(self) -> None:
        self.field, self.value = _checked(fields.SETTABLE_DISPUTE, self.field, self.value)

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        require_unfinished(dispute)
        match self.field:
            case "target":
                ResetTarget(self.value, dispute.id).decide(draft)
            case "threshold":
                draft.emit(disputes.ThresholdSet(dispute.id, self.value))
            case "intoxicants":
                draft.emit(disputes.IntoxicantsSet(dispute.id, bool(self.value)))
            case "tension":
                if not kind_of(dispute).builds_tension:
                    draft.forbid("referee", f"No tension builds in {dispute.name}.")
                change = self.value - dispute.tension
                draft.emit(disputes.TensionChanged(dispute.id, "set", change, self.value))
        kind_of(dispute).check_threshold(draft, dispute)


class SetPlatform(Command, tag="set-platform"):
    takes_reason = True

    dispute: DisputeId
    platform: PlatformId
    field: Literal["sway", PlatformFlag]
    value: int | bool

    def check(self) -> None:
        _, self.value = _checked(fields.SETTABLE_PLATFORM, self.field, self.value)

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute(self.dispute)
        require_unfinished(dispute)
        platform = draft.platform(dispute, self.platform)
        if self.field == "sway":
            shift_sway(draft, dispute, platform, self.value - platform.sway, "set")
        else:
            flag = bool(self.value)
            draft.emit(disputes.PlatformChanged(dispute.id, platform.side, "set", self.field, flag))
        reckon(draft, dispute)

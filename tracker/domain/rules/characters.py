"""Adding characters, and their names, languages, counters and modifiers."""

from functools import partial
from typing import Annotated, Literal

from tracker.domain import values
from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.domain.events import characters as events
from tracker.domain.events.disputes import CommitmentInherited, DisputeRenamed, JurorSeated
from tracker.domain.fields import RESERVED
from tracker.domain.ids import NOBODY, CharacterId, DisputeId
from tracker.domain.names import choose, normalise
from tracker.domain.records import CHARACTER_KINDS, SKILLS, Character, base_skill, control_for
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.leaving import retire
from tracker.domain.rules.platforms import seat
from tracker.domain.state import OwnRoster
from tracker.domain.values import Name, Positive, Score, Signed, Text

COMMON = "Common"

LOWEST_INFLUENCE = 7
HIGHEST_INFLUENCE = 16


def claim_name(draft: Draft, name: str, owner: int = 0) -> None:
    holder = draft.state.named(name)
    if holder and holder.id != owner:
        what = "character" if isinstance(holder, Character) else "dispute"
        raise Refusal(f"There is already a {what} called {holder.name}.", "Pick another name.")


def allow_influence(draft: Draft, influence: int) -> None:
    if not LOWEST_INFLUENCE <= influence <= HIGHEST_INFLUENCE:
        draft.forbid("influence", f"Influence cannot be {influence}.")


def bought_for(draft: Draft, influence: int, skill: str, score: int) -> int:
    base = base_skill(influence)
    if score < base:
        draft.forbid("skills", f"At influence {influence}, {skill} starts at {base}, not {score}.")
    return score - base


def allowed_languages(draft: Draft, name: str, influence: int, languages: list[str]) -> list[str]:
    distinct = list({normalise(one): one for one in languages or [COMMON]}.values())
    if len(distinct) > (slots := control_for(influence)):
        draft.forbid("languages", f"{name} has room for {slots}, not {len(distinct)} languages.")
    return distinct


def allow_leader(draft: Draft, leader: int) -> None:
    if (character := draft.character(leader)).kind != "player":
        draft.forbid("kinds", f"{character.name} is not a player, so has no followers.")


class Add(Command, tag="add"):
    name: Name
    influence: Score = 8
    kind: Annotated[str, partial(values.one_of, choices=CHARACTER_KINDS)] = ""
    size: Positive = 0
    follows: CharacterId = NOBODY
    languages: list[Name] = []
    skills: dict[Annotated[str, partial(values.one_of, choices=SKILLS)], Score] = {}
    resolve: Score = 8
    grit: bool | None = None
    impression: Text = ""
    reminder: Text = ""

    def holds_secret(self) -> bool:
        return bool(self.reminder)

    def _implied_kind(self) -> str:
        if self.size:
            return "group"
        return "follower" if self.follows else "personality"

    def decide(self, draft: Draft) -> None:
        kind = self.kind or self._implied_kind()
        if (self.size and kind != "group") or (self.follows and kind != "follower"):
            raise BadInput(
                "Only a group has a size, and only a follower follows someone.",
                "Leave out one of those options.",
            )
        claim_name(draft, self.name)
        allow_influence(draft, self.influence)
        if self.follows:
            allow_leader(draft, self.follows)
        bought = {
            skill: bought_for(draft, self.influence, skill, score)
            for skill, score in self.skills.items()
        }
        added = events.CharacterAdded(
            who=CharacterId(draft.number),
            name=self.name,
            kind=kind,
            influence=self.influence,
            sway=0 if kind == "group" else self.influence,
            languages=allowed_languages(draft, self.name, self.influence, self.languages),
            size=self.size or 1,
            follows=self.follows,
            bought={skill: points for skill, points in bought.items() if points},
            resolve=self.resolve,
            grit=kind != "group" if self.grit is None else self.grit,
            impression=self.impression,
        )
        draft.emit(added)
        if self.reminder:
            draft.emit(events.ReminderGiven(added.who, draft.number, self.reminder))


class Promote(Command, tag="promote"):
    group: CharacterId
    name: Name

    def decide(self, draft: Draft) -> None:
        group = draft.character(self.group)
        if group.kind != "group" or not group.size:
            raise Refusal(f"{group.name} is not a group with members.", "Use `add`.")
        draft.in_play(group.id)
        claim_name(draft, self.name)
        added = events.CharacterAdded(
            who=CharacterId(draft.number),
            name=self.name,
            kind="personality",
            influence=group.influence,
            sway=group.influence,
            languages=list(group.languages),
            bought=dict(group.bought),
            resolve=group.resolve,
        )
        draft.emit(added)
        draft.emit(events.MemberPromoted(group.id, added.who, group.size - 1))
        for dispute in draft.state.unfinished():
            if group.id in dispute.seats:
                seat(draft, dispute, added.who, dispute.side(group.id))
            if group.id in dispute.jurors:
                draft.emit(JurorSeated(dispute.id, added.who))
        if draft.edition >= 3:
            _inherit_memory(draft, group, added.who)
        if draft.edition >= 4:
            _inherit_modifiers_and_commitments(draft, group, added.who)
        if not group.size:
            retire(draft, group)


def _inherit_memory(draft: Draft, group: Character, member: CharacterId) -> None:
    """Copy the first impressions and reactions between a group and others, both ways."""
    state = draft.state
    for made in state.impressions.scan(f"{group.id}/").values():
        draft.emit(events.ImpressionInherited(member, made.audience, made.remembered))
    for who in state.rosters.each(OwnRoster.HAS_MET.of(group.id)):
        if met := state.impressions.find(f"{who}/{group.id}"):
            draft.emit(events.ImpressionInherited(met.who, member, met.remembered))
    for own in group.reactions:
        draft.emit(events.ReactionInherited(member, own.other, own.reason, own.sign))
    for holder in map(draft.character, state.rosters.each(OwnRoster.REACTS_TO.of(group.id))):
        for held in [one for one in holder.reactions if one.other == group.id]:
            draft.emit(events.ReactionInherited(holder.id, member, held.reason, held.sign))


def _inherit_modifiers_and_commitments(draft: Draft, group: Character, member: CharacterId) -> None:
    for modifier in group.modifiers:
        draft.emit(events.ModifierInherited(member, modifier.reason, modifier.sign))
    for dispute in draft.state.commitments(group.id):
        draft.emit(CommitmentInherited(dispute, member, "follows", "promotion", group.id))


class Rename(Command, tag="rename"):
    subject: CharacterId | DisputeId
    name: Name

    def decide(self, draft: Draft) -> None:
        claim_name(draft, self.name, self.subject)
        if dispute := draft.state.disputes.find(self.subject):
            draft.emit(DisputeRenamed(dispute.id, self.name, dispute.name))
        else:
            who = draft.character(self.subject)
            draft.emit(events.CharacterRenamed(who.id, self.name, who.name))


class Retire(Command, tag="retire"):
    who: CharacterId

    def decide(self, draft: Draft) -> None:
        character = draft.character(self.who)
        if character.retired:
            raise Refusal(f"{character.name} is already retired.", "See `cast --all`.")
        retire(draft, character)


class Learn(Command, tag="learn"):
    who: CharacterId
    language: Name

    def decide(self, draft: Draft) -> None:
        who = draft.not_eliminated(self.who)
        if normalise(self.language) in map(normalise, who.languages):
            raise Refusal(f"{who.name} already speaks {self.language}.", "See `sheet`.")
        allowed_languages(draft, who.name, who.influence, [*who.languages, self.language])
        draft.emit(events.LanguageLearned(self.who, self.language))


class Infamy(Command, tag="infamy"):
    who: CharacterId
    change: Signed

    def decide(self, draft: Draft) -> None:
        was = draft.character(self.who).infamy
        infamy = max(0, was + self.change)
        draft.emit(events.InfamyGained(self.who, infamy - was, infamy))


class Count(Command, tag="counter"):
    takes_reason = True

    who: CharacterId
    counter: Name
    amount: Signed
    relative: bool = False

    def check(self) -> None:
        if normalise(self.counter) in RESERVED:
            cause = f"{quoted(self.counter)} is already on the sheet."
            raise BadInput(cause, "Use `set`, or another name.")

    def decide(self, draft: Draft) -> None:
        cast = draft.state.cast
        who = draft.character(self.who)
        name = cast.counter_called(who, self.counter) or self.counter
        was = who.counters[name].value if name in who.counters else 0
        value = was + self.amount if self.relative else self.amount
        apart = cast.shelved(who, name) or (draft.edition >= 2 and not cast.has_room_for(who, name))
        changed = events.ShelvedCounterChanged if apart else events.CounterChanged
        draft.emit(changed(who.id, draft.number, name, value - was, value))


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
    """Gives or clears a modifier that counts on the checks of `who` against `other`."""

    who: CharacterId
    other: CharacterId
    sign: Sign
    reason: Text

    def decide(self, draft: Draft) -> None:
        if self.who == self.other:
            raise BadInput("A reaction is someone else's.", "Name another after --with.")
        who = draft.character(self.who)
        other = draft.character(self.other)
        held = [reaction.reason for reaction in who.reactions if reaction.other == other.id]
        reason = _reason(self.reason, self.sign, held, who.name, f"reaction from {other.name}")
        impression = draft.state.impressions.find(f"{who.id}/{other.id}")
        welcome = impression.remembered if impression else draft.edition >= 3
        if self.sign > 0 and not welcome:
            draft.forbid("reactions", f"{other.name} does not remember {who.name}.")
        if self.sign:
            draft.emit(events.ReactionGained(who.id, other.id, reason, self.sign))
        else:
            draft.emit(events.ReactionCleared(who.id, other.id, reason))

"""Platforms: stating them, their properties, and their totals."""

from typing import Annotated, Literal

from tracker.domain.errors import Refusal
from tracker.domain.events import disputes as events
from tracker.domain.ids import NO_PLATFORM, CharacterId, PlatformId
from tracker.domain.names import normalise
from tracker.domain.records import Dispute, Modifier, Platform, PlatformFlag, Property
from tracker.domain.rules.checks import BONUS, PENALTY
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.domain.values import SOME, Characters, Name, Text


def platform_modifiers(state: State, dispute: Dispute, side: PlatformId) -> list[Modifier]:
    modifiers = []
    if platform := dispute.platforms.get(side):
        if platform.conventional and kind_of(dispute).has_status(state, dispute, platform):
            modifiers.append(Modifier("conventional", BONUS))
        if platform.questionable:
            modifiers.append(Modifier("questionable", PENALTY))
    return modifiers


def shift_sway(
    draft: Draft, dispute: Dispute, platform: Platform, change: int, cause: events.PlatformCause
) -> None:
    total = max(0, platform.sway + change)
    draft.emit(
        events.PlatformSwayChanged(dispute.id, platform.side, cause, total - platform.sway, total)
    )
    if change > 0:
        change_platform(draft, dispute, platform, "counts", True, cause)


def change_platform(
    draft: Draft,
    dispute: Dispute,
    platform: Platform,
    field: PlatformFlag,
    value: bool,
    cause: events.PlatformCause,
) -> None:
    if platform.flags[field] != value:
        draft.emit(events.PlatformChanged(dispute.id, platform.side, cause, field, value))


def seat(
    draft: Draft, dispute: Dispute, who: CharacterId, platform: PlatformId = NO_PLATFORM
) -> None:
    character = draft.in_play(who)
    if platform:
        kind_of(dispute).allow_side(draft, dispute, character)
    draft.emit(events.SideTaken(dispute.id, who, platform, arrived=who not in dispute.seats))
    if platform and dispute.order and who not in dispute.order and draft.edition >= 3:
        draft.emit(events.OrderJoined(dispute.id, who, by_acting=True))


class StatePlatform(Command, tag="platform"):
    name: Name
    supporters: Characters
    properties: list[Property] = []
    intent: Text = ""

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        if normalise(self.name) in (normalise(one.name) for one in dispute.platforms.values()):
            raise Refusal(f"{dispute.name} already has a platform {self.name}.", "Use `join`.")
        kind_of(dispute).allow_platform(draft, dispute)
        platform = PlatformId(draft.number)
        stated = events.PlatformStated(
            dispute.id, platform, self.name, self.intent, self.properties, late=dispute.started
        )
        draft.emit(stated)
        for who in dict.fromkeys(self.supporters):
            seat(draft, dispute, who, platform)


class Steal(Command, tag="steal"):
    platform: PlatformId
    properties: Annotated[list[Literal["conventional", "radical"]], SOME]

    def decide(self, draft: Draft) -> None:
        dispute = draft.dispute()
        thief = draft.platform(dispute, self.platform)
        if not thief.late:
            draft.forbid("late", f"{thief.name} was there from the start, so cannot steal.")
        if not thief.counts:
            draft.forbid("late", f"{thief.name} does not count yet.", "Convince for it first")
        for name in dict.fromkeys(self.properties):
            holders = [p for p in dispute.platforms.values() if p is not thief and p.flags[name]]
            if not holders:
                draft.forbid("late", f"No other platform is {name}.")
            for holder in holders:
                change_platform(draft, dispute, holder, name, False, "steal")
            draft.emit(events.PlatformChanged(dispute.id, thief.side, "steal", name, True))

"""The argument: a few people, plain checks, no attacks."""

from tracker.domain.errors import Refusal
from tracker.domain.events.disputes import TensionCause
from tracker.domain.ids import CharacterId, PlatformId
from tracker.domain.records import Character, Dispute, Skill
from tracker.domain.rulebook import BOOK, Rule
from tracker.domain.rules.checks import Attempt, Checked, roll_check
from tracker.domain.rules.draft import Draft
from tracker.domain.rules.kinds import Kind, highest_wit, kind_of, register_kind
from tracker.domain.rules.platforms import platform_modifiers, shift_sway
from tracker.domain.rules.reckoning import start
from tracker.domain.rules.scorn import deal_scorn
from tracker.domain.rules.turns import dispute_for_a_turn, reset_guards, take_turn
from tracker.domain.state import State


class ArgumentKind(Kind):
    name = "argument"
    help = "Plain checks, and no attacks."
    rule = Rule(BOOK, "An argument is settled by checks alone.")
    builds_tension = False
    moves = "`argue NAME ROLL`"

    def allow_action(self, draft: Draft, dispute: Dispute, who: Character) -> None:
        self.forbid(draft, "An argument has no attacks or defences.", "Use `argue`")

    def target(self, state: State, dispute: Dispute) -> int:
        return highest_wit(state, [state.cast[who] for who in dispute.seats if dispute.side(who)])

    def add_tension(
        self, draft: Draft, dispute: Dispute, points: int, cause: TensionCause, side: PlatformId
    ) -> None:
        if cause != "hit":
            self.forbid(draft, "An argument has no tension.")
            super().add_tension(draft, dispute, points, cause, side)


ARGUMENT = register_kind(ArgumentKind())


class Argue(Checked, tag="argue"):
    who: CharacterId
    skill: Skill = "negotiate"

    def decide(self, draft: Draft) -> None:
        dispute = dispute_for_a_turn(draft)
        if kind_of(dispute) is not ARGUMENT:
            ARGUMENT.forbid(draft, f"{dispute.name} is no argument.", "Use `convince`")
        who = draft.able(self.who)
        side = dispute.side(self.who)
        if not side:
            raise Refusal(f"{who.name} supports no platform.", "Use `join NAME PLATFORM`.")
        take_turn(draft, dispute, who)
        if dispute.order:
            reset_guards(draft, dispute, who.id, "argue")
        start(draft, dispute)
        situation = platform_modifiers(draft.state, dispute, side)
        attempt = Attempt("argue", who, self.skill, situation=situation, dispute=dispute.id)
        check = roll_check(draft, self, attempt)
        if check.success:
            shift_sway(draft, dispute, dispute.platforms[side], check.margin, "argument")
        else:
            deal_scorn(draft, who, -check.margin)

"""The argument: a few people, plain checks, no attacks."""

from tracker.domain.errors import Refusal
from tracker.domain.records import Character, Dispute
from tracker.domain.rules.checks import Attempt, Checked, roll_check
from tracker.domain.rules.draft import Turn
from tracker.domain.rules.kinds import Kind, highest_wit, kind_of
from tracker.domain.rules.platforms import platform_modifiers, shift_sway
from tracker.domain.rules.reckoning import start
from tracker.domain.rules.scorn import deal_scorn
from tracker.domain.state import State


class Argument(Kind):
    name = "argument"
    builds_tension = False
    moves = "argue NAME"

    def take_floor(self, turn: Turn, dispute: Dispute, who: Character) -> None:
        turn.forbid("argument", "An argument has no attacks or defences.", "Use `argue`")

    def target(self, state: State, dispute: Dispute) -> int:
        return highest_wit(state, [state.cast[who] for who in dispute.seats if dispute.side(who)])

    def heat(self, turn: Turn, dispute: Dispute, points: int, cause: str, side: int = 0) -> None:
        if cause != "hit":
            turn.forbid("argument", "An argument has no tension.")
            super().heat(turn, dispute, points, cause, side)


class Argue(Checked, tag="argue"):
    who: int
    skill: str = "negotiate"

    def decide(self, turn: Turn) -> None:
        dispute = turn.dispute()
        if not isinstance(kind_of(dispute), Argument):
            turn.forbid("argument", f"{dispute.name} is no argument.", "Use `convince`")
        who, side = turn.able(self.who), dispute.side(self.who)
        if not side:
            raise Refusal(f"{who.name} supports no platform.", "Use `join NAME PLATFORM`.")
        start(turn, dispute)
        situation = platform_modifiers(turn.state, dispute, side)
        attempt = Attempt("argue", who, self.skill, situation=situation, dispute=dispute.id)
        check = roll_check(turn, self, attempt)
        if check.success:
            shift_sway(turn, dispute, dispute.platforms[side], check.margin, "argument")
        else:
            deal_scorn(turn, who, -check.margin)

"""Kinds of dispute. Each is a subclass of `Kind`."""

from math import ceil
from typing import ClassVar

from msgspec import Struct

from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.domain.events.disputes import DisputeBroken, TensionCause, TensionChanged
from tracker.domain.ids import PlatformId
from tracker.domain.records import Character, Dispute, Platform, Terms
from tracker.domain.rulebook import BOOK, RULES, Rule
from tracker.domain.rules.draft import Draft
from tracker.domain.rules.leaving import stop
from tracker.domain.state import State


class Term(Struct, frozen=True):
    """A field of `Terms` and its option. The option named after the kind stands for its flag."""

    field: str
    option: str
    help: str
    required: bool = False


class Kind:
    """The rules of one kind of dispute. The defaults are those of an ordinary one.

    Register a subclass with `register_kind`.
    """

    name: ClassVar[str]
    """What is stored, and the flag that opens one."""
    rule: ClassVar[Rule]
    """What its refusals and events cite."""
    help: ClassVar[str] = ""
    terms: ClassVar[tuple[Term, ...]] = ()
    can_be_opened: ClassVar[bool] = True
    builds_tension: ClassVar[bool] = True
    moves: ClassVar[str] = "`convince ACTOR OBSERVER ROLL`, taunt, threaten, deceive"
    boiling_over: ClassVar[str] = "ends"
    """What too much tension does to it, as in "the next hit ends it"."""

    def forbid(self, draft: Draft, cause: str, hint: str = "") -> None:
        draft.forbid(self.name, cause, hint, self.rule)

    def check_terms(self, terms: Terms) -> None:
        """Refuse terms that a dispute of this kind cannot be opened with."""
        for term in self.terms:
            if term.required and not getattr(terms, term.field):
                raise BadInput(f"A {self.name} needs a {term.field}.", f"Add --{term.option}.")
        own = {term.field for term in self.terms}
        for kind in every_kind():
            for term in kind.terms:
                if getattr(terms, term.field) and term.field not in own:
                    cause = f"--{term.option} belongs to a {kind.name}."
                    raise BadInput(cause, f"Add --{kind.name}.")

    def set_up(self, draft: Draft, dispute: Dispute, terms: Terms) -> None:
        """Seat whoever the terms name, and state any platforms that come with the kind."""

    def allow_platform(self, draft: Draft, dispute: Dispute) -> None:
        """Called before a platform is stated."""

    def allow_side(self, draft: Draft, dispute: Dispute, who: Character) -> None:
        """Called before someone supports a platform."""

    def allow_action(self, draft: Draft, dispute: Dispute, who: Character) -> None:
        """Called before someone attacks or defends. A debate notes its speaker here."""

    def allow_convince(self, draft: Draft, dispute: Dispute, observer: Character) -> None:
        """Called before someone tries to convince this observer."""

    def target(self, state: State, dispute: Dispute) -> int:
        present = [state.cast[who] for who in dispute.seats]
        heads = sum(character.size for character in present)
        return max(ceil(heads / 2), highest_wit(state, present))

    def has_status(self, state: State, dispute: Dispute, platform: Platform) -> bool:
        """Whether being conventional earns this platform its bonus."""
        status = {who: state.cast.peek(who).standing for who in dispute.seats}
        highest = max(status.values())
        top = [who for who in status if status[who] == highest]
        return len(top) == 1 and dispute.side(top[0]) == platform.side

    def add_tension(
        self, draft: Draft, dispute: Dispute, points: int, cause: TensionCause, side: PlatformId
    ) -> None:
        """Add tension that a platform, or nobody, has caused."""
        tension = max(0, dispute.tension + points)
        draft.emit(TensionChanged(dispute.id, cause, tension - dispute.tension, tension))
        self.check_threshold(draft, dispute)

    def check_threshold(self, draft: Draft, dispute: Dispute) -> None:
        if dispute.state == "open" and dispute.tension > dispute.threshold:
            self.exceed_threshold(draft, dispute)

    def exceed_threshold(self, draft: Draft, dispute: Dispute) -> None:
        stop(draft, DisputeBroken(dispute.id))

    def on_the_brink(self, dispute: Dispute) -> bool:
        """Whether the tension of one more hit would stop the dispute."""
        return self.builds_tension and dispute.tension >= dispute.threshold


_KINDS: dict[str, Kind] = {}


def register_kind(kind: Kind) -> Kind:
    _KINDS[kind.name] = kind
    return kind


def every_kind() -> list[Kind]:
    return sorted(_KINDS.values(), key=lambda kind: kind.name)


def find_kind(name: str) -> Kind | None:
    return _KINDS.get(name)


class Ordinary(Kind):
    name = "dispute"
    rule = RULES["reckoning"]


class Spectacle(Kind):
    name = "spectacle"
    help = "A contest between acts."
    rule = Rule(BOOK, "Acts compete as platforms do, perhaps for a reward.")
    terms = (Term("reward", "reward", "What the winner of a spectacle gets."),)


ORDINARY = register_kind(Ordinary())
register_kind(Spectacle())


def kind_of(dispute: Dispute) -> Kind:
    if kind := find_kind(dispute.kind):
        return kind
    cause = f"{quoted(dispute.kind)} is a kind of dispute that this release does not know."
    raise BadInput(cause, "Install a newer campaign-tracker.")


def current_as(draft: Draft, kind: Kind) -> Dispute:
    """The current dispute, for a command that only this kind has."""
    dispute = draft.dispute()
    if kind_of(dispute) is not kind:
        raise Refusal(f"{dispute.name} is no {kind.name}.", f"Open one with --{kind.name}.")
    return dispute


def highest_wit(state: State, characters: list[Character]) -> int:
    by_sway = state.scene.rule("wits") == "sway"
    return max([1, *(character.sway if by_sway else character.wit for character in characters)])

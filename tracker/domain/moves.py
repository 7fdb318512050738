"""What some characters might do now. Each candidate is rehearsed, so only the rules decide."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from tracker.domain.counters import IN_THE_RECORD
from tracker.domain.errors import TrackerError
from tracker.domain.events import Event
from tracker.domain.ids import NO_PLATFORM, CharacterId
from tracker.domain.records import Dispute, Owed
from tracker.domain.rehearsing import defenders, rehearse
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import Allow, Drop, Hit, MakeAttack
from tracker.domain.rules.checks import SCORES, Check
from tracker.domain.rules.commitments import Choose
from tracker.domain.rules.compound import ways_to_pay
from tracker.domain.rules.defences import DEFENCE_SCORES, Defence, Defend
from tracker.domain.rules.disputes import Join, Resume
from tracker.domain.rules.draft import Command
from tracker.domain.rules.turns import EndRound, Pass
from tracker.domain.state import Roster, State
from tracker.domain.turns import yet_to_act


class Occasion(Enum):
    """What a move belongs to."""

    TURN = auto()
    ANSWER = auto()  # An attack, an owed roll or a win waits for it.
    FREE = auto()


class Candidate(NamedTuple):
    """`entry` began its occasion: the dispute, the attack, or what made the roll owed."""

    who: int
    command: Command
    occasion: Occasion
    entry: int = 0


def legal_moves(
    state: State, player: int, wanted: Callable[[Candidate], bool] = lambda _: True
) -> Iterator[tuple[Candidate, list[Event]]]:
    """Those of a player and their followers or, with no player, of the referee."""
    candidates = _of_a_player(state, player) if player else _of_the_referee(state)
    for candidate in list(filter(wanted, candidates)):
        with suppress(TrackerError):
            yield candidate, rehearse(state, candidate.command)


def _of_a_player(state: State, player: int) -> Iterator[Candidate]:
    followers = state.cast.among(state.rosters.each(Roster.FOLLOWERS))
    party = [state.cast[player], *(one for one in followers if one.follows == player)]
    own = [character.id for character in party if character.in_play]
    attack, dispute = state.scene.attack, state.current
    if attack and attack.allowed and attack.actor in own:
        yield Candidate(attack.actor, Hit(), Occasion.ANSWER, attack.entry)
    yield from _awaited(state, own)
    for who in own:
        if dispute and who in dispute.seats:
            for side in (*(p.side for p in dispute.platforms.values()), NO_PLATFORM):
                if side != dispute.side(who):
                    yield Candidate(who, Join(who, side), Occasion.FREE, dispute.id)
        for score in (*SCORES, *islice(state.cast[who].counters, IN_THE_RECORD)):
            yield Candidate(who, Check(who, score), Occasion.FREE, state.scene.sessions)


def _of_the_referee(state: State) -> Iterator[Candidate]:
    attack, dispute = state.scene.attack, state.current
    if attack:
        yield Candidate(attack.actor, Hit(), Occasion.ANSWER, attack.entry)
        yield from (Candidate(0, end, Occasion.ANSWER, attack.entry) for end in (Allow(), Drop()))
    yield from _awaited(state, None)
    if dispute:
        yield Candidate(0, EndRound(), Occasion.TURN, dispute.id)
        return
    for waiting in state.unfinished():
        yield Candidate(0, Resume(waiting.id), Occasion.FREE, waiting.id)


def _awaited(state: State, own: Collection[int] | None) -> Iterator[Candidate]:
    """What the table waits for from these characters or, with None, from anyone."""
    attack, dispute = state.scene.attack, state.current

    def is_own(who: int) -> bool:
        return own is None or who in own

    if attack and not attack.allowed:
        for who in filter(is_own, defenders(state, attack)):
            for kind in DEFENCE_SCORES:
                yield Candidate(who, Defence(kind, who), Occasion.ANSWER, attack.entry)
    if dispute and not attack:
        for who in filter(is_own, _actors(state, dispute)):
            for action in _actions(dispute, who):
                yield Candidate(who, action, Occasion.TURN, dispute.id)
    if not dispute:
        for who in filter(is_own, yet_to_act(state, state.scene)[:1]):
            yield Candidate(who, Pass(who), Occasion.TURN)
    first_owed: dict[object, Owed] = {}
    for owed in _owed_by(state, own):
        first_owed.setdefault((owed.kind, owed.debtor, owed.partner), owed)
    for owed in first_owed.values():
        payers = state.disputes[owed.dispute].supporters(owed.who) if owed.platform else [owed.who]
        for payer in islice(filter(is_own, payers), 1):
            for payment in ways_to_pay(state, owed):
                yield Candidate(payer, payment, Occasion.ANSWER, owed.entry)
    won = state.disputes.find(state.scene.last_won)
    for who in filter(is_own, map(CharacterId, won.choosing() if won else [])):
        for follow in (True, False):
            yield Candidate(who, Choose(who, follow), Occasion.ANSWER, state.scene.last_won)


def _owed_by(state: State, own: Collection[int] | None) -> list[Owed]:
    if own is None:
        return list(state.owing())
    # A backlash is listed under its dispute.
    debtors = filter(None, [*own, state.scene.current])
    return [owed for debtor in debtors for owed in state.owing(debtor=debtor)]


def _actors(state: State, dispute: Dispute) -> list[CharacterId]:
    """Whoever is up. Without an order, any supporter may act."""
    if dispute.order:
        return yet_to_act(state, dispute)[:1]
    return [who for who, seat in dispute.seated if seat.platform]


def _actions(dispute: Dispute, who: CharacterId) -> Iterator[Command]:
    for target, seat in dispute.seated:
        if not seat.platform:
            yield MakeAttack("convince", who, target)
        elif seat.platform != dispute.side(who):
            yield MakeAttack("taunt", who, target)
            yield MakeAttack("threaten", who, target)
    for platform in dispute.platforms.values():
        yield MakeAttack("deceive", who, platform=platform.side)
    yield from (Argue(who), Defend(who), Pass(who))

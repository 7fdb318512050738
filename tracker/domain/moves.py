"""Lists the moves that a player or the referee may make now.

Each candidate is tried on the real rules, and kept only if they accept it. A player is offered all
that the rules give them. What docs/rules.md leaves with the referee is never a candidate.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from itertools import islice, takewhile
from typing import NamedTuple

from tracker.domain.errors import TrackerError
from tracker.domain.events import Event
from tracker.domain.ids import NO_PLATFORM, CharacterId
from tracker.domain.records import BROKEN, SCORES, Character, Dispute, Owed
from tracker.domain.rehearsing import defenders, rehearse_action
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.asks import ask_paid_by, asked_command
from tracker.domain.rules.attacks import Allow, Drop, Hit, MakeAttack
from tracker.domain.rules.checks import Check
from tracker.domain.rules.commitments import Choose, ChooseAfter, win_meant
from tracker.domain.rules.compound import ways_to_pay
from tracker.domain.rules.defences import DEFENCE_SCORES, Defence, Defend
from tracker.domain.rules.disputes import Join, Leave, Resume
from tracker.domain.rules.draft import Command
from tracker.domain.rules.platforms import Steal
from tracker.domain.rules.turns import EndRound, Pass
from tracker.domain.state import OwnRoster, Roster, State
from tracker.domain.turns import yet_to_act

CheckedCounters = Callable[[int], Iterable[str]]
"""Gives the counters that a character has been seen to check. Others may be money or items."""

_MOST_CHOICES = 10
"""How many open choices are offered: as many as `status` lists. Older ones wait for these."""


class Occasion(Enum):
    """What a move belongs to."""

    TURN = auto()
    ANSWER = auto()  # An attack, an owed roll or a win waits for it.
    FREE = auto()


class Candidate(NamedTuple):
    """A move that may be legal.

    `entry` began its occasion: the dispute, the attack, or what made the roll owed. A `likely` move
    is worth showing at once. A variant changes one option of the usual move that it names, and is
    never likely.
    """

    who: int
    command: Command
    occasion: Occasion
    entry: int = 0
    likely: bool = True
    variant_of: Command | None = None


def legal_moves(
    state: State, player: int, checked: CheckedCounters, wanted: Callable[[Candidate], bool]
) -> Iterator[tuple[Candidate, list[Event]]]:
    """Each legal move with its events: of a player and their followers, or else the referee."""
    candidates = _of_a_player(state, player, checked) if player else _of_the_referee(state, checked)
    for candidate in list(filter(wanted, candidates)):
        with suppress(TrackerError):
            yield candidate, rehearse_action(state, candidate.command)


def _of_a_player(state: State, player: int, checked: CheckedCounters) -> Iterator[Candidate]:
    followers = state.cast.among(state.rosters.each(Roster.FOLLOWERS))
    leaders = [player, *state.scene.lent_to(player)]
    party = [*state.cast.among(leaders), *(one for one in followers if one.follows in leaders)]
    party = [character for character in party if character.in_play]
    own = [character.id for character in party]
    attack = state.scene.attack
    dispute = state.current
    yield from _asked(state, own)
    if attack and attack.allowed and attack.actor in own:
        yield Candidate(attack.actor, Hit(), Occasion.ANSWER, attack.entry)
    for candidate in _awaited(state, own):
        yield candidate
        if dispute:
            yield from _variants(dispute, candidate)
    if dispute and not attack:
        for character in party:
            yield from _changes_of_side(dispute, character)
        yield from _thefts(dispute, own)
    for character in party:
        yield from _choices(state, character)
        yield from _checks(state, character, checked)


def _of_the_referee(state: State, checked: CheckedCounters) -> Iterator[Candidate]:
    attack = state.scene.attack
    if attack:
        yield Candidate(attack.actor, Hit(), Occasion.ANSWER, attack.entry)
        yield from (Candidate(0, end, Occasion.ANSWER, attack.entry) for end in (Allow(), Drop()))
    yield from _asked(state, None)
    yield from _awaited(state, None)
    choosing = state.disputes.among(islice(state.rosters.backwards(Roster.CHOOSING), _MOST_CHOICES))
    for won in takewhile(lambda won: _is_recent(state, won), choosing):
        for character in state.cast.among(won.choosing()):
            yield from _choices_after(state, won, character)
    if dispute := state.current:
        yield Candidate(0, EndRound(), Occasion.TURN, dispute.id, likely=not attack)
        return
    for character in state.cast.among(_up_in_a_fight(state)):
        yield from _checks(state, character, checked)
    for waiting in state.unfinished():
        yield Candidate(0, Resume(waiting.id), Occasion.FREE, waiting.id, likely=not attack)


def _asked(state: State, own: Collection[int] | None) -> Iterator[Candidate]:
    """The rolls that these characters or, with None, any were asked for.

    Of several asks for the same roll, only the oldest is offered.
    """
    for owed in state.owing("asked"):
        if own is None or owed.who in own:
            command = asked_command(owed)
            if ask_paid_by(state, command) == owed:
                yield Candidate(owed.who, command, Occasion.ANSWER, owed.entry)


def _awaited(state: State, own: Collection[int] | None) -> Iterator[Candidate]:
    """What the table waits for from these characters or, with None, from anyone."""
    attack = state.scene.attack
    dispute = state.current

    def is_own(who: int) -> bool:
        return own is None or who in own

    if attack and not attack.allowed:
        for who in filter(is_own, defenders(state, attack)):
            for kind in DEFENCE_SCORES:
                # It is not marked likely, since only its odds show whether it is worth making.
                defence = Defence(kind, who)
                yield Candidate(who, defence, Occasion.ANSWER, attack.entry, likely=False)
    if dispute and not attack:
        for who in filter(is_own, _actors(state, dispute)):
            likely = bool(dispute.order or dispute.side(who))
            for action in _actions(dispute, who):
                yield Candidate(who, action, Occasion.TURN, dispute.id, likely)
    for who in filter(is_own, _up_in_a_fight(state)):
        yield Candidate(who, Pass(who), Occasion.TURN)
    first_owed: dict[object, Owed] = {}
    for owed in _owed_by(state, own):
        if not owed.asked:
            first_owed.setdefault((owed.kind, owed.debtor, owed.partner), owed)
    for owed in first_owed.values():
        payers = state.disputes[owed.dispute].supporters(owed.who) if owed.platform else [owed.who]
        for payer in islice(filter(is_own, payers), 1):
            for payment in ways_to_pay(state, owed):
                yield Candidate(payer, payment, Occasion.ANSWER, owed.entry)


def _choices(state: State, character: Character) -> Iterator[Candidate]:
    """Each change of stance after their latest win, and after older ones that still wait."""
    waiting = islice(state.rosters.backwards(OwnRoster.CHOICES.of(character.id)), _MOST_CHOICES)
    for won in state.disputes.among(dict.fromkeys([character.last_reckoning, *waiting])):
        yield from _choices_after(state, won, character)


def _choices_after(state: State, won: Dispute, character: Character) -> Iterator[Candidate]:
    who = character.id
    stance = won.seats[who].stance
    awaited = stance == "chooses" and _is_recent(state, won)
    occasion = Occasion.ANSWER if awaited else Occasion.FREE
    for follow in (True, False):
        if stance not in ("free", "follows" if follow else "refuses"):
            is_plain = win_meant(state, character, follow) == won.id
            choice = Choose(who, follow) if is_plain else ChooseAfter(who, follow, won.id)
            yield Candidate(who, choice, occasion, won.id, likely=awaited)


def _is_recent(state: State, won: Dispute) -> bool:
    return won.id == state.scene.last_won or won.session == state.scene.sessions


def _owed_by(state: State, own: Collection[int] | None) -> list[Owed]:
    if own is None:
        return list(state.owing())
    # A backlash is listed under its dispute.
    debtors = filter(None, [*own, state.scene.current])
    return [owed for debtor in debtors for owed in state.owing(debtor=debtor)]


def _up_in_a_fight(state: State) -> list[CharacterId]:
    return [] if state.current else yet_to_act(state, state.scene)[:1]


def _actors(state: State, dispute: Dispute) -> list[CharacterId]:
    """Whoever is up. Without an order, anyone present may act."""
    if dispute.order:
        return yet_to_act(state, dispute)[:1]
    return [who for who, _ in dispute.seated]


def _actions(dispute: Dispute, who: CharacterId) -> Iterator[Command]:
    if side := dispute.side(who):
        for target, seat in dispute.seated:
            if not seat.platform:
                yield MakeAttack("convince", who, target)
            elif seat.platform != side:
                yield MakeAttack("taunt", who, target)
                yield MakeAttack("threaten", who, target)
        for platform in dispute.platforms.values():
            yield MakeAttack("deceive", who, platform=platform.side)
        yield Argue(who)
    yield Defend(who)
    yield Pass(who)


def _variants(dispute: Dispute, usual: Candidate) -> Iterator[Candidate]:
    """A convince for each other platform, or an argument with each other skill."""
    commands: list[Command] = []
    match usual.command:
        case MakeAttack("convince", actor, target):
            others = [p.side for p in dispute.platforms.values() if p.side != dispute.side(actor)]
            commands = [MakeAttack("convince", actor, target, side) for side in others]
        case Argue(who):
            commands = [Argue(who, "command"), Argue(who, "perform")]
    for command in commands:
        yield usual._replace(command=command, likely=False, variant_of=usual.command)


def _changes_of_side(dispute: Dispute, character: Character) -> Iterator[Candidate]:
    """Arriving, taking a side, going back to observing, and leaving."""
    who = character.id
    if who in dispute.left:
        return
    seat = dispute.seats.get(who)
    undecided = bool(seat and not seat.platform and character.kind == "player")
    for side in (*(platform.side for platform in dispute.platforms.values()), NO_PLATFORM):
        if not seat or side != seat.platform:
            yield Candidate(who, Join(who, side), Occasion.FREE, dispute.id, likely=undecided)
    if seat:
        yield Candidate(who, Leave(who), Occasion.FREE, dispute.id, likely=False)


def _thefts(dispute: Dispute, own: Collection[int]) -> Iterator[Candidate]:
    """What a late platform might steal. Any of its supporters may ask for that."""
    for platform in dispute.platforms.values():
        supporters = [who for who in own if dispute.side(who) == platform.side]
        if platform.late and supporters:
            for theft in Steal(platform.side, ["conventional"]), Steal(platform.side, ["radical"]):
                yield Candidate(supporters[0], theft, Occasion.FREE, dispute.id, likely=False)


def _checks(state: State, character: Character, checked: CheckedCounters) -> Iterator[Candidate]:
    if character.trouble >= BROKEN:
        return
    who = character.id
    likely = who in _up_in_a_fight(state)
    for score in (*SCORES, *checked(who)):
        check = Check(who, score)
        if not ask_paid_by(state, check):
            yield Candidate(who, check, Occasion.FREE, state.scene.sessions, likely)

"""The moves that an audience may make, each with its id and its odds."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from projections.indexes.combining import intersection
from tracker.domain import moves
from tracker.domain.dice import chance_at_most
from tracker.domain.entry import Entry
from tracker.domain.events import Event
from tracker.domain.events.asks import AskedRollMade
from tracker.domain.events.disputes import GuardsChanged, RoundEnded
from tracker.domain.events.rolls import AttackLanded, CheckRolled
from tracker.domain.events.turns import OrderEnded, RoundCounted
from tracker.domain.moves import Candidate, Occasion
from tracker.domain.records import AskedRoll
from tracker.domain.rehearsing import rehearse_check
from tracker.domain.rules.argument import Argue
from tracker.domain.rules.attacks import ATTACK_SKILLS, MakeAttack
from tracker.domain.rules.checks import Check, Checked, RollDice
from tracker.domain.rules.commitments import Choose
from tracker.domain.rules.debate import BACKLASH_DIE, Backlash
from tracker.domain.rules.defences import DEFENCE_SCORES, Defence
from tracker.domain.rules.disputes import Join, Resume
from tracker.domain.rules.draft import Command
from tracker.domain.rules.platforms import Steal
from tracker.domain.rules.scorn import Court, Impress
from tracker.domain.tables import encode
from tracker.presentation.narration.names import Names
from tracker.presentation.reports import hidden
from tracker.presentation.reports.hints import would_defend
from tracker.reading.view import View


class Move(Struct, frozen=True):
    """A move that is on offer.

    `line` is the command without its dice, and `needs` the highest roll that succeeds. `needs` and
    `chance` are None where they have no meaning, or rest on something hidden. `dice` is what to
    roll, if anything, and `effect` says that they are effect dice.

    `urgent` says that the table waits for this move or for another of the same character. A
    `likely` move is worth showing at once, and the others one tap further. A variant, such as a
    convince for another platform, has the id of its usual move in `variant_of`.
    """

    id: str
    line: str
    needs: int | None
    chance: float | None
    who: int
    verb: str
    target: str
    dice: str
    effect: bool
    modifiable: bool
    urgent: bool
    likely: bool
    variant_of: str


class Offer(NamedTuple):
    """A move, its command, and the events of its rehearsal.

    `check` is the one that it makes, as far as the audience can know it.
    """

    move: Move
    command: Command
    events: list[Event]
    check: CheckRolled | None

    @property
    def asked(self) -> AskedRoll | None:
        """The roll that the referee asked for, if this move makes one."""
        made = (event.owed.asked for event in self.events if isinstance(event, AskedRollMade))
        return next(made, None)


def legal_moves(view: View) -> list[Move]:
    """A player's or the referee's moves, even if the `phones` rule lets no player make one."""
    return [offer.move for offer in offers(view)]


def offers(view: View, only: str | None = None) -> Iterator[Offer]:
    """Each legal move of the view's audience, or `only` the one with that id."""
    state = view.state.fork()
    player = view.audience.player
    if not view.referee:
        own = state.cast.find(player)
        if not own or own.kind != "player":
            return
    turn_began = cache(lambda who: _turn_began(view, who))

    def id_of(candidate: Candidate) -> str:
        began = 0
        if candidate.occasion is Occasion.TURN:
            began = turn_began(candidate.who)
        elif isinstance(candidate.command, Defence):
            began = _last_defence(view, candidate.who, candidate.entry)
        facts = encode([player, candidate.command, candidate.entry, began])
        key = sha256(facts).hexdigest()[:12]
        # The count tells a second check from a repeat of the first.
        return f"{key}-{len(view.moves_made(key))}"

    legal = moves.legal_moves(
        state, player, view.checked_counters, lambda one: only is None or id_of(one) == only
    )
    for candidate, events in legal:
        usual = candidate.variant_of and candidate._replace(command=candidate.variant_of)
        check = _known_check(view, candidate.command, events)
        variant_of = id_of(usual) if usual else ""
        move = _move(view, id_of(candidate), variant_of, candidate, events, check)
        yield Offer(move, candidate.command, events, check)


def _turn_began(view: View, who: int) -> int:
    """The entry that ended the last round or, without an order, the character's last action."""
    dispute = view.state.current
    if not dispute:
        entries = view.holding(RoundCounted, OrderEnded)
    elif dispute.order or not who:
        entries = view.holding(RoundEnded)
    else:
        own = takewhile(lambda chapter: chapter[0] >= dispute.id, view.index.about(who))
        in_dispute = view.latest(intersection(own, view.index.about(dispute.id)))
        entries = (entry for entry in in_dispute if _is_action(entry, who))
    return next((entry.number for entry in entries), 0)


def _is_action(entry: Entry, who: int) -> bool:
    purposes = {check.purpose for check in entry.of(CheckRolled) if check.who == who}
    purposes |= {change.cause for change in entry.of(GuardsChanged) if change.who == who}
    return not purposes.isdisjoint([*ATTACK_SKILLS, "argue", "defend"])


def _last_defence(view: View, who: int, attack: int) -> int:
    """The entry of a character's latest defence against an attack, whoever recorded it."""
    start = view.place(attack)
    for entry in takewhile(lambda one: one.place >= start, view.latest(view.index.about(who))):
        if any(one.who == who and one.purpose in DEFENCE_SCORES for one in entry.of(CheckRolled)):
            return entry.number
    return 0


def _known_check(view: View, command: Command, events: list[Event]) -> CheckRolled | None:
    """The check that a command makes, as `odds` gives it to this audience."""
    check = next((event for event in events if isinstance(event, CheckRolled)), None)
    if not check or view.scores_hidden(check.who) or hidden.status_is_hidden(view, check):
        return None
    if isinstance(command, Checked) and check.other and view.scores_hidden(check.other):
        state = view.state.fork()
        hidden.assume_a_shared_language(view, state, check)
        return rehearse_check(state, command)
    return check


def _move(
    view: View,
    id: str,
    variant_of: str,
    candidate: Candidate,
    events: list[Event],
    known: CheckRolled | None,
) -> Move:
    command = candidate.command
    state = view.state
    check = next((event for event in events if isinstance(event, CheckRolled)), None)
    landed = next((event for event in events if isinstance(event, AttackLanded)), None)
    needs = None
    chance = None
    dice = str(BACKLASH_DIE) if isinstance(command, Backlash) else ""
    if check:
        dice = check.dice
        needs = hidden.highest_roll(view, check)
        chance = None if needs is None else chance_at_most(dice, needs)
    elif isinstance(command, RollDice):
        dice = command.dice
    elif landed and landed.effect:
        dice = "d6" if view.scores_hidden(landed.who) else f"{len(landed.effect.colours)}d6"
    urgent = candidate.occasion is Occasion.ANSWER
    if candidate.occasion is Occasion.TURN:
        urgent = bool(candidate.who and (state.current or state.scene).order)
    elif check and state.scene.attack and isinstance(command, Defence):
        hopeless = known is not None and not known.success  # The rehearsed roll is the lowest.
        urgent = not hopeless and would_defend(state, state.scene.attack.actor, check)
    line = view.spell(command, view.last)
    return Move(
        id=id,
        line=line,
        needs=needs,
        chance=chance,
        who=candidate.who,
        verb=line.split()[0],
        target=_target(view, command),
        dice=dice,
        effect=bool(landed and landed.effect),
        modifiable=isinstance(command, Checked),
        urgent=urgent,
        likely=candidate.likely or (urgent and not variant_of),
        variant_of=variant_of,
    )


def _target(view: View, command: Command) -> str:
    names = Names(view)
    match command:
        case MakeAttack(target=other, platform=side) if other and side:
            return f"{names(other)}, for {names.platform(view.state.scene.current, side)}"
        case Argue(skill=skill) if skill != "negotiate":
            return skill
        case Steal():
            return command.properties[0]
        case MakeAttack(target=other) | Court(partner=other) | Impress(audience=other) if other:
            return names(other)
        case MakeAttack(platform=side) | Join(platform=side) | Backlash(platform=side) if side:
            return names.platform(view.state.scene.current, side)
        case Resume():
            return names(command.dispute)
        case Check():
            return str(command.score)
        case RollDice():
            return command.dice
        case Choose():
            return "follow" if command.follow else "refuse"
    return ""

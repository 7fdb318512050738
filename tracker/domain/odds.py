"""Exact odds, found by playing a command on a copy of the state."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from msgspec import Struct
from msgspec.structs import replace

from tracker.domain.dice import COLOURS, FACE_COLOURS, Effect, Roll, parse_dice
from tracker.domain.events.disputes import DisputeStopped, DisputeWon
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.records import BROKEN, Attack, Dispute
from tracker.domain.rehearsing import open_defences, rehearse, rehearse_check
from tracker.domain.rules import decide
from tracker.domain.rules.attacks import Hit, MakeAttack, effect_dice, sway_rolled
from tracker.domain.rules.defences import margin_to_stop
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State

_MOST_DICE = 2000


class Landing(Struct):
    """What a hit does, if it lands: the chances of each amount rolled, a win and a break."""

    amounts: dict[int, Fraction] = {}
    wins: Fraction = Fraction(0)
    breaks: Fraction = Fraction(0)
    as_scorn: bool = False


class AttackOdds(Struct):
    """An attack's odds. `defended` pairs each open defence with the chance of a hit despite it."""

    check: CheckRolled
    hit: Fraction
    defended: list[tuple[CheckRolled, Fraction]]
    landing: Landing


def attack_odds(state: State, command: MakeAttack) -> AttackOdds:
    check = rehearse_check(state, command)
    ways = parse_dice(check.dice).ways()
    chances = {total: Fraction(count, sum(ways.values())) for total, count in ways.items()}
    if command.roll:
        chances = {parse_dice(check.dice).admit(command.roll).total: Fraction(1)}
    margins = {
        check.target - total: chance for total, chance in chances.items() if total <= check.target
    }
    if not margins:
        return AttackOdds(check, Fraction(0), [], Landing())

    waiting = state.fork()
    decide(waiting, replace(command, roll=Roll(min(chances))), state.entry + 1, lambda _: 1)

    def survives(defence: CheckRolled, margin: int) -> Fraction:
        highest = defence.target - margin_to_stop(state, margin)
        return Fraction(sum(n for total, n in ways.items() if total > highest), sum(ways.values()))

    defended = []
    for defence in open_defences(waiting):
        hits = (chance * survives(defence, margin) for margin, chance in margins.items())
        defended.append((defence, sum(hits, Fraction(0))))
    assert waiting.scene.attack
    hit = sum(margins.values(), Fraction(0))
    return AttackOdds(check, hit, defended, landing_odds(waiting, waiting.scene.attack))


def landing_odds(state: State, attack: Attack) -> Landing:
    count = effect_dice(state, attack)
    landing = Landing(as_scorn=not attack.aimed_at)
    for colours in map("".join, combinations_with_replacement(COLOURS, count)):
        chance = factorial(count) * prod(
            Fraction(FACE_COLOURS.count(colour), len(FACE_COLOURS)) ** n / factorial(n)
            for colour, n in Counter(colours).items()
        )
        for event in rehearse(state, Hit(Effect(colours) if count else None)):
            match event:
                case DisputeWon():
                    landing.wins += chance
                case DisputeStopped():
                    landing.breaks += chance
        amount = sway_rolled(state, attack, colours)
        landing.amounts[amount] = landing.amounts.get(amount, Fraction(0)) + chance
    return landing


def best_chance(state: State, dispute: Dispute) -> Fraction | None:
    """The chance of reaching the target before tension breaks the dispute, at the very best.

    That is when every hit is a convince by the sharpest wit present, for the leading platform,
    and nothing else adds tension. None if tension cannot break it, or not for thousands of dice.
    """
    kind = kind_of(dispute)
    if not kind.builds_tension or kind.boiling_over != "ends":
        return None
    present = state.cast.among(dispute.seats)
    wit = max((who.wit for who in present if who.trouble < BROKEN), default=0)
    hits = dispute.threshold - dispute.tension
    if state.scene.rule("first") == "reckoning":
        hits += 1
    dice = max(0, hits) * wit
    needed = dispute.target - max((p.sway for p in dispute.platforms.values()), default=0)
    if needed > dice:
        return Fraction(0)
    if dice > _MOST_DICE:
        return None
    faces = len(FACE_COLOURS)
    colours = state.scene.rule("sway-faces").split("+")
    good = sum(FACE_COLOURS.count(colour[0]) for colour in colours)
    short = sum(comb(dice, n) * good**n * (faces - good) ** (dice - n) for n in range(needed))
    return 1 - Fraction(short, faces**dice)

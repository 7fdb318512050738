"""Odds, laid out."""

from fractions import Fraction

from tracker.domain import odds
from tracker.domain.dice import chance_at_most
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.rehearsing import rehearse_check
from tracker.domain.rules.attacks import Hit, MakeAttack, waiting_attack
from tracker.domain.rules.checks import Check, Checked
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.presentation.narration import rolls
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Heading, Line, Page, Row, Table, percent, possessive
from tracker.presentation.reports import hidden
from tracker.presentation.reports.hints import would_defend
from tracker.reading.view import View

_Chances = list[tuple[str, Fraction | float]]


def _page(title: str, data: Row, chances: _Chances) -> Page:
    lines = [(what, percent(chance)) for what, chance in chances]
    blocks: list[Block] = [Heading(title), Table(("outcome", "chance"), lines)]
    rows = [{"outcome": what, "chance": float(chance)} for what, chance in chances]
    return Page(data, blocks, rows)


def plain_odds(view: View, score: int, margin: int) -> Page:
    dice = view.state.scene.rule("check-dice")
    success = chance_at_most(dice, score - margin)
    data = {"dice": dice, "target": score, "margin": margin, "success": success}
    title = f"{dice} against {score}" + (f", at margin {margin}" if margin else "")
    return _page(title, data, [("success", success), ("failure", 1 - success)])


def command_odds(view: View, command: Command) -> Page:
    if isinstance(command, Hit):
        if command.effect:
            raise BadInput("Dice that have been rolled have no odds.", "Give `odds hit` alone.")
        attack = waiting_attack(view.state)
        _require_scores(view, attack.actor)
        landing = odds.landing_odds(view.state, attack)
        data, chances = _landing(landing, Fraction(1), bool(attack.dispute))
        return _page("If the waiting attack hits", data, chances)
    if not isinstance(command, Checked):
        raise BadInput("That command makes no check.", "Try `odds 12` or `odds taunt A B`.")
    if isinstance(command, Check):
        _require_scores(view, command.who)
    check = rehearse_check(view.state, command)
    state = view.state.fork()
    _require_scores(view, check.who)
    if hidden.status_is_hidden(view, check):
        raise Refusal("Those odds rest on a hidden status.", "Add --referee.")
    notes = hidden.kept_from_players(view, filter(None, (check.who, check.other)))
    if hidden.assume_a_shared_language(view, state, check):
        other = Names(view)(check.other)
        notes.append(Line(f"This takes it that {other} shares a language.", tone="quiet"))
    if isinstance(command, MakeAttack):
        page = _attack(view, state, command)
    else:
        page = _check(view, state, command)
    page.blocks += notes
    return page


def _check(view: View, state: State, command: Checked) -> Page:
    check = rehearse_check(state, command)
    success = chance_at_most(check.dice, check.target - check.needed)
    data = {"dice": check.dice, "target": check.target, "margin": check.needed, "success": success}
    failure = "marker" if check.purpose == "trouble" else "failure"
    title = _title(check, Names(view)) + (f", at margin {check.needed}" if check.needed else "")
    chances: _Chances = [("success", success), (failure, 1 - success)]
    return _page(title, data | {failure: 1 - success}, chances)


def _require_scores(view: View, who: int) -> None:
    if view.scores_hidden(who):
        raise Refusal(f"The odds for {Names(view)(who)} are hidden.", "Add --referee.")


def _attack(view: View, state: State, command: MakeAttack) -> Page:
    names = Names(view)
    found = odds.attack_odds(state, command)
    data, landing = _landing(found.landing, found.hit, bool(found.check.dispute))
    defended = [
        (check, hit)
        for check, hit in found.defended
        if would_defend(state, found.check.who, check)
        if hidden.highest_roll(view, check) is not None
    ]
    strongest = min((hit for _, hit in defended), default=found.hit)
    defences: list[Row] = [
        {"who": names(one.who), "defence": one.purpose, "target": one.target, "hit": float(hit)}
        for one, hit in defended
    ]
    data = {"target": found.check.target, "success": float(found.hit)} | data
    data |= {"hit": float(found.hit), "hit_defended": float(strongest), "defences": defences}
    chances: _Chances = [("hits if nobody defends", found.hit)]
    for row in defences:
        chances.append((f"hits despite {possessive(row['who'])} {row['defence']}", row["hit"]))
    chances += landing
    for what, chance in ("wins", found.landing.wins), ("breaks", found.landing.breaks):
        data[f"{what}_defended"] = float(strongest * chance)
        if defences and data[what]:
            chances.append((f"{what} despite the best defence", strongest * chance))
    return _page(_title(found.check, names), data, chances)


def _title(check: CheckRolled, names: Names) -> str:
    return f"{possessive(names(check.who))} {check.purpose} against {rolls.arithmetic(check)}"


def _landing(landing: odds.Landing, hit: Fraction, in_dispute: bool) -> tuple[Row, _Chances]:
    spread = dict(sorted(landing.amounts.items()))
    data: Row = {"sway": {str(amount): float(chance) for amount, chance in spread.items()}}
    data |= {"wins": float(hit * landing.wins), "breaks": float(hit * landing.breaks)}
    chances: _Chances = [
        (f"rolls {amount} {'scorn' if landing.as_scorn else 'sway'}, if it hits", chance)
        for amount, chance in spread.items()
        if len(spread) > 1
    ]
    if in_dispute:
        chances += [(f"{what} the dispute", data[what]) for what in ("wins", "breaks")]
    return data, chances

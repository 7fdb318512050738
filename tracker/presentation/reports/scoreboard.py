"""Where a dispute stands and whose turn it is, each in a line.

A function that yields several wordings gives the longest first, for `first_to_fit`.
"""

from collections.abc import Iterator

from projections.models.history import Round
from tracker.domain.names import as_word
from tracker.domain.records import Dispute, Platform
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.domain.turns import Turns
from tracker.presentation.narration.names import Names
from tracker.presentation.page import plain
from tracker.reading.view import View


def standings(dispute: Dispute) -> Iterator[str]:
    """The platforms' totals against the target, and the tension."""
    kind = kind_of(dispute)
    sides = dispute.platforms.values()
    tension = f" · tension {dispute.tension}/{dispute.threshold}" if kind.builds_tension else ""
    totals = plain([f"{side.name} {side.sway}/{dispute.target}" for side in sides])
    score = (totals or f"target {dispute.target}") + tension
    brink = brink_warning(dispute)
    warning = f" · {brink}" if brink else ""
    yield f"{dispute.name}: {score}{warning}"
    yield f"{score}{warning}"
    yield score
    leading = sorted(sides, key=lambda platform: -platform.sway)
    brief = plain(
        [f"{side.name[:9]}{'…' if side.name[9:] else ''} {side.sway}" for side in leading]
    )
    yield f"target {dispute.target}{tension}" + (f" · {brief}" if brief else "")


def brink_warning(dispute: Dispute) -> str:
    kind = kind_of(dispute)
    brink = dispute.state == "open" and kind.on_the_brink(dispute)
    return f"the next hit {kind.boiling_over} it" if brink else ""


def guards(dispute: Dispute, names: Names) -> str:
    return ", ".join(
        f"{names(who)} {seat.guards}" + (f"+{seat.screens} screen" if seat.screens else "")
        for who, seat in dispute.seats.items()
    )


def turn_lines(now: Round) -> Iterator[str]:
    acted = f" Acted: {plain(now.acted)}." if now.acted else ""
    if not now.up:
        yield f"Round {now.round}: nobody is left to act.{acted}"
        return
    up = f"Round {now.round}: {now.up} is up"
    then = f", then {now.next}" if now.next else ""
    if now.next and not now.waiting:
        then += " in a new round"
    yield f"{up}{plain([then, *now.waiting[1:]])}.{acted}"
    yield f"{up}{then}.{acted}"
    then = then.removesuffix(" in a new round")
    yield f"{up}{then}.{acted}"
    yield f"{up}{then}." + (f" {len(now.acted)} acted." if acted else "")


def marked_order(now: Turns, names: Names) -> str:
    marks = dict.fromkeys(now.acted, " (acted)") | dict.fromkeys(now.skipped, " (skipped)")
    marks[now.up] = " (up)"
    return plain([names(who) + marks.get(who, "") for who in now.order])


def interrupted_fight(state: State, names: Names) -> str:
    """Advice on how to resume the turns that a session's end stopped, or "" if there are none.

    It is given until the next session ends.
    """
    scene = state.scene
    if not (fight := scene.interrupted):
        return ""
    session = state.open_session
    if fight.session != (session.previous if session else scene.sessions):
        return ""
    order = {one.id: as_word(names(one.id)) for one in state.cast.among(fight.order) if one.in_play}
    if not order:
        return ""
    passes = plain([f"`pass {order[who]}`" for who in fight.acted if who in order])
    lines = f"`order {' '.join(order.values())}`" + (f", then {passes}" if passes else "")
    when = "Once no dispute is current, take" if state.current else "Take"
    return f"{when} up round {fight.rounds + 1} of the action with {lines}."


def turn_marks(now: Round) -> list[str]:
    """Short wordings of the turn, to follow the score when it cannot have a line of its own."""
    if not now.up:
        return [f" · round {now.round}: all have acted"]
    up = f"{now.up} is up"
    return [f" · round {now.round}: {up}, then {now.next}", f" · {up}"]


def bonus_note(view: View, state: State, dispute: Dispute, platform: Platform) -> str:
    """A remark on whether a conventional platform has its bonus now.

    It is "" for any other platform, and in a trial, where the bonus always holds.
    """
    if not platform.conventional or dispute.kind == "trial":
        return ""
    if any(map(view.scores_hidden, dispute.seats)):
        return "the conventional bonus rests on a hidden status"
    if dispute.seats and kind_of(dispute).has_status(state, dispute, platform):
        return "the conventional bonus is in force"
    return "the conventional bonus is not in force: no supporter alone has the highest status"

"""Where a dispute stands and whose turn it is, each in a line."""

from collections.abc import Iterator

from projections.models.history import Round
from tracker.domain.records import Dispute
from tracker.domain.rules.kinds import kind_of
from tracker.presentation.page import plain


def standing(dispute: Dispute) -> str:
    """A dispute's platform totals against the target, and its tension."""
    return next(standings(dispute))


def standings(dispute: Dispute) -> Iterator[str]:
    """In wordings that grow shorter. Each has the numbers."""
    kind, sides = kind_of(dispute), dispute.platforms.values()
    tension = f" · tension {dispute.tension}/{dispute.threshold}" if kind.builds_tension else ""
    totals = plain([f"{p.name} {p.sway}/{dispute.target}" for p in sides])
    score = (totals or f"target {dispute.target}") + tension
    brink = dispute.state == "open" and kind.on_the_brink(dispute)
    warning = f" · the next hit {kind.boiling_over} it" if brink else ""
    yield f"{dispute.name}: {score}{warning}"
    yield f"{score}{warning}"
    yield score
    leading = sorted(sides, key=lambda platform: -platform.sway)
    brief = plain([f"{p.name[:9]}{'…' if p.name[9:] else ''} {p.sway}" for p in leading])
    yield f"target {dispute.target}{tension}" + (f" · {brief}" if brief else "")


def turn_lines(now: Round) -> Iterator[str]:
    """In wordings that grow shorter."""
    acted = f" Acted: {plain(now.acted)}." if now.acted else ""
    if not now.up:
        yield f"Round {now.round}: nobody is left to act.{acted}"
        return
    up = f"Round {now.round}: {now.up} is up"
    then = f", then {now.next}" + (" in a new round" if not now.waiting else "") if now.next else ""
    yield f"{up}{plain([then, *now.waiting[1:]])}.{acted}"
    yield f"{up}{then}.{acted}"
    then = then.removesuffix(" in a new round")
    yield f"{up}{then}.{acted}"
    yield f"{up}{then}." + (f" {len(now.acted)} acted." if acted else "")


def turn_marks(now: Round) -> list[str]:
    """What can follow the score when there is no line to spare, the fullest first."""
    if not now.up:
        return [f" · round {now.round}: all have acted"]
    up = f"{now.up} is up"
    return [f" · round {now.round}: {up}, then {now.next}", f" · {up}"]

"""A warning that a new dispute can hardly be won before it breaks."""

from bisect import bisect_left
from fractions import Fraction

from msgspec.structs import replace

from tracker.domain.odds import best_chance
from tracker.domain.records import Dispute
from tracker.presentation.reports.chances import percent
from tracker.presentation.reports.short_names import typed
from tracker.reading.view import View

_HARDLY, _FAIR = Fraction(1, 5), Fraction(1, 2)
_HIGHEST_THRESHOLD = 64


def out_of_reach(view: View, dispute: Dispute) -> str:
    """The chance rests on everyone's wit, so nothing is said where any is hidden."""
    if any(map(view.scores_hidden, dispute.seats)):
        return ""
    chance = best_chance(view.state, dispute)
    if chance is None or chance >= _HARDLY:
        return ""

    def fair(threshold: int) -> bool:
        return (best_chance(view.state, replace(dispute, threshold=threshold)) or 0) >= _FAIR

    threshold = bisect_left(range(_HIGHEST_THRESHOLD), True, key=fair)
    name = typed(dispute.name)
    way = f"`set {name} threshold {threshold}` makes it even, or lower the target"
    if threshold == _HIGHEST_THRESHOLD:
        way = f"Lower it with `set {name} target N`"
    exactly = f"1 in {round(1 / chance):,}" if 1e-9 < chance < 1e-3 else percent(chance)
    reaching = f"reaching {dispute.target} before tension breaks it"
    return f"The chance of {reaching} is {exactly} at best. {way}."

"""What the table might do next, each in wordings that grow shorter."""

from collections.abc import Iterator
from itertools import groupby, islice

from msgspec import Struct

from tracker.domain.events.rolls import CheckRolled
from tracker.domain.records import Attack, Dispute
from tracker.domain.rehearsing import open_defences
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.presentation.narration.names import Names, short_name, typed
from tracker.presentation.reports.owed import owed_rolls
from tracker.presentation.reports.veils import rests_on_hidden_scores
from tracker.reading.view import View

_LISTED = 3


class _Offer(Struct, frozen=True):
    """`highest` is the most that the dice may show, unless that is hidden."""

    defence: str
    name: str
    highest: int | None


def would_defend(state: State, attacker: int, check: CheckRolled) -> bool:
    """The rules let the attacker's allies defend, but they have no reason to."""
    dispute = state.disputes.find(check.dispute)
    return not dispute or dispute.side(check.who) != (dispute.side(attacker) or None)


def _offers(view: View, attack: Attack) -> list[_Offer]:
    """Opponents before observers, and the likeliest first."""
    state, ranked = view.state, []
    for check in open_defences(state):
        highest = None if rests_on_hidden_scores(view, check) else check.target - check.needed
        # The rehearsed roll is the lowest.
        hopeless = highest is not None and highest < check.roll.total
        if would_defend(state, attack.actor, check) and not hopeless:
            observes = bool(check.dispute) and not state.disputes[check.dispute].side(check.who)
            offer = _Offer(check.purpose, short_name(state, check.who), highest)
            ranked.append(((observes, -(highest or 0)), offer))
    return [offer for _, offer in sorted(ranked, key=lambda pair: pair[0])]


def _worded(offers: list[_Offer], roll: str) -> str:
    def one(offer: _Offer) -> str:
        return offer.name + ("" if offer.highest is None else roll.format(offer.highest))

    by_defence = sorted(offers, key=lambda offer: offer.defence, reverse=True)
    return "".join(
        f", or {defence} {', '.join(map(one, some))}"
        for defence, some in groupby(by_defence, key=lambda offer: offer.defence)
    )


def after_attack(view: View, attack: Attack) -> Iterator[str]:
    """The first two name everyone who would want to defend."""
    waiting, offers = next(owed_rolls(view.state, Names(view))), _offers(view, attack)
    hit = f"Next: `{waiting['command']}` ({waiting['needs']})"
    yield f"{hit}{_worded(offers, ' ({} or less)')}."
    hit = hit.replace("effect ", "").replace(" (dice)", "")
    yield f"{hit}{_worded(offers, ' ≤{}')}."
    for listed in range(min(len(offers) - 1, 8), -1, -1):
        yield f"{hit}{_worded(offers[:listed], ' ≤{}')} (+{len(offers) - listed} can defend)."


def debts(view: View) -> list[str]:
    """The rolls that are owed, apart from a waiting attack's."""
    owed = (row for row in owed_rolls(view.state, Names(view)) if row["kind"] != "attack")
    rows = list(islice(owed, _LISTED + 1))
    full = [f"{row['who']} needs {row['needs']}: `{row['short_command']}`" for row in rows]
    brief = [f"`{row['short_command']}` ({row['needs']})" for row in rows]
    return [
        f"Next: {'; '.join(steps[:listed])}{'; more in `status`' if steps[listed:] else ''}."
        for listed in range(min(len(rows), _LISTED), 0, -1)
        for steps in (full, brief)
    ]


def opening_step(dispute: Dispute, at_the_table: bool) -> str:
    """What a dispute needs before its first attack."""
    unsupported = [p for p in dispute.platforms.values() if not dispute.supporters(p.id)]
    if dispute.started:
        return ""
    if len(dispute.platforms) < 2:
        return "Next: state a side with `platform NAME SUPPORTER...`."
    if len(dispute.platforms) - len(unsupported) < 2:
        return f"Next: find a supporter with `join NAME {typed(unsupported[0].name)}`."
    order = "`order`, or " if at_the_table and not dispute.order else ""
    return f"Next: {order}{kind_of(dispute).moves}."

"""The order of a dispute, and passing a turn."""

from tracker.cli.arguments import CHARACTER
from tracker.cli.commands.naming import CHARACTERS, Several, everyone, up
from tracker.cli.recording import FORCE, Recording, records
from tracker.cli.request import Request
from tracker.cli.verb import FORMAT
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules.draft import Command, no_dispute
from tracker.domain.rules.turns import GiveOrder, Pass
from tracker.domain.turns import turns
from tracker.language.params import Argument
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.turns import order_line
from tracker.presentation.page import Line, Page


class _OrderVerb(Recording):
    """With no names it is a view."""

    def carry_out(self, request: Request) -> None:
        if request.binding.loose:
            super().carry_out(request)
        else:
            request.show(_shown(request))


def _shown(request: Request) -> Page:
    state, names = request.view.state, Names(request.view)
    if not state.current:
        raise no_dispute(state)
    now = turns(state, state.current)
    rows = [
        {"name": names(who), "acted": who in now.acted, "up": who == now.up} for who in now.order
    ]
    following = names(now.next) if now.next else None
    data = {"dispute": state.current.name, "round": now.round, "next": following, "order": rows}
    return Page(data, [Line(order_line(now, names))], rows)


def _order(request: Request, order: Several = ()) -> Command:
    """Give the turn order of the current dispute or, with no names, show it.

    With an order, an attack, `defend` or `argue` may leave out the actor, and rounds end by
    themselves. Here `players` stands for those who are present.
    """
    current = request.state.current
    return GiveOrder(everyone(request, order, among=current.seats if current else None))


order = _OrderVerb(
    _order,
    "order Orrin Mara Pete",
    (Argument("order", CHARACTERS, takes="many", optional=True), FORCE, FORMAT),
)


@records("pass Pete", Argument("who", CHARACTER, optional=True))
def pass_(request: Request, who: CharacterId = NOBODY) -> Command:
    """Take a turn and do nothing.

    Without a name, it is whoever is up.
    """
    return Pass(who or up(request, "NAME"))

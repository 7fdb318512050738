"""The recording verbs of `tracker.language.verbs`. Two of them do more on the command line."""

from tracker.cli.arguments import FORMAT
from tracker.cli.recording import Recording
from tracker.cli.request import Request
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.turns import turns
from tracker.language.verbs import VERBS
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line, Page, plain
from tracker.presentation.reports.hidden import spelling_out
from tracker.presentation.reports.scoreboard import marked_order
from tracker.secrecy.audience import REFEREE

_LISTED = 10
_NO_ORDER = "There is no turn order. Give one with `order NAME...`."


class _Order(Recording):
    """`order`, which only shows the order if it is given no names."""

    extra_params = (FORMAT,)

    def carry_out(self, request: Request) -> None:
        if request.binding.loose or any(one.key == "end" for one in request.binding.options):
            super().carry_out(request)
        else:
            request.show(_order_page(request))


def _order_page(request: Request) -> Page:
    state = request.view.state
    names = Names(request.view)
    now = turns(state)
    rows = [
        {"name": names(who), "acted": who in now.acted, "up": who == now.up} for who in now.order
    ]
    following = names(now.next) if now.next else None
    dispute = state.current and state.current.name
    data = {"dispute": dispute, "round": now.round, "next": following, "order": rows}
    order = marked_order(now, names)
    text = f"Round {now.round}: {order}." + (f" Next: {following}." if following else "")
    return Page(data, [Line(text if order else _NO_ORDER)], rows)


class _Conceal(Recording):
    """`conceal`, which afterwards lists the entries whose public text still holds the name."""

    def carry_out(self, request: Request) -> None:
        super().carry_out(request)
        table = request.campaign.view()
        truth = table.seen_by(REFEREE)
        for event in truth.entry(truth.last).of(VisibilityChanged):
            hides = event.who and event.change == "concealed"
            if hides and (found := spelling_out(table, truth.name(event.who, truth.last))):
                listed = plain([f"#{number}" for number in found[-_LISTED:]])
                if len(found) > _LISTED:
                    listed += ", …"
                cause = f"Public text still spells the name: {listed}."
                advice = Line(
                    f"{cause} `conceal` a note or a reason, and `fix` any other.", " ", "alert"
                )
                request.console.say([advice])


_SPECIAL = {"order": _Order, "conceal": _Conceal}

# Making a verb adds it to the catalogue.
for _verb in VERBS:
    _SPECIAL.get(_verb.name, Recording)(_verb)

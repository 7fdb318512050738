"""The live page: serving it, and the links that open it."""

import gc
import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from time import sleep

import click

from tracker import REFEREE, TABLE, Audience
from tracker.cli.output.terminal import in_colour
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.domain import values
from tracker.domain.errors import BadInput
from tracker.language.arguments import CHARACTER
from tracker.language.params import Option, Value, choice, literal
from tracker.presentation.page import Heading, Line

DEFAULT_PORT = 8736  # Always the same, so that last week's links still work.
_PRIVATE = "A player's link shows their secrets: whoever sees it on this screen can use it."
_PORT = literal("N", partial(values.number, high=65535), sample="0")
WHERE_TO_SERVE = (
    Option("--lan", None, "Serve to phones on this network too. It is not encrypted."),
    Option("--port", _PORT, f"Use this port, not {DEFAULT_PORT}. 0 takes any free one."),
    Option("--url", literal("URL", str), "Begin links with the address of your proxy or tunnel."),
)


def _holder(request: Request, typed: str) -> Audience:
    if typed.lower() == "table" and not request.resolver.named(typed):
        return TABLE
    character = request.state.cast[CHARACTER.read(request, typed)]
    if character.kind != "player":
        raise BadInput(f"{character.name} has no link.", "Name a player, or `table`.")
    return Audience(player=character.id)


@action(
    "serve --lan",
    *WHERE_TO_SERVE,
    Option("--revoke", Value("NAME|table", _holder, CHARACTER.offer), "End a link at once."),
    Option("--format", choice(("table", "json")), "How to print the links."),
    places=("shell", "prompt"),
)
def serve(
    request: Request,
    revoke: Audience | None = None,
    lan: bool = False,
    port: int | None = None,
    url: str = "",
) -> None:
    """Show the campaign live on players' phones and a shared screen.

    It prints a link for the table and one for each player, and runs until Ctrl-C. With --referee
    it adds the referee's own page, which only this computer can open.
    """
    if revoke is None:
        request.console.allow("serve", ("shell",))
        with suppress(KeyboardInterrupt), serving(request, lan, port, url):
            while True:
                sleep(0.2)  # A Ctrl-C that lands just before a sleep is seen only after it.
    elif lan or url or port is not None:
        raise BadInput("--revoke does not serve.", "Leave out --lan, --port and --url.")
    else:
        _revoke(request, revoke)


@contextmanager
def serving(
    request: Request, lan: bool = False, port: int | None = None, url: str = ""
) -> Iterator[None]:
    """Print the links, and serve them from another thread until the block ends."""
    from tracker.web import server

    def moved(links: dict[Audience, str]) -> None:
        _show(request, links, ["This computer's address has changed, and so have the links."])

    gc.enable()  # A command can do without it, but a server runs all evening.
    port = DEFAULT_PORT if port is None else port
    referee = request.author if request.referee else ""
    with server.serving(request.console.locate(), port, lan, url, referee, moved) as links:
        cautions = list(_cautions(lan, url))
        _show(request, links, cautions)
        if request.format == "json" and lan:
            print(*cautions, sep="\n", file=sys.stderr, flush=True)
        yield


def _cautions(lan: bool, url: str) -> Iterator[str]:
    from tracker.web.addresses import lan_addresses

    if lan:
        yield "--lan is not encrypted: whoever is on this network can read what is sent."
        if not url and (others := lan_addresses()[1:]):
            yield f"If a phone cannot connect, try {' or '.join(others)} in its link."
    elif url.lower().startswith("http:"):
        yield "An http address is not encrypted: whoever is on the way can read what is sent."
    elif not url:
        yield "Only this computer can open these links. For phones, add --lan."


def _revoke(request: Request, holder: Audience) -> None:
    from tracker.web.links import Links

    link = Links(request.console.locate()).revoke(request.campaign.view(), holder)
    done = "The old link opens nothing now, and its pages are cut off."
    _show(request, {holder: link} if link else {}, [done])


def _show(request: Request, links: dict[Audience, str], cautions: list[str]) -> None:
    console = request.console
    cast = console.campaign.view().state.cast
    players = {cast[who.player].name: link for who, link in links.items() if who.player}
    if request.format == "json":
        own = {"referee": links[REFEREE]} if REFEREE in links else {}
        console.write(json.dumps({"table": links.get(TABLE), "players": players} | own) + "\n")
    else:
        # The table's comes last, so that it is the one left on the screen.
        named = [*players.items(), *([("The table", links[TABLE])] if TABLE in links else [])]
        for name, link in named:
            console.say([Heading(name)])
            console.write(f"{link}\n{_qr_code(link)}\n")
        if REFEREE in links:
            console.write(f"Your own page, with every secret:\n{links[REFEREE]}\n")
        if players:
            cautions = [_PRIVATE, *cautions]
        console.say(Line(text, tone="alert") for text in cautions)
    sys.stdout.flush()


def _qr_code(link: str) -> str:
    import segno

    drawn = io.StringIO()
    segno.make_qr(link, error="L").terminal(drawn, compact=True, border=2)
    # It is drawn light on dark, whatever the terminal's own colours.
    paint = partial(click.style, fg="bright_white", bg="black") if in_colour() else str
    return "".join(f"{paint(row)}\n" for row in drawn.getvalue().splitlines())

"""The live page: serving it, and the links that open it."""

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from shutil import get_terminal_size
from time import sleep

from tracker import REFEREE, TABLE, Audience
from tracker.cli.lost import looking_out
from tracker.cli.output.terminal import answer_text
from tracker.cli.recording import notice_lost_entries
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.domain import values
from tracker.domain.errors import BadInput, Refusal
from tracker.language.arguments import CHARACTER
from tracker.language.params import Option, Value, choice, literal
from tracker.presentation.page import Heading, Line, one_line

DEFAULT_PORT = 8736  # Always the same, so that last week's links still work.
_PRIVATE = "A player's link shows their secrets: whoever sees it on this screen can use it."
_PORT = literal("N", partial(values.number, high=65535), sample="0")
_ASK_FOR_CODE = "`serve --code NAME` (or `table`, or `all`) shows a QR code."
_PROMPT_ROWS = 5  # The greeting, its warning, the line being typed and the bar.
WHERE_TO_SERVE = (
    Option("--lan", None, "Serve to phones on this network too. It is not encrypted."),
    Option("--port", _PORT, f"Use this port, not {DEFAULT_PORT}. 0 takes any free one."),
    Option("--url", literal("URL", str), "Begin links with this address, such as your proxy's."),
)


def _holder(request: Request, typed: str) -> Audience:
    if typed.lower() == "table" and not request.resolver.named(typed):
        return TABLE
    character = request.state.cast[CHARACTER.read(request, typed)]
    if character.kind != "player":
        raise BadInput(f"{character.name} has no link.", "Name a player, or `table`.")
    return Audience(player=character.id)


def _holders(request: Request, typed: str) -> list[Audience]:
    """The one who is named, or an empty list for everyone."""
    if typed.lower() == "all" and not request.resolver.named(typed):
        return []
    return [_holder(request, typed)]


@action(
    "serve --lan",
    *WHERE_TO_SERVE,
    Option("--code", Value("NAME|table|all", _holders, CHARACTER.offer), "Show a link's QR code."),
    Option("--revoke", Value("NAME|table", _holder, CHARACTER.offer), "End a link at once."),
    Option("--format", choice(("table", "json")), "How to print the links."),
    places=("shell", "prompt"),
)
def serve(
    request: Request,
    code: list[Audience] | None = None,
    revoke: Audience | None = None,
    lan: bool = False,
    port: int | None = None,
    url: str = "",
) -> None:
    """Show the campaign live on players' phones and a shared screen.

    It prints a link for the table and one for each player, and runs until Ctrl-C. With --referee
    it adds the referee's own page, which only this computer can open.
    """
    wants_server = lan or url or port is not None
    if code is not None and revoke is not None:
        raise BadInput("--revoke shows the new code itself.", "Leave out --code.")
    if wants_server and (code is not None or revoke is not None):
        option = "--revoke" if code is None else "--code"
        raise BadInput(f"{option} does not serve.", "Leave out --lan, --port and --url.")
    if code is not None:
        _show_again(request, code)
    elif revoke is not None:
        _revoke(request, revoke)
    elif request.console.watcher:
        raise BadInput("This prompt is serving already.", _ASK_FOR_CODE)
    else:
        request.console.allow("serve", ("shell",))
        notice_lost_entries(request.console, begins_play=True)
        with (
            looking_out(request.console) as lookout,
            suppress(KeyboardInterrupt),
            serving(request, lan, port, url, with_prompt=False),
        ):
            while True:
                lookout.tell_news()
                sleep(0.2)  # A Ctrl-C that lands just before a sleep is seen only after it.


@contextmanager
def serving(
    request: Request,
    lan: bool = False,
    port: int | None = None,
    url: str = "",
    with_prompt: bool = True,
) -> Iterator[None]:
    """Print the links, and serve them from another thread until the block ends.

    `with_prompt`, the QR codes are shown only if they all fit the window, since it can ask for any.
    """
    from tracker.web import server
    from tracker.web.watcher import Watcher

    console = request.console
    table_link = ""

    def moved(links: dict[Audience, str]) -> None:
        nonlocal table_link
        if links and links[TABLE] != table_link:
            table_link = links[TABLE]
            if with_prompt:
                console.notify("The address has changed. `serve --code all` shows the new links.")
            else:
                caution = "This computer's address has changed, and so have the links."
                _show(request, links, [caution])
        elif request.format != "json":
            back = "This computer is back on the network, and the links work again."
            gone = "This computer is off the network: phones are cut off."
            console.notify(back if links else gone)

    gc.enable()  # It is off to speed short commands up, but a server runs for hours.
    port = DEFAULT_PORT if port is None else port
    referee = request.author if request.referee else ""
    console.watcher = Watcher()
    with server.serving(console.locate(), port, lan, url, referee, moved, console.watcher) as links:
        table_link = links[TABLE]
        cautions = list(_cautions(lan, url))
        _show(request, links, cautions, only_if_fitting=with_prompt and sys.stdout.isatty())
        if request.format == "json" and lan:
            print(*cautions, sep="\n", file=sys.stderr, flush=True)
        yield


def _cautions(lan: bool, url: str) -> Iterator[str]:
    from tracker.web.networks import lan_addresses

    if lan:
        yield "--lan is not encrypted: whoever is on this network can read what is sent."
        if not url:
            if others := lan_addresses()[1:]:
                yield f"This computer is also at {' and '.join(others)}."
            yield (
                "If phones cannot connect, add --url http://ADDRESS:PORT with this computer's"
                " address on their Wi-Fi. Under WSL, that is Windows' address."
            )
    elif url.lower().startswith("http:"):
        yield "An http address is not encrypted: whoever is on the way can read what is sent."
    elif not url:
        yield "Only this computer can open these links. For phones, add --lan."


def _show_again(request: Request, holders: list[Audience]) -> None:
    from tracker.web.links import Links

    links = Links(request.console.locate()).reissue(request.campaign.view())
    if any(holder not in links for holder in holders):
        raise Refusal("A player who is retired or secret has no link.")
    _show(request, {holder: links[holder] for holder in holders or links}, [])


def _revoke(request: Request, holder: Audience) -> None:
    from tracker.web.links import Links

    link = Links(request.console.locate()).revoke(request.campaign.view(), holder)
    done = "The old link opens nothing now, and its pages are cut off."
    _show(request, {holder: link} if link else {}, [done])


def _show(
    request: Request, links: dict[Audience, str], cautions: list[str], only_if_fitting: bool = False
) -> None:
    """Print the links, then their codes, then the cautions."""
    from tracker.cli.output.qr_codes import side_by_side

    console = request.console
    cast = console.campaign.view().state.cast
    players = {cast[who.player].name: link for who, link in links.items() if who.player}
    if request.format == "json":
        own = {"referee": links[REFEREE]} if REFEREE in links else {}
        console.write(json.dumps({"table": links.get(TABLE), "players": players} | own) + "\n")
        sys.stdout.flush()
        return

    # The table's comes last, so that it is the one left on the screen.
    named = [(one_line(name), link) for name, link in players.items()]
    if TABLE in links:
        named.append(("The table", links[TABLE]))
    for name, link in named:
        console.say([Heading(name)])
        console.write(f"{link}\n")
    closing = f"Your own page, with every secret:\n{links[REFEREE]}\n" if REFEREE in links else ""
    if players:
        cautions = [_PRIVATE, *cautions]
    closing += answer_text(Line(text, tone="alert") for text in cautions)

    window = get_terminal_size()
    rows = side_by_side(named, window.columns if sys.stdout.isatty() else 0)
    if only_if_fitting and len(rows) + closing.count("\n") + _PROMPT_ROWS > window.lines:
        rows = []
        closing += answer_text([Line(f"The codes do not all fit this window. {_ASK_FOR_CODE}")])
    console.write("".join(f"{row}\n" for row in rows) + closing)
    sys.stdout.flush()

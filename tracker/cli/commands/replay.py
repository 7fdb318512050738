"""`replay` and `recap`."""

import sys
from pathlib import Path

import click

from tracker import copies
from tracker.cli.arguments import FILE, OVERWRITE
from tracker.cli.request import Request
from tracker.cli.subjects import SUBJECT
from tracker.cli.verb import shows
from tracker.domain.errors import BadInput
from tracker.language.arguments import CHARACTER, DISPUTE, ENTRY, NUMBER
from tracker.language.params import Argument, Option, Value
from tracker.presentation.page import Heading, Line, Page
from tracker.presentation.reports import replay as replay_views
from tracker.presentation.reports.recap import recap as session_recap


def _scope(request: Request, typed: str) -> dict[str, int]:
    """The option that a bare word stands for. No name is a number."""
    if typed.isdecimal():
        return {"session": NUMBER.read(request, typed)}
    subject = SUBJECT.read(request, typed)
    return {"dispute" if request.view.state.disputes.find(subject) else "character": subject}


@shows(
    "replay mutiny",
    Argument("named", Value("NAME|SESSION", _scope, SUBJECT.offer), optional=True),
    Option("--session", NUMBER, "That session."),
    Option("--dispute", DISPUTE, "That dispute."),
    Option("--character", CHARACTER, "Only what concerns them."),
    Option("--from first", ENTRY, "From this entry."),
    Option("--to last", ENTRY, "Up to this entry."),
    Option("--step", None, "One entry for each key pressed; q stops."),
    Option("--html", FILE, "Write a page that players open in a browser."),
    OVERWRITE,
)
def replay(
    request: Request,
    named: dict[str, int] | None = None,
    step: bool = False,
    html: Path | None = None,
    overwrite: bool = False,
    **given: int,
) -> Page | None:
    """Tell the story of a session, a dispute, a character or the campaign."""
    asked = [*given, *(named or {})]
    extents = {"range" if key in ("first", "last") else key for key in asked} - {"character"}
    if len(extents) > 1 or len(set(asked)) < len(asked):
        hint = "Choose a session, dispute or range."
        raise BadInput("That is more than one thing to replay.", hint)
    given |= named or {}
    if given.get("first", 0) > given.get("last", request.view.last):
        raise BadInput("--from comes after --to.", "Swap them.")
    if sum(map(bool, (html, step, request.format not in ("", "table")))) > 1:
        raise BadInput("That is more than one way to replay.", "Choose --html, --step or --format.")
    if overwrite and not html:
        raise BadInput("There is no file to overwrite.", "Add --html FILE.")
    scope = replay_views.scope(request.view, **given)
    if html:
        _write_page(request, scope, html, overwrite)
    elif step:
        _step_through(request, scope)
    else:
        return replay_views.replay(request.view, scope)
    return None


def _write_page(request: Request, scope: replay_views.Scope, path: Path, overwrite: bool) -> None:
    from tracker.cli.output.replay_file import page

    request.console.allow("replay --html", ("shell", "prompt"))
    with copies.output_file(request.console.locate(), path, overwrite) as draft:
        draft.write_text(page(request.console.locate(), request.view, scope), encoding="utf-8")
    request.say_written(path)


def _step_through(request: Request, scope: replay_views.Scope) -> None:
    console = request.console
    console.allow("replay --step", ("shell", "prompt"))
    console.say([Heading(scope.title), Line("Any key goes on, and q stops.", tone="quiet")])
    for told, (_, lines) in enumerate(replay_views.scenes(request.view, scope)):
        if told and _key(request).lower() == "q":
            return
        console.progress.restart()
        console.say(lines)
        sys.stdout.flush()


def _key(request: Request) -> str:
    if sys.stdin.isatty():
        try:
            return click.getchar()
        except EOFError:
            return "q"
    # A pipe into the prompt holds commands, not keys.
    return sys.stdin.readline().strip() if request.console.place == "shell" else ""


@shows("recap 1", Argument("session", NUMBER, "SESSION", optional=True))
def recap(request: Request, session: int | None = None) -> None:
    """Tell a session's story, for a group chat.

    It is Markdown, in parts that each fit a message. Without a number, it is the latest.
    """
    page, parts = session_recap(request.view, session)
    if request.format in ("", "markdown"):
        request.console.write("\n---\n\n".join(parts))
    else:
        request.show(page)

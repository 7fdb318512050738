"""Views over the whole story, and the odds of what comes next."""

import sys
from pathlib import Path
from typing import Any

import click

from projections.page import Heading, Line, Page
from projections.reports import changes
from projections.reports import odds as odds_views
from projections.reports import recap as recap_views
from projections.reports import replay as replay_views
from projections.reports import search as search_views
from projections.reports import stats as stats_views
from tracker.cli import catalogue, filters
from tracker.cli.arguments import (
    CHARACTER,
    DISPUTE,
    ENTRY,
    FILE,
    OVERWRITE,
    POINT,
    POSITIVE,
    SIGNED,
    TEXT,
    WORD,
)
from tracker.cli.filters import ALL, FOCUS, KIND, latest
from tracker.cli.language.binding import Binding
from tracker.cli.language.params import Argument, Option
from tracker.cli.language.words import Word
from tracker.cli.output.outfile import output_file
from tracker.cli.request import Call
from tracker.cli.verb import Recording, view
from tracker.domain.errors import BadInput


@view(
    "replay --dispute mutiny",
    Option("--session", POSITIVE, "That session."),
    Option("--dispute", DISPUTE, "That dispute."),
    Option("--from first", ENTRY, "From this entry."),
    Option("--to last", ENTRY, "Up to this entry."),
    Option("--step", None, "One entry for each key pressed; q stops."),
    Option("--html", FILE, "Write a page that players open in a browser."),
    OVERWRITE,
)
def replay(
    call: Call, step: bool = False, html: Path | None = None, overwrite: bool = False, **given: int
) -> Page | None:
    """Tell the story of a session, a dispute or the campaign."""
    if len({"range" if key in ("first", "last") else key for key in given}) > 1:
        raise BadInput(
            "That is more than one thing to replay.", "Choose a session, dispute or range."
        )
    if given.get("first", 0) > given.get("last", call.screen.last):
        raise BadInput("--from comes after --to.", "Swap them.")
    if sum(map(bool, (html, step, call.format not in ("", "table")))) > 1:
        raise BadInput("That is more than one way to replay.", "Choose --html, --step or --format.")
    if overwrite and not html:
        raise BadInput("There is no file to overwrite.", "Add --html FILE.")
    scope = replay_views.scope(call.screen, **given)
    if html:
        _write_page(call, scope, html, overwrite)
    elif step:
        _step_through(call, scope)
    else:
        return replay_views.replay(call.screen, scope)
    return None


def _write_page(call: Call, scope: replay_views.Scope, path: Path, overwrite: bool) -> None:
    from projections.html import replay_page

    call.desk.allow("replay --html", ("shell", "prompt"))
    with output_file(call.desk, path, overwrite) as draft:
        draft.write_text(replay_page(call.screen, scope), encoding="utf-8")
    call.desk.say([Line(f"Wrote {path}." + " It holds secrets." * call.referee)])


def _step_through(call: Call, scope: replay_views.Scope) -> None:
    desk = call.desk
    desk.allow("replay --step", ("shell", "prompt"))
    desk.say([Heading(scope.title), Line("Any key goes on, and q stops.", tone="quiet")])
    for told, (_, lines) in enumerate(replay_views.scenes(call.screen, scope)):
        if told and _key(call).lower() == "q":
            return
        desk.progress.restart()
        desk.say(lines)
        sys.stdout.flush()


def _key(call: Call) -> str:
    if sys.stdin.isatty():
        try:
            return click.getchar()
        except EOFError:
            return "q"
    # A pipe into the prompt holds commands, not keys.
    return sys.stdin.readline().strip() if call.desk.place == "shell" else ""


@view("recap 1", Argument("session", POSITIVE, "SESSION", optional=True))
def recap(call: Call, session: int = 0) -> None:
    """Sum up a session in Markdown, for a group chat.

    Without a number, it is the latest.
    """
    call.show(recap_views.recap(call.screen, session), default="markdown")


@view("search ladle", Argument("text", TEXT, takes="joined"), *FOCUS, KIND, ALL)
def search(call: Call, text: str, everything: bool = False, **given: Any) -> Page:
    """Find words in notes, intents, rulings and names."""
    focus, kinds = filters.focus(call, given), filters.kinds(given)
    return search_views.search(call.screen, text, focus, kinds, latest(everything))


@view("stats Pete", Argument("who", CHARACTER, optional=True), ALL)
def stats(call: Call, who: int = 0, everything: bool = False) -> Page:
    """Show luck against the odds, scorn, and disputes won."""
    return stats_views.stats(call.screen, who, everything)


@view(
    "diff 5 session:1",
    Argument("first", POINT, "FROM"),
    Argument("last", POINT, "TO", optional=True),
)
def diff(call: Call, first: int, last: int | None = None) -> Page:
    """Show what changed between two points.

    Each is an entry's number or session:N, which means the end of that session.
    """
    return changes.diff(
        call.screen.at(first), call.screen if last is None else call.screen.at(last)
    )


@view(
    "odds taunt Mara Orrin",
    Argument("words", WORD, "SCORE|COMMAND", takes="command"),
    Option("--margin", SIGNED, "The margin that a check against SCORE needs."),
    lenient=True,
)
def odds(call: Call, words: list[Word], margin: int | None = None) -> Page:
    """Give the exact odds of a check, an attack or an owed roll.

    Nothing is recorded.
    """
    if not words[0].text[:1].isalpha():
        score = SIGNED.read(call, " ".join(word.value() for word in words))
        return odds_views.plain_odds(call.screen, score, margin or 0)
    verb = catalogue.find(words[0].text)
    if not isinstance(verb, Recording) or margin is not None:
        raise BadInput(
            "There are no odds on that.", "Try `odds 12 --margin 3` or `odds taunt A B`."
        )
    binding = Binding(verb.signature, words[1:])
    binding.complete()
    return odds_views.command_odds(call.screen, verb.build(Call(call.desk, binding, call.state)))

"""Views over the whole story, and the odds of what comes next."""

from tracker.cli import catalogue
from tracker.cli.arguments import (
    ALL,
    CHARACTER,
    POINT,
    SIGNED,
    WORD,
)
from tracker.cli.recording import Recording
from tracker.cli.request import Request
from tracker.cli.verb import shows
from tracker.domain.errors import BadInput
from tracker.language.binding import Binding
from tracker.language.params import Argument, Option
from tracker.language.words import Word
from tracker.presentation.page import Page
from tracker.presentation.reports import changes
from tracker.presentation.reports import odds as odds_views
from tracker.presentation.reports import stats as stats_views


@shows("stats Pete", Argument("who", CHARACTER, optional=True), ALL)
def stats(request: Request, who: int = 0, everything: bool = False) -> Page:
    """Show luck against the odds, scorn, and disputes won."""
    return stats_views.stats(request.view, who, everything)


@shows(
    "diff 5 session:1",
    Argument("first", POINT, "FROM"),
    Argument("last", POINT, "TO", optional=True),
)
def diff(request: Request, first: int, last: int | None = None) -> Page:
    """Show what changed between two points.

    Each is an entry's number or session:N, which means the end of that session.
    """
    return changes.diff(
        request.view.at(first), request.view if last is None else request.view.at(last)
    )


@shows(
    "odds taunt Mara Orrin",
    Argument("words", WORD, "SCORE|COMMAND", takes="command"),
    Option("--margin", SIGNED, "The margin that a check against SCORE needs."),
    lenient=True,
)
def odds(request: Request, words: list[Word], margin: int | None = None) -> Page:
    """Give the exact odds of a check, an attack or an owed roll.

    Nothing is recorded.
    """
    if not words[0].text[:1].isalpha():
        score = SIGNED.read(request, " ".join(word.value() for word in words))
        return odds_views.plain_odds(request.view, score, margin or 0)
    verb = catalogue.find(words[0].text)
    if not isinstance(verb, Recording) or margin is not None:
        raise BadInput(
            "There are no odds on that.", "Try `odds 12 --margin 3` or `odds taunt A B`."
        )
    binding = Binding(verb.signature, words[1:])
    binding.complete()
    return odds_views.command_odds(
        request.view, verb.build(Request(request.console, binding, request.resolver))
    )

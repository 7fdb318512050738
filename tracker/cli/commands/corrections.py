"""`undo`, `redo`, `fix` and `merge`."""

import re
import sys
from collections.abc import Callable
from functools import partial

import click

from tracker.campaign import CommandBuilder
from tracker.cli import catalogue
from tracker.cli.arguments import POINT
from tracker.cli.recording import Recording, notice_lost_entries
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.rules.register import Overturn
from tracker.language.arguments import CHARACTER, ENTRY, TEXT, WORD
from tracker.language.binding import Binding
from tracker.language.params import Argument, Option, Value
from tracker.language.words import BARE_ROLL, Word
from tracker.presentation.page import Block, Line
from tracker.presentation.reports.answers import happened, outlook, stepped
from tracker.presentation.reports.fixes import (
    fix_preview,
    fix_report,
    lighter_courses,
    still_challenged,
    unpreviewed,
)

_LISTED = 3
_ADD_YES = "To record it, put --yes straight after the verb."
_OUTER_OPTIONS = ("author", "referee", "help")
_AS_TYPED = Value("NAME", WORD.read, CHARACTER.offer)
_YES = Option("--yes", None, "Record it without asking.")
_FOR_THE_REGISTER = Option("--reason", TEXT, "Why, for the register.")
_FOR_THE_REFEREE = Option("--reason", TEXT, "Why. Only the referee reads it.", secret=True)


def _say_undone_or_redone(request: Request, number: int) -> None:
    if request.console.answering:
        request.console.say(stepped(request.latest(), number))


@action(
    "undo",
    Option("--to", POINT, "Take back all that came after this entry."),
    _FOR_THE_REFEREE,
    _YES,
)
def undo(request: Request, to: int | None = None, reason: str = "", yes: bool = False) -> None:
    """Take back the latest entry and its effects.

    If that would take back a player's own move, it asks first.
    """
    notice_lost_entries(request.console)
    campaign = request.campaign
    expected = None if yes else campaign.undoable(to)
    if expected and not _may_undo(request, expected):
        return
    number = campaign.undo(
        to, expected=expected, reason=reason, author=request.author, line=request.line
    )
    _say_undone_or_redone(request, number)


def _may_undo(request: Request, numbers: list[int]) -> bool:
    """Whether to go on with an undo. It asks first if that takes back a player's move.

    Such a move may have come in just before the referee typed `undo` for a slip of their own.
    """
    view = request.latest()
    moves = view.players_moves(numbers)
    if not moves:
        return True
    cause = f"Entry #{moves[0]} is a player's own move."
    if moves[1:]:
        cause = f"That would take back {len(moves):,} of the players' own moves."
    if not (request.console.answering and sys.stdin.isatty()):
        raise Refusal(cause, f"To go ahead, give `{request.line} --yes`.")
    latest = [happened(view, entry) for entry in view.recorded_among(moves[-_LISTED:])]
    return _confirmed(request, [Line(cause), *latest], "Take it back?")


@action("redo", _FOR_THE_REFEREE)
def redo(request: Request, reason: str = "") -> None:
    """Bring back what the latest undo took."""
    notice_lost_entries(request.console)
    number = request.campaign.redo(reason=reason, author=request.author, line=request.line)
    _say_undone_or_redone(request, number)


@action(
    'fix 12 --reason "misread die" trouble Pete 9',
    Argument("on", ENTRY),
    Argument("words", WORD, "COMMAND", takes="command", optional=True),
    Option("--strike", None, "Remove the entry from the story."),
    Option("--insert", None, "Put the command after the entry."),
    _FOR_THE_REGISTER,
    _YES,
)
def fix(
    request: Request,
    on: int,
    words: list[Word] | None = None,
    strike: bool = False,
    insert: bool = False,
    reason: str = "",
    yes: bool = False,
) -> None:
    """Correct an old entry, and work out what follows.

    Later entries are decided again with the dice that they recorded. You see what would change
    before anything is recorded. The options of `fix` come before COMMAND. A bare roll, as in
    `fix 12 9`, changes only the dice.
    """

    def is_hidden() -> bool:
        return not request.latest().sees(on)

    try:
        if strike == bool(words) or (strike and insert):
            raise BadInput("A fix needs either a command or --strike.", "See `fix --help`.")
        command: CommandBuilder | str | None = None
        if words and not insert and re.fullmatch(BARE_ROLL, words[0].text):
            command = " ".join(word.text for word in words)
        elif words:
            command = _builder(request, words)

        def record() -> int:
            return request.campaign.fix(
                on,
                command,
                insert=insert,
                reason=reason,
                audience=request.audience,
                author=request.author,
                line=request.line,
            )

        lighter = lighter_courses(on)
        secret = not yes and is_hidden() and not request.latest().entry(on).undone
        recorded = _correct(request, record, f"fix of #{on}", yes, lighter, secret)
    except TrackerError as error:
        error.secret |= is_hidden()
        raise
    if recorded and request.console.answering:
        _offer_to_settle(request, on, ask=not yes)


@action(
    "merge Otoline Ottoline",
    Argument("duplicate", _AS_TYPED, "DUPLICATE"),
    Argument("kept", _AS_TYPED),
    _FOR_THE_REGISTER,
    _YES,
)
def merge(request: Request, duplicate: str, kept: str, reason: str = "", yes: bool = False) -> None:
    """Make one character of two, where someone was entered twice.

    All that DUPLICATE did, NAME did, and with NAME's scores. It is a fix: you see what would
    change before anything is recorded.
    """
    record = partial(
        request.campaign.merge,
        duplicate,
        kept,
        reason=reason,
        author=request.author,
        audience=request.audience,
    )
    _correct(request, record, "merge", yes, [])


def _correct(
    request: Request,
    record: Callable[[], int],
    what: str,
    yes: bool,
    lighter: list[Block],
    secret: bool = False,
) -> bool:
    """Record a correction, after a preview unless `yes`. Returns whether it was recorded."""
    console = request.console
    report = list[Block]()
    if not (yes or console.answering):
        raise BadInput("A script cannot be asked.", _ADD_YES)
    notice_lost_entries(console)
    if yes:
        number = record()
        report = fix_report(request.latest().at(number), number) if console.answering else []
    else:
        try:
            with request.campaign.rehearsal() as rehearsal:
                number = record()
                preview = fix_preview(request.latest(), number)
        except TrackerError as error:
            # The error could give the secret away, so confirm before showing it.
            if secret and not _confirmed(request, [*unpreviewed(), *lighter]):
                return False
            raise error
        if not _confirmed(request, [*preview, *lighter]):
            return False
        rehearsal.record()
    if console.answering:
        done = Line(f"The {what} is recorded. `undo` takes it back.", f"#{number}")
        console.say([done, *report, *outlook(request.latest())])
    return True


def _confirmed(request: Request, preview: list[Block], question: str = "Record this fix?") -> bool:
    if not sys.stdin.isatty():
        request.console.say(preview)
        sys.stdout.flush()
        raise Refusal("Nothing was recorded.", _ADD_YES)
    return request.console.confirm(preview, question)


def _offer_to_settle(request: Request, on: int, ask: bool) -> None:
    if not (advice := still_challenged(request.latest(), on)):
        return
    sys.stdout.flush()
    if ask and click.confirm(f"Settle the challenge to #{on} as overturned?", True, err=True):
        number = request.campaign.record(Overturn(on), author=request.author)
        advice = [Line(f"Entry #{on} is overturned.", f"#{number}")]
    request.console.say(advice)


def _builder(request: Request, words: list[Word]) -> CommandBuilder:
    verb = catalogue.find(words[0].text)
    if not isinstance(verb, Recording):
        raise BadInput(f"`{verb.verb}` cannot stand in an entry.", "Give a command that records.")
    try:
        binding = Binding(verb.signature, words[1:])
    except BadInput as error:
        raise BadInput(error.cause, f"{error.hint} The options of `fix` come first.") from None
    if misplaced := [param for param in binding.typed if param.key in _OUTER_OPTIONS]:
        cause = f"--{misplaced[0].key} cannot follow `{verb.verb}` here."
        raise BadInput(cause, "The options of `fix` come first.")
    binding.complete()
    return verb.builder(request.console, binding)

"""Undo, redo and fix."""

import sys
from collections.abc import Callable

import click

from projections.page import Block, Line
from projections.reports.answers import outlook, stepped
from projections.reports.fixes import fix_report, lighter_courses, still_challenged
from tracker.cli import catalogue
from tracker.cli.arguments import EFFECT, ENTRY, POINT, ROLL, TEXT, WORD
from tracker.cli.language.binding import Binding
from tracker.cli.language.params import Argument, Option
from tracker.cli.language.words import BARE_ROLL, Word, read_line
from tracker.cli.request import Request
from tracker.cli.verb import Recording, action
from tracker.domain.errors import BadInput, Refusal, TrackerError
from tracker.domain.rules.draft import Command
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.reading.view import View
from tracker.recording.fix import Fix, Wording
from tracker.recording.undo import Correction, plan_redo, plan_undo

_OF_THE_FIX = ("author", "referee", "help")


def _append(request: Request, correction: Correction) -> int:
    script = request.console.script_mark()
    return request.recorder.correct(correction.events, request.line, correction.about, script)


def _step(request: Request, plan: Callable[[Journal], Correction]) -> None:
    journal = request.console.journal
    with journal.writing():
        before = journal.state.fork()
        number = _append(request, plan(journal))
    if request.console.answering:
        request.console.say(stepped(request.latest(), number, before))


@action("undo", Option("--to", POINT, "Take back all that came after this entry."))
def undo(request: Request, to: int | None = None) -> None:
    """Take back the latest entry, with all that it caused."""
    _step(request, lambda journal: plan_undo(journal, to))


@action("redo")
def redo(request: Request) -> None:
    """Bring back what the latest undo took."""
    _step(request, plan_redo)


@action(
    'fix 12 --reason "misread die" trouble Pete 9',
    Argument("on", ENTRY),
    Argument("words", WORD, "COMMAND", takes="command", optional=True),
    Option("--strike", None, "Remove the entry from the story."),
    Option("--insert", None, "Put the command after the entry."),
    Option("--reason", TEXT, "Why, for the register."),
    Option("--yes", None, "Record it without asking."),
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
    console, journal = request.console, request.console.journal
    secret = request.latest().entry(on).secret and not request.referee
    try:
        if strike == bool(words) or (strike and insert):
            raise BadInput("A fix needs either a command or --strike.", "See `fix --help`.")
        if not (yes or console.answering):
            raise BadInput("A script cannot be asked.", "Put --yes before the command.")
        if words and not insert and BARE_ROLL.fullmatch(words[0].text):
            words = _with_other_dice(request, on, words)
        wording = _wording(request, words) if words else None
        with journal.writing() if yes else journal.rehearsing():
            correction = Fix(request.recorder, on, wording, insert).plan(reason)
            number = _append(request, correction)
            report = (
                fix_report(request.latest(), number, correction.about) if console.answering else []
            )
    except TrackerError as error:
        error.secret |= secret
        raise
    if not yes:
        if not _confirmed(request, [*report, *lighter_courses(on)]):
            return
        with journal.writing():
            if journal.state.entry != number - 1:
                raise Refusal("Someone recorded an entry meanwhile.", "Give the fix again.")
            _append(request, correction)
    if console.answering:
        done = Line(f"The fix of #{on} is recorded. `undo` takes it back.", f"#{number}")
        view = request.latest()
        console.say([done, *(report if yes else ()), *still_challenged(view, on), *outlook(view)])


def _confirmed(request: Request, preview: list[Block]) -> bool:
    request.console.say(preview)
    sys.stdout.flush()
    if not sys.stdin.isatty():
        raise Refusal("Nothing was recorded.", "To record it, put --yes before the command.")
    if not (yes := click.confirm("Record this fix?", err=True)):
        request.console.say([Line("Left as it was.")])
    return yes


def _with_other_dice(request: Request, on: int, dice: list[Word]) -> list[Word]:
    """The words of an entry's command, with these in place of its roll."""
    name, *words = read_line(View(request.console.journal, referee=True).entry(on).head.line)
    signature = catalogue.find(name.text).signature
    if not signature.arguments or signature.arguments[-1].value not in (ROLL, EFFECT):
        raise BadInput(f"Entry {on} has no roll to replace.", "Give the whole command.")
    rolled = Binding(signature, words).loose[len(signature.arguments) - 1 :]
    return [name, *(word for word in words if word not in rolled), *dice]


def _wording(request: Request, words: list[Word]) -> Wording:
    verb = catalogue.find(words[0].text)
    if not isinstance(verb, Recording):
        raise BadInput(f"`{verb.verb}` cannot stand in an entry.", "Give a command that records.")
    try:
        binding = Binding(verb.signature, words[1:])
    except BadInput as error:
        raise BadInput(error.cause, f"{error.hint} The options of `fix` come first.") from None
    if misplaced := [param for param in binding.typed if param.key in _OF_THE_FIX]:
        cause = f"--{misplaced[0].key} cannot follow `{verb.verb}` here."
        raise BadInput(cause, "The options of `fix` come first.")
    binding.complete()

    def read(past: State) -> tuple[Command, str]:
        inner = Request(request.console, binding, past)
        return verb.build(inner), inner.line

    return read

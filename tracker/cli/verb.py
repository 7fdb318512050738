"""A command of the language, and the three sorts of them: recording, view and action."""

from collections.abc import Callable
from typing import Any

import click
from click.shell_completion import CompletionItem

from projections.page import Line, Page
from projections.reports.answers import answer
from tracker.campaign import Wording
from tracker.cli import arguments
from tracker.cli.catalogue import VERBS
from tracker.cli.console import Console
from tracker.cli.language.binding import Binding, Signature
from tracker.cli.language.params import Option, Param, choice, literal
from tracker.cli.language.words import Word, shell_words
from tracker.cli.request import Request
from tracker.domain.errors import BadInput, TrackerError
from tracker.domain.odds import rehearse
from tracker.domain.rules.draft import Command
from tracker.reading.setting import Setting
from tracker.reading.view import View

FORMATS = ("table", "markdown", "csv", "json")
FORMAT = Option("--format", choice(FORMATS), "How to print it.")
FORCE = Option("--force", arguments.REASON, "Go ahead against the rules, as a ruling.")
_AT = Option("--at", literal("ENTRY|session:N", str), "As the table saw it at that point.")
_HELP = Option("--help", None, "Show this help.")
_REFEREE = Option("--referee", None, "Show secrets.")
_PLAYER = Option("--player", literal("NAME", str), "As that player sees it.")
_AUTHOR = Option("--author", arguments.AUTHOR, "Who records it.", hidden=True)


class Verb(click.Command):
    """Named by the first word of its example. `places` says where it may be given."""

    def __init__(
        self,
        callback: Callable[..., Any],
        example: str,
        params: tuple[Param, ...],
        places: tuple[str, ...] = ("shell", "prompt", "script"),
        lenient: bool = False,
    ) -> None:
        self.verb, self.example, self.places = example.split()[0], example, places
        self.act = callback
        params = (*params, _REFEREE, _AUTHOR, _HELP)
        self.signature = Signature(self.verb, params, lenient)
        super().__init__(
            self.verb, params=list(params), help=callback.__doc__, add_help_option=False
        )
        VERBS[self.verb] = self

    def perform(self, console: Console, words: list[Word]) -> None:
        binding = Binding(self.signature, words)
        if _HELP in binding.typed:
            console.write(self.help_page() + "\n")
            return
        console.allow(self.verb, self.places)
        binding.complete()
        self.carry_out(Request(console, binding))

    def carry_out(self, request: Request) -> None:
        self.act(request, **request.values())

    def help_page(self) -> str:
        return self.get_help(
            click.Context(self, info_name=f"tracker {self.verb}", terminal_width=80)
        )

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write(f"  tracker {self.example}\n")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.args = args
        return args

    def invoke(self, ctx: click.Context) -> None:
        ctx.obj.perform(shell_words([self.verb, *ctx.args]))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from tracker.cli.prompt.completion import shell_suggestions

        return shell_suggestions(ctx, [self.verb, *ctx.args], incomplete)


class Recording(Verb):
    """Its callback builds a command, which becomes one entry."""

    def build(self, request: Request) -> Command:
        given = request.values()
        force, to = given.pop("force", ""), given.pop("to", [])
        command: Command = self.act(request, **given)
        command.force, command.to = force, list(dict.fromkeys(to))
        return command

    def wording(self, console: Console, binding: Binding) -> Wording:
        """Names are read under the lock, so that they mean what they do when it is decided."""

        def read(setting: Setting) -> tuple[Command, str]:
            request = Request(console, binding, setting)
            return self.build(request), request.line

        return read

    def allowed(self, console: Console, view: View, words: list[Word]) -> str:
        """The command's line, if it could be recorded with these words, for all the view knows."""
        try:
            binding = Binding(self.signature, words)
            binding.complete()
            events = rehearse(view.state, self.build(Request(console, binding, view.setting)))
        except TrackerError:
            return ""
        return binding.line if events else ""

    def _advise(self, request: Request, error: BadInput) -> None:
        """If the words were only swapped, say so."""
        console, view, binding = request.console, request.latest(), request.binding
        try:
            self.build(Request(console, binding, view.setting))
        except TrackerError:
            meant = next(
                filter(None, (self.allowed(console, view, w) for w in binding.reorderings())), ""
            )
            if meant and not console.may_hold_secret(meant):
                error.hint = f"Did you mean `{meant}`?"

    def carry_out(self, request: Request) -> None:
        console, campaign = request.console, request.campaign
        wording = self.wording(console, request.binding)
        try:
            number = campaign.record(wording, author=request.author, audience=request.audience)
        except BadInput as error:
            self._advise(request, error)
            raise
        if console.answering and number:
            view = request.latest()
            console.say(answer(view, view.entry(number)))
        elif console.answering:
            console.say([Line("Nothing is owed, so nothing was recorded.")])


class Viewing(Verb):
    """Its callback returns a page, unless it has shown what it had in some other way."""

    def carry_out(self, request: Request) -> None:
        page: Page | None = self.act(request, **request.values())
        if page:
            request.show(page)


def records(example: str, *params: Param) -> Callable[[Callable[..., Command]], Recording]:
    telling = [arguments.TO] * (arguments.SECRET in params)
    return lambda build: Recording(build, example, (*params, *telling, FORCE))


def shows(
    example: str, *params: Param, lenient: bool = False
) -> Callable[[Callable[..., Page | None]], Viewing]:
    return lambda show: Viewing(show, example, (*params, FORMAT, _AT, _PLAYER), lenient=lenient)


def action(
    example: str, *params: Param, places: tuple[str, ...] = ("shell", "prompt", "script")
) -> Callable[[Callable[..., None]], Verb]:
    return lambda act: Verb(act, example, params, places)

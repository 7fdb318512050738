"""A command of the language, and two sorts of them: view and action."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tracker.cli import arguments, catalogue
from tracker.cli.console import Console
from tracker.cli.request import Request
from tracker.domain.errors import BadInput, Fault
from tracker.language.binding import Binding
from tracker.language.declaration import Declaration
from tracker.language.params import Option, Param, choice, literal
from tracker.language.words import Word
from tracker.presentation.page import Line, Page

FORMATS = ("table", "markdown", "csv", "json")
FORMAT = Option("--format", choice(FORMATS), "How to print it.")
_OUTPUT = Option("--output", arguments.FILE, "Write it to a file, in the format of its ending.")
_AT = Option("--at", literal("ENTRY|session:N", str), "As the table saw it at that point.")
_HELP = Option("--help", None, "Show this help.")
_REFEREE = Option("--referee", None, "Show secrets.")
_PLAYER = Option("--player", literal("NAME", str), "As that player sees it.")
_AUTHOR = Option("--author", arguments.AUTHOR, "Who records it.", hidden=True)


class Verb(Declaration):
    """Whatever can be given in a format can be written to a file."""

    def __init__(
        self,
        callback: Callable[..., Any],
        example: str,
        params: tuple[Param, ...],
        places: tuple[str, ...] = ("shell", "prompt", "script"),
        lenient: bool = False,
    ) -> None:
        self.act = callback
        self._only_for_output = FORMAT in params and arguments.OVERWRITE not in params
        output = [_OUTPUT] * (FORMAT in params) + [arguments.OVERWRITE] * self._only_for_output
        params = (*params, *output, _REFEREE, _AUTHOR, _HELP)
        super().__init__(example, params, callback.__doc__, places, lenient)
        catalogue.declare(self, callback.__module__)

    def perform(self, console: Console, words: list[Word]) -> None:
        binding = Binding(self.signature, words)
        if _HELP in binding.typed:
            console.write(self.help_page() + "\n")
            return
        console.allow(self.verb, self.places)
        binding.complete()
        request = Request(console, binding)
        overwrite = arguments.OVERWRITE in binding.typed
        if request.output and str(request.output) != "-":
            self._write(request, request.output, overwrite)
        elif overwrite and self._only_for_output:
            raise BadInput("There is no file to overwrite.", "Add --output FILE.")
        else:
            self.carry_out(request)

    def _write(self, request: Request, path: Path, overwrite: bool) -> None:
        from tracker.cli.output import outfile

        console, fault = request.console, None
        console.allow(f"{self.verb} --output", ("shell", "prompt"))
        if clash := [p.key for p in request.binding.typed if p.key in ("html", "step")]:
            raise BadInput(f"--output does not go with --{clash[0]}.", "Leave one out.")
        request.format = request.format or outfile.format_for(path)
        with outfile.output_file(console, path, overwrite) as draft, console.keeping() as kept:
            try:
                self.carry_out(request)
            except Fault as found:
                # An audit that finds a fault has its report all the same.
                if not kept.tell():
                    raise
                fault = found
            draft.write_bytes(outfile.encoded(kept.getvalue(), request.format))
        console.say([Line(f"Wrote {path}." + " It holds secrets." * request.referee)])
        if fault:
            raise fault

    def carry_out(self, request: Request) -> None:
        self.act(request, **request.values())


class Viewing(Verb):
    """Its callback returns a page, unless it has shown what it had in some other way."""

    def carry_out(self, request: Request) -> None:
        page: Page | None = self.act(request, **request.values())
        if page:
            request.show(page)


def shows(
    example: str, *params: Param, lenient: bool = False
) -> Callable[[Callable[..., Page | None]], Viewing]:
    return lambda show: Viewing(show, example, (*params, FORMAT, _AT, _PLAYER), lenient=lenient)


def action(
    example: str, *params: Param, places: tuple[str, ...] = ("shell", "prompt", "script")
) -> Callable[[Callable[..., None]], Verb]:
    return lambda act: Verb(act, example, params, places)

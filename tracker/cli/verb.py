"""Carrying out a verb, and declaring one that is a function: `@shows` and `@action`."""

from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tracker import copies
from tracker.cli.arguments import (
    FILE,
    FORMAT,
    OVERWRITE,
    format_for,
)
from tracker.cli.catalogue import Declaration
from tracker.cli.console import Console
from tracker.cli.help import help_page
from tracker.cli.request import Request
from tracker.domain import values
from tracker.domain.errors import BadInput, Fault
from tracker.language.binding import Binding
from tracker.language.params import Option, Param, literal
from tracker.language.words import Word
from tracker.presentation.page import Page

Callback = Callable[..., Page | None]
"""Returns the page to show, or None if it has printed its own answer."""

_ANYWHERE = ("shell", "prompt", "script")
_OUTPUT = Option("--output", FILE, "Write it to a file, in the format of its ending.")
_AT = Option("--at", literal("ENTRY|session:N", str), "As the table saw it at that point.")
_HELP = Option("--help", None, "Show this help.")
_REFEREE = Option("--referee", None, "Show secrets.")
_PLAYER = Option("--player", literal("NAME", str), "As that player sees it.")
_AUTHOR = Option("--author", literal("NAME", values.author), "Who records it.", hidden=True)


class CliVerb(Declaration):
    """What all verbs share: the common options, `--help`, and `--output` beside `--format`."""

    def __init__(
        self,
        example: str,
        help: str,
        params: tuple[Param, ...],
        places: tuple[str, ...] = _ANYWHERE,
        lenient: bool = False,
    ) -> None:
        self._only_for_output = FORMAT in params and OVERWRITE not in params
        if FORMAT in params:
            params += (_OUTPUT,)
        if self._only_for_output:
            params += (OVERWRITE,)
        super().__init__(example, help, (*params, _REFEREE, _AUTHOR, _HELP), places, lenient)

    def perform(self, console: Console, words: list[Word]) -> None:
        binding = Binding(self.signature, words)
        if _HELP in binding.typed:
            console.write(help_page(self))
            return
        console.allow(self.verb, self.places)
        binding.complete()
        request = Request(console, binding)
        overwrite = OVERWRITE in binding.typed
        if request.output and str(request.output) != "-":
            self._write(request, request.output, overwrite)
        elif overwrite and self._only_for_output:
            raise BadInput("There is no file to overwrite.", "Add --output FILE.")
        else:
            self.carry_out(request)

    def _write(self, request: Request, path: Path, overwrite: bool) -> None:
        console = request.console
        fault = None
        console.allow(f"{self.verb} --output", ("shell", "prompt"))
        if clash := [param.key for param in request.binding.typed if param.key in ("html", "step")]:
            raise BadInput(f"--output does not go with --{clash[0]}.", "Leave one out.")
        request.format = request.format or format_for(path)
        with (
            copies.output_file(console.locate(), path, overwrite) as draft,
            console.keeping() as kept,
        ):
            try:
                self.carry_out(request)
            except Fault as found:
                # `audit` raises after writing its report, which is still saved.
                if not kept.tell():
                    raise
                fault = found
            # Excel reads CSV as UTF-8 only after a byte order mark.
            encoding = "utf-8-sig" if request.format == "csv" else "utf-8"
            draft.write_bytes(kept.getvalue().encode(encoding))
        request.say_written(path)
        if fault:
            raise fault

    @abstractmethod
    def carry_out(self, request: Request) -> None: ...


class Action(CliVerb):
    """Calls a function with the request and the values. Its docstring is the verb's help."""

    def __init__(
        self, callback: Callback, example: str, params: tuple[Param, ...], **settings: Any
    ) -> None:
        super().__init__(example, callback.__doc__ or "", params, **settings)
        self._callback = callback

    def carry_out(self, request: Request) -> None:
        if page := self._callback(request, **request.values()):
            request.show(page)


class Viewing(Action):
    """An action that only reads, and so takes `--format`, `--at` and `--player`."""


def shows(example: str, *params: Param, lenient: bool = False) -> Callable[[Callback], Viewing]:
    return lambda show: Viewing(show, example, (*params, FORMAT, _AT, _PLAYER), lenient=lenient)


def action(
    example: str, *params: Param, places: tuple[str, ...] = _ANYWHERE
) -> Callable[[Callback], Action]:
    return lambda act: Action(act, example, params, places=places)

"""`tracker play`: commands one after another, from a terminal or a pipe."""

import gc
import sys
from collections.abc import Iterator

import click

from tracker.cli.lost import Lookout
from tracker.cli.output.failure import explained, report
from tracker.cli.prompt.masker import PromptMasker
from tracker.cli.prompt.overtaken import change_of_meaning
from tracker.cli.prompt.sandbox import refuse_outside_effects
from tracker.cli.prompt.shorthand import written_out
from tracker.cli.request import Request
from tracker.copies import StorageError
from tracker.domain import limits
from tracker.domain.errors import Refusal, TrackerError
from tracker.language.words import Word
from tracker.presentation.page import Line

_GREETING = "`help` lists what an evening needs, Tab completes, and `quit` leaves."
_PRIVATE = "This screen shows secrets. Keep it from the players."
_SANDBOX = "This is a SANDBOX, a throwaway copy. Nothing here reaches the campaign."


class Prompt:
    def __init__(self, request: Request, lookout: Lookout, sandbox: bool = False) -> None:
        console = request.console
        self.console = console
        console.place = "prompt"
        console.author = request.author
        console.referee = request.referee
        self.request = request
        self.sandbox = sandbox
        self._lookout = lookout
        self._on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        self._leaving = False

    def run(self) -> None:
        view = self.request.latest()
        # This process lives for hours, unlike a shell's command.
        gc.freeze()
        gc.enable()
        if self.sandbox:
            self.console.say([Line(_SANDBOX, tone="alert")])
        lines: Iterator[tuple[str, int | None]] = ((line, None) for line in _piped_lines())
        if self._on_terminal:
            from tracker.cli.prompt.editor import Editor

            self.console.say([Line(f"{view.campaign}, entry {view.last}. {_GREETING}")])
            if self.request.referee:
                self.console.say([Line(_PRIVATE, tone="alert")])
            lines = Editor(self.request, self.sandbox).lines()
        for line, begun_at in lines:
            self._answer(line, begun_at)
            if self._leaving:
                return

    def _answer(self, line: str, begun_at: int | None) -> None:
        """Carry out a line. Whatever goes wrong, the prompt goes on."""
        console = self.console
        try:
            console.progress.restart()
            self._lookout.look()
            if self._lookout.tell_news() and line.strip() not in ("", "quit"):
                raise Refusal("That line was not carried out.", "Give it again to go on.")
            words = written_out(line, self.request.latest())
            if words and self._is_still_meant(line, begun_at):
                self._perform(words)
            sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            console.close()
            console.begin_answer()
            print("Interrupted. `log` shows what was recorded.", file=sys.stderr)
        except BrokenPipeError:
            raise
        except Exception as error:
            known = explained(error)
            if not console.referee:
                self._censor(known, line)
            console.begin_answer(known)
            sys.stdout.flush()
            report(known)
            if isinstance(error, StorageError):
                console.close()

    def _is_still_meant(self, line: str, begun_at: int | None) -> bool:
        """Whether to go on with a line. It asks if a player's move has changed what it means."""
        if begun_at is None or begun_at >= self.console.campaign.last:
            return True
        now = self.request.latest()
        change = change_of_meaning(self.console, line, now.at(begun_at), now)
        return not change or self.console.confirm([Line(change)], "Record it all the same?")

    def _censor(self, error: TrackerError, line: str) -> None:
        try:
            PromptMasker(self.console.campaign.view()).censor(error, line)
        except TrackerError:
            error.secret = True

    def _perform(self, words: list[Word]) -> None:
        console = self.console
        match [word.text for word in words]:
            case ["quit"]:
                self._leaving = True
            case ["clear"]:
                if self._on_terminal:
                    from tracker.cli.prompt.editor import clear_screen

                    console.begin_answer()
                    clear_screen()
            case _:
                if self.sandbox:
                    refuse_outside_effects(words)
                console.perform(words)


def _piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(limits.LINE + 2):
        yield line.rstrip("\r\n")
        # Skip the rest of a line that was refused as too long.
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(limits.LINE)

"""`tracker play`: commands one after another, from a terminal or a pipe."""

import gc
import sys
from collections.abc import Iterator
from itertools import islice

import click

from projections.narration.names import Names
from projections.page import Line
from projections.reports.owed import owed_rolls
from tracker.cli import catalogue
from tracker.cli.language.words import BARE_ROLL, Word, read_line
from tracker.cli.output.failure import report
from tracker.cli.request import Request
from tracker.copies import StorageError
from tracker.domain import limits
from tracker.domain.errors import BadInput, Refusal

_LEAVING = ("quit", "exit", "q")


class Prompt:
    def __init__(self, request: Request) -> None:
        self.console = console = request.console
        console.place, console.author, console.referee = "prompt", request.author, request.referee
        self.request = request

    def run(self) -> None:
        view = self.request.latest()
        # This process lives for hours, unlike a shell's command.
        gc.freeze()
        gc.enable()
        if sys.stdin.isatty() and sys.stdout.isatty():
            from tracker.cli.prompt.editor import Editor

            greeting = "`help` lists the commands, Tab completes, and `quit` leaves."
            self.console.say([Line(f"{view.campaign}, entry {view.last}. {greeting}")])
            lines = Editor(self.request).lines()
        else:
            lines = _piped_lines()
        for line in lines:
            if line.strip().lower() in _LEAVING:
                return
            self._answer(line)

    def _answer(self, line: str) -> None:
        """Carry out a line. Whatever goes wrong, the prompt goes on."""
        console = self.console
        try:
            console.progress.restart()
            if words := self._meaning(line):
                console.perform(words)
            sys.stdout.flush()
        except (KeyboardInterrupt, click.Abort):
            console.close()
            print("Interrupted. `log` shows what was recorded.", file=sys.stderr)
        except BrokenPipeError:
            raise
        except Exception as error:
            console.progress.clear()
            sys.stdout.flush()
            report(error)
            if isinstance(error, StorageError):
                console.close()

    def _meaning(self, line: str) -> list[Word]:
        words = read_line(line)
        if words and words[0].text.lower() in ("help", "?", "--help"):
            if len(words) == 1:
                self.console.write(" ".join(catalogue.MODULES) + "\n")
            return [words[1], Word("--help")] if words[1:] else []
        if words and BARE_ROLL.fullmatch(words[0].text):
            return read_line(f"{self._owed_command()} {line}")
        return words

    def _owed_command(self) -> str:
        view = self.request.latest()
        owed = list(islice(owed_rolls(view.state, Names(view)), 2))
        if not owed:
            raise Refusal("No roll is owed.", "Say what it is for, as in `check Pete command 9`.")
        if len(owed) > 1 or not (command := owed[0]["before_roll"]):
            commands = " or ".join(f"`{row['command']}`" for row in owed)
            raise BadInput("A bare roll is not enough here.", f"Give {commands}.")
        return str(command)


def _piped_lines() -> Iterator[str]:
    while line := sys.stdin.readline(limits.LINE + 2):
        yield line.rstrip("\r\n")
        # That was refused as too long. The rest of it is no new command.
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(limits.LINE)

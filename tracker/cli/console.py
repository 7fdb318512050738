"""The open campaign, where commands come from, and where their answers go."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from getpass import getuser
from io import StringIO
from typing import TYPE_CHECKING

import click

from tracker.campaign import Campaign
from tracker.cli import catalogue
from tracker.cli.output import terminal
from tracker.cli.output.progress import Progress
from tracker.cli.secret_input import may_hold_secret
from tracker.copies import only_campaign, point_to_backup
from tracker.domain.errors import BadInput, TrackerError
from tracker.language.words import Word
from tracker.presentation.page import Block, Line, Page

if TYPE_CHECKING:
    from tracker.web.watcher import Watcher


class Console:
    """Holds the open campaign, carries out commands and prints their answers.

    `place` is "shell", "prompt" or "script". `echo` is called once before the next answer or error.
    `held` keeps a script's output, each piece with the entry that it follows. `watcher` is the
    server's, if this process serves. `notices` wait for a line editor to print them.
    """

    def __init__(self, location: str | None, author: str = "", referee: bool = False) -> None:
        self.location = location
        self.referee = referee
        self.place = "shell"
        self.progress = Progress()
        self.held: list[tuple[int, str]] = []
        self.echo: Callable[[TrackerError | None], None] | None = None
        self.before_answer: Callable[[], None] | None = None
        self.watcher: Watcher | None = None
        self.notices: list[Block] | None = None
        self._author = author
        self._kept: StringIO | None = None
        self._campaign: Campaign | None = None

    @property
    def author(self) -> str:
        self._author = self._author or _user_name()
        return self._author

    @author.setter
    def author(self, name: str) -> None:
        self._author = name

    @property
    def campaign(self) -> Campaign:
        if not self._campaign:
            self._campaign = Campaign.open(self.locate(), progress=self.progress)
        return self._campaign

    def locate(self) -> str:
        """The campaign's location, found without opening it: it may be too damaged for that."""
        self.location = only_campaign() if self.location is None else self.location
        return self.location

    def close(self) -> None:
        if self._campaign:
            self._campaign.close()
        self._campaign = None

    def perform(self, words: list[Word]) -> None:
        """Carry out one command, wherever it was typed."""
        try:
            catalogue.find(words[0].text).perform(self, words[1:])
        except TrackerError as error:
            referee = self.referee or any(word.text == "--referee" for word in words)
            error.secret = not referee and (error.secret or self.may_hold_secret(words))
            point_to_backup(error, self.location)
            raise
        finally:
            if self.watcher and self.answering:
                self.watcher.look_now()

    def may_hold_secret(self, words: list[Word]) -> bool:
        try:
            return may_hold_secret(words, self._campaign.view if self._campaign else None)
        except TrackerError:
            return True

    def allow(self, what: str, places: tuple[str, ...]) -> None:
        """Refuse something unless this console's place is among `places`."""
        if self.place not in places:
            where = "in a script" if self.place == "script" else "at the prompt"
            raise BadInput(f"`{what}` cannot be used {where}.", "Give it in a shell.")

    @property
    def answering(self) -> bool:
        """Whether answers print at once. A script's are held until all of it is stored."""
        return self.place != "script"

    @contextmanager
    def keeping(self) -> Iterator[StringIO]:
        """Capture what would be printed, for a file."""
        self._kept = StringIO()
        try:
            yield self._kept
        finally:
            self._kept = None

    def say(self, blocks: Iterable[Block]) -> None:
        if self._kept:
            self.write(terminal.lay_out(blocks, wrap=False, for_file=True))
        else:
            self.write(terminal.answer_text(blocks))

    def notify(self, text: str) -> None:
        """Say a line from another thread, without writing over one that is being typed."""
        line = Line(text, tone="alert")
        if self.notices is None:
            print(terminal.answer_text([line]), end="", flush=True)
        else:
            self.notices.append(line)

    def confirm(self, preview: Iterable[Block], question: str) -> bool:
        """Ask a question on the terminal, below what it is about."""
        self.say(preview)
        sys.stdout.flush()
        if not (yes := click.confirm(question, err=True)):
            self.say([Line("Left as it was.")])
        return yes

    def show(self, page: Page, form: str) -> None:
        if form == "table":
            self.write(terminal.lay_out(page.blocks, wrap=True, for_file=bool(self._kept)))
        else:
            from tracker.cli.output.formats import FORMATTERS

            self.write(FORMATTERS[form](page))

    def begin_answer(self, error: TrackerError | None = None) -> None:
        """Get the screen ready for an answer or an error: clear the progress bar, echo the line."""
        self.progress.clear()
        if self.before_answer:
            self.before_answer()
        if echo := self.echo:
            self.echo = None
            echo(error)

    def write(self, text: str) -> None:
        if self._kept:
            self._kept.write(text)
        elif self.answering:
            self.begin_answer()
            sys.stdout.write(text)
        else:
            self.held.append((self.campaign.last, text))


def _user_name() -> str:
    try:
        return getuser().encode(errors="replace").decode()
    except (KeyError, OSError):
        raise BadInput("The system has no name for you.", "Set TRACKER_AUTHOR.") from None

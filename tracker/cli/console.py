"""The referee's desk: the open campaign, and where commands come from and answers go."""

import sys
from collections.abc import Iterable

from projections.page import Block, Page
from tracker.cli import catalogue
from tracker.cli.language.words import Word
from tracker.cli.output import terminal
from tracker.cli.output.progress import Progress
from tracker.cli.secrecy import may_hold_secret
from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput, TrackerError
from tracker.journal.journal import Journal
from tracker.journal.location import only_campaign, open_store
from tracker.journal.store import Store
from tracker.recording.recorder import roll_die


class Console:
    """`place` is "shell", "prompt" or "script"."""

    def __init__(self, location: str | None, author: str = "", referee: bool = False) -> None:
        self.location = location
        self.referee = referee
        self.place = "shell"
        self.roller: Roller = roll_die
        self.progress = Progress()
        self.held: list[tuple[int, str]] = []
        self.script = ""
        self.script_start = 0
        self._author = author
        self._store: Store | None = None
        self._journal: Journal | None = None

    @property
    def author(self) -> str:
        self._author = self._author or _user_name()
        return self._author

    @author.setter
    def author(self, name: str) -> None:
        self._author = name

    @property
    def store(self) -> Store:
        if not self._store:
            self.location = only_campaign() if self.location is None else self.location
            self._store = open_store(self.location)
        return self._store

    @property
    def journal(self) -> Journal:
        if not self._journal:
            self._journal = Journal(self.store, self.progress)
        return self._journal

    def close(self) -> None:
        if self._store:
            self._store.close()
        self._store = self._journal = None

    def perform(self, words: list[Word]) -> None:
        """Carry out one command, wherever it was typed."""
        try:
            if self._journal:
                self._journal.refresh()
            catalogue.find(words[0].text).perform(self, words[1:])
        except TrackerError as error:
            error.secret |= not self.referee and self.may_hold_secret(words[0].source)
            raise

    def may_hold_secret(self, line: str) -> bool:
        try:
            return may_hold_secret(line, self._journal)
        except TrackerError:
            return True

    def allow(self, what: str, places: tuple[str, ...]) -> None:
        if self.place not in places:
            where = "in a script" if self.place == "script" else "at the prompt"
            raise BadInput(f"`{what}` cannot be used {where}.", "Give it in a shell.")

    @property
    def answering(self) -> bool:
        """A script's entries are told only once all of them are stored."""
        return self.place != "script"

    def script_mark(self) -> str:
        """The digest of a running script, which its first entry keeps."""
        return self.script if self.journal.state.entry == self.script_start else ""

    def say(self, blocks: Iterable[Block]) -> None:
        self.write(terminal.answer_text(blocks))

    def show(self, page: Page, form: str) -> None:
        if form == "table":
            self.write(terminal.lay_out(page.blocks, wrap=True))
        else:
            from tracker.cli.output.formats import FORMATTERS

            self.write(FORMATTERS[form](page))

    def write(self, text: str) -> None:
        if self.answering:
            self.progress.clear()
            sys.stdout.write(text)
        else:
            self.held.append((self.journal.state.entry, text))


def _user_name() -> str:
    from getpass import getuser

    try:
        return getuser().encode(errors="replace").decode()
    except (KeyError, OSError):
        raise BadInput("The system has no name for you.", "Set TRACKER_AUTHOR.") from None

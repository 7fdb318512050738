"""The prompt's line editor: completion, history, dots for secrets, and the bar."""

import asyncio
import sys
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from shutil import get_terminal_size

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completion
from prompt_toolkit.completion import Completer as ToolkitCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import clear
from prompt_toolkit.styles import Style

from tracker.cli.prompt.bar import bar
from tracker.cli.prompt.completion import Completer
from tracker.cli.prompt.masker import DOT, PromptMasker
from tracker.cli.prompt.shorthand import written_out
from tracker.cli.request import Request
from tracker.domain.entry import Entry
from tracker.domain.errors import LeakRefusal, TrackerError
from tracker.language.binding import HIDDEN
from tracker.language.words import QUOTES, spelled
from tracker.presentation.page import Block, Line, one_line
from tracker.presentation.reports.answers import answer, happened
from tracker.secrecy.audience import REFEREE

_REMEMBERED = 200
_POLL_SECONDS = 0.2
_STYLE = {"prompt": "bold", "bottom-toolbar alert": "bold bg:ansired"}
_SANDBOX_STYLE = {"prompt": "bold reverse ansiyellow", "bottom-toolbar": "ansiyellow"}


class _History(History):
    """The lines that the up arrow recalls. They are kept in memory only.

    A `refused` line may be secret, so it is kept only until the next line is entered.
    """

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.refused = ""

    async def load(self) -> AsyncGenerator[str, None]:
        for line in self.load_history_strings():
            yield line

    def load_history_strings(self) -> Iterable[str]:
        return filter(None, [self.refused, *map(one_line, reversed(self.lines))])

    def store_string(self, string: str) -> None:
        """Ignore the raw input. The editor adds what is safe to `lines`."""


class _Dots(Processor):
    """Draws the line being typed with dots in place of what players may not read."""

    def __init__(self, shown: Callable[[str], str]) -> None:
        self._shown = shown

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        return Transformation([("", self._shown(given.document.text).split("\n")[given.lineno])])


class Editor(ToolkitCompleter):
    def __init__(self, request: Request, sandbox: bool) -> None:
        self.request = request
        self.console = request.console
        self.console.notices = []
        self._sandbox = sandbox
        self._mark = "SANDBOX>" if sandbox else ">"
        self._seen_entry = -1  # It is -1 whenever the campaign cannot be read.
        self._seen_width = 0
        self._bar: StyleAndTextTuples = []
        self._completer: Completer | None = None
        self._begun_at: int | None = None
        self._refresh()
        self._told = self._seen_entry
        self._begin()

    def _begin(self) -> None:
        view = self.request.latest()
        self._screened = view.last
        self._history = _History()
        recent = view.recorded(view.last - _REMEMBERED, view.last)
        self._history.lines += [entry.head.line for entry in recent if _can_be_retyped(entry)]
        self._session = PromptSession[str](
            [("class:prompt", self._mark), ("", " ")],
            history=self._history,
            input_processors=[] if self.request.referee else [_Dots(lambda t: self._shown(t))],
            completer=self,
            complete_while_typing=False,
            bottom_toolbar=self._bottom_bar,
            erase_when_done=True,
            style=Style.from_dict(_STYLE | (_SANDBOX_STYLE if self._sandbox else {})),
        )
        self._session.default_buffer.on_text_changed += self._note_first_key

    def _note_first_key(self, buffer: Buffer) -> None:
        if not buffer.text:
            self._begun_at = None
        elif self._begun_at is None and self._seen_entry >= 0:
            self._begun_at = self._seen_entry

    def lines(self) -> Iterator[tuple[str, int | None]]:
        """Each command that is entered, with the entry that the screen was at when it was begun.

        Of pasted lines only the first has one, since the others are meant to follow it.
        """
        while True:
            sys.stdout.flush()
            self._forget_concealed()
            self._begun_at = None
            try:
                entered = self._session.prompt(pre_run=self._start_watching)
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            self._history.refused = ""
            for line in self._masker.commands(entered.strip()):
                self._forget_concealed()
                self.console.say(self._news())
                self.console.echo = partial(self._echo, line, self._shown(line), self._seen_entry)
                yield line, self._begun_at
                self._begun_at = None
                self.console.begin_answer()

    def _echo(self, line: str, shown: str, before: int, error: TrackerError | None) -> None:
        """Print the public form of a line that was entered, and add it to the history if safe.

        It is called just before the answer, since the editor erases the line as it was typed.
        """
        entry, is_whole = self._recorded_after(before)
        verb = "".join(shown.split()[:1])
        said = HIDDEN if DOT in verb else f"{verb} {HIDDEN}"
        is_public = shown == line and is_whole and not isinstance(error, LeakRefusal)
        if self.request.referee or is_public:
            said = line
            self._history.lines.append(line)
        elif error:
            said = said if shown == line else self._masker.refused(line, error)
            self._history.refused = line
        elif entry and not entry.hidden:
            said = entry.head.line
            if _can_be_retyped(entry):
                self._history.lines.append(said)
        print(self._mark, one_line(said), flush=True)

    def _start_watching(self) -> None:
        self._session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        """Keep the bar current, and tell what players record above the line being typed."""
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            drawn = self._bar
            watcher = self.console.watcher
            # A server polls the campaign anyway, which spares the database a second poll.
            if not watcher or watcher.last != self._seen_entry:
                self._catch_up()
            if news := self._news():
                async with in_terminal():
                    self.console.say(news)
                    sys.stdout.flush()
            if self._bar != drawn:
                self._session.app.invalidate()

    def _news(self) -> list[Block]:
        """The server's notices, and what players have recorded, since this was last asked."""
        news: list[Block] = []
        while self.console.notices:
            news.append(self.console.notices.pop(0))
        if self._seen_entry > self._told:
            with suppress(TrackerError):
                view = self.request.latest()
                for entry in view.recorded(self._told + 1, view.last):
                    if entry.head.player:
                        news.append(Line(f"{entry.head.author}> {entry.head.line}", tone="quiet"))
                        news += answer(view.at(entry.number), entry)
                self._told = view.last
        return news

    def _recorded_after(self, before: int) -> tuple[Entry | None, bool]:
        """The line's entry as the table sees it, if any, and whether none of the line is cut."""
        with suppress(TrackerError):
            table = self.console.campaign.view()
            if table.last == before + 1:
                entry = table.entry(table.last)
                truth = table.seen_by(REFEREE).entry(table.last)
                return entry, entry.head.line == truth.head.line
        return None, True

    def _forget_concealed(self) -> None:
        """Clear a shared screen and its history if players may no longer read what it showed."""
        if not self._catch_up() or self.request.referee or self._seen_entry == self._screened:
            return
        view = self.request.latest()
        if view.hid_anything(after=self._screened):
            self._begin()
            clear_screen()
            print("Something was concealed or taken back, so the screen was cleared.")
            self.console.say([happened(view, view.entry(view.last))])
        self._screened = view.last

    def _catch_up(self) -> bool:
        """Refresh after new entries from anyone. Returns whether the campaign is readable."""
        try:
            self.console.progress.restart()
            is_behind = self._seen_entry != self.console.campaign.last
            if is_behind or self._seen_width != get_terminal_size().columns:
                self._refresh()
        except TrackerError as error:
            self._seen_entry = -1
            self._bar = [("class:alert", f" {one_line(error.cause)}")]
            self.console.close()
        return self._seen_entry >= 0

    def _refresh(self) -> None:
        view = self.request.latest()
        width = get_terminal_size().columns
        self._masker = PromptMasker(self.console.campaign.view())
        self._shown = lru_cache(maxsize=1)(self._masker.shown)
        self._seen_entry = view.last
        self._seen_width = width
        self._bar = bar(view, width)
        self._completer = None

    def _bottom_bar(self) -> StyleAndTextTuples:
        self._catch_up()
        return self._bar

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.current_line_before_cursor
        begun = _last_word(typed)
        if not self._catch_up():
            return
        self._completer = self._completer or Completer(self.console)
        try:
            words = written_out(typed[: len(typed) - len(begun)], self._completer.view)
        except TrackerError:
            return
        for text, remark in self._completer.suggest(words, begun.lstrip(QUOTES)):
            yield Completion(spelled(text) + " ", -len(begun), text, remark)


def clear_screen() -> None:
    clear()
    print("\x1b[3J", end="", flush=True)  # Clear the scrollback too.


def _last_word(typed: str) -> str:
    """The word being typed, from its opening quote if that is still open."""
    if sum(map(typed.count, QUOTES)) % 2:
        return typed[max(map(typed.rfind, QUOTES)) :]
    return "" if not typed or typed[-1].isspace() else typed.split()[-1]


def _can_be_retyped(entry: Entry) -> bool:
    return not (
        entry.is_correction or entry.secret or entry.taken_back or HIDDEN in entry.head.line
    )

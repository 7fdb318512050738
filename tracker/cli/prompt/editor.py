"""The prompt's line editor: completion, history, dots for secrets, and the bar."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from shutil import get_terminal_size

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completion
from prompt_toolkit.completion import Completer as ToolkitCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import clear
from prompt_toolkit.styles import Style

from tracker.cli.prompt.bar import bar
from tracker.cli.prompt.completion import Completer
from tracker.cli.prompt.masker import DOT, PromptMasker
from tracker.cli.prompt.shorthand import written_out
from tracker.cli.request import Request
from tracker.domain.entry import Entry
from tracker.domain.errors import TrackerError
from tracker.language.binding import HIDDEN
from tracker.language.words import QUOTES, spelled
from tracker.presentation.text import one_line
from tracker.secrecy.audience import REFEREE

_REMEMBERED = 200
_STYLE = {"prompt": "bold", "bottom-toolbar alert": "bold bg:ansired"}
_SANDBOX_STYLE = {"prompt": "bold reverse ansiyellow", "bottom-toolbar": "ansiyellow"}


class _History(InMemoryHistory):
    """In memory only. It starts with the public lines of the latest entries."""

    def append_string(self, string: str) -> None:
        """Ignore the raw input, which may be secret. Safe lines are added by `remember`."""

    def remember(self, line: str) -> None:
        if line.strip() and HIDDEN not in line:
            super().append_string(one_line(line))


class _Dots(Processor):
    def __init__(self, shown: Callable[[str], str]) -> None:
        self._shown = shown

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        return Transformation([("", self._shown(given.document.text).split("\n")[given.lineno])])


class Editor(ToolkitCompleter):
    def __init__(self, request: Request, sandbox: bool) -> None:
        self.request = request
        self.console = request.console
        self.in_secret = False
        self._sandbox = sandbox
        self._mark = "SANDBOX>" if sandbox else ">"
        self._seen = -1, 0
        self._bar: StyleAndTextTuples = []
        self._completer: Completer | None = None
        self._refresh()
        self._begin()

    def _begin(self) -> None:
        table = self.console.campaign.view()
        self._concealed = table.concealments()
        self._history = _History()
        for entry in table.recorded(table.last - _REMEMBERED, table.last):
            if _can_be_retyped(entry) and not entry.secret:
                self._history.remember(entry.head.line)
        self._session = PromptSession[str](
            [("class:prompt", self._mark), ("", " ")],
            history=self._history,
            input_processors=[] if self.request.referee else [_Dots(lambda t: self._shown(t))],
            completer=self,
            complete_while_typing=False,
            bottom_toolbar=self._bottom_bar,
            refresh_interval=1,
            erase_when_done=True,
            style=Style.from_dict(_STYLE | (_SANDBOX_STYLE if self._sandbox else {})),
        )

    def lines(self) -> Iterator[str]:
        """Each command that is entered. `in_secret` says whether the latest had dots."""
        while True:
            sys.stdout.flush()
            self._forget_concealed()
            try:
                entered = self._session.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            for line in self._masker.commands(entered.strip()):
                self._forget_concealed()
                yield from self._echoed(line)

    def _echoed(self, line: str) -> Iterator[str]:
        """The editor erases the typed line, so print its public form before the answer."""
        shown, before = self._shown(line), self._seen[0]
        self.in_secret = shown != line and not self.request.referee

        def echo() -> None:
            entry, is_whole = self._recorded_after(before)
            public = entry.head.line if entry and not entry.hidden else ""
            said = line
            if shown == line and is_whole:
                self._history.remember(line)
            elif not self.request.referee:
                self._history.remember(public if entry and _can_be_retyped(entry) else "")
                verb = "".join(shown.split()[:1])
                said = public or (HIDDEN if DOT in verb else f"{verb} {HIDDEN}")
            print(self._mark, one_line(said), flush=True)

        self.console.echo = echo
        yield line
        self.console.begin_answer()

    def _recorded_after(self, before: int) -> tuple[Entry | None, bool]:
        """The line's entry as the table sees it, if any, and whether none of the line is cut."""
        with suppress(TrackerError):
            table = self.console.campaign.view()
            if table.last == before + 1:
                entry, truth = (v.entry(table.last) for v in (table, table.seen_by(REFEREE)))
                return entry, entry.head.line == truth.head.line
        return None, True

    def _forget_concealed(self) -> None:
        if self._catch_up() and self._concealed != self.console.campaign.view().concealments():
            self._begin()
            clear_screen()
            print("Something was concealed, so the screen was cleared.")

    def _catch_up(self) -> bool:
        """Refresh after new entries from anyone. Returns whether the campaign is readable."""
        try:
            self.console.progress.restart()
            if self._seen != (self.console.campaign.last, get_terminal_size().columns):
                self._refresh()
        except TrackerError as error:
            self._seen, self._bar = (-1, 0), [("class:alert", f" {one_line(error.cause)}")]
            self.console.close()
        return self._seen[0] >= 0

    def _refresh(self) -> None:
        view, width = self.request.latest(), get_terminal_size().columns
        self._masker = PromptMasker(self.console.campaign.view())
        self._shown = lru_cache(maxsize=1)(self._masker.shown)
        self._seen, self._bar, self._completer = (view.last, width), bar(view, width), None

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
    return not (entry.is_correction or entry.head.line.endswith("…"))

"""The prompt's line editor: completion, history and the bottom bar."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completion
from prompt_toolkit.completion import Completer as ToolkitCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.shortcuts import clear
from prompt_toolkit.styles import Style

from projections.narration.names import Names
from projections.reports.answers import standing
from projections.reports.owed import owed_rolls
from projections.text import one_line
from tracker.cli.language.binding import HIDDEN
from tracker.cli.language.words import QUOTES, read_line, spelled
from tracker.cli.prompt.completion import Completer
from tracker.cli.request import Request
from tracker.domain.errors import TrackerError
from tracker.domain.rules.kinds import kind_of

_REMEMBERED = 200
_OWED_SHOWN = 3
_STYLE = Style.from_dict({"prompt": "bold", "bottom-toolbar brink": "bold bg:ansired"})


class _History(InMemoryHistory):
    """Kept in no file: the journal's own public lines are the history of earlier evenings."""

    def __init__(self, lines: list[str], is_secret: Callable[[str], bool]) -> None:
        super().__init__(lines)
        self._is_secret = is_secret

    def append_string(self, string: str) -> None:
        if not self._is_secret(string):
            super().append_string(string)


class _Veil(Processor):
    """Draws dots for whatever is typed once a line has turned out to be secret."""

    def __init__(self, is_secret: Callable[[str], bool]) -> None:
        self._is_secret = is_secret

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        line = fragment_list_to_text(given.fragments)
        if not self._is_secret(line):
            return Transformation(given.fragments)
        gaps = (gap.start() for gap in re.finditer(r"[\s=]", line))
        start = next((gap for gap in gaps if self._is_secret(line[:gap])), len(line))
        return Transformation([("", line[:start] + re.sub(r"\S", "•", line[start:]))])


class Editor(ToolkitCompleter):
    def __init__(self, request: Request) -> None:
        self.request = request
        self.console = request.console
        self._is_secret = request.console.may_hold_secret
        self._seen = -1
        self._bar: StyleAndTextTuples = []
        self._completer: Completer | None = None
        self._concealed = 0
        self._session = self._new_session()

    def _new_session(self) -> PromptSession[str]:
        view = self.console.campaign.view()
        self._concealed = view.concealments()
        recent = view.recorded(view.last - _REMEMBERED, view.last)
        lines = [e.head.line for e in recent if e.head.command and not e.secret]
        return PromptSession(
            [("class:prompt", "> ")],
            history=_History(
                [one_line(line) for line in lines if HIDDEN not in line], self._is_secret
            ),
            input_processors=[] if self.request.referee else [_Veil(self._is_secret)],
            completer=self,
            complete_while_typing=False,
            bottom_toolbar=self._bottom_bar,
            refresh_interval=1,
            erase_when_done=True,
            style=_STYLE,
        )

    def lines(self) -> Iterator[str]:
        while True:
            sys.stdout.flush()
            self._forget_concealed()
            try:
                line = self._session.prompt()
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            if line.strip().lower() == "clear":
                _clear_screen()
                continue
            # The editor has wiped the line. A secret is not put back.
            hide = self._is_secret(line) and not self.request.referee
            print(">", f"{line.split()[0]} {HIDDEN}" if hide else one_line(line), flush=True)
            yield line

    def _forget_concealed(self) -> None:
        if self._catch_up() and self._concealed != self.console.campaign.view().concealments():
            self._session = self._new_session()
            _clear_screen()
            print("Something was concealed, so the screen was cleared.")

    def _catch_up(self) -> bool:
        """Take in what any terminal has recorded. Says whether the campaign could be read."""
        try:
            self.console.progress.restart()
            if self._seen != self.console.campaign.last or not self._bar:
                self._seen, self._bar = self.console.campaign.last, self._describe()
            if not self._completer:
                self._completer = Completer(self.console)
        except TrackerError as error:
            self._seen, self._bar = -1, [("class:brink", f" {one_line(error.cause)}")]
            self.console.close()
        return self._seen >= 0

    def _bottom_bar(self) -> StyleAndTextTuples:
        self._catch_up()
        return self._bar

    def _describe(self) -> StyleAndTextTuples:
        self._completer = None
        view = self.request.latest()
        dispute, session = view.state.current, view.state.scene.session
        where = f"session {session}" if session else "no session open"
        top = standing(dispute) if dispute else f"{view.campaign} · {where}"
        brink = "class:brink" if dispute and kind_of(dispute).on_the_brink(dispute) else ""
        rolls = list(islice(owed_rolls(view.state, Names(view)), _OWED_SHOWN + 1))
        owed = [f"{row['who']}'s {row['kind']} ({row['needs']})" for row in rolls[:_OWED_SHOWN]]
        bottom = "Owed: " + ", ".join(owed + ["…"] * (len(rolls) > _OWED_SHOWN))
        return [
            (brink, one_line(f" #{view.last} {top}")),
            ("", "\n " + one_line(bottom if owed else "Nothing is owed")),
        ]

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.text_before_cursor
        begun = _last_word(typed)
        if not self._catch_up() or not self._completer:
            return
        try:
            words = read_line(typed[: len(typed) - len(begun)])
        except TrackerError:
            return
        for text, remark in self._completer.suggest(words, begun.lstrip(QUOTES)):
            yield Completion(spelled(text) + " ", -len(begun), text, remark)


def _clear_screen() -> None:
    clear()
    print("\x1b[3J", end="", flush=True)  # what has scrolled away, too


def _last_word(typed: str) -> str:
    """The word being typed, from its opening quote if that is still open."""
    if sum(map(typed.count, QUOTES)) % 2:
        return typed[max(map(typed.rfind, QUOTES)) :]
    return "" if not typed or typed[-1].isspace() else typed.split()[-1]

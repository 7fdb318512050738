"""Recording a command as an entry."""

from collections.abc import Callable
from copy import deepcopy
from datetime import datetime
from functools import lru_cache
from time import time

from msgspec import Raw

from tracker.domain import limits, values
from tracker.domain.dice import Roller
from tracker.domain.errors import BadInput, RuleRefusal, TrackerError
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import NOTHING, EntryRecorded
from tracker.domain.rules import check, decide
from tracker.domain.rules.draft import EDITION, Command
from tracker.domain.rules.secrets import AddUnseen
from tracker.domain.shelves import encode
from tracker.domain.state import State
from tracker.journal.journal import Journal
from tracker.reading.audience import Audience
from tracker.reading.guises import Guises
from tracker.reading.setting import Setting, Wording
from tracker.reading.view import View
from tracker.recording.guard import Guard
from tracker.recording.refusals import as_known
from tracker.recording.restoring import Correction

Written = tuple[EntryRecorded, list[Event]]


def now() -> str:
    """For people to read. Order never depends on it."""
    return _local_time(int(time()))


@lru_cache(maxsize=1)
def _local_time(second: int) -> str:
    return datetime.fromtimestamp(second).astimezone().isoformat()


class Recorder:
    """Records for one author. All of it is for use while the journal is held for writing.

    `view` gives the present as it is known to the `audience` who will read any refusal.
    """

    def __init__(
        self,
        journal: Journal,
        author: str,
        roller: Roller,
        audience: Audience,
        view: Callable[[], View],
        append: Callable[[EntryRecorded, list[Event], bool], None],
    ) -> None:
        self.journal = journal
        self.author = values.author(author)
        self.roller = roller
        self.audience = audience
        self.view = view
        self._append = append

    def record(self, wording: Wording, by_player: bool = False) -> int | None:
        """Decide and append a command. One with no events, like an idle `auto`, is no entry."""
        state = self.journal.state
        head, events = self.decide(state, wording, state.entry + 1, by_player=by_player)
        if not events:
            return None
        try:
            self._append(head, events, True)
        except BaseException:
            state.discard()
            raise
        return head.number

    def decide(
        self,
        state: State,
        wording: Wording,
        number: int,
        place: int | None = None,
        amend: Callable[[Command], Command] | None = None,
        by_player: bool = False,
    ) -> Written:
        """A new command's head and events, applied to the present state or to one at a place."""
        guard = Guard(self.journal.glance())
        state.keep()
        command = None
        try:
            command, line = wording(self.setting(state))
            command = guard.prepared(amend(command) if amend else command)
            events = decide(state, command, number, self.roller, place)
            # Whether a player's words spell a secret is not for them to find out.
            if not by_player:
                guard.allow(state, command, events, place or number)
            secret = command.holds_secret() or guard.is_secret_remark(events)
            return self.head(number, line, subjects(events), command, secret), events
        except TrackerError as error:
            state.discard()
            unseen = isinstance(command, AddUnseen) and not self.audience.referee
            if unseen and isinstance(error, RuleRefusal):
                # The cause gives the score, which --force may yet put on the hidden sheet.
                raise RuleRefusal("Their sheet breaks a rule.", error.hint) from None
            raise (
                as_known(error, wording, self.view(), state) if self._veiled() else error
            ) from None
        except BaseException:
            state.discard()
            raise

    def _veiled(self) -> bool:
        return not self.audience.referee and Guises.are_in_use(self.journal.state)

    def setting(self, state: State) -> Setting:
        in_the_past = state is not self.journal.state
        now = (lambda: self.view().state) if in_the_past else None

        def then() -> State:
            return self.view().known(state) if self._veiled() else state

        return Setting(state, then, now, truth=state)

    def head(
        self,
        number: int,
        line: str,
        about: list[int],
        command: Command | None = None,
        secret: bool = False,
    ) -> EntryRecorded:
        if len(line) > 2 * limits.LINE:
            raise BadInput("That command is too long.", "Split it up.")
        stored = Raw(encode(command)) if command else NOTHING
        return EntryRecorded(number, now(), self.author, line, stored, about, secret, "", EDITION)

    def correct(self, planned: Correction, line: str) -> int:
        """Append an undo, redo or fix."""
        head = self.head(self.journal.state.entry + 1, line, planned.about)
        self._append(head, planned.events, False)
        return head.number


def wording_of(command: Command, spell: Callable[[Command], str]) -> Wording:
    """Deciding writes the dice into a command, so the caller's own is left alone."""
    own = deepcopy(command)
    check(own)
    return lambda setting: (deepcopy(own), spell(own))

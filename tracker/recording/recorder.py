"""Recording a command as an entry."""

from datetime import datetime

from msgspec import Raw

from tracker.domain.dice import Roller
from tracker.domain.entry import Entry
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import NOTHING, EntryRecorded
from tracker.domain.rules import decide
from tracker.domain.rules.draft import EDITION, Command
from tracker.domain.shelves import encode
from tracker.journal.journal import Journal


def now() -> str:
    """For people to read. Order never depends on it."""
    return datetime.now().astimezone().isoformat(timespec="seconds")


def roll_die(sides: int) -> int:
    from random import SystemRandom

    return SystemRandom().randint(1, sides)


class Recorder:
    def __init__(self, journal: Journal, author: str, roller: Roller = roll_die) -> None:
        self.journal = journal
        self.author = author
        self.roller = roller

    def record(self, command: Command, line: str, script: str = "") -> Entry | None:
        """Decide and append a command. One with no events, like an idle `auto`, is no entry."""
        with self.journal.writing():
            state = self.journal.state
            state.keep()
            try:
                events = decide(state, command, state.entry + 1, self.roller)
                if not events:
                    return None
                head = self.head(state.entry + 1, line, subjects(events), command, script)
                self.journal.append(head, events, applied=True)
            except BaseException:
                state.discard()
                raise
        return Entry(head.number, head, events, head.number, head.number)

    def head(
        self,
        number: int,
        line: str,
        about: list[int],
        command: Command | None = None,
        script: str = "",
    ) -> EntryRecorded:
        stored = Raw(encode(command)) if command else NOTHING
        secret = bool(command and command.holds_secret())
        return EntryRecorded(
            number, now(), self.author, line, stored, about, secret, script, EDITION
        )

    def correct(self, events: list[Event], line: str, about: list[int], script: str = "") -> int:
        """Append an undo, redo or fix, in a journal that is already held for writing."""
        head = self.head(self.journal.state.entry + 1, line, about, script=script)
        self.journal.append(head, events)
        return head.number

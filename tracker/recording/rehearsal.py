"""The entries of a dry run, kept so that they can be recorded after all."""

from tracker.domain.errors import Refusal
from tracker.journal.journal import Journal
from tracker.recording.recorder import Written


class Rehearsal:
    """What a rehearsal would have recorded."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._after = self._latest()
        self.entries: list[Written] = []

    def _latest(self) -> tuple[int, str]:
        """The number and seal of the journal's latest entry."""
        number = self._journal.state.entry
        return number, self._journal.log.head(number).seal

    def record(self) -> None:
        """Record it after all, with the dice that it rolled."""
        with self._journal.writing():
            if self._latest() != self._after:
                raise Refusal("Someone recorded an entry meanwhile.", "Give the command again.")
            for head, events in self.entries:
                self._journal.append(head, events)

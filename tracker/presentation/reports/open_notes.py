"""The promises, debts and leads that are not completed yet."""

from typing import NamedTuple, Self

from tracker.domain.entry import Entry
from tracker.domain.state import Roster
from tracker.presentation.narration.register import note_text
from tracker.presentation.page import Line, Row, marked
from tracker.reading.view import View


class OpenNotes(NamedTuple):
    """The latest ones, oldest first, and how many `earlier` ones are left out."""

    entries: list[Entry]
    earlier: int

    @classmethod
    def of(cls, view: View, latest: int = 0) -> Self:
        """All that the audience may see."""
        numbers = list(view.state.rosters.each(Roster.OPEN_NOTES))
        shown = numbers[-latest:]
        return cls(list(view.corrected_among(shown)), len(numbers) - len(shown))

    def rows(self) -> list[Row]:
        return [{"entry": entry.number, "text": note_text(entry)} for entry in self.entries]

    def lines(self) -> list[Line]:
        return [Line(marked_note(entry), f"#{entry.number}") for entry in self.entries]


def marked_note(entry: Entry) -> str:
    return marked(note_text(entry), entry.secrecy)

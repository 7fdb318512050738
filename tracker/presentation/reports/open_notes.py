"""The promises, debts and leads that are not completed yet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, Self

from projections.models.words import searchable
from tracker.domain.entry import Entry
from tracker.presentation.narration.register import note_text
from tracker.presentation.page import Line, Row, marked
from tracker.presentation.reports.mentions import Mentions
from tracker.reading.view import View
from tracker.secrecy.audience import TABLE


class OpenNotes(NamedTuple):
    """The latest open notes, oldest first, and how many `earlier` ones are left out."""

    entries: list[Entry]
    earlier: int

    @classmethod
    def of(cls, view: View, latest: int = 0, naming: int = 0) -> Self:
        """All that the audience may see, or only those `naming` a character."""
        numbers = view.open_notes()
        if naming and numbers:
            numbers = list(_naming(view, naming, numbers))
        shown = numbers[-latest:]
        return cls(list(view.corrected_among(shown)), len(numbers) - len(shown))

    def rows(self) -> list[Row]:
        return [{"entry": entry.number, "text": note_text(entry)} for entry in self.entries]

    def lines(self) -> list[Line]:
        return [Line(marked_note(entry), f"#{entry.number}") for entry in self.entries]


def marked_note(entry: Entry) -> str:
    return marked(note_text(entry), entry.secrecy)


def _naming(view: View, who: int, numbers: list[int]) -> Iterator[int]:
    """Those of these open notes that name a character.

    The index has the texts, so an entry is read only if it has had several.
    """
    mentions = Mentions.of(view, [who])
    table = view.seen_by(TABLE)
    wordings = defaultdict[int, set[str]](set)
    for number, text in view.index.opened_notes():
        wordings[number].add(text)
    could_name = re.compile("|".join(map(re.escape, mentions.spellings[who]))).search
    for number in numbers:
        text, *others = wordings[number]
        if others:
            text = note_text(view.entry(number))
        if could_name(searchable(text)):
            secret = not table.sees_note(number)
            if who in mentions.named(text, view.place(number), secret):
                yield number

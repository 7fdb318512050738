"""The challenges that wait for a verdict."""

from collections.abc import Iterable, Iterator

from tracker.domain.entry import Entry
from tracker.domain.events.register import EntryChallenged, EntryJudged
from tracker.reading.view import View


def open_challenges(
    view: View, challenged: Iterable[int]
) -> Iterator[tuple[Entry, EntryChallenged]]:
    """Those made to each of these entries since its last verdict."""
    for on in challenged:
        waiting: list[tuple[Entry, EntryChallenged]] = []
        for entry in view.remarks_on(on):
            for event in entry.events:
                if isinstance(event, EntryChallenged) and event.on == on:
                    waiting.append((entry, event))
                elif isinstance(event, EntryJudged) and event.on == on:
                    waiting.clear()
        yield from waiting

"""The names behind the ids that events hold, and names as a command would have them."""

from contextlib import suppress

from tracker.domain.entry import Entry, Secrecy
from tracker.domain.errors import BadInput
from tracker.domain.events.disputes import PlatformStated
from tracker.domain.ids import PlatformId
from tracker.domain.state import State
from tracker.reading.view import View

_NO_NAMES = {"the", "a", "an", "of", "and", "in", "de", "la", "le", "van", "von", "players", "last"}


class Names:
    """Present names, so that a rename carries back, but a mask as it was worn at a place."""

    def __init__(self, view: View, place: int | None = None) -> None:
        self.view = view
        self.place = view.last if place is None else place
        self._known: dict[int, str] = {}

    def at(self, entry: Entry) -> "Names":
        """The names as they were known at that entry."""
        return Names(self.view, entry.place) if self.view.has_masks else self

    def __call__(self, subject: int) -> str:
        if subject not in self._known:
            self._known[subject] = self.view.name(subject, self.place)
        return self._known[subject]

    def secrecy(self, *subjects: int, scores: bool = False) -> Secrecy:
        return self.view.secrecy(subjects, self.place, scores)

    def platform(self, dispute: int, platform: int) -> str:
        """One that was undone or struck keeps the name that it had."""
        record = self.view.state.disputes.find(dispute)
        if record and platform in record.platforms:
            return record.platforms[PlatformId(platform)].name
        entry = platform if platform > 0 else dispute
        events = (event for version in self.view.versions(entry)[::-1] for event in version.events)
        stated = (e for e in events if isinstance(e, PlatformStated) and e.platform == platform)
        return next((event.name for event in stated), f"#{entry}")


def typed(name: str) -> str:
    return f'"{name}"' if " " in name else name


def short_name(state: State, who: int) -> str:
    """The shortest word that means this character alone, among those whom the state knows."""
    name = state.cast[who].name
    if " " not in name:
        return name
    words = [w for w in name.split() if w.isalpha() and w.lower() not in _NO_NAMES]
    words.reverse()  # a surname, rather than a title that is as long
    for word in sorted(words, key=len):
        with suppress(BadInput):
            if state.look_up(word) == who:
                return word
    return typed(name)

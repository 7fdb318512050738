"""The names behind the ids that events hold."""

from msgspec.structs import replace

from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events.disputes import PlatformStated
from tracker.domain.ids import PlatformId
from tracker.reading.view import View


class Names:
    """Call it with an id to get a name: the present one, or the alias in use at `place`."""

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

    def renamed(self, entry: Entry) -> Entry:
        """The entry or, if it brings in a character or dispute, a copy with their later name."""
        if entry.number not in entry.head.about:
            return entry
        name = self.at(entry)(entry.number)
        events = [replace(e, name=name) if e.gives_name else e for e in entry.events]
        return replace(entry, events=events)

    def secrecy(self, *subjects: int, scores: bool = False) -> Secrecy:
        return self.view.secrecy(subjects, self.place, scores)

    def platform(self, dispute: int, platform: int) -> str:
        """A platform's name. One that was undone or struck keeps the name that it had."""
        record = self.view.state.disputes.find(dispute)
        if record and platform in record.platforms:
            return record.platforms[PlatformId(platform)].name
        entry = platform if platform > 0 else dispute
        latest = sorted(self.view.versions(entry), key=lambda one: (one.undone, -one.fixed_by))
        events = (event for version in latest for event in version.events)
        for event in events:
            if isinstance(event, PlatformStated) and event.platform == platform:
                return event.name
        return f"#{entry}"

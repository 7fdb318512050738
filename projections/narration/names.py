"""The names behind the ids that events hold."""

from tracker.reading.view import View


class Names:
    """Present names, so that a rename carries back. What was undone keeps the name it had."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._known: dict[int, str] = {}

    def __call__(self, subject: int) -> str:
        if subject not in self._known:
            state = self.view.state
            record = state.cast.find(subject) or state.disputes.find(subject)
            self._known[subject] = record.name if record else self._given_in(subject)
        return self._known[subject]

    def platform(self, dispute: int, platform: int) -> str:
        record = self.view.state.disputes.find(dispute)
        if record and platform in record.platforms:
            return record.platforms[platform].name
        return self._given_in(platform if platform > 0 else dispute, platform)

    def _given_in(self, entry: int, platform: int = 0) -> str:
        for version in reversed(self.view.versions(entry)):
            for event in version.events:
                if hasattr(event, "name") and getattr(event, "platform", 0) == platform:
                    return str(event.name)
        return f"#{entry}"

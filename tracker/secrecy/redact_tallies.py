"""The stored tallies, as an audience may know them."""

from collections import defaultdict
from collections.abc import Iterator

from projections.indexes.index import every
from projections.indexes.tallies import Tally, count, count_result
from tracker.domain.state import Mark
from tracker.journal.fold import Moment
from tracker.secrecy.audience import Audience
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_entries import EntryRedactor


class RedactedTallies:
    """Most entries are as secret as they were recorded. The others are counted again as shown."""

    def __init__(
        self, moment: Moment, secrets: EntrySecrecy, show: EntryRedactor, audience: Audience
    ) -> None:
        self._stored = moment.tallies()
        self._extra = defaultdict[int, Tally](Tally)
        self._referee, self._identities = audience.referee, secrets.identities
        if audience.referee:
            return
        for entry in moment.story.corrected_among(_exceptions(moment, secrets, audience)):
            if not entry.head.secret:
                count(self._extra, entry, -1)
            count(self._extra, show.in_force(entry), 1)
            if secrets.identities.is_secret(entry.number):
                count_result(self._extra, self._stored.results[entry.number], -1)

    def of(self, who: int) -> Tally:
        if self._referee:
            return self._stored.open[who] + self._stored.secret[who]
        hidden = self._identities.of(who).scores_hidden
        return Tally() if hidden else self._stored.open[who] + self._extra[who]


def _exceptions(moment: Moment, secrets: EntrySecrecy, audience: Audience) -> Iterator[int]:
    identities, marks = secrets.identities, moment.story.marks
    yield from secrets.disclosed
    yield from marks.each(f"shared with {audience.player}")
    if identities.in_use:
        yield from marks.each(Mark.REVISED)
    for who in identities.with_changes:
        if identities.is_secret(who, 0):
            about = every(moment.index.about(who))
            yield from (n for n in about if identities.is_secret(who, moment.story.place(n)))

"""What a rescue leaves in a campaign that was damaged."""

from collections.abc import Iterable

from tracker.domain.events.base import Event, Public, Weight
from tracker.domain.events.secrets import EntryConcealed
from tracker.domain.state import Mark, State
from tracker.domain.values import Keyword


class EntryLost(Event):
    """Keeps the number of an entry that could not be read or, with a `cause`, not carried over."""

    tag = "entry-lost"
    public = Public.WHOLE
    weight = Weight.LOG
    cause: Keyword = ""


class CampaignRescued(Event):
    """What became of the entries, by number.

    The `changed` came out otherwise when decided again. The `unproven` read well, but their seals
    could not be checked. The `borrowed` came from an older copy.
    """

    tag = "campaign-rescued"
    public = Public.WHOLE
    weight = Weight.LOG
    lost: list[int] = []
    struck: list[int] = []
    changed: list[int] = []
    unproven: list[int] = []
    borrowed: list[int] = []


class EntriesWithheld(EntryConcealed):
    """A conceal of each entry that a lost one may have concealed. `on` is the first of them."""

    tag = "entries-withheld"
    public = Public.WHOLE
    weight = Weight.LOG
    entries: list[int]

    def apply(self, state: State) -> None:
        for number in self.entries:
            state.marks.mark(Mark.DISCLOSED, number)


def findings(events: Iterable[Event]) -> list[tuple[int, str]]:
    """Each entry that a rescue did not keep as it was, with the field of the record that lists it.

    Give it the events as recorded: no undo or fix takes a finding back.
    """
    return sorted(
        (number, fate)
        for event in events
        if isinstance(event, CampaignRescued)
        for fate in ("lost", "struck", "changed", "unproven")
        for number in getattr(event, fate)
    )

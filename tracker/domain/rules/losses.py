"""Commands that only `restore --rescue` records, so that its entries replay like any other."""

from tracker.domain.events import losses
from tracker.domain.events.secrets import VisibilityChanged
from tracker.domain.rules.disclosures import DisclosureCommand
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.visibility import VisibilityKind


class Lose(Command, tag="lose"):
    cause: str = ""

    def decide(self, draft: Draft) -> None:
        draft.emit(losses.EntryLost(self.cause))


class ReportRescue(Command, tag="report-rescue"):
    report: losses.CampaignRescued

    def decide(self, draft: Draft) -> None:
        draft.emit(self.report)


class Withhold(DisclosureCommand, tag="withhold"):
    """Many conceals as one entry, for one `undo`. `veils` holds (character, change, alias)."""

    entries: list[int] = []
    veils: list[tuple[int, VisibilityKind, str]] = []

    def decide(self, draft: Draft) -> None:
        if self.entries:
            draft.emit(losses.EntriesWithheld(self.entries[0], self.entries))
        for who, change, alias in self.veils:
            draft.emit(VisibilityChanged(draft.number, change, who, alias))

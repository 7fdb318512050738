"""What a rescue found, in sentences."""

from itertools import groupby

from tracker.domain.events import Event
from tracker.domain.events import losses as e
from tracker.presentation.narration.names import Names
from tracker.presentation.page import entries

_MOST_SPANS = 8


def tell(event: Event, names: Names) -> str | None:
    match event:
        case e.EntryLost(cause=""):
            return "This entry was lost to damage."
        case e.EntryLost():
            return f"Struck in a rescue. {event.cause}"
        case e.CampaignRescued():
            return " ".join(["The campaign is rescued from damage.", *fates(event)])
        case e.EntriesWithheld():
            hidden = entries(len(event.entries))
            return f"The rescue makes {hidden} secret, in case a lost entry did."
    return None


def fates(report: e.CampaignRescued) -> list[str]:
    """A sentence for each thing that happened to some entries."""
    listed = {
        "Lost": report.lost,
        "Struck for want of them": report.struck,
        "Came out otherwise": report.changed,
        "Kept, though no seal proves them": report.unproven,
        "Taken from the older copy": report.borrowed,
    }
    return [f"{fate}: {_spans(numbers)}." for fate, numbers in listed.items() if numbers]


def _spans(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    told = ", ".join(
        f"#{run[0]}" + (f" to #{run[-1]}" if len(run) > 1 else "") for run in runs[:_MOST_SPANS]
    )
    more = sum(map(len, runs[_MOST_SPANS:]))
    return f"{told} and {more:,} more" if more else told

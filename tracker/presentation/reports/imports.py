"""What an import did, as far as its reader may know."""

from itertools import groupby

from msgspec.structs import replace

from tracker.domain.events import subjects
from tracker.domain.events.characters import SheetEvent
from tracker.domain.events.register import ReasonGiven
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, count
from tracker.reading.view import View


def imported(view: View, after: int, done: bool) -> tuple[list[Block], str]:
    """A line for each character in the entries after this one, and a summary."""
    names = Names(view)
    lines = list[Block]()
    added = set[int]()
    changed = set[int]()
    entries = list(view.recorded(after + 1, view.last))
    for entry in entries:
        lead = f"#{entry.number}"
        cast = entry.concerned
        if entry.number in cast:
            added.add(entry.number)
            lines.append(Line(account(entry, names), lead))
            continue
        # A change may end a round, and so touch others too.
        changed.update([event.who for event in entry.of(SheetEvent)] or cast)
        events = (event for event in entry.events if not isinstance(event, ReasonGiven))
        for _, own in groupby(events, lambda event: max(subjects([event]), default=0)):
            lines.append(Line(account(replace(entry, events=list(own)), names), lead))
    verbs = {"added": added, "changed": changed} if done else {"add": added, "change": changed}
    parts = [f"{verb} {count(len(some), 'character')}" for verb, some in verbs.items() if some]
    done_or_not = " and ".join(parts) if done else f"would {' and '.join(parts)}"
    sums = [f"{done_or_not.capitalize()}."] if parts else []
    # Where scores are hidden, "they agree" would confirm a guess at one.
    if view.has_masks or any(entry.hidden for entry in entries):
        sums.append("What is secret shows only with --referee.")
    return lines, " ".join(sums) or "The file and the campaign already agree."

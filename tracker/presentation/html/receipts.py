"""What a page tells its reader about the entry that their tap made, or would take back."""

from tracker.domain.events.entries import EntriesUndone
from tracker.presentation.html.captions import dice
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row
from tracker.reading.view import View

_MOST_LISTED = 10


def receipt(view: View, number: int) -> Row:
    """The outcome of an entry as it stands now."""
    entry = view.entry(number)
    if entry.undone or entry.struck:
        return {"entry": number, "what": "The referee has since taken it back."}
    if undos := entry.of(EntriesUndone):
        return {"entry": number, "what": f"It was undone. {taken_back(view, undos[0].entries)}"}
    return {"entry": number, "what": isolated(account(entry, Names(view))), "dice": dice(entry)}


def taken_back(view: View, numbers: list[int]) -> str:
    """A line for each of the entries that an undo takes."""
    names = Names(view)
    lines = []
    for entry in map(view.entry, numbers[:_MOST_LISTED]):
        whose = f", which is {names(entry.head.player)}’s own move" if entry.head.player else ""
        lines.append(isolated(f"#{entry.number}{whose}: {account(entry, names)}"))
    if more := len(numbers[_MOST_LISTED:]):
        lines.append(f"And {more:,} more.")
    return "\n".join(lines)

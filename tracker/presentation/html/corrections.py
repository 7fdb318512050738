"""What a fix changed, in words that need no log at hand."""

from tracker.domain.entry import Entry
from tracker.domain.events.entries import EntryFixed
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names


def account_of_change(entry: Entry, names: Names) -> str:
    """An entry's account. For a fix or a struck entry, it adds what the reader may know of it."""
    text = account(entry, names)
    if entry.struck:
        was = _before(entry.number, entry.fixed_by, names)
        return f"{text} It was: {was}" if was else text
    fixed = entry.events[0] if entry.events else None
    if not isinstance(fixed, EntryFixed) or entry.undone:
        return text
    after = next(names.view.revised_by(entry.number), None)
    if not after:
        return text
    was = _before(after.number, entry.number, names)
    now = "" if after.struck else account(after, names)
    lines = [text]
    if was and was != now and fixed.action != "insert":
        lines.append(f"It was: {was}")
    if now:
        lines.append(f"Now: {now}")
    return "\n".join(lines)


def _before(number: int, fix: int, names: Names) -> str:
    """The account of an entry as it stood before a fix, or nothing if that is hidden."""
    versions = names.view.versions(number)
    earlier = [one for one in versions if one.fixed_by < fix and not (one.fixed_by and one.undone)]
    if not earlier or earlier[-1].hidden or earlier[-1].struck:
        return ""
    return account(earlier[-1], names)

"""What a fix changes: its preview, and its answer."""

from collections.abc import Iterator
from itertools import islice

from projections.narration import account, sentence
from projections.narration.names import Names
from projections.page import Block, Line, section, table
from projections.reports.changes import changes
from projections.reports.owed import owed_rolls
from tracker.domain.entry import Entry
from tracker.domain.events.rolls import AttackLapsed
from tracker.reading.view import View

_LISTED = 25


def contrast(old: Entry, new: Entry, old_names: Names, names: Names) -> tuple[str, str]:
    """Accounts of two versions, with the bookkeeping if that is all that differs."""

    def unlike(entry: Entry, other: Entry, called: Names) -> str:
        scenes = {getattr(event, "dispute", 0) for event in entry.events} - {0}
        if moved := scenes - {getattr(event, "dispute", 0) for event in other.events}:
            return f" (In {called(min(moved))}.)"
        told = (sentence(event, called) for event in entry.events if event not in other.events)
        return "".join(f" {text}" for text in told if text not in was)

    was, now = account(old, old_names), account(new, names)
    if was != now:
        return was, now
    return was + unlike(old, new, old_names), now + unlike(new, old, names)


def fix_report(view: View, number: int, about: list[int]) -> list[Block]:
    """For the screen just after the fix, and the subjects that the fix concerns."""
    earlier = view.at(number - 1)
    names, old_names = Names(view), Names(earlier)

    def compared(entry: Entry) -> list[Block]:
        command = Line(entry.head.line, f"#{entry.number}")
        if entry.number == number:
            return [command, Line(f"now: {account(entry, names)}", " ")]
        was, now = contrast(earlier.entry(entry.number), entry, old_names, names)
        return [command, Line(f"was: {was}", " ", "quiet"), Line(f"now: {now}", " ")]

    def listed(title: str, entries: list[Entry]) -> list[Block]:
        lines = [line for entry in entries[:_LISTED] for line in compared(entry)]
        if len(entries) > _LISTED:
            rest = ", ".join(f"#{entry.number}" for entry in entries[_LISTED : _LISTED * 10])
            more = f"{len(entries) - _LISTED:,} more: {rest}"
            lines.append(Line(more + ", …" * (len(entries) > _LISTED * 10), tone="quiet"))
        return section(title, *lines)

    target, *later = view.revised_by(number)
    was_owed = {(row["entry"], row["what"]) for row in owed_rolls(earlier.state, old_names)}
    owed = [r for r in owed_rolls(view.state, names) if (r["entry"], r["what"]) not in was_owed]
    lapsed = [
        Line(f"The attack of #{e.answers} lapses unless you `fix {e.answers} --insert hit DICE`.")
        for e in islice(_newly_lapsed(earlier, [target, *later]), _LISTED)
    ]
    subjects = [subject for subject in about if subject > 0]
    changed = changes(earlier.state, view.state, subjects, names)
    return [
        *listed("The fix", [target]),
        *_lost_reminders(earlier, view, subjects),
        *listed("Comes out differently", [entry for entry in later if not entry.struck]),
        *listed("No longer applies, and is struck", [entry for entry in later if entry.struck]),
        *section("Left unanswered", *lapsed),
        *section("Becomes owed", table(owed, "entry", "what", "needs", "command")),
        *(
            section("Sheets and disputes now", table(changed, "name", "field", "before", "after"))
            or section("Sheets and disputes now", Line("They come out the same."))
        ),
    ]


def _lost_reminders(earlier: View, view: View, subjects: list[int]) -> Iterator[Line]:
    """The preview cannot show a reminder, so it says when one goes."""
    for subject in subjects:
        was, now = earlier.state.cast.find(subject), view.state.cast.find(subject)
        if was and now and was.reminder_entry and not now.reminder_entry:
            yield Line(f"{now.name} loses the reminder, unless you give it again.", tone="alert")


def _newly_lapsed(earlier: View, revised: list[Entry]) -> Iterator[AttackLapsed]:
    for entry in revised:
        for event in entry.events:
            if isinstance(event, AttackLapsed) and (
                entry.number > earlier.last or event not in earlier.entry(entry.number).events
            ):
                yield event


def still_challenged(view: View, on: int) -> list[Block]:
    settle = f"The challenge to #{on} is still open: `overturn {on}` or `uphold {on}`."
    return [Line(settle, tone="alert")] if view.state.rosters.has("challenged", on) else []


def lighter_courses(on: int) -> list[Block]:
    return section(
        "Lighter courses",
        Line(f"Let it stand: `ruling --on {on} TEXT`."),
        Line("Adjust from now on: `set NAME FIELD VALUE`."),
    )

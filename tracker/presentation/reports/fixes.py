"""What a fix changes: its preview, and its answer."""

from collections.abc import Iterator
from itertools import islice

from tracker.domain.entry import Entry
from tracker.domain.events.redacted import RedactedEvent
from tracker.domain.events.rolls import AttackLapsed
from tracker.domain.state import Roster
from tracker.presentation.narration import account, sentence
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, section, table
from tracker.presentation.reports.changes import changes
from tracker.presentation.reports.hidden import kept_from_players
from tracker.presentation.reports.hints import owed_rolls
from tracker.reading.view import View

_LISTED = 25
_SAME = "They come out the same."
_GONE = "A character is no longer in the campaign. With --referee it shows who."
_UNMEASURED = "What would follow rests on hidden scores. With --referee it is shown."
_SECRET = "It is secret. With --referee it is shown."


class _FirstEntries:
    """The first few of some entries, and the numbers of all."""

    def __init__(self) -> None:
        self.first: list[Entry] = []
        self.numbers: list[int] = []

    def add(self, entry: Entry) -> None:
        if len(self.first) < _LISTED:
            self.first.append(entry)
        self.numbers.append(entry.number)


class _Revised:
    """The entries that a fix revised, sorted into its `target`, the `changed` and the `struck`.

    They are read once and only the first few are kept, since they may be most of the journal.
    """

    def __init__(self, view: View, fix: int, earlier: View) -> None:
        self.target = _FirstEntries()
        self.changed = _FirstEntries()
        self.struck = _FirstEntries()
        self.lapsed: list[AttackLapsed] = []
        self.subjects: set[int] = set()
        for entry in view.revised_by(fix):
            named = entry.written == fix or (entry.withdrawn and not self.target.numbers)
            if named:
                self.target.add(entry)
            elif entry.struck:
                self.struck.add(entry)
            else:
                self.changed.add(entry)
            old = earlier.entry(entry.number).concerned if named and entry.number < fix else ()
            self.subjects.update(entry.concerned, old)
            if len(self.lapsed) < _LISTED:
                self.lapsed += _newly_lapsed(earlier, entry)


def contrast(old: Entry, new: Entry, old_names: Names, names: Names) -> tuple[str, str]:
    """Accounts of two versions, with the bookkeeping if that is all that differs."""

    def unlike(entry: Entry, other: Entry, called: Names) -> str:
        extra = (event for event in entry.events if event not in other.events)
        told = (sentence(event, called.at(entry)) for event in extra)
        return "".join(f" {text}" for text in told if text not in was)

    was = account(old, old_names)
    now = account(new, names)
    if was != now:
        return was, now
    return was + unlike(old, new, old_names), now + unlike(new, old, names)


def fix_report(view: View, number: int) -> list[Block]:
    """What the fix with this number changed. `view` is the campaign just after it."""
    earlier = view.at(number - 1)
    names = Names(view)
    old_names = Names(earlier)

    def compared(entry: Entry) -> list[Block]:
        command = Line(entry.head.line, f"#{entry.number}")
        if entry.number == number:
            return [command, Line(f"now: {account(entry, names)}", " ")]
        was, now = contrast(earlier.entry(entry.number), entry, old_names, names)
        if was == now:
            return [command, Line(f"still: {now}", " ")]
        return [command, Line(f"was: {was}", " ", "quiet"), Line(f"now: {now}", " ")]

    def listed(title: str, some: _FirstEntries) -> list[Block]:
        lines = [line for entry in some.first for line in compared(entry)]
        if rest := some.numbers[_LISTED:]:
            more = f"{len(rest):,} more: " + ", ".join(f"#{n}" for n in rest[: _LISTED * 9])
            lines.append(Line(more + (", …" if len(rest) > _LISTED * 9 else ""), tone="quiet"))
        return section(title, *lines)

    revised = _Revised(view, number, earlier)
    was_owed = {(row["entry"], row["what"]) for row in owed_rolls(earlier.state, old_names)}
    owed = [
        row for row in owed_rolls(view.state, names) if (row["entry"], row["what"]) not in was_owed
    ]
    lapsed = [
        Line(f"The attack of #{attack} lapses unless you `fix {attack} --insert hit DICE`.")
        for attack in (event.answers for event in revised.lapsed)
    ]
    changed = list(changes(earlier.state, view.state, sorted(revised.subjects), names))
    sheets: list[Block] = [table(changed, "name", "field", "before", "after")] if changed else []
    if any(map(view.is_gone, revised.target.numbers)):
        sheets.append(Line(_GONE, tone="alert"))
    blocks = listed("The fix", revised.target) or section("The fix", Line(_SECRET))
    blocks += listed("Comes out differently", revised.changed)
    blocks += listed("No longer applies, and is struck", revised.struck)
    blocks += section("Clashes", *_clashes(view, earlier, revised.target))
    blocks += section("Left unanswered", *lapsed)
    blocks += section("Becomes owed", table(owed, "entry", "what", "needs", "command"))
    blocks += section("Sheets and disputes now", *sheets or [Line(_SAME)])
    blocks += kept_from_players(view, sorted(revised.subjects))
    return blocks


def _clashes(view: View, earlier: View, target: _FirstEntries) -> Iterator[Line]:
    """After a merge, a line for each impression or reminder that was dropped for the other's."""
    for who in filter(view.state.cast.find, target.numbers):
        both = [
            entered
            for survivor, entered in view.merges()
            if survivor == who and earlier.state.cast.find(entered)
        ]
        if len(both) < 2:
            continue
        for field in ("impression", "reminder"):
            kept = getattr(view.sheet(who), field)
            for old in map(earlier.sheet, both):
                if (text := getattr(old, field)) and text not in kept:
                    yield Line(f"{old.name}'s {field}, “{text}”, gives way to “{kept}”.")


def _newly_lapsed(earlier: View, entry: Entry) -> Iterator[AttackLapsed]:
    for event in entry.of(AttackLapsed):
        if entry.number > earlier.last or event not in earlier.entry(entry.number).events:
            yield event


def still_challenged(view: View, on: int) -> list[Block]:
    settle = f"The challenge to #{on} is still open: `overturn {on}` or `uphold {on}`."
    return [Line(settle, tone="alert")] if view.state.rosters.has(Roster.CHALLENGED, on) else []


def fix_preview(view: View, number: int) -> list[Block]:
    """The report of a fix that is only being tried.

    If the fixed entry is partly hidden, its effects are left out, since they would give scores
    away.
    """
    for named in islice(view.revised_by(number), 1):
        if named.holds(RedactedEvent):
            command = Line(named.head.line, f"#{named.number}")
            return section("The fix", command, Line(_UNMEASURED, " "))
    return fix_report(view, number)


def unpreviewed() -> list[Block]:
    """What the fix of a secret shows, if it changes nothing public."""
    return [*section("The fix", Line(_SECRET)), *section("Sheets and disputes now", Line(_SAME))]


def lighter_courses(on: int) -> list[Block]:
    """Advice on what the referee can do in place of a fix."""
    return section(
        "Lighter courses",
        Line(f"Let it stand: `ruling --on {on} TEXT`."),
        Line("Adjust from now on: `set NAME FIELD VALUE`."),
    )

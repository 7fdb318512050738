"""What an audit found, and the entries that rest on the referee's word."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator

from projections.narration import account
from projections.narration.names import Names
from projections.page import Block, Line, Page, Row, entries, section, table
from projections.reports.challenges import open_challenges
from projections.reports.fixes import contrast
from tracker.domain.entry import Entry
from tracker.domain.events import Event, characters, disputes
from tracker.domain.events.entries import EntriesUndone
from tracker.domain.events.register import RuleWaived
from tracker.reading.view import View

Throw = tuple[str, int, str]
"""What dice were thrown for: the type of event, whose roll it was, and its purpose."""

_SOON = 20
"""An undone roll counts as the same roll if it is made again within this many entries,
beyond those needed to record anew all that the undo took."""

_LISTED = 30
_TITLES = {
    "differing": "Not what the rules give",
    "forced": "Forced",
    "hand_set": "Set by hand",
    "challenged": "Open challenges",
    "rerolled": "Tool rolls undone and rolled again",
}


def _by_hand(event: Event) -> bool:
    if isinstance(event, characters.FieldSet | characters.SkillSet | characters.InfluenceChanged):
        return True
    if isinstance(event, disputes.ThresholdSet | disputes.IntoxicantsSet):
        return True
    cause = getattr(event, "cause", "")
    if isinstance(event, disputes.GuardsChanged):
        return cause == "referee"
    return cause == "set" or getattr(event, "by_hand", False)


def _throws(entry: Entry, by_tool: bool) -> set[Throw]:
    """What was rolled for in an entry: by the tool only, or by anyone."""
    return {
        (event.tag, getattr(event, "who", 0), getattr(event, "purpose", ""))
        for event in entry.events
        if (thrown := getattr(event, "roll", None) or getattr(event, "effect", None))
        and (thrown.by_tool or not by_tool)
    }


def _rerolled(view: View) -> Iterator[tuple[Entry, Entry]]:
    """Each tool roll that was undone, and the entry in which it was made again."""
    marks, rolled = view.state.marks, dict[int, Entry]()
    numbers = {*marks.each("undone"), *marks.each("step")}
    steps = ((step.number, step.events[0]) for step in view.recorded_among(marks.each("step")))
    undos = {number: event for number, event in steps if isinstance(event, EntriesUndone)}
    for number, event in undos.items():
        numbers.update(range(number, _deadline(number, event) + 1))
    taken_back = defaultdict[Throw, deque[tuple[Entry, int]]](deque)
    for entry in view.recorded_among(numbers):
        for throw in _throws(entry, by_tool=False):
            waiting = taken_back[throw]
            while waiting and waiting[0][1] < entry.number:
                waiting.popleft()
            if waiting:
                yield waiting.popleft()[0], entry
        if entry.undone and _throws(entry, by_tool=True):
            rolled[entry.number] = entry
        if undo := undos.get(entry.number):
            for undone in filter(None, map(rolled.get, undo.entries)):
                for throw in _throws(undone, by_tool=True):
                    taken_back[throw].append((undone, _deadline(entry.number, undo)))


def _deadline(number: int, undo: EntriesUndone) -> int:
    return number + len(undo.entries) + _SOON


def _row(entry: Entry, what: str) -> Row:
    return {"entry": entry.number, "by": entry.head.author, "what": what}


def _difference(view: View, entry: Entry, other: Entry, names: Names) -> Row:
    entry, other = view.show(entry), view.show(other)
    was, instead = contrast(entry, other, names, names)
    if other.struck:
        instead = f"It would be refused. {other.struck}"
    return _row(entry, f"{was} INSTEAD: {instead}")


def audit_report(
    view: View,
    checked: int,
    differing: list[tuple[Entry, Entry]],
    stray: list[str],
    everything: bool,
) -> Page:
    names = Names(view)
    found: dict[str, list[Row]] = {key: [] for key in _TITLES}
    found["differing"] = [_difference(view, *pair, names) for pair in differing]
    for entry in view.corrected(1, view.last):
        if any(isinstance(event, RuleWaived) for event in entry.events):
            found["forced"].append(_row(entry, account(entry, names)))
        if any(map(_by_hand, entry.events)):
            found["hand_set"].append(_row(entry, account(entry, names)))
    for challenge, _ in open_challenges(view, view.state.rosters.each("challenged")):
        found["challenged"].append(_row(challenge, account(challenge, names)))
    pairs = {(undone.number, again.number): (undone, again) for undone, again in _rerolled(view)}
    for undone, again in pairs.values():
        what = f"{account(undone, names)} Then #{again.number}: {account(again, names)}"
        found["rerolled"].append(_row(undone, what))
    verdict = f"{len(differing):,} differ from" if differing else "all agree with"
    blocks: list[Block] = [Line(f"{entries(checked)} decided again: {verdict} the rules in force.")]
    blocks += [
        Line(f"An undo or fix left {record} unlike the story.", tone="alert") for record in stray
    ]
    for key, title in _TITLES.items():
        blocks += _part(title, found[key], everything)
    rows = [{"finding": key} | row for key in found for row in found[key]]
    data = {"entries": checked, "clean": not (differing or stray), "stray_records": stray} | found
    return Page(data, blocks, rows, ("finding", "entry", "by", "what"))


def proposal_report(
    view: View,
    proposed: dict[str, str],
    differing: Iterable[tuple[Entry, Entry]],
    everything: bool,
) -> Page:
    # That a secret check would have gone the other way says something of its dice.
    shown = (pair for pair in differing if not view.show(pair[0]).hidden)
    names = Names(view)
    rows = [_difference(view, *pair, names) for pair in shown]
    rule = ", ".join(f"{key}={value}" for key, value in proposed.items())
    summary = f"Under {rule}, {entries(len(rows))} would have come out differently."
    blocks: list[Block] = [Line(summary), *_part("Each judged as things stood", rows, everything)]
    return Page({"if": proposed, "changed": rows}, blocks, rows, ("entry", "by", "what"))


def _part(title: str, rows: list[Row], everything: bool) -> list[Block]:
    shown = rows if everything else rows[-_LISTED:]
    title += f" (and {len(rows) - len(shown):,} earlier: add --all)" * (len(shown) < len(rows))
    return section(title, table(shown, "entry", "by", "what"))

"""What an audit found, and the entries that rest on the referee's word."""

from collections.abc import Iterator

from projections.names import Names
from projections.page import Block, Line, Page, Row, entries, section, table
from projections.telling import account
from tracker.domain.events import Event, characters, disputes
from tracker.domain.events.register import RuleWaived
from tracker.journal.entry import Entry
from tracker.journal.screen import Screen

_SOON = 20
"""An undone roll made again within this many entries counts as the same roll."""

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


def _throws(entry: Entry, by_tool: bool) -> set[tuple[str, int, str]]:
    """What was rolled for in an entry: by the tool only, or by anyone."""
    return {
        (event.tag, getattr(event, "who", 0), getattr(event, "purpose", ""))
        for event in entry.events
        if (thrown := getattr(event, "roll", None) or getattr(event, "effect", None))
        and (thrown.by_tool or not by_tool)
    }


def _rerolled(screen: Screen) -> Iterator[tuple[Entry, Entry]]:
    for undone in screen.recorded_among(screen.state.marks.each("undone")):
        if throws := _throws(undone, by_tool=True):
            undo = next(screen.state.marks.each("step", undone.number))
            following = screen.recorded(undo + 1, undo + _SOON + undo - undone.number)
            if again := next((e for e in following if throws & _throws(e, by_tool=False)), None):
                yield undone, again


def _row(entry: Entry, what: str) -> Row:
    return {"entry": entry.number, "by": entry.head.author, "what": what}


def _differences(screen: Screen, differing: list[tuple[Entry, Entry]], names: Names) -> list[Row]:
    return [
        _row(
            entry,
            f"{account(screen.show(entry), names)} INSTEAD: {account(screen.show(other), names)}",
        )
        for entry, other in differing
    ]


def audit_report(
    screen: Screen,
    checked: int,
    differing: list[tuple[Entry, Entry]],
    stray: list[str],
    everything: bool,
) -> Page:
    names = Names(screen)
    found: dict[str, list[Row]] = {key: [] for key in _TITLES}
    found["differing"] = _differences(screen, differing, names)
    for entry in screen.told(1, screen.last):
        if any(isinstance(event, RuleWaived) for event in entry.events):
            found["forced"].append(_row(entry, account(entry, names)))
        if any(map(_by_hand, entry.events)):
            found["hand_set"].append(_row(entry, account(entry, names)))
    for on in screen.state.rosters.each("challenged"):
        challenge = screen.entry(screen.state.verdicts[on].entry)
        found["challenged"].append(_row(challenge, account(challenge, names)))
    for undone, again in _rerolled(screen):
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
    screen: Screen, proposed: dict[str, str], differing: list[tuple[Entry, Entry]], everything: bool
) -> Page:
    # That a secret check would have gone the other way says something of its dice.
    differing = [pair for pair in differing if not screen.show(pair[0]).hidden]
    rows = _differences(screen, differing, Names(screen))
    rule = ", ".join(f"{key}={value}" for key, value in proposed.items())
    summary = f"Under {rule}, {entries(len(rows))} would have come out differently."
    blocks: list[Block] = [Line(summary), *_part("Each judged as things stood", rows, everything)]
    return Page({"if": proposed, "changed": rows}, blocks, rows, ("entry", "by", "what"))


def _part(title: str, rows: list[Row], everything: bool) -> list[Block]:
    shown = rows if everything else rows[-_LISTED:]
    title += f" (and {len(rows) - len(shown):,} earlier: add --all)" * (len(shown) < len(rows))
    return section(title, table(shown, "entry", "by", "what"))

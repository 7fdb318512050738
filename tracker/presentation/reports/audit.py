"""What an audit found, the entries that rest on the referee's word, and discarded rolls."""

from collections.abc import Iterable

from tracker.domain.entry import Entry
from tracker.domain.events.losses import CampaignRescued, findings
from tracker.domain.events.register import RuleWaived
from tracker.domain.state import Roster
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Line, Page, Row, entries, section, table, unlisted
from tracker.presentation.reports.discarded_rolls import discarded_rolls
from tracker.presentation.reports.fixes import contrast
from tracker.presentation.reports.rulings import open_challenges
from tracker.reading.view import View

_LISTED = 30
_TITLES = {
    "differing": "Not what the rules give",
    "lost": "Lost or changed in a rescue",
    "forced": "Forced",
    "hand_set": "Set by hand",
    "challenged": "Open challenges",
    "rerolled": "Tool rolls thrown away or replaced",
}


def _row(entry: Entry, what: str) -> Row:
    return {"entry": entry.number, "by": entry.head.author, "what": what}


def _difference(view: View, entry: Entry, other: Entry, names: Names) -> Row:
    entry = view.show(entry)
    other = view.show(other)
    was, instead = contrast(entry, other, names, names)
    if other.struck:
        instead = f"It would be refused. {other.struck}"
    return _row(entry, f"{was} INSTEAD: {instead}")


def audit_report(
    view: View,
    checked: int,
    differing: list[tuple[Entry, Entry]],
    on_trust: list[int],
    everything: bool,
) -> Page:
    names = Names(view)
    found: dict[str, list[Row]] = {key: [] for key in _TITLES}
    found["differing"] = [_difference(view, *pair, names) for pair in differing]
    for entry in view.corrected_among(on_trust):
        if entry.holds(RuleWaived):
            found["forced"].append(_row(entry, account(entry, names)))
        if any(event.hand_set for event in entry.events):
            found["hand_set"].append(_row(entry, account(entry, names)))
    for challenge, _ in open_challenges(view, view.state.rosters.each(Roster.CHALLENGED)):
        found["challenged"].append(_row(challenge, account(challenge, names)))
    for old, new in discarded_rolls(view):
        then = f"Then #{new.number}: {account(new, names)}" if new else "It was not rolled again."
        what = "A roll that was taken back." if old.hidden else f"{account(old, names)} {then}"
        found["rerolled"].append(_row(old, what))
    for rescue in view.holding(CampaignRescued, recorded=True):
        for number, fate in findings(rescue.events):
            what = f"{fate.capitalize()} in the rescue of #{rescue.number}."
            found["lost"].append({"entry": number, "by": rescue.head.author, "what": what})
    verdict = f"{len(differing):,} differ from" if differing else "all agree with"
    blocks: list[Block] = [Line(f"{entries(checked)} decided again: {verdict} the rules in force.")]
    for key, title in _TITLES.items():
        blocks += _part(title, found[key], everything)
    rows = [{"finding": key} | row for key in found for row in found[key]]
    data = {"entries": checked, "clean": not differing} | found
    return Page(data, blocks, rows, ("finding", "entry", "by", "what"))


def proposal_report(
    view: View,
    proposed: dict[str, str],
    differing: Iterable[tuple[Entry, Entry]],
    everything: bool,
) -> Page:
    """The entries that would have come out differently under the proposed house rules."""
    # Entries with secrets are left out, since a changed outcome would hint at hidden numbers.
    shown = (pair for pair in differing if view.show(pair[0]).events == pair[0].events)
    shown = (pair for pair in shown if not any(map(view.scores_hidden, pair[0].head.about)))
    names = Names(view)
    rows = [_difference(view, *pair, names) for pair in shown]
    rule = ", ".join(f"{key}={value}" for key, value in proposed.items())
    summary = f"Under {rule}, {entries(len(rows))} would have come out differently."
    blocks: list[Block] = [Line(summary), *_part("Each judged as things stood", rows, everything)]
    return Page({"if": proposed, "changed": rows}, blocks, rows, ("entry", "by", "what"))


def _part(title: str, rows: list[Row], everything: bool) -> list[Block]:
    shown = rows if everything else rows[-_LISTED:]
    return section(title + unlisted(len(rows) - len(shown)), table(shown, "entry", "by", "what"))

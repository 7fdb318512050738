"""One session on a page, for people who were there or wish they had been."""

from collections import defaultdict, deque
from collections.abc import Iterator

from projections.narration import account
from projections.narration.names import Names
from projections.page import Block, Heading, Line, Page, Row, plain, section
from projections.reports.changes import changes
from projections.reports.disputes import outcome
from projections.reports.rulings import register_rows
from projections.reports.sessions import find_session, session_row, span, title
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.register import NoteTaken
from tracker.domain.records import Character, Dispute
from tracker.domain.state import State
from tracker.reading.view import View

_NOT_NEWS = ("doubt", "agony", "owes", "control")
_FIXES = {"replace": "Corrected", "strike": "Struck", "insert": "Added after"}


def recap(view: View, number: int = 0) -> Page:
    session, names = find_session(view, number), Names(view)
    first, last = span(view, session)
    entries = list(view.corrected(first, last))
    before = view.state_before(entries[0]) if entries else view.state.fork()
    after = deque(view.frames(first, last), 1)[0].state if entries else before
    subjects = sorted({s for entry in entries for s in entry.head.about if s > 0})
    fixes = {fix.number for fix in view.fixes(first, last)}
    fixes |= {e.fixed_by for e in entries if e.written == e.fixed_by or e.withdrawn}
    disputes = [d for d in map(after.disputes.find, subjects) if d]
    data: Row = session_row(view, session) | {
        "disputes": [_dispute(after, dispute, names) for dispute in disputes],
        "sheets": _sheets(before, after, [s for s in subjects if after.cast.find(s)], names),
        "notes": [
            "(secret) " * entry.secret + event.text
            for entry in entries
            for event in entry.events
            if isinstance(event, NoteTaken)
        ],
        "rulings": [
            f"{'(secret) ' * row['secret']}{row['what']} (#{row['entry']}, {row['by']})"
            for _, row in register_rows(view, entries)
        ],
        "corrections": list(_corrections(view, sorted(fixes), names)),
        "seal": view.seal(view.last),
    }
    parts = "disputes", "sheets", "notes", "rulings", "corrections"
    blocks: list[Block] = [Heading(f"{view.campaign}: {title(session)}")]
    for part in parts:
        blocks += section(part.capitalize(), *[Line(text, "-") for text in data[part]])
    blocks += section("Seal", Line(data["seal"], tone="quiet"))
    rows = [{"part": part, "text": text} for part in parts for text in data[part]]
    return Page(data, blocks, [*rows, {"part": "seal", "text": data["seal"]}])


def _corrections(view: View, fixes: list[int], names: Names) -> Iterator[str]:
    """What each fix made of its entry, in words that need no log at hand."""
    for fix in map(view.fix, fixes):
        if not (fix.undone or fix.hidden):
            fixed, entry = fix.events[0], next(view.revised_by(fix.number))
            assert isinstance(fixed, EntryFixed)
            told = view.at(fix.number - 1).entry(fixed.on) if entry.withdrawn else entry
            reason = f": {fixed.text}" if fixed.text else ""
            who = f"#{fix.number}, {fix.head.author}{reason}"
            yield f"{_FIXES[fixed.action]} #{fixed.on}: {account(told, names)} ({who})"


def _dispute(state: State, dispute: Dispute, names: Names) -> str:
    charge = dispute.terms and dispute.terms.defendant
    about = f"{dispute.kind} of {names(charge)}" if charge else dispute.kind
    text = f"{dispute.name} ({about}): {outcome(state, dispute)}"
    for stance, label in (("follows", "Bound"), ("refuses", "Refusing")):
        if who := [names(who) for who, seat in dispute.seats.items() if seat.stance == stance]:
            text += f" {label}: {plain(who)}."
    return text


def _sheets(before: State, after: State, cast: list[int], names: Names) -> list[str]:
    news = defaultdict(list)
    known = [who for who in cast if before.cast.find(who)]
    for row in changes(before, after, known, names):
        if row["field"] not in _NOT_NEWS and row["name"] != "house rule":
            was = f"{plain(row['before']) or 'none'} → " if row["before"] not in (None, []) else ""
            news[row["name"]].append(f"{row['field']} {was}{plain(row['after']) or 'none'}")
    newcomers = [_newcomer(after.cast[who]) for who in cast if not before.cast.find(who)]
    return [f"{name}: {'; '.join(items)}" for name, items in news.items()] + newcomers


def _newcomer(who: Character) -> str:
    state = f"group of {who.size}" if who.kind == "group" else f"sway {who.sway} of {who.full_sway}"
    return f"{who.name}: new; {state}" + (f"; {who.condition}" if who.troubled else "")

"""One session on a page, for people who were there or wish they had been."""

from collections import defaultdict

from projections.changes import changes
from projections.disputes import outcome
from projections.names import Names
from projections.page import Block, Heading, Line, Page, Row, plain, section
from projections.rulings import register_rows
from projections.sessions import find_session, session_row, span, title
from tracker.domain.events.register import NoteTaken
from tracker.domain.records import Dispute
from tracker.domain.state import State
from tracker.journal.screen import Screen

_NOT_NEWS = ("doubt", "agony", "owes", "control")


def recap(screen: Screen, number: int = 0) -> Page:
    session, names = find_session(screen, number), Names(screen)
    first, last = span(screen, session)
    entries = list(screen.told(first, last))
    before = screen.state_before(entries[0]) if entries else screen.state.fork()
    after = before.fork()
    for entry in entries:
        for event in entry.events:
            event.apply(after)
    subjects = sorted({s for entry in entries for s in entry.head.about if s > 0})
    fixes = list(screen.recorded_among(screen.state.marks.each("fix", first, last)))
    disputes = [d for d in map(after.disputes.find, subjects) if d]
    data: Row = session_row(screen, session) | {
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
            for _, row in register_rows(screen, sorted(entries + fixes, key=lambda e: e.place))
        ],
        "corrections": [
            f"#{entry.number} was {'struck' if entry.struck else 'corrected'} in #{entry.fixed_by}."
            for entry in entries
            if entry.fixed_by > last and (entry.written == entry.fixed_by or entry.withdrawn)
        ],
        "seal": screen.seal(screen.last),
    }
    parts = "disputes", "sheets", "notes", "rulings", "corrections"
    blocks: list[Block] = [Heading(f"{screen.campaign}: {title(session)}")]
    for part in parts:
        blocks += section(part.capitalize(), *[Line(text, "-") for text in data[part]])
    blocks += section("Seal", Line(data["seal"], tone="quiet"))
    rows = [{"part": part, "text": text} for part in parts for text in data[part]]
    return Page(data, blocks, [*rows, {"part": "seal", "text": data["seal"]}])


def _dispute(state: State, dispute: Dispute, names: Names) -> str:
    bound = plain([names(who) for who in dispute.bound()])
    charge = dispute.terms and dispute.terms.defendant
    about = f"{dispute.kind} of {names(charge)}" if charge else dispute.kind
    return f"{dispute.name} ({about}): {outcome(state, dispute)}" + f" Bound: {bound}." * bool(
        bound
    )


def _sheets(before: State, after: State, cast: list[int], names: Names) -> list[str]:
    news = defaultdict(list)
    for row in changes(before, after, cast, names):
        if row["field"] == "exists":
            news[row["name"]].append("new")
        elif row["field"] not in _NOT_NEWS and row["name"] != "house rule":
            was = f"{plain(row['before']) or 'none'} → " if row["before"] not in (None, []) else ""
            news[row["name"]].append(f"{row['field']} {was}{plain(row['after']) or 'none'}")
    return [f"{name}: {'; '.join(items)}" for name, items in news.items()]

"""One session as a story, with what it changed on the sheets and what it left open."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from projections.models.evening import Evening, LooseEnds
from tracker.domain.entry import Entry, Secrecy, concerned_in
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.register import NoteTaken
from tracker.domain.records import Character, Dispute
from tracker.domain.state import Roster, State
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Heading, Line, Page, Row, marked, plain
from tracker.presentation.reports.authors import signed, unnamed_referee
from tracker.presentation.reports.changes import changes
from tracker.presentation.reports.chat_parts import Text, in_parts
from tracker.presentation.reports.disputes import outcome
from tracker.presentation.reports.rulings import Register
from tracker.presentation.reports.scenes import evening, still_open
from tracker.presentation.reports.sessions import find_session, session_row, span, title
from tracker.reading.view import View

_NOT_NEWS = ("name", "doubt", "agony", "owes", "control")
_FIXES = {"replace": "Corrected", "strike": "Struck", "insert": "Added after"}
_LISTS = "disputes", "sheets", "notes", "rulings", "corrections", "story", "still_open"
_SEAL_LENGTH = 16


def recap(view: View, number: int | None = None) -> tuple[Page, list[str]]:
    """The page, and its Markdown in parts that fit a chat."""
    session = find_session(view, number)
    first, last = span(view, session)
    if previous := view.state.session_before(session):
        # What was recorded between sessions opens the next recap.
        first = previous.last + 1
    names = Names(view, last)
    gathered = Evening(view.notes_on)
    entries = []
    after = view.state
    for entry, after, _ in view.frames(first, last):
        gathered.take(entry, after)
        entries.append(entry)
    before = view.state_before(entries[0]) if entries else after
    subjects = concerned_in(entries)
    cast = list(after.cast.among(subjects))
    known = [one.id for one in cast if before.cast.find(one.id)]
    new = [one for one in cast if not before.cast.find(one.id)]
    fixes = {fix.number for fix in view.fixes(first, last)}
    fixes |= {one.fixed_by for one in entries if one.written == one.fixed_by or one.withdrawn}

    unnamed = unnamed_referee([*entries, *map(view.fix, fixes)])
    story = [passage.block for passage in evening(gathered.scenes, names, unnamed)]
    troubled = before.cast.among(before.rosters.each(Roster.TROUBLED))
    unchanged = {one.id for one in troubled if after.cast[one.id].condition == one.condition}
    ends = [passage.block for passage in still_open(LooseEnds.of(after, unchanged), names)]
    changed = _sheets(before, after, known, names)
    hurt = [_newcomer(who, names) for who in new if who.troubled or who.sway < who.full_sway]
    corrections = list(_corrections(view, sorted(fixes), names, unnamed))
    seal = view.seal(view.last)
    copy = " (with secrets)" if view.referee or view.audience.player else ""
    blocks: list[Text] = [
        Heading(f"{view.campaign}: {title(session)}{copy}"),
        *(story or [Line("Nothing is recorded that makes a story.")]),
        *_listed("Kept from players", _masks(view, entries) if view.referee else []),
        *_listed("Sheets", changed + hurt),
        *_listed("Corrections", corrections),
        *ends,
        Line(f"Seal: {seal[:_SEAL_LENGTH]}", tone="quiet"),
    ]
    parts = in_parts(blocks, f"Session {session.number}{copy}")
    rulings = Register(view).rows
    data: Row = session_row(view, session) | {
        "disputes": [_dispute(after, one, names) for one in after.disputes.among(subjects)],
        "sheets": changed + [_newcomer(who, names) for who in new],
        "notes": [
            marked(note.text, entry.secrecy) for entry in entries for note in entry.of(NoteTaken)
        ],
        "rulings": [
            f"{row['what']} (#{row['entry']}, {row['by']})"
            for entry in entries
            for row in rulings(entry)
        ],
        "corrections": corrections,
        "seal": seal,
        "story": [block.text for block in story],
        "still_open": [block.text for block in ends[1:]],
        "parts": parts,
    }
    rows = [{"part": part, "text": text} for part in _LISTS for text in data[part]]
    return Page(data, list(blocks), [*rows, {"part": "seal", "text": seal}]), parts


def _masks(view: View, entries: list[Entry]) -> list[str]:
    """Sentences for the referee's recap on whom the players knew by an alias, or not at all."""
    worn = {
        (view.name(who, entry.place), view.mask(who, entry.place)): None
        for entry in entries
        for who in entry.concerned
        if view.mask(who, entry.place) != ""
    }
    said = (
        f"knew {name} as {alias}" if alias else f"did not know of {name}" for name, alias in worn
    )
    return [marked(f"Players {text}.", Secrecy.WHOLE) for text in said]


def _listed(heading: str, items: list[str]) -> list[Text]:
    return [Heading(heading), *(Line(item, "-") for item in items)] if items else []


def _corrections(view: View, fixes: list[int], names: Names, unnamed: str) -> Iterator[str]:
    """What each fix made of its entry, in words that need no log at hand."""
    for fix in map(view.fix, fixes):
        # A fix may have been revealed while its entry is still secret.
        entry = None if fix.undone or fix.hidden else next(view.revised_by(fix.number), None)
        if entry:
            fixed = fix.events[0]
            assert isinstance(fixed, EntryFixed)
            told = view.at(fix.number - 1).entry(fixed.on) if entry.withdrawn else entry
            reason = f": {fixed.text}" if fixed.text else ""
            who = f"#{fix.number}, {signed(fix, unnamed).head.author}{reason}"
            yield f"{_FIXES[fixed.action]} #{fixed.on}: {account(told, names)} ({who})"


def _dispute(state: State, dispute: Dispute, names: Names) -> str:
    accused = dispute.terms and dispute.terms.defendant
    about = f"{dispute.kind} of {names(accused)}" if accused else dispute.kind
    text = f"{dispute.name} ({about}): {outcome(state, dispute)}"
    for stance, label in (("follows", "Bound"), ("refuses", "Refusing")):
        if dispute.binds and (who := [names(who) for who in dispute.taking(stance)]):
            text += f" {label}: {plain(who)}."
    return marked(text, names.secrecy(dispute.id, accused or 0, *dispute.seats))


def _sheets(before: State, after: State, cast: Sequence[int], names: Names) -> list[str]:
    news = defaultdict(list)
    for who in cast:
        for row in changes(before, after, [who], names):
            if row["field"] not in _NOT_NEWS and row["name"] != "house rule":
                was = plain(row["before"]) or "none"
                now = plain(row["after"]) or "none"
                change = now if row["before"] in (None, []) else f"{was} → {now}"
                news[who].append(f"{row['field']} {change}")
    return [
        marked(f"{after.cast[who].name}: {'; '.join(items)}", names.secrecy(who, scores=True))
        for who, items in news.items()
    ]


def _newcomer(who: Character, names: Names) -> str:
    facts = [
        f"{who.name}: new",
        f"group of {who.size}" if who.kind == "group" else "",
        f"sway {who.sway} of {who.full_sway}" if who.full_sway else "",
        who.condition if who.troubled else "",
    ]
    return marked("; ".join(filter(None, facts)), names.secrecy(who.id, scores=True))

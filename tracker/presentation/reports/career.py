"""The history of a character, session by session."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice

from projections.indexes.combining import intersection, union
from projections.indexes.index import Postings
from projections.models.career import Appearance, Career, Role
from tracker.domain.entry import Entry, Secrecy
from tracker.domain.events import Event
from tracker.domain.events.characters import ImpressionMade, ReactionCleared, ReactionGained
from tracker.domain.events.disputes import StanceTaken
from tracker.domain.events.notes import NoteAttached
from tracker.domain.events.register import NoteTaken, ReasonGiven
from tracker.domain.ids import CharacterId
from tracker.domain.records import ELIMINATED, Character
from tracker.presentation.narration import account, prose, sentences
from tracker.presentation.narration.disputes import intent_clause
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.register import later_notes
from tracker.presentation.page import Block, Heading, Line, Page, Row, Table, marked, plain, section
from tracker.presentation.reports.focus import Filter
from tracker.presentation.reports.phrases import phrase, reasons, with_main, with_reasons
from tracker.presentation.reports.scenes import Passage
from tracker.presentation.reports.sessions import Days, title
from tracker.reading.view import View

_BARS = "▁▂▃▄▅▆▇█"
_LONGEST_LINE = 50
_MOST_EARLIER = 10
_NOTES = NoteTaken, NoteAttached
_REACTIONS = ImpressionMade, ReactionGained, ReactionCleared
_STANCES = {
    "follows": "Bound by",
    "chooses": "May choose whether to follow",
    "refuses": "Refuses to follow",
    "undecided": "Owes a resolve check after",
    "free": "Free of",
}
_AFTER_A_VERDICT = {"follows": "Accepts the outcome of", "refuses": "Rejects the outcome of"}


def history(view: View, who: int, latest: int) -> Page:
    days = Days(view)
    backwards = groupby(Filter(view, who).story(), days.stretch)
    stretches = [list(entries)[::-1] for _, entries in islice(backwards, latest or None)][::-1]
    career = career_of(view, who)
    names = Names(view)
    seen = [career.appearance(days.session(entries[0]), entries) for entries in stretches]
    rows = [_row(appearance, names) for appearance in seen]
    blocks: list[Block] = [Heading(f"{names(who)}, {view.state.cast[who].kind}")]
    blocks += [Line(text, tone="alert") for text in secrets_of(view, who)]
    blocks += [*map(Line, lines(seen)), *figures(seen)]
    left_out = next(backwards, None)
    if left_out:
        earlier = _earlier(view, who, stretches[0][0], days)
        blocks += section("Earlier notes and reactions", *earlier)
    for appearance in seen:
        blocks += section(when(appearance), *(told.block for told in doings(appearance, names)))
    if left_out:
        blocks.append(Line("There are earlier sessions: add --all.", tone="quiet"))
    hidden = view.visibility(who).scores_hidden
    return Page({"name": names(who), "scores_hidden": hidden, "sessions": rows}, blocks, rows)


def _earlier(view: View, who: int, first_shown: Entry, days: Days) -> Iterator[Line]:
    """The latest notes on a character, and their latest reactions, from before an entry.

    What someone thinks of the party may have been settled long before their latest sessions.
    """
    focus = Filter(view, who)
    names = Names(view)
    start = view.order(first_shown.number)

    def latest(kinds: tuple[type[Event], ...], *places: Postings) -> Iterator[Entry]:
        holding = union(*map(view.index.holding, kinds))
        found = view.latest(intersection(holding, union(*places)))
        before = (e for e in found if view.order(e.number) < start and e.holds(*kinds))
        return islice(filter(focus.concerns, before), _MOST_EARLIER)

    notes = latest(_NOTES, *focus.postings())
    entries = view.corrected_order([*notes, *latest(_REACTIONS, view.index.about(who))])
    told = {entry.number for entry in entries}
    for entry in entries:
        if told.isdisjoint(note.on for note in entry.of(NoteAttached)):
            reactions = [event for event in entry.events if isinstance(event, _REACTIONS)]
            what = _turn(entry, reactions, names.at(entry)) if reactions else _note(entry, names)
            yield Line(f"{_session_and_day(days.fields(entry))}: {what}", "-")


def _session_and_day(fields: Row) -> str:
    session = "Outside a session" if fields["session"] is None else f"Session {fields['session']}"
    return f"{session} ({fields['day']})"


def career_of(view: View, who: int) -> Career:
    return Career(who, partial(_sheet_at, view, who), view.notes_on)


def _sheet_at(view: View, who: int, entry: Entry) -> Character | None:
    """A character's record just before an entry, or None if the reader may not see it."""
    if view.scores_hidden(who) or entry.place < view.place(who):
        return None
    # Whoever is revealed in this entry is known only after it.
    after = (frame.state.cast.find(who) for frame in view.frames(entry.place, entry.place))
    return view.state_before(entry).cast.find(who) or next(after, None)


def secrets_of(view: View, who: int) -> Iterator[str]:
    """Sentences on what is kept from the players about a character."""
    kept = view.visibility(who)
    if kept.secret:
        yield marked("Players do not know of them.", Secrecy.WHOLE)
    elif kept.known_as:
        yield marked(f"Players know them only as {kept.known_as}.", Secrecy.WHOLE)
    if kept.scores_hidden:
        text = "Players see no scores." if view.referee else "Their scores are hidden."
        yield marked(text, view.secrecy([who], view.last, scores=True))


def when(appearance: Appearance) -> str:
    session = appearance.session
    return title(session) if session else f"Outside a session ({_day(appearance)})"


def _day(appearance: Appearance) -> str:
    return appearance.session.date if appearance.session else appearance.first.head.time[:10]


def _row(appearance: Appearance, names: Names) -> Row:
    return {
        "session": appearance.session and appearance.session.number,
        "day": _day(appearance),
        "sway": appearance.sway,
        "trouble": appearance.trouble,
        "changes": _changes(appearance),
        "events": _turns(appearance, names),
        "disputes": [_part(part, names) for part in appearance.parts],
        "commitments": [_stance(stance, names) for stance in appearance.stances],
        "notes": [_note(entry, names) for entry in appearance.notes],
    }


def doings(appearance: Appearance, names: Names) -> list[Passage]:
    """What a character did in one appearance, as passages."""
    turns = zip(_turns(appearance, names), appearance.turns, strict=True)
    passages = [Passage(Line(text, "-"), (entry,)) for text, (entry, _) in turns]
    for part in appearance.parts:
        passages.append(Passage(Line(_part(part, names), "-"), about=(part.dispute,)))
    for stance in appearance.stances:
        passages.append(Passage(Line(_stance(stance, names), "-"), about=(stance.dispute,)))
    for entry in appearance.notes:
        passages.append(Passage(Line(_note(entry, names), "-"), (entry,)))
    return passages


def figures(seen: list[Appearance]) -> list[Table]:
    """A table of sway and trouble after each appearance, or nothing if they are hidden."""
    rows = []
    for appearance in seen:
        if appearance.trouble is not None:
            session = appearance.session and appearance.session.number
            changes = "; ".join(_changes(appearance))
            rows.append([session, _day(appearance), appearance.sway, appearance.trouble, changes])
    return [Table(("session", "day", "sway", "trouble", "changes"), rows)] if rows else []


def lines(seen: list[Appearance]) -> Iterator[str]:
    """Bar charts of sway and trouble, with a bar for each of the latest appearances."""
    seen = seen[-_LONGEST_LINE:]
    if sways := [one.sway for one in seen if one.sway is not None]:
        full = max(one.full_sway or 1 for one in seen)
        yield f"Sway    {_bars(sways, full)} {sways[-1]} of {seen[-1].full_sway or full}"
    if troubles := [one.trouble for one in seen if one.trouble is not None]:
        yield f"Trouble {_bars(troubles, ELIMINATED)} {troubles[-1]}"


def _bars(values: Iterable[int], most: int) -> str:
    return "".join(_BARS[round((len(_BARS) - 1) * min(value, most) / most)] for value in values)


def _changes(appearance: Appearance) -> list[str]:
    return [
        f"{change.score.removeprefix('counter ')} {plain(change.before)} → {plain(change.after)}"
        for change in appearance.changes
    ]


def _turns(appearance: Appearance, names: Names) -> list[str]:
    return [_turn(entry, events, names.at(entry)) for entry, events in appearance.turns]


def _turn(entry: Entry, events: Sequence[Event], names: Names) -> str:
    why = reasons(entry, names)
    if entry.holds(ReasonGiven):
        events = entry.of(ReasonGiven)
    elif why:
        events = with_main(events, entry)
    told = prose(phrase(event, entry, names) for event in events) or sentences(list(events), names)
    return marked(with_reasons(told, why), entry.secrecy)


def _note(entry: Entry, names: Names) -> str:
    if attached := entry.of(NoteAttached):
        told = prose([phrase(attached[0], entry, names.at(entry))])
        return marked(told, entry.secrecy) + later_notes(entry, names)
    return account(entry, names) + later_notes(entry, names)


def _part(part: Role, names: Names) -> str:
    dispute = names.view.state.disputes[part.dispute]
    side = names.platform(dispute.id, part.platform) if part.platform else ""
    if part.accused:
        doing = "Accused"
    elif side:
        doing = f"For {side}"
    else:
        doing = "Looks on"
    seat = dispute.seats.get(CharacterId(part.who))
    if side and not seat:
        result = ", but later leaves"
    elif side and seat and seat.platform != part.platform:
        result = ", but later gives up that side"
    elif not dispute.winner:
        end = "is not settled" if dispute.unfinished else "has no winner"
        result = f", which {end}"
    elif side:
        result = f", and {'wins' if part.platform == dispute.winner else 'loses'}"
    elif dispute.kind == "trial":
        result = ""
    else:
        result = f", which {names.platform(dispute.id, dispute.winner)} wins"
    text = f"{doing} in the {dispute.kind} {dispute.name}{result}."
    if dispute.winner and dispute.kind == "trial":
        text += f" The verdict is {names.platform(dispute.id, dispute.winner)}."
    return marked(text, names.secrecy(dispute.id))


def _stance(taken: StanceTaken, names: Names) -> str:
    dispute = names.view.state.disputes[taken.dispute]
    intent = dispute.platforms[dispute.winner].intent if dispute.winner else ""
    course = "" if taken.stance == "free" else intent_clause(intent)
    labels = _STANCES if dispute.binds else _STANCES | _AFTER_A_VERDICT
    return marked(f"{labels[taken.stance]} {dispute.name}{course}.", names.secrecy(dispute.id))

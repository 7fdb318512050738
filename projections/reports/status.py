"""Where were we?"""

from itertools import islice

from msgspec.structs import asdict

from projections.models.sheet import Course
from projections.narration.names import Names
from projections.page import Block, Heading, Line, Page, Row, plain, section, table
from projections.reports.answers import standing
from projections.reports.challenges import open_challenges
from projections.reports.disputes import platforms, sides, summary
from projections.reports.owed import owed_rolls, typed
from projections.reports.sessions import session_row, title
from tracker.domain.records import Dispute
from tracker.domain.rules.kinds import kind_of
from tracker.reading.view import View

_LATEST = 10
_LATEST_COMMITMENTS = 5


def status(view: View, everything: bool = False) -> Page:
    state, names, more = view.state, Names(view), {}

    def latest(key: str, roster: str, most: int = _LATEST) -> list[int]:
        listed = [n for n in state.rosters.each(roster) if n != state.scene.current]
        shown = listed if everything else listed[-most:]
        more[key] = len(listed) - len(shown)
        return shown

    current, session = state.current, state.sessions.find(state.scene.session)
    owed = list(islice(owed_rolls(state, names), None if everything else _LATEST + 1))
    waiting = [state.disputes[dispute] for dispute in latest("waiting", "unfinished")]
    troubled = [state.cast[who] for who in latest("troubled", "troubled")]
    binding = [state.disputes[d] for d in latest("commitments", "binding", _LATEST_COMMITMENTS)]
    data: Row = {
        "campaign": view.campaign,
        "entry": view.last,
        "session": session and session_row(view, session),
        "current": current and summary(state, current) | {"platforms": platforms(current, names)},
        "waiting": [summary(state, dispute) for dispute in waiting],
        "owed": owed if everything else owed[:_LATEST],
        "choosing": _choosing(view, names),
        "troubled": [
            {"name": c.name, "trouble": c.trouble, "condition": c.condition} for c in troubled
        ],
        "commitments": [
            asdict(Course.of(d)) | {"bound": list(map(names, d.bound()))} for d in binding
        ],
        "challenges": [
            {"on": event.on, "entry": entry.number, "by": entry.head.author, "text": event.text}
            for entry, event in open_challenges(view, latest("challenges", "challenged"))
        ],
        "more": more,
    }

    def part(heading: str, key: str, *columns: str) -> list[Block]:
        heading += f" (and {more[key]:,} more: add --all)" if more.get(key) else ""
        return section(heading, table(data[key], *columns))

    opening = f"{title(session)} is open." if session else "No session is open."
    owed_title = "Owed" + " (and more: add --all)" * (len(owed) > len(data["owed"]))
    blocks = [
        Heading(f"{view.campaign}, entry {view.last}"),
        Line(opening),
        *(_current(current, names) if current else []),
        *part(owed_title, "owed", "entry", "what", "needs", "command"),
        *part("Yet to choose", "choosing", "name", "dispute", "command"),
        *part("Waiting to resume", "waiting", "name", "kind", "status", "totals", "target"),
        *part("Troubled", "troubled", "name", "trouble", "condition"),
        *part("Commitments", "commitments", "dispute", "platform", "intent", "bound"),
        *part("Open challenges", "challenges", "on", "entry", "by", "text"),
    ]
    return Page(data, blocks, _facts(data))


def _current(dispute: Dispute, names: Names) -> list[Block]:
    guards = [
        f"{names(who)} {seat.guards}" + f"+{seat.screens} screen" * bool(seat.screens)
        for who, seat in dispute.seats.items()
    ]
    return [
        Heading(f"Current {kind_of(dispute).name}"),
        Line(f"{standing(dispute)} · round {dispute.rounds + 1}"),
        *sides(dispute, names),
        Line(f"Guards: {plain(guards)}.", tone="quiet"),
    ]


def _choosing(view: View, names: Names) -> list[Row]:
    """Who may still follow or refuse the latest winner."""
    won = view.state.disputes.find(view.state.scene.last_won)
    if not won or won.completed:
        return []
    undecided = [names(who) for who, seat in won.seats.items() if seat.stance == "chooses"]
    return [
        {"name": name, "dispute": won.name, "command": f"choose {typed(name)} follow|refuse"}
        for name in undecided
    ]


def _facts(data: Row) -> list[Row]:
    """The status as one flat table."""
    facts = [("entry", data["entry"])]
    facts += [("session", data["session"]["session"])] if data["session"] else []
    for dispute in filter(None, [data["current"], *data["waiting"]]):
        facts.append((dispute["status"], f"{dispute['name']}: {plain(dispute['totals'])}"))
    facts += [("owed", row["what"]) for row in data["owed"]]
    facts += [("to choose", row["name"]) for row in data["choosing"]]
    facts += [(row["condition"], row["name"]) for row in data["troubled"]]
    facts += [("bound", f"{row['dispute']}: {plain(row['bound'])}") for row in data["commitments"]]
    facts += [("challenged", f"#{row['on']}: {row['text']}") for row in data["challenges"]]
    return [{"what": what, "detail": detail} for what, detail in facts]

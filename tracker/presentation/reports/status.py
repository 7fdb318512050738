"""`status`: the current dispute and whatever is pending, on one screen."""

from itertools import groupby, islice

from msgspec.structs import asdict

from projections.models.history import Overview, overview, round_of
from projections.models.sheet import Course
from tracker.domain.names import as_word
from tracker.domain.records import Dispute
from tracker.domain.state import Roster
from tracker.presentation.narration.attendance import absent
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Heading, Line, Page, Row, marked, plain
from tracker.presentation.reports.asks import group_rolls
from tracker.presentation.reports.disputes import notes_on, overview_row, side_rows
from tracker.presentation.reports.fitting import WIDTH, clipped, first_to_fit, height
from tracker.presentation.reports.hidden import kept_from_players
from tracker.presentation.reports.hints import after_attack, owed_rolls
from tracker.presentation.reports.open_notes import OpenNotes, marked_note
from tracker.presentation.reports.rulings import open_challenges, secret_challenges
from tracker.presentation.reports.scoreboard import (
    bonus_note,
    guards,
    interrupted_fight,
    standings,
    turn_lines,
)
from tracker.presentation.reports.sessions import session_row, title
from tracker.reading.view import View

_LATEST = 10
_LATEST_COMMITMENTS = 5
_CHOOSE = "choose {} follow|refuse"
_SCREEN = 19
"""How many lines the status may take. Of 24, the command, the next prompt and the bar take five."""


def status(view: View, everything: bool = False) -> Page:
    state = view.state
    names = Names(view)
    more = {}

    def latest(key: str, roster: Roster, most: int = _LATEST) -> list[int]:
        listed = [n for n in state.rosters.each(roster) if n != state.scene.current]
        shown = listed if everything else listed[-most:]
        more[key] = len(listed) - len(shown)
        return shown

    current = state.current
    session = state.open_session
    fight = round_of(state, state.scene, names)
    live = overview(state, current) if current else None
    owed = list(islice(owed_rolls(state, names, old=True), None if everything else _LATEST))
    waiting = latest("waiting", Roster.UNFINISHED)
    troubled = [state.cast[who] for who in latest("troubled", Roster.TROUBLED)]
    binding = latest("commitments", Roster.BINDING, _LATEST_COMMITMENTS)
    choosing = latest("choosing", Roster.CHOOSING)
    notes = OpenNotes.of(view, 0 if everything else _LATEST)
    more["open"] = notes.earlier
    groups = group_rolls(view)
    data: Row = {
        "campaign": view.campaign,
        "entry": view.last,
        "session": session and session_row(view, session),
        "current": live and overview_row(live) | {"platforms": side_rows(live.sides)},
        "waiting": [overview_row(overview(state, state.disputes[one])) for one in waiting],
        "owed": owed,
        "away": [
            {"name": names(one.who), "played_by": names(one.played_by) if one.played_by else None}
            for one in state.scene.away
        ],
        "asked": [asdict(group) for group in groups],
        "choosing": [
            {
                "name": character.name,
                "dispute": names(won),
                "command": _CHOOSE.format(as_word(character.name)),
            }
            for won in choosing
            for character in state.cast.among(state.disputes[won].choosing())
            if character.in_play
        ],
        "troubled": [
            {
                "name": character.name,
                "trouble": None if view.scores_hidden(character.id) else character.trouble,
                "condition": character.condition,
            }
            for character in troubled
        ],
        "commitments": [
            asdict(Course.of(view, dispute)) | {"bound": list(map(names, dispute.bound()))}
            for dispute in (state.disputes[won] for won in binding)
        ],
        "challenges": [
            {"on": event.on, "entry": entry.number, "by": entry.head.author, "text": event.text}
            for entry, event in open_challenges(view, latest("challenges", Roster.CHALLENGED))
        ],
        "secret_challenges": secret_challenges(view),
        "open": notes.rows(),
        "turns": fight and asdict(fight),
        "more": more,
    }
    top: list[Block] = [
        Heading(f"{view.campaign}, entry {view.last}"),
        Line(f"{title(session)} is open." if session else "No session is open."),
    ]
    parts = {}
    if current and live:
        top.append(Heading(marked(f"Current {live.kind}", names.secrecy(live.id))))
        top += _score(current, live, 0 if everything else WIDTH)
        parts = _sides(current, live, names)
    if fight:
        wordings = (Line(text, "Waiting:" if current else "") for text in turn_lines(fight))
        parts["turns"] = [first_to_fit(wordings, WIDTH)]
    elif way_back := interrupted_fight(state, names):
        parts["turns"] = [Line(way_back)]
    seated = current.seats if current else ()
    named = [
        *seated,
        *waiting,
        *(character.id for character in troubled),
    ]
    named += [who for won in (*choosing, *binding) for who in state.disputes[won].seats]
    named += [debt.debtor for debt in islice(state.owing(), len(owed))]
    if attack := state.scene.attack:
        named.append(attack.actor)
    away = plain([absent(absence, names) for absence in state.scene.away])
    parts["away"] = [Line(f"{away}.", "Away:")] if away else []
    parts["asked"] = [Line(group.summary, "Asked:") for group in groups]
    parts["secrets"] = kept_from_players(view, [*named, *choosing, *binding])
    if everything:
        parts |= _pending(view, data, brief=False) | {"open": _open(notes)}
        return Page(data, [*top, *(line for part in parts.values() for line in part)], _facts(data))
    recent, earlier = _recent(view, data)
    parts |= _pending(view, recent, brief=bool(current)) | {"open": _open(notes)}
    return Page(data, _one_screen(top, parts, earlier), _facts(data))


def _recent(view: View, data: Row) -> tuple[Row, dict[str, int | None]]:
    """The data without old items, and how many of each kind are left out (None: uncounted).

    A commitment or a choice is old after its session, and anything unfinished after the next.
    """
    state = view.state
    recent = dict(data)
    earlier = dict(data["more"])
    for key, field, disputes in (
        ("commitments", "dispute", state.lately(Roster.BINDING)),
        ("choosing", "dispute", state.lately(Roster.CHOOSING)),
        ("waiting", "name", state.lately(Roster.UNFINISHED, back=1)),
    ):
        names = {dispute.name for dispute in disputes}
        recent[key] = [row for row in data[key] if row[field] in names]
        earlier[key] += len({row[field] for row in data[key]} - names)
    owed = list(islice(owed_rolls(state, Names(view)), _LATEST + 1))
    recent["owed"] = owed[:_LATEST]
    if len(owed) > _LATEST or recent["owed"] != data["owed"]:
        earlier["owed"] = None
    return recent, earlier


def _score(dispute: Dispute, live: Overview, width: int) -> list[Line]:
    number = "" if live.round else f" · round {dispute.rounds + 1}"
    lines = [first_to_fit((Line(text + number) for text in standings(dispute)), width, 2)]
    if live.round:
        lines.append(first_to_fit(map(Line, turn_lines(live.round)), width, 2))
    return lines


def _sides(dispute: Dispute, live: Overview, names: Names) -> dict[str, list[Line]]:
    view = names.view
    platforms = []
    for side, platform in zip(live.sides, dispute.platforms.values(), strict=True):
        notes = notes_on(side, bonus_note(view, view.state, dispute, platform))
        supporters = f"For {side.name}: {plain(side.supporters) or 'nobody'}"
        platforms.append(Line(" · ".join([supporters, *notes])))
    watching = f"Observing: {plain(live.observers)}." if live.observers else ""
    watching += f" Jury: {plain(list(map(names, live.terms.jurors)))}." if live.terms.jurors else ""
    return {
        "platforms": platforms,
        "observers": [Line(watching.strip())] if watching else [],
        "guards": [Line(f"Guards: {guards(dispute, names)}.", tone="quiet")],
    }


def _pending(view: View, data: Row, brief: bool) -> dict[str, list[Line]]:
    """What waits on someone. Beside a live dispute, the commitments are only named."""
    owed = [f"{row['what']}: `{row['short_command']}` ({row['needs']})." for row in data["owed"]]
    if attack := view.state.scene.attack:
        owed[0] = f"{data['owed'][0]['what']}. {list(after_attack(view, attack))[1]}"
    choosers: dict[str, list[str]] = {}
    for dispute, rows in groupby(data["choosing"], key=lambda row: row["dispute"]):
        choosers.setdefault(plain([row["name"] for row in rows]), []).append(dispute)
    bound = [_commitment(row) for row in data["commitments"][::-1]]
    if brief and len(bound) > 1:
        bound = [plain([row["dispute"] for row in data["commitments"][::-1]]) + "."]
    troubled = [
        f"{row['name']} ({plain([*filter(None, [row['trouble']]), row['condition']])})"
        for row in data["troubled"]
    ]
    waiting = [
        f"{row['name']}, {row['status']}: " + plain([*row["totals"], f"target {row['target']}."])
        for row in data["waiting"][::-1]
    ]
    challenges = [
        f"#{row['on']}, by {row['by']} in #{row['entry']}: {row['text']}"
        for row in data["challenges"]
    ]
    if data["secret_challenges"]:
        challenges.append("a challenge waits, on a secret. Add --referee.")
    return {
        "owed": [Line(text, "Owed:") for text in owed],
        "choosing": [
            Line(f"{who}, after {plain(won)}: `{_CHOOSE.format('NAME')}`.", "Yet to choose:")
            for who, won in reversed(choosers.items())
        ],
        "challenges": [Line(text, "Challenged:") for text in challenges],
        "waiting": [Line(text, "Waiting to resume:") for text in waiting],
        "troubled": [Line(f"{plain(troubled)}.", "Troubled:")] if troubled else [],
        "commitments": [Line(text, "Commitment:") for text in bound],
    }


def _commitment(row: Row) -> str:
    platform = f" ({row['platform']})" if row["platform"] != row["dispute"] else ""
    ending = f": “{row['intent']}”" if row["intent"] else "."
    return f"{row['dispute']}{platform} binds {plain(row['bound'])}{ending}"


def _open(notes: OpenNotes) -> list[Line]:
    return [Line(f"#{note.number} {marked_note(note)}", "Open:") for note in notes.entries[::-1]]


def _one_screen(top: list[Block], parts: dict[str, list[Line]], more: Row) -> list[Block]:
    """Show the first line of every part, then the second of each, until the screen is full."""
    taken = sum(height(block, WIDTH) if isinstance(block, Line) else 2 for block in top) - 1
    room = _SCREEN - taken - 1 - sum(map(bool, parts.values()))
    shown: dict[str, list[Line]] = {key: [] for key in parts}
    for turn in range(_SCREEN):
        for key, lines in parts.items():
            if turn < len(lines) and (room or not turn):
                room -= bool(turn)
                shown[key].append(clipped(lines[turn], WIDTH, 1 + min(room, 1)))
                room -= height(shown[key][-1], WIDTH) - 1
    blocks = [*top, *(line for lines in shown.values() for line in lines)]
    left = {key: (more.get(key) or 0) + len(parts[key]) - len(shown[key]) for key in parts}
    short = {key: f"{key} (and {n:,} more)" for key, n in left.items() if n}
    if "owed" in more:
        short["owed"] = "owed (and more)"
    if short:
        pointer = Line(f"Add --all for {', '.join(short.values())}.", tone="quiet")
        blocks.append(clipped(pointer, WIDTH))
    elif shown != parts:
        blocks.append(Line("Add --all for the lines in full.", tone="quiet"))
    return blocks


def _facts(data: Row) -> list[Row]:
    """The status as one flat table."""
    facts = [("entry", data["entry"])]
    if data["session"]:
        facts.append(("session", data["session"]["session"]))
    for dispute in filter(None, [data["current"], *data["waiting"]]):
        facts.append((dispute["status"], f"{dispute['name']}: {plain(dispute['totals'])}"))
    facts += [("owed", row["what"]) for row in data["owed"]]
    facts += [("to choose", row["name"]) for row in data["choosing"]]
    facts += [(row["condition"], row["name"]) for row in data["troubled"]]
    facts += [("bound", f"{row['dispute']}: {plain(row['bound'])}") for row in data["commitments"]]
    facts += [("challenged", f"#{row['on']}: {row['text']}") for row in data["challenges"]]
    facts += [("open", f"#{row['entry']}: {row['text']}") for row in data["open"]]
    return [{"what": what, "detail": detail} for what, detail in facts]

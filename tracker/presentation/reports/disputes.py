"""The list of disputes, and the history of one."""

from collections.abc import Iterable

from projections.models.history import Overview, Side, overview
from tracker.domain.events.disputes import DisputeOpened
from tracker.domain.records import COMMITMENT, Dispute
from tracker.domain.rules.kinds import find_kind
from tracker.domain.state import State
from tracker.presentation import page
from tracker.presentation.narration import marked_account
from tracker.presentation.narration.disputes import intent_clause, stance_labels, terms
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Block, Heading, Line, Page, Row, Table, plain
from tracker.presentation.reports.hidden import kept_from_players
from tracker.presentation.reports.scoreboard import turn_lines
from tracker.reading.view import View


def overview_row(dispute: Overview) -> Row:
    now = dispute.round
    return dict(dispute.fields) | {
        "entry": dispute.id,
        "status": dispute.status,
        "totals": [f"{side.name} {side.sway}" for side in dispute.sides],
        "round": now and now.round,
        "next": now and now.next,
        "order": list(now.order) if now else [],
        "acted": list(now.acted) if now else [],
    }


def disputes(view: View, latest: int) -> Page:
    if latest:
        opened = (view.state.disputes.find(entry.number) for entry in view.holding(DisputeOpened))
        found = page.newest((one for one in opened if one and one.contested), latest)
    else:
        contested = (one for one in view.state.disputes.scan().values() if one.contested)
        found = sorted(contested, key=lambda dispute: view.order(dispute.id))
    rows = [overview_row(overview(view.state, dispute)) for dispute in found]
    columns = "entry", "name", "kind", "status", "totals", "target", "winner"
    empty = "No disputes yet. Open one with `dispute`."
    listed = page.listing(rows, *columns, empty=empty, latest=latest)
    listed.blocks += kept_from_players(view, (dispute.id for dispute in found[-latest:]))
    return listed


def side_rows(sides: Iterable[Side]) -> list[Row]:
    return [
        dict(side.fields)
        | {"intent": side.intent, "supporters": list(side.supporters)}
        | {"speaker": side.speaker, "clues": list(side.clues)}
        for side in sides
    ]


def notes_on(side: Side, bonus: str = "") -> list[str]:
    """Short remarks on a platform: its properties, bonus, speaker, clues and intent."""
    notes = [
        plain([one for one in side.properties if not (bonus and one == "conventional")]),
        bonus,
        "does not count yet" if not side.counts else "",
        f"speaker: {side.speaker}" if side.speaker else "",
        f"clues: {plain(side.clues)}" if side.clues else "",
        f"“{side.intent}”" if side.intent else "",
    ]
    return list(filter(None, notes))


def _sides(dispute: Overview) -> list[Block]:
    """Each platform with who stands behind it, who only watches, and whose turn it is."""
    rows = [
        [side.name, side.sway, side.supporters, "; ".join(notes_on(side))] for side in dispute.sides
    ]
    blocks: list[Block] = [Table(("platform", "sway", "supporters", "notes"), rows)] if rows else []
    if dispute.observers:
        blocks.append(Line(f"Observing: {plain(dispute.observers)}."))
    if dispute.round:
        blocks.append(Line(next(turn_lines(dispute.round))))
    return blocks


def history(view: View, dispute_id: int) -> Page:
    names = Names(view)
    told = view.history(dispute_id)
    rows: list[Row] = [
        {
            "entry": step.entry.number,
            "what": marked_account(step.entry, names),
            "totals": dict(step.totals),
            "target": step.target,
            "tension": step.tension,
            "corrected_by": step.entry.fixed_by or None,
        }
        for step in told.steps
    ]
    stances = dict(told.stances)
    given = told.terms
    data: Row = overview_row(told) | {
        "defendant": names(given.defendant) if given.defendant else None,
        "charge": given.charge,
        "judges": [names(judge) for judge in given.judges],
        "jurors": [names(juror) for juror in given.jurors],
        "reward": given.reward,
        "platforms": side_rows(told.sides),
        "steps": rows,
        "outcome": _outcome(told),
        "stances": stances,
    }
    contested = told.kind != COMMITMENT
    rules = find_kind(told.kind)
    tense = contested and bool(rules and rules.builds_tension)
    setting = f"Target {told.target}"
    setting += f", threshold {told.threshold}" if tense else ""
    setting += ", intoxicants about" if told.intoxicants else ""
    setting += f".{terms(given, names)}"
    setting += f" Jury: {plain(data['jurors'])}." if given.jurors else ""
    labels = stance_labels(view.state.disputes[dispute_id])
    by_stance = {labels[one]: [who for who in stances if stances[who] == one] for one in labels}
    kind = f", {told.kind}" if told.name.lower() != told.kind else ""
    blocks: list[Block] = [Heading(page.marked(told.name + kind, names.secrecy(told.id)))]
    blocks += kept_from_players(view, told.present)
    if contested:
        blocks += [Line(setting), *_sides(told)]
    blocks.append(_steps_table([side.name for side in told.sides if contested], rows, tense))
    taken = [Line(f"{label}: {plain(who)}.") for label, who in by_stance.items() if who]
    blocks += page.section("Outcome", Line(data["outcome"]), *taken)
    flat = [
        row | {"totals": [f"{side} {total}" for side, total in row["totals"].items()]}
        for row in rows
    ]
    return Page(data, blocks, flat)


def _steps_table(sides: list[str], rows: list[Row], tense: bool) -> Table:
    """The table of a dispute's entries.

    Up to three platforms have a column each. More share one.
    """
    short = [name if len(name) <= 8 else f"{name[:7]}…" for name in sides]
    last = ["tension"] if tense else []
    lines = []
    for row in rows:
        totals = [row["totals"].get(name) for name in sides]
        totals = totals if len(sides) <= 3 else [[total or 0 for total in totals]]
        lines.append([row["entry"], row["what"], *totals, *(row[column] for column in last)])
    heads = short if len(sides) <= 3 else ["totals"]
    return Table(("entry", "what happened", *heads, *last), lines)


def outcome(state: State, dispute: Dispute) -> str:
    return _outcome(overview(state, dispute))


def _outcome(dispute: Overview) -> str:
    days = f" Adjourned for {page.count(dispute.days_adjourned, 'day')} in all."
    if winner := next((side for side in dispute.sides if side.name == dispute.winner), None):
        won = f"Won by {winner.name} with {winner.sway} sway"
        text = "Sworn to" if dispute.kind == COMMITMENT else won
        text += f"{intent_clause(winner.intent)}."
        text += f" Reward: {dispute.terms.reward}." if dispute.terms.reward else ""
        text += " The course is completed." if dispute.completed else ""
    else:
        text = {
            "current": "Still under way.",
            "on hold": "On hold.",
            "adjourned": "Waiting to be resumed.",
            "broken": "Broken by tension, with no winner.",
            "closed": "Closed by the referee, with no winner.",
        }[dispute.status]
    return text + (days if dispute.days_adjourned else "")

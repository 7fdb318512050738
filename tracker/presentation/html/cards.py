"""What the page shows of a sheet and of a dispute at one moment."""

from collections.abc import Iterator, Sequence
from itertools import islice

from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.records import SKILLS, Character, Dispute, Platform
from tracker.domain.rosters import OwnRoster
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import State
from tracker.domain.tables import Rosters
from tracker.domain.ties import reactions_to
from tracker.domain.turns import Turns, turns
from tracker.presentation.html.direction import isolated
from tracker.presentation.narration.characters import role
from tracker.presentation.narration.disputes import STANCES, terms
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row
from tracker.presentation.reports.disputes import outcome
from tracker.presentation.reports.sheets import reminder

_MOST_NAMES = 8
_MOST_COUNTERS = 8
_MOST_COURSES = 2
_NO_TURNS: Row = {"round": "", "order": [], "turn": ""}


def sheet_card(
    state: State, character: Character, names: Names, bound: list[str] | None = None
) -> Row:
    """`bound` is that of an earlier card, if it cannot have changed since."""
    view, who = names.view, character.id
    leader = names(character.follows) if character.follows else None
    scored = not view.scores_hidden(who)
    reminded = character.reminder_entry and reminder(view, character)
    return {
        "name": names(who),
        "role": isolated(role(character.kind, character.size, leader)),
        "player": character.kind == "player",
        "impression": character.impression,
        "sway": character.sway if scored else None,
        "full": character.full_sway if scored else None,
        "trouble": character.trouble if scored else None,
        "condition": _condition(character, scored),
        "gone": character.retired or character.eliminated,
        "skills": {skill: character.score(skill) for skill in SKILLS} if scored else {},
        "notes": ["scores hidden"] * (not scored)
        + list(map(isolated, _notes(state, character, names))),
        "bound": _courses(state, who) if bound is None else bound,
        "reminder": isolated(f"Reminder: {reminded}", [reminded]) if reminded else "",
    }


def _condition(character: Character, scored: bool) -> str:
    if character.retired:
        return "retired"
    if not character.troubled:
        return ""
    return (
        f"trouble {character.trouble}, " * bool(scored and character.trouble) + character.condition
    )


def _notes(state: State, character: Character, names: Names) -> Iterator[str]:
    tallies = ("doubt", character.doubt), ("agony", character.agony), ("infamy", character.infamy)
    yield from (f"{name} {value}" for name, value in tallies if value)
    for name, counter in islice(character.counters.items(), _MOST_COUNTERS):
        yield f"{name} {counter.value}"
    if len(character.counters) > _MOST_COUNTERS:
        yield f"and {len(character.counters) - _MOST_COUNTERS:,} more"
    if character.modifiers:
        yield from SHEET_FIELDS["modifiers"](character)
    if character.reactions:
        for other, reaction in reactions_to(state, character.id)[-_MOST_NAMES:]:
            kind = "bonus" if reaction.sign > 0 else "penalty"
            yield f"{kind} with {names(other.id)}: {reaction.reason}"


def _courses(state: State, who: int) -> list[str]:
    """The latest. Years of play may leave any number, so it looks back no further than it must."""
    binding, reach = list[int](), 0
    while len(binding) <= _MOST_COURSES and reach <= state.entry:
        reach = 8 * reach or Rosters.PAGE
        binding = list(state.rosters.each(OwnRoster.BOUND.of(who), state.entry - reach))
    told = [isolated(_course(state.disputes[dispute])) for dispute in binding[-_MOST_COURSES:]]
    if len(binding) > len(told):
        told[-1] += ", and more"
    return told


def _course(dispute: Dispute) -> str:
    course = dispute.platforms[dispute.winner].name
    return f"Bound to {course} ({dispute.name})" if dispute.contested else f"Bound to {course}"


def dispute_card(state: State, dispute: Dispute, names: Names) -> Row:
    kind, sides = kind_of(dispute), list(dispute.platforms)
    live = dispute.state == "open"
    current = live and dispute.id == state.scene.current
    bound = dispute.bound() if dispute.winner else []
    brink = live and kind.on_the_brink(dispute)
    card = {
        "name": names(dispute.id),
        "kind": dispute.kind,
        "state": "current" if current else dispute.state,
        "status": "under way" if current else "on hold" if live else dispute.state,
        "notes": [isolated(note) for note in _billing(state, dispute, names) if note],
        "bound": f"{STANCES['follows']}: {_some(bound, names)}." if bound else "",
        "platforms": [_platform(dispute, side, names) for side in dispute.platforms.values()],
        "totals": [platform.sway for platform in dispute.platforms.values()],
        "winner": sides.index(dispute.winner) if dispute.winner else None,
        "target": dispute.target,
        "tense": kind.builds_tension,
        "tension": dispute.tension,
        "threshold": dispute.threshold,
        "brink": f"the next hit {kind.boiling_over} it" if brink else "",
        "seats": {who: sides.index(s.platform) for who, s in dispute.seats.items() if s.platform},
        "present": list(dispute.seats),
        **(_turns(turns(state, dispute), names) if dispute.order and live else _NO_TURNS),
    }
    return card if dispute.contested else card | _oath(dispute)


def _oath(course: Dispute) -> Row:
    """A course that was sworn to has no sides and no score."""
    intent = _intent(course.platforms[course.winner])
    status = "completed" if course.completed else "sworn"
    notes = [intent] if intent else []
    return {"state": status, "status": status, "notes": notes, "platforms": [], "totals": []}


def _intent(platform: Platform) -> str:
    return platform.intent and isolated(f"“{platform.intent}”", [platform.intent])


def _turns(now: Turns, names: Names) -> Row:
    standing = dict.fromkeys(now.acted, "acted") | {now.next: "next", now.up: "up"}
    up = f" · {isolated(names(now.up))} is up" if now.up else ""
    return {
        "round": f"Round {now.round}",
        "order": [(names(who), standing.get(who, "")) for who in now.order],
        "turn": f"Round {now.round}{up}",
    }


def _billing(state: State, dispute: Dispute, names: Names) -> Iterator[str]:
    if dispute.terms:
        yield terms(dispute.terms, names).strip()
    if dispute.state != "open":
        yield outcome(state, dispute)
    elif observers := dispute.supporters(0):
        yield f"Observing: {_some(observers, names)}."


def _platform(dispute: Dispute, platform: Platform, names: Names) -> Row:
    clues = [
        c.name + " (fraud)" * c.fraud for c in dispute.clues.values() if c.platform == platform.id
    ]
    notes = (
        _some(dispute.supporters(platform.id), names) or "no supporters",
        "conventional" * platform.conventional,
        "radical" * platform.radical,
        "questionable" * platform.questionable,
        "does not count yet" * (not platform.counts),
        isolated(f"clues: {', '.join(clues)}") if clues else "",
    )
    note = " · ".join(filter(None, notes))
    return {"name": platform.name, "intent": _intent(platform), "note": note}


def _some(characters: Sequence[int], names: Names) -> str:
    listed = isolated(", ".join(map(names, characters[:_MOST_NAMES])))
    unlisted = len(characters) - _MOST_NAMES
    return f"{listed} and {unlisted:,} more" if unlisted > 0 else listed

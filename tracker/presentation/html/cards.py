"""What the page shows of a sheet, a dispute and a fight at one moment."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import islice

from projections.models.sheet import Course, reminder_of
from tracker.domain.fields import SHEET_FIELDS
from tracker.domain.records import PROPERTIES, SKILLS, Character, Dispute, Platform, Scene
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import OwnRoster, State
from tracker.domain.turns import speaker, turns
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration.characters import BARRED, role
from tracker.presentation.narration.disputes import STANCES, terms
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row
from tracker.presentation.reports.disputes import outcome
from tracker.presentation.reports.scoreboard import brink_warning

_SCORES = "influence", *SKILLS
_MOST_NAMES = 8
_MOST_COUNTERS = 8
_MOST_COURSES = 2
_NO_TURNS: Row = {"round": "", "order": []}
FIGHT = -1
"""The id of a fight's card. A fight has no record, and there is only one at a time."""


def sheet_card(
    state: State,
    character: Character,
    names: Names,
    bound: list[str] | None = None,
    counters: Iterable[str] | None = None,
) -> Row:
    """A character's card. The last two arguments save reading long lists again.

    `bound` is that of an earlier card, if it cannot have changed since. `counters` are those that
    it showed and those that have changed since.
    """
    view = names.view
    who = character.id
    leader = names(character.follows) if character.follows else None
    scored = not view.scores_hidden(who)
    reminded = character.reminder_entry and reminder_of(view, character)
    return {
        "id": who,
        "name": names(who),
        "role": isolated(role(character.kind, character.size, leader)),
        "player": character.kind == "player",
        "impression": character.impression,
        "sway": character.sway if scored else None,
        "full": character.full_sway if scored else None,
        "trouble": character.trouble if scored else None,
        "condition": _condition(character, scored),
        "gone": character.retired or character.eliminated,
        "skills": {name: character.score(name) for name in _SCORES} if scored else {},
        "counts": dict(_counts(character, counters)),
        "notes": list(map(isolated, _sheet_notes(state, character, names))),
        "bound": _courses(state, who, names) if bound is None else bound,
        "reminder": isolated(f"Reminder: {reminded}", [reminded]) if reminded else "",
    }


def _condition(character: Character, scored: bool) -> str:
    if character.retired:
        return "retired"
    if not character.troubled:
        return ""
    markers = f"trouble {character.trouble}, " if scored and character.trouble else ""
    return markers + character.condition


def _counts(character: Character, candidates: Iterable[str] | None) -> Iterator[tuple[str, int]]:
    tallies = ("doubt", character.doubt), ("agony", character.agony), ("infamy", character.infamy)
    yield from ((name, value) for name, value in tallies if value)
    for name in _counters_shown(character, candidates):
        yield name, character.counters[name].value


def _counters_shown(character: Character, candidates: Iterable[str] | None) -> Iterable[str]:
    """The counters that a card shows: all or, if there are too many, those that changed last."""
    counters = character.counters
    if len(counters) <= _MOST_COUNTERS:
        return counters
    names = counters if candidates is None else {name for name in candidates if name in counters}
    changed_last = nlargest(_MOST_COUNTERS, names, key=lambda name: counters[name].latest[-1:])
    return sorted(changed_last, key=str.casefold)


def _sheet_notes(state: State, character: Character, names: Names) -> Iterator[str]:
    if names.view.scores_hidden(character.id):
        yield "scores hidden"
    if len(character.counters) > _MOST_COUNTERS:
        yield f"and {len(character.counters) - _MOST_COUNTERS:,} more"
    if character.modifiers:
        yield from SHEET_FIELDS["modifiers"](character)
    if character.reactions:
        for other, reaction in state.reactions_to(character.id)[-_MOST_NAMES:]:
            kind = "bonus" if reaction.sign > 0 else "penalty"
            barred = BARRED if reaction.barred else ""
            yield f"{kind} with {names(other.id)}: {reaction.reason}{barred}"


def _courses(state: State, who: int, names: Names) -> list[str]:
    """Lines for the latest few courses that bind a character."""
    binding = list(islice(state.rosters.backwards(OwnRoster.BOUND.of(who)), _MOST_COURSES + 1))
    told = [_course(state.disputes[one], names) for one in reversed(binding[:_MOST_COURSES])]
    if len(binding) > len(told):
        told[-1] += ", and more"
    return told


def _course(dispute: Dispute, names: Names) -> str:
    course = Course.of(names.view, dispute)
    won_in = f" ({course.dispute})" if dispute.contested else ""
    return isolated(f"Bound to {course.platform}{won_in}")


def dispute_card(state: State, dispute: Dispute, names: Names) -> Row:
    kind = kind_of(dispute)
    sides = list(dispute.platforms)
    live = dispute.state == "open"
    current = live and dispute.id == state.scene.current
    bound = dispute.bound() if dispute.winner else []
    status: str = dispute.state
    if live:
        status = "under way" if current else "on hold"
    card = {
        "id": dispute.id,
        "name": names(dispute.id),
        "kind": dispute.kind,
        "state": "current" if current else dispute.state,
        "status": status,
        "notes": [isolated(note) for note in _dispute_notes(state, dispute, names) if note],
        "bound": f"{STANCES['follows']}: {_some(bound, names)}." if bound else "",
        "platforms": [
            _platform(state, dispute, side, names) for side in dispute.platforms.values()
        ],
        "totals": [platform.sway for platform in dispute.platforms.values()],
        "winner": sides.index(dispute.winner) if dispute.winner else None,
        "target": dispute.target,
        "tense": kind.builds_tension,
        "tension": dispute.tension,
        "threshold": dispute.threshold,
        "brink": brink_warning(dispute),
        "seats": {
            who: sides.index(seat.platform) for who, seat in dispute.seats.items() if seat.platform
        },
        "present": list(dispute.seats),
        **(_turns(state, dispute, names) if dispute.order and live else _NO_TURNS),
    }
    return card if dispute.contested else card | _oath(dispute)


def fight_card(state: State, names: Names) -> Row:
    """The turns outside a dispute, as the card of a dispute that has no sides and no score."""
    scene = state.scene
    return {
        "id": FIGHT,
        "name": "The action",
        "kind": "turn by turn",
        "state": "current" if scene.order else "closed",
        "status": "under way" if scene.order else "over",
        "notes": [],
        "platforms": [],
        "totals": [],
        "seats": {},
        "present": [character.id for character in state.cast.among(scene.order)],
        **(_turns(state, scene, names) if scene.order else _NO_TURNS),
    }


def _oath(course: Dispute) -> Row:
    """The fields that differ on the card of a sworn course, which has no sides and no score."""
    intent = _intent(course.platforms[course.winner])
    status = "completed" if course.completed else "sworn"
    notes = [intent] if intent else []
    return {"state": status, "status": status, "notes": notes, "platforms": [], "totals": []}


def _intent(platform: Platform) -> str:
    return platform.intent and isolated(f"“{platform.intent}”", [platform.intent])


def _turns(state: State, stage: Dispute | Scene, names: Names) -> Row:
    now = turns(state, stage)
    attack = state.scene.attack
    marks = dict.fromkeys(now.acted, "acted") | dict.fromkeys(now.skipped, "skipped")
    standing = marks | {now.next: "next", now.up: "up"}
    if attack and isinstance(stage, Dispute) and attack.dispute == stage.id:
        standing = marks | {now.up: "next", attack.actor: "attacking"}
    return {
        "round": f"Round {now.round}",
        "order": [(names(who), standing.get(who, "")) for who in now.order],
    }


def _dispute_notes(state: State, dispute: Dispute, names: Names) -> Iterator[str]:
    if dispute.terms:
        yield terms(dispute.terms, names).strip()
    if dispute.jurors:
        yield f"Jury: {isolated(', '.join(map(names, dispute.jurors)))}."
    if dispute.state != "open":
        yield outcome(state, dispute)
    elif observers := dispute.supporters(0):
        yield f"Observing: {_some(observers, names)}."


def _platform(state: State, dispute: Dispute, platform: Platform, names: Names) -> Row:
    own = (clue for clue in dispute.clues.values() if clue.platform == platform.id)
    clues = [f"{clue.name} (fraud)" if clue.fraud else clue.name for clue in own]
    notes = [_some(dispute.supporters(platform.id), names) or "no supporters"]
    notes += [flag for flag, is_set in platform.flags.items() if is_set and flag in PROPERTIES]
    if speaking := dispute.unfinished and speaker(state, dispute, platform):
        notes.append(isolated(f"speaker: {names(speaking)}"))
    if not platform.counts:
        notes.append("does not count yet")
    if clues:
        notes.append(isolated(f"clues: {', '.join(clues)}"))
    note = " · ".join(notes)
    return {"id": platform.id, "name": platform.name, "intent": _intent(platform), "note": note}


def _some(characters: Sequence[int], names: Names) -> str:
    listed = isolated(", ".join(map(names, characters[:_MOST_NAMES])))
    unlisted = len(characters) - _MOST_NAMES
    return f"{listed} and {unlisted:,} more" if unlisted > 0 else listed

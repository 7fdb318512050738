"""The bar under the prompt: whose turn it is, the score, and what waits."""

from collections.abc import Iterable, Iterator
from itertools import islice

from prompt_toolkit.formatted_text import StyleAndTextTuples

from projections.models.history import round_of
from tracker.domain.rules.kinds import kind_of
from tracker.domain.state import Roster
from tracker.domain.turns import turns
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line, one_line, plain
from tracker.presentation.reports.asks import group_rolls
from tracker.presentation.reports.fitting import first_to_fit
from tracker.presentation.reports.hints import after_attack, owed_rolls
from tracker.presentation.reports.moves import legal_moves
from tracker.presentation.reports.rulings import open_challenges, secret_challenges
from tracker.presentation.reports.scoreboard import standings, turn_lines
from tracker.reading.view import View

_LISTED = 3
_COUNTERS = 5
_ALERT = "class:alert"


def bar(view: View, width: int) -> StyleAndTextTuples:
    def fitted(wordings: Iterable[str]) -> str:
        return " " + first_to_fit((Line(one_line(text)) for text in wordings), width - 2).text

    state = view.state
    rows = list[tuple[str, str]]()
    rows += [("", fitted([group.summary, group.standing])) for group in group_rolls(view)[:1]]
    if now := round_of(state, state.current or state.scene, Names(view)):
        rows.append(("", fitted(turn_lines(now))))
    if dispute := state.current:
        rounds = [""] if now else [f" · round {dispute.rounds + 1}", ""]
        scores = (f"#{view.last} {score}{more}" for score in standings(dispute) for more in rounds)
        rows.append((_ALERT if kind_of(dispute).on_the_brink(dispute) else "", fitted(scores)))
    else:
        where = f"session {state.scene.sessions}" if state.scene.in_session else "no session open"
        rows.append(("", fitted([f"#{view.last} {view.campaign} · {where}"])))
    challenged = _challenged(view)
    rows.append((_ALERT if challenged else "", fitted(challenged + text for text in _needed(view))))
    return [(style, f"\n{text}" if at else text) for at, (style, text) in enumerate(rows)]


def _some(items: Iterable[str]) -> str:
    first = list(islice(items, _LISTED + 1))
    return plain([*first[:_LISTED], "…"] if len(first) > _LISTED else first)


def _needed(view: View) -> Iterator[str]:
    """Wordings of what the next roll needs, as far as the view shows it, the longest first."""
    state = view.state
    names = Names(view)
    rolls = owed_rolls(state, names)
    owed = _some(f"{row['who']}'s {row['kind']} ({row['needs']})" for row in rolls)
    if view.referee and state.scene.attack:
        yield from after_attack(view, state.scene.attack)
    elif not state.scene.attack and (scores := plain(list(_scores_of_whoever_is_up(view)))):
        yield f"{names(turns(state).up)}: {scores}" + (f" · Owed: {owed}" if owed else "")
    yield f"Owed: {owed}" if owed else "Nothing is owed"


def _scores_of_whoever_is_up(view: View) -> Iterator[str]:
    """Their counters in a fight. In a dispute, what each action needs, for the referee only."""
    state = view.state
    up = state.cast.find(turns(state).up)
    if up and not state.current:
        yield from (f"{name} {one.value}" for name, one in islice(up.counters.items(), _COUNTERS))
    elif up and view.referee:
        needs = {move.verb: move.needs for move in legal_moves(view) if move.who == up.id}
        yield from (f"{verb} ≤{highest}" for verb, highest in needs.items() if highest is not None)


def _challenged(view: View) -> str:
    latest = reversed(list(view.state.rosters.each(Roster.CHALLENGED)))
    challenges = open_challenges(view, latest)
    waiting = _some(f"#{challenge.on} by {entry.head.author}" for entry, challenge in challenges)
    if waiting:
        return f"Challenged: {waiting} · "
    return "A challenge waits · " if secret_challenges(view) else ""

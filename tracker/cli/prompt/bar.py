"""The bar under the prompt: whose turn it is, the score, and what waits."""

from collections.abc import Iterable
from itertools import islice

from prompt_toolkit.formatted_text import StyleAndTextTuples

from projections.models.history import round_of
from tracker.domain.rosters import Roster
from tracker.domain.rules.kinds import kind_of
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Line, plain
from tracker.presentation.reports.fitting import first_to_fit
from tracker.presentation.reports.hints import owed_rolls
from tracker.presentation.reports.rulings import open_challenges
from tracker.presentation.reports.scoreboard import standings, turn_lines
from tracker.presentation.text import one_line
from tracker.reading.view import View

_LISTED = 3
_ALERT = "class:alert"


def bar(view: View, width: int) -> StyleAndTextTuples:
    def fitted(wordings: Iterable[str]) -> str:
        return " " + first_to_fit((Line(one_line(text)) for text in wordings), width - 2).text

    state, rows = view.state, list[tuple[str, str]]()
    if dispute := state.current:
        if now := round_of(state, dispute, Names(view)):
            rows.append(("", fitted(turn_lines(now))))
        rounds = [""] if now else [f" · round {dispute.rounds + 1}", ""]
        scores = (f"#{view.last} {score}{more}" for score in standings(dispute) for more in rounds)
        rows.append((_ALERT if kind_of(dispute).on_the_brink(dispute) else "", fitted(scores)))
    else:
        where = f"session {state.scene.session}" if state.scene.session else "no session open"
        rows.append(("", fitted([f"#{view.last} {view.campaign} · {where}"])))
    challenged = _challenged(view)
    rows.append((_ALERT if challenged else "", fitted([challenged + _owed(view)])))
    return [(style, f"\n{text}" if at else text) for at, (style, text) in enumerate(rows)]


def _some(items: Iterable[str]) -> str:
    first = list(islice(items, _LISTED + 1))
    return plain([*first[:_LISTED], "…"] if len(first) > _LISTED else first)


def _owed(view: View) -> str:
    rolls = owed_rolls(view.state, Names(view))
    owed = _some(f"{row['who']}'s {row['kind']} ({row['needs']})" for row in rolls)
    return f"Owed: {owed}" if owed else "Nothing is owed"


def _challenged(view: View) -> str:
    latest = reversed(list(view.state.rosters.each(Roster.CHALLENGED)))
    waiting = _some(f"#{made.on} by {e.head.author}" for e, made in open_challenges(view, latest))
    return f"Challenged: {waiting} · " if waiting else ""

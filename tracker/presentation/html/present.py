"""What a live page shows of this moment alone: who is called on, and a player's own things."""

from collections.abc import Iterator
from itertools import islice

import msgspec

from tracker.domain.entry import Entry
from tracker.domain.events.secrets import EntryConfided, SecretShared
from tracker.domain.rehearsing import open_defences
from tracker.domain.rosters import OwnRoster
from tracker.domain.turns import turns
from tracker.presentation.html.captions import typed_in
from tracker.presentation.html.direction import isolated, isolated_within
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import debt
from tracker.presentation.page import Row
from tracker.presentation.reports.owed import owed_rolls
from tracker.presentation.reports.sheets import sheet
from tracker.reading.view import View

_MOST_CALLS = 3
_MOST_SECRETS = 30


def present(view: View) -> Row:
    player, names = view.audience.player, Names(view)
    yours = list(islice(_calls_on(view, player, names), 2 * _MOST_CALLS)) if player else []
    calls = [(text, True) for text in yours] + [(text, False) for text in _calls(view, names)]
    # The sheet's heading is the name, which its card has already.
    blocks = sheet(view, player).blocks[1:] if player else []
    return {
        "calls": [{"text": isolated(text), "yours": own} for text, own in calls],
        "sheet": msgspec.Raw(isolated_within(msgspec.json.encode(blocks))),
        "told": [
            {"entry": entry.number, "what": isolated(account(entry, names), typed_in(entry))}
            for entry in islice(_secrets_of(view, player), _MOST_SECRETS)
        ],
    }


def _calls(view: View, names: Names) -> Iterator[str]:
    """What the table is waiting for from anyone else."""
    state, player = view.state, view.audience.player
    rows = owed_rolls(state, names)
    if state.scene.attack:
        yield f"{next(rows)['what']}."
    others = (owed for owed in state.owing() if owed.debtor != player)
    yield from (f"{debt(owed, names)}." for owed in islice(others, _MOST_CALLS))


def _calls_on(view: View, player: int, names: Names) -> Iterator[str]:
    state = view.state
    if attack := state.scene.attack:
        if attack.actor == player:
            needs = next(owed_rolls(state, names))["needs"]
            yield f"Unless someone stops your attack, it hits, with {needs} to roll."
        elif defences := list(_defences(view, player)):
            yield f"You can defend: {', or '.join(defences)}."
    elif state.current and turns(state, state.current).up == player:
        yield "Your turn."
    for row in owed_rolls(state, names, player):
        yield f"You owe a {row['kind']} check (#{row['entry']}): you need {row['needs']}."
    for dispute in state.rosters.each(OwnRoster.CHOICES.of(player)):
        yield f"You may follow or refuse the winner of {names(dispute)}."


def _defences(view: View, player: int) -> Iterator[str]:
    for check in open_defences(view.state):
        highest = check.target - check.needed
        if check.who == player and view.scores_hidden(player):
            yield check.purpose
        elif check.who == player and highest >= check.roll.total:  # rehearsed with the lowest
            yield f"{check.purpose} on {highest} or less"


def _secrets_of(view: View, player: int) -> Iterator[Entry]:
    """The latest first. One that everyone has since been told is a secret no longer."""
    seen = set[int]()
    for telling in view.holding(SecretShared, EntryConfided) if player else ():
        confided = (event.on for event in telling.events if isinstance(event, EntryConfided))
        entry = next(map(view.entry, confided), telling)
        if entry.secret and not (entry.hidden or entry.undone or entry.number in seen):
            seen.add(entry.number)
            yield entry

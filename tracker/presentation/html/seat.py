"""The present moment for one reader of a live page: calls, moves, sheet, dispute and notices."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from msgspec.structs import asdict

from tracker.domain.dice import COLOURS, parse_dice
from tracker.domain.entry import Entry
from tracker.domain.events import disputes
from tracker.domain.events.register import EntryOverturned, EntryUpheld
from tracker.domain.events.secrets import EntryConfided, SecretShared
from tracker.domain.state import Roster
from tracker.domain.turns import turns
from tracker.presentation.html.captions import Caption, caption, isolated
from tracker.presentation.html.cards import dispute_card, sheet_card
from tracker.presentation.narration import account
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.rolls import debt
from tracker.presentation.page import Block, Row, plain
from tracker.presentation.reports.hints import owed_rolls
from tracker.presentation.reports.moves import Move, legal_moves
from tracker.presentation.reports.recap import recap
from tracker.presentation.reports.rulings import open_challenges
from tracker.presentation.reports.scoreboard import bonus_note, guards
from tracker.presentation.reports.sessions import title
from tracker.reading.view import View

_FEW = 3
_MOST_LISTED = 10
_MOST_SECRETS = 30
_MOST_KEYS = 36
_VERDICTS = EntryUpheld, EntryOverturned, disputes.DisputeWon, disputes.DisputeBroken
_OCCASIONS = {
    **dict.fromkeys(("retort", "insight"), "chance to defend"),
    **dict.fromkeys(("trouble", "court", "resolve", "backlash"), "owed roll"),
    "hit": "hit",
    "choose": "choice",
}


def present(view: View) -> Row:
    state, names, player = view.state, Names(view), view.audience.player
    moves = legal_moves(view) if player or view.referee else []
    moves.sort(key=lambda move: (not move.urgent, move.who, -(move.chance or 0)))
    unnamed = "Referee" if view.referee else "The table"
    shown: Row = {
        "reader": f"{names(player)}’s seat" if player else unnamed,
        "last": view.last,
        "yours": list(map(isolated, _calls(moves, names))) if player else [],
        "waiting": list(map(isolated, _waiting_for(view, names))),
        "dispute": state.current and dispute_card(state, state.current, names),
    }
    if not (player or view.referee):
        return shown
    recent = [e for e in view.recorded(view.last - _MOST_LISTED, view.last) if not e.undone]
    recent = [e for e in recent if view.referee or not (e.secret or e.hidden)]
    phones = "dice" if view.referee else state.scene.rule("phones")
    return shown | {
        "moves": [_button(move, names, phones) for move in moves if phones != "watch"],
        "sheet": player and sheet_card(state, state.cast[player], names),
        "facts": [(label, isolated(text)) for label, text in _facts(view, names)],
        "latest": [_told(entry, names) for entry in reversed(recent[-_FEW:])],
        "secrets": list(islice(secrets_told(view), _MOST_SECRETS)),
        "verdicts": [_told(entry, names) for entry in islice(view.holding(*_VERDICTS), _FEW)],
    }


def _told(entry: Entry, names: Names) -> Caption:
    return caption(entry, account(entry, names), names, None)


def to_be_undone(view: View, number: int) -> str:
    entry, names = view.entry(number), Names(view)
    whose = f", which is {names(entry.head.player)}’s own move" if entry.head.player else ""
    return isolated(f"#{number}{whose}: {account(entry, names)}")


def _calls(moves: list[Move], names: Names) -> Iterator[str]:
    """What the table needs from a player and their followers, with the numbers to roll."""
    calls = defaultdict[tuple[int, str], dict[str, str]](dict)
    for move in (move for move in moves if move.urgent and move.likely):
        rolls = calls[move.who, _OCCASIONS.get(move.verb, "turn")]
        if move.needs is not None:
            rolls.setdefault(move.verb, f"{move.verb} on {move.needs}{'' if rolls else ' or less'}")
        elif move.dice:
            rolls.setdefault(move.verb, f"roll {_dice(move)}" if move.effect else move.verb)
    for (who, occasion), rolls in calls.items():
        whose = "Your" if who == names.view.audience.player else f"{names(who)}’s"
        yield f"{whose} {occasion}: {', '.join(rolls.values())}".removesuffix(": ") + "."


def _waiting_for(view: View, names: Names) -> Iterator[str]:
    """What the table needs from anyone else."""
    state, player = view.state, view.audience.player
    if attack := state.scene.attack:
        waiting = next(owed_rolls(state, names))
        condition = "Now" if attack.allowed else "Unless it is stopped,"
        yield f"{waiting['what']}. {condition} {waiting['who']} rolls {waiting['needs']}."
    elif (now := turns(state)).up not in (0, player):
        yield f"Round {now.round}: {names(now.up)} is up, then {names(now.next)}."
    others = (owed for owed in state.owing() if owed.debtor != player)
    yield from (f"{debt(owed, names)}." for owed in islice(others, _FEW))


def _button(move: Move, names: Names, phones: str) -> Row:
    """`keys` are the dice pad's, of which `presses` make a roll. Large dice have none."""
    keys, presses = list[object](), 1
    if move.effect:
        keys, presses = list(COLOURS.values()), int(move.dice.removesuffix("d6") or _MOST_KEYS)
    elif move.dice and (dice := parse_dice(move.dice)).count * dice.sides <= _MOST_KEYS:
        keys = list(dice.ways())
    odds = "" if move.needs is None else f"{move.needs} or less"
    if move.chance is not None:
        odds += f" · {move.chance:.0%}"
    own, in_fight = move.who in (0, names.view.audience.player), not names.view.state.current
    return asdict(move) | {
        "who": "" if own else names(move.who),
        "verb": "end the turn" if move.verb == "pass" and in_fight else move.verb,
        "odds": odds,
        "prominent": move.likely,
        "dice": _dice(move),
        "typed": bool(move.dice) and phones == "dice",
        "keys": keys,
        "presses": presses,
    }


def _dice(move: Move) -> str:
    return f"{move.dice.removesuffix('d6') or 'the'} effect dice" if move.effect else move.dice


def _facts(view: View, names: Names) -> Iterator[tuple[str, str]]:
    """What `status` tells and no card does."""
    state = view.state
    session = state.sessions.find(state.scene.session)
    yield "Session", title(session) if session else "None is open."
    if state.current:
        yield "Guards", guards(state.current, names)
        for platform in state.current.platforms.values():
            if note := bonus_note(view, state, state.current, platform):
                yield f"For {platform.name}", note
    elif (now := turns(state)).order:
        yield f"Round {now.round}", plain([names(who) for who in now.order])
    held = [one for one in state.rosters.each(Roster.UNFINISHED) if one != state.scene.current]
    if held:
        yield "On hold", plain([names(dispute) for dispute in held[-_MOST_LISTED:]])
    challenged = list(state.rosters.each(Roster.CHALLENGED))[-_MOST_LISTED:]
    for entry, challenge in open_challenges(view, challenged):
        yield "Challenged", f"#{challenge.on}, by {entry.head.author}: {challenge.text}"


def secrets_told(view: View) -> Iterator[Caption]:
    """The latest first. One that everyone has since been told is a secret no longer."""
    seen, names = set[int](), Names(view)
    for telling in view.holding(SecretShared, EntryConfided):
        confided = (event.on for event in telling.of(EntryConfided))
        entry = next(map(view.entry, confided), telling)
        if entry.secret and not (entry.hidden or entry.undone or entry.number in seen):
            seen.add(entry.number)
            yield _told(entry, names)


def latest_recap(view: View) -> list[Block]:
    """The last block is the seal, which is of no use on a phone."""
    return recap(view)[0].blocks[:-1] if view.state.scene.sessions else []

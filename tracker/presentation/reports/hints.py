"""What the table waits for and might do next. A hint's wordings come longest first."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from tracker.domain.entry import Entry
from tracker.domain.events import characters, disputes, redacted, register, turns
from tracker.domain.events.rolls import AttackLanded, CheckRolled
from tracker.domain.names import as_word
from tracker.domain.records import Attack, Dispute, Owed
from tracker.domain.rehearsing import open_defences
from tracker.domain.rules.attacks import effect_dice
from tracker.domain.rules.debate import opponents
from tracker.domain.rules.kinds import kind_of
from tracker.domain.rules.scorn import owed_attempt
from tracker.domain.state import State
from tracker.presentation.narration import rolls
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row, count
from tracker.presentation.reports.asks import owed_row
from tracker.presentation.reports.hidden import highest_roll
from tracker.reading.view import View

_LISTED = 3
_RECALLED = 48


class Defender(NamedTuple):
    """Someone who may defend. `highest` is the most that the dice may show, or None if hidden."""

    defence: str
    name: str
    highest: int | None


def would_defend(state: State, attacker: int, check: CheckRolled) -> bool:
    """Whether whoever makes this check has a reason to. The rules let allies defend too."""
    dispute = state.disputes.find(check.dispute)
    if not dispute:
        return True
    if side := dispute.side(check.who):
        return side != (dispute.attacking_side if state.scene.attack else dispute.side(attacker))
    attackers_leader = state.cast[attacker].follows or attacker
    defenders_leader = state.cast[check.who].follows or check.who
    return attackers_leader != defenders_leader


def likely_defenders(names: Names, attack: Attack) -> list[Defender]:
    """Those who have a reason and a chance to defend against an attack.

    The target comes first, then opponents, then observers, each with the likeliest first.
    """
    view = names.view
    state = view.state
    if attack.allowed:
        return []
    ranked = []
    for check in open_defences(state):
        highest = highest_roll(view, check)
        hopeless = highest is not None and not check.success  # The rehearsed roll is the lowest.
        if would_defend(state, attack.actor, check) and not hopeless:
            observes = bool(check.dispute) and not state.disputes[check.dispute].side(check.who)
            offer = Defender(check.purpose, names(check.who), highest)
            ranked.append(((check.who != attack.target, observes, -(highest or 0)), offer))
    return [offer for _, offer in sorted(ranked, key=lambda pair: pair[0])]


def _worded(offers: list[Defender], roll: str) -> str:
    def one(offer: Defender) -> str:
        return offer.name + ("" if offer.highest is None else roll.format(offer.highest))

    by_defence = sorted(offers, key=lambda offer: offer.defence, reverse=True)
    return "".join(
        f", or {defence} {', '.join(map(one, some))}"
        for defence, some in groupby(by_defence, key=lambda offer: offer.defence)
    )


def after_attack(view: View, attack: Attack) -> Iterator[str]:
    """Wordings of what may follow an attack. The first two name every likely defender."""
    names = Names(view)
    waiting = _waiting(view.state, attack, names)
    offers = likely_defenders(names, attack)
    hit = f"`{waiting['command']}` ({waiting['needs']})"
    by_a_player = view.state.cast[attack.actor].kind in ("player", "follower")
    if by_a_player and view.state.scene.rule("phones") != "watch":
        hit = (f"{names(attack.actor)} rolls, or " if attack.allowed else "`allow`, ") + hit
    hit = f"Next: {hit}"
    yield f"{hit}{_worded(offers, ' ({} or less)')}."
    hit = hit.replace("effect ", "")
    yield f"{hit}{_worded(offers, ' ≤{}')}."
    for listed in range(min(len(offers) - 1, 8), -1, -1):
        yield f"{hit}{_worded(offers[:listed], ' ≤{}')} (+{len(offers) - listed} can defend)."


def debts(view: View) -> list[str]:
    """Wordings of a hint on the rolls that are owed, apart from a waiting attack's."""
    owed = (row for row in owed_rolls(view.state, Names(view)) if row["kind"] != "attack")
    rows = list(islice(owed, _LISTED + 1))
    full = [f"{row['who']} needs {row['needs']}: `{row['short_command']}`" for row in rows]
    brief = [f"`{row['short_command']}` ({row['needs']})" for row in rows]
    wordings = []
    for listed in range(min(len(rows), _LISTED), 0, -1):
        more = "; more in `status`" if len(rows) > listed else ""
        for steps in (full, brief):
            wordings.append(f"Next: {'; '.join(steps[:listed])}{more}.")
    return wordings


def next_step(view: View, entry: Entry) -> str:
    """A hint on what to do after an entry outside a dispute.

    Most are for the first session only.
    """
    scene = view.state.scene
    first = not view.state.session_start()
    setting_up = not view.state.latest_session and view.last <= _RECALLED
    for event in reversed(entry.events):
        match event:
            case register.SessionEnded() if not scene.in_session:
                return "Next: `recap` tells the evening, ready to send to the players."
            case turns.OrderGiven():
                return "Next: `check SCORE ROLL` or `roll`, `pass` for each turn, `order --end`."
            case characters.CharacterAdded() | redacted.EntranceSeen() if setting_up:
                return "Next: `add` the others, then `session start`."
            case register.SessionStarted() if first:
                return "Next: `dispute NAME PRESENT...`, `check NAME SKILL ROLL` or `note TEXT`."
            case disputes.DisputeStopped() | disputes.StanceTaken() | turns.OrderEnded() if first:
                return f"Next: play on, or `session {'end' if scene.in_session else 'start'}`."
    return ""


def dispute_step(state: State, dispute: Dispute, on_screen: bool) -> str:
    """What a dispute needs before its first attack and, in the first session, after it."""
    unsupported = [side for side in dispute.platforms.values() if not dispute.supporters(side.id)]
    if dispute.started:
        learning = not (state.session_start() or dispute.order or state.scene.attack)
        return "Next: another action, or `round` when all have had one." if learning else ""
    if len(dispute.platforms) < 2:
        return "Next: state a side with `platform NAME SUPPORTER...`."
    if len(dispute.platforms) - len(unsupported) < 2:
        return f"Next: find a supporter with `join NAME {as_word(unsupported[0].name)}`."
    order = "`order`, or " if on_screen and not dispute.order else ""
    return f"Next: {order}{kind_of(dispute).moves}."


def owed_rolls(state: State, names: Names, debtor: int = 0, old: bool = False) -> Iterator[Row]:
    """A row for the waiting attack and for each roll that is owed.

    They are from the last two sessions, unless one `debtor`'s or the `old` ones are asked for.
    """
    if state.scene.attack and not debtor:
        yield _waiting(state, state.scene.attack, names)
    for owed in state.owing(debtor=debtor, since=0 if debtor or old else state.session_start(1)):
        yield owed_row(owed, owed.asked, names) if owed.asked else _owed(state, owed, names)


def _waiting(state: State, attack: Attack, names: Names) -> Row:
    dice = effect_dice(state, attack)
    needs = count(dice, "effect die", "effect dice") if dice else "no dice"
    if dice and names.view.scores_hidden(attack.actor):
        seen = _dice_last_seen(names.view, attack.actor)
        last_time = f"{count(seen, 'effect die', 'effect dice')} last time"
        needs = last_time if seen else "1 to 4 effect dice"
    return {
        "entry": attack.entry,
        "kind": "attack",
        "who": names(attack.actor),
        "what": f"{rolls.attack(attack.kind, attack.actor, names)} waits at margin {attack.margin}",
        "needs": needs,
        "command": "hit DICE" if dice else "hit",
        "before_roll": "hit" if dice else None,
        "short_command": "hit DICE" if dice else "hit",
    }


def _dice_last_seen(view: View, who: int) -> int:
    """How many dice a character's latest hit showed, or 0 if there is no recent one.

    The table sees those dice even where the attacker's wit is hidden.
    """
    entries = islice(view.latest(view.index.about(who)), _RECALLED)
    hits = (hit for entry in entries for hit in entry.of(AttackLanded))
    return next((len(hit.effect.colours) for hit in hits if hit.who == who and hit.effect), 0)


def _owed(state: State, owed: Owed, names: Names) -> Row:
    """The row for an owed roll.

    `before_roll` is the command that a bare roll would complete, if that is all it lacks.
    """
    start: str | None
    if owed.kind == "backlash":
        dispute = state.disputes[owed.dispute]
        who = dispute.platforms[owed.who].name
        needs = "1d6"
        start = "backlash"
        command = "backlash FACE"
        if len(opponents(dispute, owed.who)) > 1:
            start = None
            command = "backlash FACE --for PLATFORM"
        if owed.dispute != state.scene.current:
            start = None
            command = f"resume {as_word(dispute.name)}"
        short = command
    else:
        who = names(owed.who)
        involved = list(filter(None, (owed.character, owed.partner)))
        hidden = any(map(names.view.scores_hidden, involved))
        needs = "a roll" if hidden else f"{owed_attempt(state, owed).highest_roll(state)} or less"
        partner = f" {as_word(names(owed.partner))}" if owed.partner else ""
        start = f"{owed.kind} {as_word(who)}{partner}"
        command = f"{start} ROLL"
        short = " ".join([owed.kind, *map(names, involved), "ROLL"])
    return {
        "entry": owed.entry,
        "kind": owed.kind,
        "who": who,
        "what": rolls.debt(owed, names),
        "needs": needs,
        "command": command,
        "before_roll": start,
        "short_command": short,
    }

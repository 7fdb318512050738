"""The present moment for one reader of a live page: calls, moves, sheet, dispute and notices."""

from collections.abc import Iterator
from itertools import islice

from tracker.domain.entry import Entry
from tracker.domain.events.disputes import DisputeBroken, DisputeWon
from tracker.domain.events.register import EntryChallenged, EntryOverturned, EntryUpheld
from tracker.domain.events.rolls import CheckRolled
from tracker.domain.events.secrets import EntryConfided, SecretShared
from tracker.domain.state import Roster
from tracker.domain.turns import turns
from tracker.presentation.html.buttons import button, kind_of_roll
from tracker.presentation.html.calls import calls, waiting_for
from tracker.presentation.html.captions import Caption, lone_caption
from tracker.presentation.html.cards import dispute_card, sheet_card
from tracker.presentation.html.right_to_left import isolated
from tracker.presentation.narration.attendance import absent
from tracker.presentation.narration.names import Names
from tracker.presentation.page import Row, plain
from tracker.presentation.reports.moves import Offer, offers
from tracker.presentation.reports.open_notes import OpenNotes, marked_note
from tracker.presentation.reports.rulings import open_challenges
from tracker.presentation.reports.scoreboard import bonus_note, guards
from tracker.presentation.reports.sessions import title
from tracker.reading.view import View

_FEW = 3
_MOST_LISTED = 10
_MOST_SECRETS = 30
_VERDICTS = EntryUpheld, EntryOverturned, DisputeWon, DisputeBroken


def present(view: View) -> Row:
    state = view.state
    names = Names(view)
    player = view.audience.player
    offered = _in_order(list(offers(view)), player)
    phones = "dice" if view.referee else state.scene.rule("phones")
    own_calls = list(calls(offered, names, has_buttons=phones != "watch")) if player else []
    called = {offer.move.who for offer in offered if player and offer.move.urgent}
    waiting = list(waiting_for(names, called))
    if player and not (own_calls or waiting):
        waiting = ["The table waits for nobody just now."]
    unnamed = "Referee" if view.referee else "The table"
    shown: Row = {
        "reader": f"{names(player)}’s seat" if player else unnamed,
        "last": view.last,
        "yours": list(map(isolated, own_calls)),
        "waiting": list(map(isolated, waiting)),
        "dispute": state.current and dispute_card(state, state.current, names),
    }
    if not (player or view.referee):
        return shown
    recent = list(_recent(view))
    if phones == "watch":
        offered = []
    return shown | {
        "moves": [button(offer, names, own_dice=phones == "dice") for offer in offered],
        "rolled": {
            kind_of_roll(check): entry.number for entry in recent for check in entry.of(CheckRolled)
        },
        "sheet": player and sheet_card(state, state.cast[player], names),
        "sessions": [state.scene.sessions, state.scene.in_session],
        "facts": [(label, isolated(text)) for label, text in _facts(view, names)],
        "latest": [lone_caption(entry, names) for entry in reversed(recent[-_FEW:])],
        "secrets": list(islice(secrets_told(view), _MOST_SECRETS)),
        "verdicts": [
            lone_caption(entry, names) for entry in islice(view.holding(*_VERDICTS), _FEW)
        ],
        "answers": [lone_caption(entry, names) for entry in _answers(view)],
    }


def _recent(view: View) -> Iterator[Entry]:
    """The latest entries as they now stand. A player's secrets are listed apart."""
    for entry in view.recorded(view.last - _MOST_LISTED, view.last):
        if not entry.is_correction and view.is_revised(entry.number):
            entry = view.entry(entry.number)
        stands = not (entry.undone or entry.struck)
        if stands and (view.referee or not (entry.secret or entry.hidden)):
            yield entry


def _in_order(offered: list[Offer], player: int) -> list[Offer]:
    """The offers with each character's together: asked rolls first, then the other urgent ones."""
    ranked = sorted(offered, key=lambda offer: _rank(offer, player))
    owners = list(dict.fromkeys(offer.move.who for offer in ranked))
    return sorted(ranked, key=lambda offer: owners.index(offer.move.who))


def _rank(offer: Offer, player: int) -> tuple[bool, bool, bool, bool, float]:
    move = offer.move
    about_the_attack = move.urgent and not move.who  # The referee's `allow` and `drop`.
    own = move.who in (0, player)
    return not about_the_attack, not offer.asked, not move.urgent, not own, -(move.chance or 0)


def _answers(view: View) -> Iterator[Entry]:
    """The verdicts on the reader's own latest challenges, however many others have followed."""
    for challenge in reversed(list(view.own_challenges(_FEW))):
        for remark in view.remarks_on(challenge.of(EntryChallenged)[0].on):
            if remark.number > challenge.number and remark.holds(EntryUpheld, EntryOverturned):
                yield remark
                break


def _facts(view: View, names: Names) -> Iterator[tuple[str, str]]:
    """Labelled facts that `status` gives and no card shows."""
    state = view.state
    session = state.open_session
    yield "Session", title(session) if session else "None is open."
    for absence in state.scene.away:
        yield "Away", absent(absence, names)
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
    notes = OpenNotes.of(view, _MOST_LISTED)
    for entry in reversed(notes.entries):
        yield "Still open", marked_note(entry)
    if notes.earlier:
        yield "Still open", f"And {notes.earlier:,} earlier."


def secrets_told(view: View) -> Iterator[Caption]:
    """Captions of the secrets told to the reader that are still secret, the latest first."""
    seen = set[int]()
    names = Names(view)
    for telling in view.holding(SecretShared, EntryConfided):
        confided = (event.on for event in telling.of(EntryConfided))
        entry = next(map(view.entry, confided), telling)
        if entry.secret and not (entry.hidden or entry.undone or entry.number in seen):
            seen.add(entry.number)
            yield lone_caption(entry, names)

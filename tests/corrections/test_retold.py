"""After any corrections, a campaign is as one that played the corrected story directly."""

import pytest
from msgspec import convert, to_builtins

from tests.corrections.play import Play, seeds
from tracker import REFEREE
from tracker.domain.events.register import RulingUnneeded
from tracker.domain.events.rolls import AttackLapsed
from tracker.domain.ids import CharacterId, ClueId, DisputeId, PlatformId, ids_in, with_id_replaced
from tracker.domain.rules import read_command
from tracker.domain.rules.attacks import Drop, MakeAttack
from tracker.domain.rules.disclosures import DisclosureCommand
from tracker.domain.rules.turns import EndRound

SORTS = CharacterId, DisputeId, PlatformId, ClueId
APART = 10**6
TANGLES = [
    *("add Dan 12", "add Daniel 13", "add Dana 9", "rename Daniel Danny", "rename Dan Daniel"),
    *("scorn Dan 3", "check Dan command", "rule check-dice 2d8", "rule check-dice 3d6"),
    *("dispute one Dan Daniel", "dispute two Dan Dana", "resume one", "platform aye Dan"),
]


def renumbered(command, numbers):
    """The command as the table would give it in a campaign whose entries have these numbers."""
    for sort in SORTS:
        for old in {old for old in ids_in(command, sort) if 0 < old < APART}:
            command = with_id_replaced(command, sort, old, APART + numbers.get(old, APART))
    for sort in SORTS:
        for new in {new for new in ids_in(command, sort) if new > APART}:
            command = with_id_replaced(command, sort, new, new - APART)
    fields = to_builtins(command)
    fields.pop("answers", None)
    fields.pop("asked", None)
    if "on" in fields:
        fields["on"] = numbers[fields["on"]]
    for key in {"roll", "effect"} & set(fields):
        fields[key].pop("by_tool", None)
    return convert(fields, type(command))


def play_directly(view, fresh):
    numbers = {}
    for entry in (entry for entry in view.corrected(1, view.last) if not entry.struck):
        command = read_command(entry.head.command)
        if "on" in command.__struct_fields__ and command.on not in numbers:
            continue  # It remarks on what is no longer in the story.
        if all(isinstance(event, RulingUnneeded) for event in entry.events):
            continue  # It was forced, and has nothing left to do.
        if not isinstance(command, DisclosureCommand):
            lapsed = any(isinstance(event, AttackLapsed) for event in entry.events)
            if lapsed and isinstance(command, MakeAttack | EndRound) and not command.force:
                fresh.record(Drop())
            numbers[entry.number] = fresh.record(renumbered(command, numbers), audience=REFEREE)


def sheets_and_histories(view):
    state = view.state
    sheets = {c.name: dict(view.sheet(c.id).fields) for c in state.cast.scan().values()}
    histories = {
        history.name: (
            (history.state, history.winner, dict(history.stances)),
            list(dict.fromkeys((*s.totals.items(), s.tension) for s in history.steps)),
        )
        for history in map(view.history, state.disputes.scan())
    }
    return sheets, histories


@pytest.mark.parametrize("seed", seeds(4))
def test_any_corrections_equal_the_corrected_story_played_directly(sit, seed):
    sitting, fresh = sit(), sit()
    play = Play(sitting, seed)
    attempt = play.attempt
    play.attempt = lambda line: "auto" not in line.split() and attempt(line)
    play.steps(15)
    for _ in range(12):
        for line in play.rng.sample(TANGLES, 4):
            anywhere = f"fix {play.rng.randint(1, sitting.entry)} --yes --insert "
            play.attempt(play.rng.choice(["", "", anywhere]) + line)
        play.stumble(10)
    fresh.console.campaign.author = "Ada"
    play_directly(sitting.view, fresh.console.campaign)
    assert sheets_and_histories(sitting.view) == sheets_and_histories(fresh.view)
    assert sitting.is_sound()

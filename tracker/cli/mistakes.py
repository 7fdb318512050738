"""Guessing what was meant by a command whose words are in the wrong order."""

from itertools import permutations
from typing import TYPE_CHECKING

from tracker.cli.binding import Binding
from tracker.cli.call import Call
from tracker.cli.desk import Desk
from tracker.domain.errors import TrackerError
from tracker.domain.odds import rehearse

if TYPE_CHECKING:
    from tracker.cli.verb import Recording

_MOST_WORDS = 4


def reordered(desk: Desk, verb: "Recording", given: Binding) -> str:
    """The command in an order that the rules would take, if there is one."""
    loose = given.loose
    options = [word for word in given.words if word not in loose]
    for order in permutations(loose) if len(loose) <= _MOST_WORDS else ():
        try:
            binding = Binding(verb.signature, [*order, *options])
            binding.complete()
            rehearse(desk.journal.state, verb.build(Call(desk, binding)))
        except TrackerError:
            continue
        return binding.line
    return ""

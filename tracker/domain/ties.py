"""What lies between characters. Whoever is not in the given state is left out."""

from collections.abc import Iterable

from tracker.domain.records import Character, Reaction
from tracker.domain.rosters import OwnRoster, Roster
from tracker.domain.state import State


def _known(state: State, ids: Iterable[int]) -> list[Character]:
    return [character for who in ids if (character := state.cast.find(who))]


def players(state: State) -> list[Character]:
    """The players who are still in play."""
    return [c for c in _known(state, state.rosters.each(Roster.PLAYERS)) if c.in_play]


def remembered_by(state: State, who: int) -> list[Character]:
    return _known(state, state.rosters.each(OwnRoster.REMEMBERED_BY.of(who)))


def remembers(state: State, who: int) -> list[Character]:
    return _known(state, state.rosters.each(OwnRoster.REMEMBERS.of(who)))


def reactions_to(state: State, who: int) -> list[tuple[Character, Reaction]]:
    """How others react to this character: what counts on its checks against each."""
    held = state.cast[who].reactions
    return [(other, reaction) for reaction in held if (other := state.cast.find(reaction.other))]

"""What lies between characters. Whoever is not in the given state is left out."""

from tracker.domain.records import Character, Reaction
from tracker.domain.rosters import Roster
from tracker.domain.state import State


def players(state: State) -> list[Character]:
    """The players who are still in play."""
    listed = map(state.cast.find, state.rosters.each(Roster.PLAYERS))
    return [player for player in listed if player and player.in_play]


def reactions_to(state: State, who: int) -> list[tuple[Character, Reaction]]:
    """How others react to this character: what counts on its checks against each."""
    held = state.cast[who].reactions
    return [(other, reaction) for reaction in held if (other := state.cast.find(reaction.other))]

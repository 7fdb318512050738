"""Names that a command need not spell out: `players` in a list, and whoever is up."""

import re
from collections.abc import Callable, Container, Sequence
from typing import Any

from tracker.cli.arguments import CHARACTER
from tracker.cli.request import Request
from tracker.domain import ties
from tracker.domain.dice import Roll
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.ids import CharacterId
from tracker.domain.names import normalise
from tracker.domain.records import Character
from tracker.domain.rules.turns import whoever_is_up
from tracker.domain.state import State
from tracker.language.params import Value, choice
from tracker.language.words import spelled

PLAYERS = "players"

Several = Sequence[CharacterId | None]
"""Characters as they were listed. None stands for `players`."""


def _listed(request: Request, typed: str) -> Any:
    if normalise(typed) == PLAYERS and not isinstance(request.resolver.named(typed), Character):
        return None
    return CHARACTER.read(request, typed)


def offers(*values: Value) -> Callable[[State], list[str]]:
    """What completion may offer for a word that is any of these."""
    return lambda state: [word for value in values if value.offer for word in value.offer(state)]


CHARACTERS = Value("NAME", _listed, offers(CHARACTER, choice([PLAYERS])))


def everyone(
    request: Request, listed: Several, among: Container[int] | None = None
) -> list[CharacterId]:
    """The list with `players` written out. Someone who is also named keeps that place."""
    found: list[CharacterId] = []
    for who in listed:
        if who is None:
            players = [one for one in _players(request) if among is None or one in among]
            if not players:
                raise Refusal("`players` stands for nobody here.", "Name the characters.")
            found += [player for player in players if player not in listed]
        else:
            found.append(who)
    return found


def _players(request: Request) -> list[CharacterId]:
    """Without any who is secret, since naming them would give that away."""
    players = [player.id for player in ties.players(request.state)]
    if not any(request.state.veils.words[player] for player in players):
        return players
    view = request.latest()
    return [player for player in players if view.mask(player, view.last) is not None]


def up(request: Request, missing: str) -> CharacterId:
    """The actor that was left out. The line is stored with the name put in."""
    dispute = request.state.current
    if not (dispute and dispute.order):
        usage = request.binding.signature.misuse(f"{missing} is missing.")
        raise BadInput(usage.cause, f"{usage.hint} Only with an `order` is an actor left out.")
    who = whoever_is_up(request.state, dispute)
    verb, _, rest = request.line.partition(" ")
    request.line = f"{verb} {spelled(request.state.cast[who].name)} {rest}".rstrip()
    return who


def is_roll(typed: str) -> bool:
    """No name is made of digits alone."""
    return bool(re.fullmatch(r"[\d\s,.+-]+", typed))


def _name_or_roll(request: Request, typed: str) -> Any:
    return typed if is_roll(typed) else CHARACTER.read(request, typed)


NAME_OR_ROLL = Value("NAME", _name_or_roll, CHARACTER.offer)
"""With the actor left out, a roll's first word stands where a name would. It stays a `str`."""


def with_roll(first: str, check: dict[str, Any]) -> dict[str, Any]:
    """What a check was given, with this word put back before the rest of its roll."""
    rest: Roll | None = check.get("roll")
    numbers = (rest.faces or (rest.total,)) if rest else ()
    return check | {"roll": Roll.parse(" ".join([first, *map(str, numbers)]))} if first else check

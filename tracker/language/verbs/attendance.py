"""Who is at the table."""

from msgspec.structs import replace

from tracker.domain.errors import BadInput
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules.attendance import Away, Back
from tracker.language.arguments import CHARACTER, Context
from tracker.language.params import Argument, Option
from tracker.language.verb import Verb

_PLAYER = replace(
    CHARACTER, name="PLAYER", offer=lambda state: [player.name for player in state.players()]
)


def _away(
    _: Context, who: list[CharacterId], played_by: CharacterId = NOBODY, back: bool = False
) -> Away | Back:
    if back and played_by:
        raise BadInput("A player who is back makes their own moves.", "Leave out --played-by.")
    return Back(who) if back else Away(who, played_by)


AWAY = Verb(
    "away Pete --played-by Mara",
    "Say who misses the open session or, between sessions, the next. `players` leaves them out.",
    (Away, Back),
    Argument("who", _PLAYER, "NAME", takes="many"),
    Option("--played-by", _PLAYER, "They stay in play, and this player's page makes their moves."),
    Option("--back", None, "They have come after all."),
    build=_away,
    unbuild=lambda command, _: {"back": isinstance(command, Back)},
)

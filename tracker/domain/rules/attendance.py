"""`away`: players who miss a session, and lending their characters to a friend."""

from tracker.domain.errors import BadInput, Refusal
from tracker.domain.events.attendance import PlayerAway, PlayerBack
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.records import Character
from tracker.domain.rules.draft import Command, Draft
from tracker.domain.values import Characters


class Away(Command, tag="away"):
    """Marks players as absent.

    Anyone whom they were playing for a friend is then played by nobody.
    """

    who: Characters
    played_by: CharacterId = NOBODY

    def decide(self, draft: Draft) -> None:
        scene = draft.state.scene
        absent = [_player(draft, who).id for who in dict.fromkeys(self.who)]
        if self.played_by:
            friend = _player(draft, self.played_by)
            if friend.id in absent or scene.absence(friend.id):
                raise Refusal(f"{friend.name} is away too.", "Name a player who is here.")
            if friend.retired:
                raise Refusal(f"{friend.name} is retired, and has no page.", "Name another player.")
        lent = [who for player in absent for who in scene.lent_to(player) if who not in absent]
        next_session = not scene.in_session
        for who in absent:
            draft.emit(PlayerAway(who, self.played_by, next_session))
        for who in lent:
            draft.emit(PlayerAway(who, NOBODY, next_session))


class Back(Command, tag="back"):
    """Cancels an absence: these players have come after all, and did not miss the session."""

    who: Characters

    def decide(self, draft: Draft) -> None:
        for who in map(draft.character, dict.fromkeys(self.who)):
            if not draft.state.scene.absence(who.id):
                raise Refusal(f"{who.name} is not away.", "`status` says who is.")
            draft.emit(PlayerBack(who.id))


def _player(draft: Draft, who: CharacterId) -> Character:
    character = draft.character(who)
    if character.kind != "player":
        raise BadInput(f"{character.name} is not a player.", "`cast` shows who is.")
    return character

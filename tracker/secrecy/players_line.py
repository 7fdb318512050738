"""The line that players read for an entry that is not public whole.

It is spelled from the stored command. The typed line may hold anything, and is not looked at.
"""

from typing import Protocol

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events import Event, Public, subjects
from tracker.domain.events.characters import CharacterAdded, CharacterRenamed
from tracker.domain.events.disputes import DisputeRenamed
from tracker.domain.events.entries import EntryFixed
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.events.register import ReasonGiven, RuleWaived, RulingUnneeded
from tracker.domain.ids import CharacterId, ids_in
from tracker.domain.names import as_word
from tracker.domain.rules import read_command
from tracker.domain.rules.draft import Command
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.texts import BLANK


class NameSource(Protocol):
    """Gives names, and spells commands, as the audience knew them at a place in the story."""

    def name(self, subject: int, place: int) -> str: ...
    def spell(self, command: Command | EntryFixed, place: int) -> str: ...


def players_line(
    entry: Entry,
    whole: list[Event],
    left: list[Event],
    lost_words: bool,
    identities: KnownIdentities,
    naming: NameSource,
) -> str:
    """Spell an entry's command with the names that players know.

    If it lost words, names a secret character or holds hidden scores, the line is only the verb,
    those names and "…". `whole` are the entry's events, and `left` those that the reader sees.
    """
    command = read_command(entry.head.command)
    place = entry.place
    entered = [event.who for event in whole if isinstance(event, CharacterAdded)]
    named = dict.fromkeys([*ids_in(command, CharacterId), *command.characters(), *entered])
    names_a_secret = any(identities.is_secret(who, place) for who in named)
    if lost_words or names_a_secret or withholds_scores(whole, left):
        seen = subjects(left)
        names = (as_word(naming.name(who, place)) for who in named if who in seen)
        return " ".join([naming.spell(command, place).partition(" ")[0], *names, BLANK])
    for event in left:
        if isinstance(event, CharacterRenamed | DisputeRenamed):
            # The command would be spelled with the new name twice.
            return f"rename {as_word(event.was)} {as_word(event.name)}"
    is_forced = any(isinstance(event, RuleWaived | RulingUnneeded) for event in left)
    force = command.force if is_forced else ""
    because = command.because if ReasonGiven(command.because) in left else ""
    why = command.why if ReasonNoted(command.why) in left else ""
    return naming.spell(replace(command, force=force, because=because, why=why, to=[]), place)


def withholds_scores(whole: list[Event], left: list[Event]) -> bool:
    """Whether dice or scores that a line would hold were left out of its events."""
    scored = (event for event in whole if event.public is not Public.WHOLE and event.scores_in_line)
    return any(event not in left for event in scored)

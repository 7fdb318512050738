"""One fix for a character who was entered twice."""

from collections.abc import Callable

from msgspec import Raw
from msgspec.structs import replace

from tracker.domain.errors import BadInput, LeakRefusal, Refusal
from tracker.domain.events import subjects
from tracker.domain.events.secrets import CharactersMerged
from tracker.domain.rules.characters import Rename
from tracker.domain.rules.draft import Command
from tracker.domain.tables import encode
from tracker.recording.fix_replayer import FixReplayer
from tracker.recording.recorder import Correction, Recorder
from tracker.recording.redecide import redecide, stored_command
from tracker.secrecy.identities import KnownIdentities


def plan_merge(
    recorder: Recorder, duplicate: int, kept: int, spell: Callable[[Command], str]
) -> Correction:
    """All that the duplicate did, the other did. They enter once, where the earlier of them did."""
    story, cast = recorder.journal.live_state().story, recorder.journal.state.cast
    if duplicate == kept or not (cast.find(duplicate) and cast.find(kept)):
        raise BadInput("A merge takes two characters.", "Name the duplicate, then who stays.")
    identities = KnownIdentities(story)
    one, other = identities.of(duplicate), identities.of(kept)
    masked = any(alias for identity in (one, other) for _, alias in identity.steps)
    if masked or one != other:
        hint = "Masked characters cannot be merged, and others must be alike in what is hidden."
        raise LeakRefusal("Players do not know the same of the two.", hint)
    reason = f"{cast[duplicate].name} is merged into {cast[kept].name}"
    first, second = sorted((duplicate, kept), key=story.order)
    entrance = story.entry(kept)
    replayer = FixReplayer(recorder.journal, first)
    for entry in replayer.entries():
        command = stored_command(entry)
        if entry.number == first:
            replayer.state.commit()
            moved = replace(entrance, number=first, place=entry.place, events=[])
            decided, events, struck = redecide(replayer.state, moved)
            if struck:
                hint = "Merge them the other way round, and `rename`."
                raise Refusal("Who stays could not have entered before the duplicate.", hint)
            head = replace(entrance.head, number=first, about=subjects(events))
            head = replace(head, command=Raw(encode(decided)))
            replayer.revise(entry, head, events, replayer.number, "")
        elif entry.number == second or _renames(command, duplicate):
            if not entry.withdrawn:
                replayer.strike(entry)
        elif {duplicate, second} & command.characters():
            recast = command.recast(second, first)
            replayer.follow(entry, recast, spell(command.recast(duplicate, kept)))
        else:
            replayer.follow(entry)
    return replayer.correction("replace", reason, CharactersMerged(first, second))


def _renames(command: Command, who: int) -> bool:
    return isinstance(command, Rename) and command.subject == who

"""One fix for a character who was entered twice."""

from msgspec import Raw
from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, LeakRefusal, Refusal, TrackerError
from tracker.domain.events import Event, subjects
from tracker.domain.events.secrets import CharactersMerged, VisibilityChanged
from tracker.domain.ids import NOW
from tracker.domain.names import as_word
from tracker.domain.rules.characters import Add, Rename
from tracker.domain.rules.draft import Command
from tracker.domain.tables import encode
from tracker.journal.story import Story
from tracker.language.words import spelled
from tracker.reading.view import View
from tracker.recording.fix_replayer import FixReplayer
from tracker.recording.recorder import Correction, Recorder
from tracker.recording.redecide import redecide, stored_command
from tracker.secrecy.audience import REFEREE
from tracker.secrecy.identities import OPEN, KnownIdentities


def record_merge(recorder: Recorder, duplicate: int | str, kept: int | str, reason: str) -> int:
    """Record a merge, and return its entry's number. Each character is given by id or by name."""
    reason = values.text(reason)
    if reason and (leak_checks := recorder.leak_checks(recorder.present.state, [])):
        leak_checks.refuse_reason(reason)
    known = recorder.view()
    truth = known.seen_by(REFEREE)
    find = recorder.resolver(recorder.present.state).look_up
    try:
        ids = [find(one) if isinstance(one, str) else one for one in (duplicate, kept)]
        planned = _plan(recorder, truth, reason, *ids)
    except TrackerError:
        # Any other cause would confirm a name that the audience does not know.
        known.find(duplicate)
        known.find(kept)
        raise
    names = (as_word(truth.name(who, truth.last)) for who in ids)
    options = ["--reason", spelled(reason)] if reason else []
    return recorder.correct(planned, " ".join(["merge", *names, *options]))


def _plan(recorder: Recorder, truth: View, reason: str, duplicate: int, kept: int) -> Correction:
    """Work out the fix that gives all of the duplicate's entries to the kept character.

    The merged character enters once, at the place and with the id of whichever entered first.
    """
    story = recorder.present.story
    cast = recorder.present.state.cast
    if duplicate == kept or not (cast.find(duplicate) and cast.find(kept)):
        raise BadInput("A merge takes two characters.", "Name the duplicate, then who stays.")
    merged = f"{cast[duplicate].name} is merged into {cast[kept].name}"
    text = f"{merged}: {reason}" if reason else merged
    first, second = sorted((duplicate, kept), key=story.order)
    visibility = _joined_visibility(story, first, second)
    entrance = _joined_entrance(story.entry(kept), story.entry(duplicate))
    replayer = FixReplayer(recorder.present, first)
    for entry in replayer.entries():
        command = stored_command(entry)
        if entry.number == first:
            moved = replace(entrance, number=first, place=entry.place, events=[])
            # A reason stays with its own entry, as a conceal of it does.
            joined = replace(stored_command(entrance), why=command.why)
            decided, events, struck = redecide(replayer.state, moved, command=joined)
            if struck:
                hint = "Merge them the other way round, and `rename`."
                raise Refusal("Who stays could not have entered before the duplicate.", hint)
            head = replace(entrance.head, number=first, about=subjects(events))
            head = replace(head, command=Raw(encode(decided)))
            if joined != stored_command(entrance):
                head = replace(head, line=truth.spell(decided, truth.last))
            replayer.revise(entry, head, events, replayer.number, "")
        elif entry.number == second or _renames(command, duplicate):
            if not entry.withdrawn:
                replayer.strike(entry)
        elif {duplicate, second} & command.characters():
            recast = command.recast(second, first)
            replayer.follow(entry, recast, truth.spell(command.recast(duplicate, kept), truth.last))
        else:
            replayer.follow(entry)
    return replayer.correction("replace", text, *visibility, CharactersMerged(first, second))


def _joined_entrance(kept: Entry, duplicate: Entry) -> Entry:
    """The kept one's `add`, with both reminders, and the other's impression if it has none."""
    own = stored_command(kept)
    other = stored_command(duplicate)
    if not (isinstance(own, Add) and isinstance(other, Add)):
        return kept
    reminder = " / ".join(dict.fromkeys(filter(None, [own.reminder, other.reminder])))
    joined = replace(own, impression=own.impression or other.impression, reminder=reminder)
    head = replace(kept.head, command=Raw(encode(joined)), secret=joined.holds_secret())
    return replace(kept, head=head)


def _joined_visibility(story: Story, first: int, second: int) -> list[Event]:
    """The events that keep `first`, who remains, as hidden in the past as either one was."""
    identities = KnownIdentities(story)
    one = identities.of(first)
    other = identities.of(second)
    if one == other and not any(alias for _, alias in one.steps):
        return []
    if one.steps == OPEN.steps:
        hidden = other
        plain = first
    else:
        hidden = one
        plain = second
    alike = one.scores_hidden == other.scores_hidden and hidden.at(NOW) == ""
    if not alike or identities.of(plain).steps != OPEN.steps:
        hint = "First `reveal` the name and the scores of the one who is hidden."
        raise LeakRefusal("Players do not know the same of the two.", hint)
    if hidden.at(0) is None:
        for entry in story.corrected(story.place(first), hidden.steps[1][0]):
            if len(entry.concerned) > 1 and {plain, second}.intersection(entry.concerned):
                cause = f"Entry {entry.number} needs one of them while the other was secret."
                raise LeakRefusal(cause, "Strike that entry first.")
    changes = story.state.visibility.changes[second] if plain == first else []
    return [
        VisibilityChanged(made.entry, made.change, first, made.alias)
        for made in changes
        if identities.stands(made.entry, "concealed" in made.change, second)
    ]


def _renames(command: Command, who: int) -> bool:
    return isinstance(command, Rename) and command.subject == who

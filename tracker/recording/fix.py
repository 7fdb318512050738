"""Correcting the past: changing one old entry, and deciding each later one again."""

from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, Indiscretion, Refusal, TrackerError
from tracker.domain.name_resolver import Wording
from tracker.domain.rules.disclosures import Disclosure
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Lose
from tracker.domain.rules.register import StartSession
from tracker.journal.story import Story
from tracker.recording.fix_replayer import Retelling
from tracker.recording.recorder import Recorder
from tracker.recording.redecide import require_same_dice, stored_command
from tracker.recording.replacement import carry_over, require_same_veils
from tracker.recording.restoring import Correction
from tracker.secrecy.readers import Secrets, is_idle
from tracker.secrecy.redact_errors import unsayable

_AS_OF_NOW = "What is secret is always judged as of now."


def plan_fix(
    recorder: Recorder, on: int, wording: Wording | None, insert: bool, reason: str
) -> Correction:
    """Without a wording, the entry is struck."""
    present = recorder.journal.glance()
    if insert and not wording:
        raise BadInput("There is nothing to insert.", "Give a command.")
    require_fixable(present.story, on)
    reason = values.text(reason)
    target = recorder.view().entry(on)
    public = insert or Secrets(present).readers(present.story.entry(on)) is None
    if reason and public and (giveaways := recorder.giveaways(present.state, [])):
        giveaways.refuse_reason(reason)
    retelling = Retelling(recorder.journal, on)
    for entry in retelling.entries():
        if entry.number != on:
            retelling.follow(entry)
        elif wording and insert:
            entry.apply(retelling.state)
            _insert(recorder, retelling, entry, wording)
        else:
            try:
                _change(recorder, retelling, entry, wording)
            except Indiscretion:
                raise
            except TrackerError:
                # It was decided with the secret's own dice and command.
                if target.hidden:
                    raise unsayable() from None
                raise
    return retelling.correction("insert" if insert else "replace" if wording else "strike", reason)


def require_fixable(story: Story, on: int) -> None:
    if not 1 <= on <= story.last:
        raise BadInput(f"There is no entry {on}.", "`log` lists them.")
    if story.is_undone(on):
        raise Refusal(f"Entry {on} was undone.", "Record it anew, or insert it elsewhere.")
    if story.marks.has("step", on):
        raise Refusal(f"Entry {on} is an undo or redo.", "Fix the entry itself.")
    if story.is_fix(on) and story.fix(on).action != "insert":
        raise Refusal(f"Entry {on} is a fix.", f"`why {on}` names its entry: fix that again.")


def _in_the_past(command: Command, after: Entry) -> Command:
    if isinstance(command, Disclosure):
        raise Indiscretion(_AS_OF_NOW, "Give it without `fix`.")
    if isinstance(command, StartSession) and not command.date:
        return replace(command, date=after.head.time[:10])
    return command


def _insert(recorder: Recorder, retelling: Retelling, after: Entry, wording: Wording) -> None:
    state, number = retelling.state, retelling.number
    state.entry = after.place
    head, events = recorder.decide(
        state, wording, number, after.place, lambda command: _in_the_past(command, after)
    )
    if not events:
        raise Refusal("That would record nothing at that point.", "Give another command.")
    retelling.revise(None, head, events, number, "")


def _change(recorder: Recorder, retelling: Retelling, old: Entry, wording: Wording | None) -> None:
    was = stored_command(old)
    if isinstance(was, Disclosure):
        raise Indiscretion(_AS_OF_NOW, "Give `reveal` or `conceal`.")
    if not wording:
        if old.withdrawn:
            raise Refusal(f"Entry {old.number} is already struck.", f"See `why {old.number}`.")
        retelling.strike(old)
        return
    secrets = Secrets(recorder.journal.glance())
    readers = secrets.readers(old)

    def amend(command: Command) -> Command:
        carried = carry_over(was, command, readers, secrets.guises, tied=not old.struck)
        return _in_the_past(carried, old)

    retelling.state.entry = old.place - 1
    head, events = recorder.decide(retelling.state, wording, old.number, old.place, amend)
    if not events:
        raise Refusal("That would record nothing at that point.", "Use --strike, or another.")
    if not isinstance(was, Lose):
        require_same_veils(secrets.guises, old, events)
    require_same_dice(retelling.story.as_it_lived(old).events, events)
    secret = head.secret or (readers is not None and is_idle(*events))
    retelling.revise(old, replace(head, secret=secret), events, retelling.number, "")

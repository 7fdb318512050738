"""Correcting the past: changing one old entry, and deciding each later one again."""

from msgspec.structs import replace

from tracker.domain import values
from tracker.domain.entry import Entry
from tracker.domain.errors import BadInput, LeakRefusal, Refusal, TrackerError
from tracker.domain.events.base import can_be_secret
from tracker.domain.name_resolver import CommandBuilder
from tracker.domain.rules.disclosures import DisclosureCommand
from tracker.domain.rules.draft import Command
from tracker.domain.rules.losses import Lose
from tracker.domain.rules.register import StartSession
from tracker.domain.state import Mark
from tracker.journal.story import Story
from tracker.recording.fix_replayer import FixReplayer
from tracker.recording.recorder import Correction, Recorder
from tracker.recording.redecide import edition_for_fix, require_same_dice, stored_command
from tracker.recording.replacement import carry_over, require_same_visibility
from tracker.secrecy.readers import EntrySecrecy
from tracker.secrecy.redact_errors import secret_refusal

_AS_OF_NOW = "What is secret is always judged as of now."


def plan_fix(
    recorder: Recorder, on: int, builder: CommandBuilder | None, insert: bool, reason: str
) -> Correction:
    """Work out the events of a fix of entry `on`. Nothing is appended yet.

    The command that `builder` gives replaces the entry or, with `insert`, follows it. Without a
    `builder`, the entry is struck. Each later entry is then decided again.
    """
    present = recorder.present
    if insert and not builder:
        raise BadInput("There is nothing to insert.", "Give a command.")
    require_fixable(present.story, on)
    reason = values.text(reason)
    public = insert or EntrySecrecy(present).readers(present.story.entry(on)) is None
    if reason and public and (leak_checks := recorder.leak_checks(present.state, [])):
        leak_checks.refuse_reason(reason)
    replayer = FixReplayer(present, on)
    for entry in replayer.entries():
        if entry.number != on:
            replayer.follow(entry)
        elif builder and insert:
            _insert(recorder, replayer, entry, builder)
        else:
            try:
                _change(recorder, replayer, entry, builder)
            except LeakRefusal:
                raise
            except TrackerError:
                # The refusal may tell of the old entry's dice and command, which may be secret.
                if not recorder.view().sees(on):
                    raise secret_refusal() from None
                raise
    if insert:
        return replayer.correction("insert", reason)
    return replayer.correction("replace" if builder else "strike", reason)


def require_fixable(story: Story, on: int) -> None:
    if not 1 <= on <= story.last:
        raise BadInput(f"There is no entry {on}.", "`log` lists them.")
    if story.is_undone(on):
        raise Refusal(f"Entry {on} was undone.", "Record it anew, or insert it elsewhere.")
    if story.marks.has(Mark.STEP, on):
        raise Refusal(f"Entry {on} is an undo or redo.", "Fix the entry itself.")
    if story.is_fix(on) and story.fix(on).action != "insert":
        raise Refusal(f"Entry {on} is a fix.", f"`why {on}` names its entry: fix that again.")


def _in_the_past(command: Command, after: Entry) -> Command:
    """A command made fit for a place in the past. A reveal or conceal is refused there."""
    if isinstance(command, DisclosureCommand):
        raise LeakRefusal(_AS_OF_NOW, "Give it without `fix`.")
    if isinstance(command, StartSession) and not command.date:
        return replace(command, date=after.head.time[:10])
    return command


def _insert(
    recorder: Recorder, replayer: FixReplayer, after: Entry, builder: CommandBuilder
) -> None:
    state = replayer.state
    number = replayer.number
    after.apply(state)
    state.commit()
    state.entry = after.place
    head, events = recorder.decide(
        state, builder, number, after.place, lambda command: _in_the_past(command, after)
    )
    if not events:
        raise Refusal("That would record nothing at that point.", "Give another command.")
    replayer.revise(None, head, events, number, "")


def _change(
    recorder: Recorder, replayer: FixReplayer, old: Entry, builder: CommandBuilder | None
) -> None:
    """Replace an entry with the builder's command or, without a builder, strike it."""
    was = stored_command(old)
    if isinstance(was, DisclosureCommand):
        raise LeakRefusal(_AS_OF_NOW, "Give `reveal` or `conceal`.")
    if not builder:
        if old.withdrawn:
            raise Refusal(f"Entry {old.number} is already struck.", f"See `why {old.number}`.")
        replayer.strike(old)
        return
    secrets = EntrySecrecy(recorder.present)
    readers = secrets.readers(old)

    def amend(command: Command) -> Command:
        carried = carry_over(was, command, readers, secrets.identities, tied=not old.struck)
        return _in_the_past(carried, old)

    replayer.state.entry = old.place - 1
    head, events = recorder.decide(
        replayer.state, builder, old.number, old.place, amend, edition=edition_for_fix(old)
    )
    if not events:
        raise Refusal("That would record nothing at that point.", "Use --strike, or another.")
    if not isinstance(was, Lose):
        require_same_visibility(secrets.identities, old, events)
    require_same_dice(replayer.story.before_strike(old).events, events)
    secret = head.secret or (readers is not None and can_be_secret(*events))
    replayer.revise(old, replace(head, secret=secret), events, replayer.number, "")

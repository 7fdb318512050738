"""Making a sound campaign from a damaged one, in which every entry keeps its number.

Entries are copied as long as their seals hold. After a gap each is decided again and sealed anew.
"""

from collections.abc import Iterator
from itertools import chain

from msgspec import Raw, Struct
from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.errors import Fault, Refusal
from tracker.domain.events import Event, subjects
from tracker.domain.events.entries import (
    EntriesRedone,
    EntriesUndone,
    EntryFixed,
    EntryRecorded,
    EntryRevised,
)
from tracker.domain.events.losses import CampaignRescued
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.rules import decide
from tracker.domain.rules.draft import EDITION, Command
from tracker.domain.rules.losses import Lose, ReportRescue
from tracker.domain.tables import encode
from tracker.journal.journal import Journal, begin_campaign
from tracker.journal.log import Progress, read_entries, revised_events
from tracker.journal.mapper import Row, stored_seal
from tracker.journal.salvage import Remains, salvage
from tracker.journal.store import Store
from tracker.journal.transfer import RestoreSource, fill
from tracker.recording.fix import require_fixable
from tracker.recording.fix_replayer import FixReplayer
from tracker.recording.recorder import Correction, now
from tracker.recording.redecide import redecide, stored_command
from tracker.recording.undo import plan_redo, plan_undo, with_reason
from tracker.secrecy.identities import KnownIdentities
from tracker.secrecy.readers import remarked_on
from tracker.secrecy.rescue_secrecy import RescueSecrecy

_LINE = "restore --rescue"
_STRUCK = "(struck)"


class Rescued(Struct):
    """The result of a rescue. `entries` is how many were kept.

    If it is `whole`, it is the campaign as it was, seals and all. `withheld` is the entry, if any,
    that conceals what a lost one may have concealed.
    """

    label: str
    entries: int
    seal: str
    report: CampaignRescued
    whole: bool = True
    withheld: int = 0


def rescue(
    damaged: RestoreSource,
    older: RestoreSource | None,
    target: Store,
    name: str,
    author: str,
    progress: Progress,
) -> Rescued:
    """Fill an empty store from a damaged source. `name` is used only if the campaign's is lost."""
    found = salvage(damaged, older)
    rest = list[Remains]()
    result = Rescued(target.label, -1, "", CampaignRescued())

    def intact() -> Iterator[list[Row]]:
        for remains in found:
            if remains.state != "proven" or not stored_seal(result.seal, remains.rows):
                rest.append(remains)
                return
            result.entries = remains.number
            result.seal = remains.seal
            if remains.borrowed:
                result.report.borrowed.append(remains.number)
            yield remains.rows

    fill(target, intact(), progress, damaged.last)
    has_start = result.entries >= 0
    if not has_start:
        begin_campaign(target, name, author, now())
    if rest:
        journal = Journal(target)
        with journal.writing():
            rescuer = _Rescuer(journal, author, result)
            for remains in chain(rest, found):
                rescuer.take(remains)
                progress(remains.number, damaged.last)
            rescuer.finish()
    if not has_start and result.entries <= 0:
        raise Fault("No entry can be read, so nothing can be rescued.", "That takes a backup.")
    return result


class _Rescuer:
    """Records the entries from the first gap on."""

    def __init__(self, journal: Journal, author: str, result: Rescued) -> None:
        self._journal = journal
        self._author = author
        self._result = result
        self._report = result.report
        self._secrecy = RescueSecrecy()
        self._lost: set[int] = set()
        self._needing_a_fix: set[int] = set()
        self._time = journal.log.head(journal.state.entry).time
        result.entries = max(result.entries, 0)
        result.whole = False

    def take(self, remains: Remains) -> None:
        number = remains.number
        if remains.state == "lost" or not number:
            self._lost.add(number)
            self._report.lost.append(number)
            self._secrecy.lose(remains)
            if number:
                self._record(Lose(), "(lost)", self._time)
            return
        self._result.entries += 1
        if remains.state == "legible":
            self._report.unproven.append(number)
        if remains.borrowed:
            self._report.borrowed.append(number)
        entry = next(read_entries([remains.rows]))
        entry.head = replace(entry.head, seal="")
        self._time = entry.head.time
        if entry.head.edition == 1:
            self._secrecy.spare_characters()
        if entry.head.command:
            self._decide(entry)
            return
        try:
            planned = self._correction(entry)
        except Refusal:
            self._secrecy.doubt(number)
            self._drop(entry, "What it corrected is not there.", _STRUCK)
        else:
            self._journal.append(replace(entry.head, about=planned.about), planned.events)

    def _decide(self, entry: Entry) -> None:
        state = self._journal.state
        head = entry.head
        command, events, struck = redecide(state, entry, strictly=True)
        if struck:
            self._needing_a_fix.add(entry.number)
            command, events, struck = redecide(state, entry)
        if struck and redecide(state, replace(entry, events=[]))[1]:
            # Its dispute or its dice are lost. If the command were kept, a replay would use others.
            state.discard()
            self._needing_a_fix.remove(entry.number)
            if head.secret or self._may_hide_characters():
                self._drop(entry, "It no longer applies.", _STRUCK)
            else:
                self._drop(entry, struck, head.line)
            return
        if struck:
            self._report.struck.append(entry.number)
        elif events != entry.events:
            self._report.changed.append(entry.number)
        # What it says of a lost character or entry may give that away.
        if struck:
            secret = head.secret or self._may_hide_characters()
        else:
            on = remarked_on(events)
            secret = head.secret or (on != 0 and on in self._lost)
        about = head.about if struck or events == entry.events else subjects(events)
        head = replace(head, command=Raw(encode(command)), about=about, secret=secret)
        self._journal.append(head, events, applied=True)

    def _may_hide_characters(self) -> bool:
        in_use = KnownIdentities.are_in_use(self._journal.state)
        return in_use or self._secrecy.may_lack_a_secret_character

    def _drop(self, entry: Entry, cause: str, line: str) -> None:
        self._report.struck.append(entry.number)
        self._record(Lose(cause), line, entry.head.time, entry.head.author)

    def _correction(self, entry: Entry) -> Correction:
        reason = "".join(event.text for event in entry.of(ReasonNoted))
        match entry.events:
            case [EntriesUndone(entries=[first, *_]), *_]:
                return with_reason(plan_undo(self._journal, to=first - 1), reason)
            case [EntriesRedone(undo=undo), *_] if undo not in self._lost:
                return with_reason(plan_redo(self._journal), reason)
            case [EntryFixed() as fixed, *others]:
                revised = {e.head.number: e for e in others if isinstance(e, EntryRevised)}
                return self._fix(entry, fixed, revised)
        raise Refusal("It corrects nothing.")

    def _fix(self, fix: Entry, fixed: EntryFixed, revised: dict[int, EntryRevised]) -> Correction:
        """Plan a stored fix again: the same wordings and strikes, and what now follows."""
        present = self._journal.live_state()
        require_fixable(present.story, fixed.on)
        replayer = FixReplayer(present, fixed.on, keeps_turns=fix.head.edition >= 3)
        hide_reason = fixed.on in self._lost
        for entry in replayer.entries():
            given = revised.get(entry.number)
            if entry.number == fixed.on and fixed.action == "insert":
                entry.apply(replayer.state)
                hide_reason = not _reword(replayer, None, entry.place, revised[fix.number])
            elif not given:
                replayer.follow(entry)
            elif given.withdrawn:
                replayer.strike(entry)
            elif given.written == fix.number:
                if not _reword(replayer, entry, entry.place, given):
                    hide_reason = True
            elif entry.number in self._lost or given.head.command == entry.head.command:
                replayer.follow(entry)
            else:
                replayer.follow(
                    entry, stored_command(replace(entry, head=given.head)), given.head.line
                )
        if hide_reason:
            # Its reason may speak of a secret that is no longer known to be one.
            fix.head = replace(fix.head, line=f"fix {fixed.on}")
        return replayer.correction(fixed.action, "" if hide_reason else fixed.text)

    def finish(self) -> None:
        journal = self._journal
        result = self._result
        self._record_needed_fix()
        self._record(ReportRescue(self._report), _LINE, now())
        if withhold := self._secrecy.command(journal.live_state()):
            self._record(withhold, _LINE, now(), about=[-number for number in withhold.entries])
            result.withheld = journal.state.entry
        result.seal = journal.log.head(journal.state.entry).seal

    def _record_needed_fix(self) -> None:
        """Record one fix for the entries that must be struck, or that need a fix's leniency."""
        story = self._journal.live_state().story
        due = {
            n for n in self._needing_a_fix if not (story.is_undone(n) or story.latest_revision(n))
        }
        if not due:
            return
        replayer = FixReplayer(self._journal.live_state(), min(due))
        entries = replayer.entries()
        # A fix always holds a wording of its own for the entry that it names.
        named = replace(next(entries), written=replayer.number)
        for entry in chain([named], entries):
            replayer.follow(entry, stored_command(entry) if entry.number in due else None)
        planned = replayer.correction("replace", "It is decided again without the lost entries.")
        head = EntryRecorded(replayer.number, now(), self._author, _LINE, about=planned.about)
        self._journal.append(replace(head, edition=EDITION), planned.events)

    def _record(
        self,
        command: Command,
        line: str,
        time: str,
        author: str = "",
        about: list[int] | None = None,
    ) -> None:
        state = self._journal.state
        number = state.entry + 1
        events: list[Event] = decide(state, command, number, None)
        concerned = sorted({*subjects(events), *(about or ())})
        stored = Raw(encode(command))
        head = EntryRecorded(number, time, author or self._author, line, stored, concerned)
        self._journal.append(replace(head, edition=EDITION), events, applied=True)


def _reword(replayer: FixReplayer, old: Entry | None, place: int, given: EntryRevised) -> bool:
    """Decide a fix's new wording again, and return whether it still applies.

    If it does not, its line is dropped, since that may name a secret character.
    """
    head = given.head
    new = Entry(head.number, head, revised_events(replayer.number, given), place, given.written)
    replayer.state.commit()
    command, events, struck = redecide(replayer.state, new)
    head = replace(head, command=Raw(encode(command)), line=_STRUCK if struck else head.line)
    replayer.revise(old, head, events, given.written, struck)
    return not struck

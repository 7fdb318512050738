"""Recorded entries as a script that records them again, with the dice that they rolled."""

from collections.abc import Callable, Iterator

from msgspec.structs import asdict, replace

from tracker.domain.dice import Effect, Roll
from tracker.domain.entry import Entry
from tracker.domain.errors import Refusal
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.events.notes import ReasonNoted
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.names import as_word
from tracker.domain.numbering import renumbered
from tracker.domain.rules import read_command
from tracker.domain.rules.characters import Add
from tracker.domain.rules.compound import AddUnderWay, AddUnseenUnderWay, Auto, UpdateCast
from tracker.domain.rules.disclosures import HideScores
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter
from tracker.language.verbs import spell, spell_fix
from tracker.language.words import spelled
from tracker.presentation.narration.names import Names
from tracker.presentation.page import one_line
from tracker.reading.view import View

ONLY_AFTER = "right only straight after entry"
"""Words in a script's comment, before an entry's number.

`run` refuses to go past that comment unless that entry is the campaign's latest.
"""


def only_after(entry: int) -> str:
    return f"# What follows is {ONLY_AFTER} {entry}"


def carried_from(seal: str) -> str:
    """What an entry from another copy keeps as its `script`, given the seal of its original."""
    return f"from {seal[:16]}"


def as_script(view: View, after: int) -> list[str]:
    """The lines that record again every entry after `after`.

    `view` is the referee's. The script is for the campaign as it stood at entry `after`.
    """
    speller = EntrySpeller(view, after)
    lines: list[str] = []
    names_entries = False
    for entry in view.recorded(after + 1, view.last):
        names_entries |= entry.is_correction or any(on > after for on in entry.refers_to)
        for line in speller.lines(entry):
            lines.append(one_line(line))
            speller.numbers.setdefault(entry.number, []).append(after + len(lines))
    return [only_after(after), *lines] if names_entries else lines


class EntrySpeller:
    """Spells the entries of the referee's `view` for a campaign that shares those up to `shared`.

    An `auto` or an import takes several lines, each of which makes an entry. The caller notes in
    `numbers` the new entries that each old one has become. If that campaign has names of its own,
    `target` gives the referee's view of it.
    """

    def __init__(self, view: View, shared: int, target: Callable[[], View] | None = None) -> None:
        self.numbers: dict[int, list[int]] = {}
        self._view = view
        self._shared = shared
        self._target = target

    def lines(self, entry: Entry) -> Iterator[str]:
        """The lines that record an entry again. Raises a Refusal if no line can."""
        reason = "".join(f" --reason {spelled(event.text)}" for event in entry.of(ReasonNoted))
        match entry.events[0]:
            case EntriesUndone(entries=taken):
                yield self._undo(taken) + reason
            case EntriesRedone(undo=undo):
                self.now_at(undo)
                yield f"redo{reason}"
            case EntryFixed() as fixed:
                yield from self._fix(entry, fixed)
            case _:
                first, *rest = _steps(read_command(entry.head.command), CharacterId(entry.number))
                yield self._line(first, entry.number - 1)
                yield from (self._line(step, entry.number) for step in rest)

    def now_at(self, number: int) -> list[int]:
        """The numbers that an entry has in the other campaign. Refuses one that was not carried."""
        if number <= self._shared:
            return [number]
        if number not in self.numbers:
            raise Refusal(f"It rests on #{number}, which is not carried.")
        return self.numbers[number]

    def _undo(self, taken: list[int]) -> str:
        carried = [old for old in taken if old <= self._shared or old in self.numbers]
        first, *rest = (new for old in carried or taken for new in self.now_at(old))
        if rest:
            return f"undo --to {first - 1} --yes"
        return "undo --yes" if first <= self._shared else "undo"

    def _fix(self, fix: Entry, fixed: EntryFixed) -> Iterator[str]:
        if merge := self._merge(fix.number, fixed.on):
            # A merge's text names the two characters, and then gives any reason.
            _, _, reason = fixed.text.partition(f"{self._view.name(fixed.on, fix.number)}: ")
            yield f"{merge} --reason {spelled(reason)}" if reason else merge
            return
        targets = self.now_at(fixed.on)

        def opening(target: int, action: str) -> str:
            return spell_fix(replace(fixed, on=target, action=action))

        steps = []
        if fixed.action != "strike":
            command = read_command(next(self._view.revised_by(fix.number)).head.command)
            steps = [self._line(step, fix.number - 1) for step in _steps(command, NOBODY)]
        if fixed.action == "replace":
            yield f"{opening(targets[0], 'replace')} {steps.pop(0)}"
        if fixed.action != "insert":
            struck = targets[1:] if fixed.action == "replace" else targets
            yield from (opening(target, "strike") for target in reversed(struck))
        yield from (f"{opening(targets[-1], 'insert')} {step}" for step in steps)

    def _merge(self, fix: int, who: int) -> str:
        """The `merge` line for a fix, or "" if the fix is not a merge.

        `who` is the character that remains, under the name that was kept.
        """
        before = self._view.at(fix - 1)
        after = self._view.at(fix)
        merged = after.state.visibility.merged[who]
        if merged == before.state.visibility.merged[who]:
            return ""
        pair = [merged[-1], who]
        if before.name(who, fix) != after.name(who, fix):
            pair.reverse()
        if self._target:
            pair = [self.now_at(one)[0] for one in pair]
        names = self._names(fix - 1)
        return " ".join(["merge", *(as_word(names(one)) for one in pair), "--yes"])

    def _names(self, at: int) -> Names:
        return Names(self._target() if self._target else self._view.at(at))

    def _line(self, command: Command, at: int) -> str:
        """A command's line, with the reminder and the tool's dice, which `spell` leaves out."""
        command = renumbered(command, lambda old: self.now_at(old)[0], ids=bool(self._target))
        typed_dice = {
            field: replace(value, by_tool=False)
            for field, value in asdict(command).items()
            if isinstance(value, Roll | Effect)
        }
        try:
            line = spell(replace(command, **typed_dice), self._names(at))
        except NotImplementedError:
            raise Refusal("No command records such an entry.") from None
        if isinstance(command, Add) and command.reminder:
            return f"{line} --reminder {spelled(command.reminder)}"
        if isinstance(command, SetCharacter) and command.holds_secret():
            return line.replace(" reminder …", f" reminder {spelled(str(command.value))}")
        return line


def _steps(command: Command, newcomer: CharacterId) -> Iterator[Command]:
    """Split a command that has no line of its own, such as an `auto`, into ones that do."""
    if isinstance(command, Auto):
        yield from command.steps[:-1]
        yield replace(command.steps[-1], why=command.why)
    elif isinstance(command, UpdateCast):
        yield from (replace(change, force=command.force) for change in command.changes)
    else:
        yield command
    if isinstance(command, AddUnderWay | AddUnseenUnderWay):
        for change in command.changes:
            yield replace(change.recast(NOBODY, newcomer), force=command.force)
        if isinstance(command, AddUnderWay) and command.scores_hidden:
            yield HideScores(True, newcomer)
        if isinstance(command, AddUnseenUnderWay) and command.scores_shown:
            yield HideScores(False, newcomer)

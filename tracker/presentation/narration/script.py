"""Recorded entries as a script that records them again, with the dice that they rolled."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import asdict, replace

from tracker.domain.dice import Effect, Roll
from tracker.domain.entry import Entry
from tracker.domain.errors import Refusal
from tracker.domain.events.entries import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules import read_command
from tracker.domain.rules.characters import Add
from tracker.domain.rules.compound import AddUnderWay, AddUnseenUnderWay, Auto, UpdateCast
from tracker.domain.rules.disclosures import HideScores
from tracker.domain.rules.draft import Command
from tracker.domain.rules.referee import SetCharacter
from tracker.language.verbs import spell
from tracker.language.words import spelled
from tracker.presentation.narration.names import Names
from tracker.presentation.page import one_line
from tracker.reading.view import View


def as_script(view: View, after: int) -> list[str]:
    """`view` is the referee's. The script is for the campaign as it stood at entry `after`."""
    speller, lines = EntrySpeller(view, after, after), list[str]()
    for entry in view.recorded(after + 1, view.last):
        for line in speller.lines(entry):
            lines.append(one_line(line))
            speller.numbers.setdefault(entry.number, []).append(after + len(lines))
    return lines


class EntrySpeller:
    """Spells the entries after `after` for a campaign that has those up to `shared` too.

    An `auto` or an import takes several lines, each of which makes an entry. The caller notes in
    `numbers` the new entries that each old one has become. `view` is the referee's.
    """

    def __init__(
        self, view: View, shared: int, after: int, names: Callable[[View], Names] = Names
    ) -> None:
        self.numbers: dict[int, list[int]] = {}
        self.uses_new_numbers = False
        self._view, self._shared, self._after, self._names = view, shared, after, names
        entries = list(view.recorded(after + 1, view.last))
        self._redone = {e.undo for one in entries for e in one.of(EntriesRedone)}
        # An undo passes over a challenge from a player's page, but not over one from a script.
        self._challenges = [e.number for e in entries if e.head.is_page_challenge]

    def lines(self, entry: Entry) -> Iterator[str]:
        """Raises a Refusal at anything that no line can give."""
        if entry.head.command:
            first, *rest = _steps(read_command(entry.head.command), CharacterId(entry.number))
            yield self._line(first, entry.number - 1)
            yield from (self._line(step, entry.number) for step in rest)
            return
        match entry.events[0]:
            case EntriesUndone(entries=taken):
                yield from self._undo(entry.number, taken)
            case EntriesRedone(undo=undo) if undo in self.numbers:
                yield "redo"
            case EntriesRedone(undo=undo) if undo <= self._after:
                raise Refusal("Its undo is no longer the latest entry.")
            case EntryFixed() if entry.head.is_merge:
                yield f"{entry.head.line.replace(' --yes', '')} --yes"
            case EntryFixed() as fixed:
                yield from self._fix(entry.number, fixed)

    def _now_at(self, number: int) -> list[int]:
        if number <= self._shared:
            return [number]
        if number not in self.numbers:
            raise Refusal(f"It is about entry {number}, which is not in this script.")
        self.uses_new_numbers = True
        return self.numbers[number]

    def _undo(self, number: int, taken: list[int]) -> Iterator[str]:
        """An entry that others still follow, as a shared one may by now, is struck by a fix."""
        followed = max([self._shared, *(n for n in self._challenges if n < number)])
        there = [old for old in taken if old <= self._shared or old in self.numbers]
        struck = [new for old in there if old <= followed for new in self._now_at(old)]
        own = [old for old in there if old > followed]
        if number in self._redone and (struck or self._challenges):
            return
        if len(taken) == 1 and own and len(self.numbers[own[0]]) == 1:
            yield "undo"
        elif own:
            yield f"undo --to {self._now_at(own[0])[0] - 1}"
        yield from (f"fix {new} --yes --strike" for new in reversed(struck))
        if not there or any(self._shared < old <= self._after for old in taken):
            raise Refusal("It takes back an entry that is not in this script.")

    def _fix(self, number: int, fixed: EntryFixed) -> Iterator[str]:
        targets = self._now_at(fixed.on)
        options = f"--yes --reason {spelled(fixed.text)}" if fixed.text else "--yes"
        steps = []
        if fixed.action != "strike":
            command = read_command(next(self._view.revised_by(number)).head.command)
            steps = [self._line(step, number - 1) for step in _steps(command, NOBODY)]
        if fixed.action == "replace":
            yield f"fix {targets[0]} {options} {steps.pop(0)}"
        if fixed.action != "insert":
            struck = targets[1:] if fixed.action == "replace" else targets
            yield from (f"fix {target} {options} --strike" for target in reversed(struck))
        yield from (f"fix {targets[-1]} {options} --insert {step}" for step in steps)

    def _line(self, command: Command, at: int) -> str:
        """`spell` leaves out reminders and the tool's dice, which a script must have."""
        changes: dict[str, Any] = {}
        for field, value in asdict(command).items():
            if isinstance(value, Roll | Effect):
                changes[field] = replace(value, by_tool=False)
            elif field == "on" and value:
                changes[field] = self._now_at(value)[0]
            elif field == "entries":
                changes[field] = [self._now_at(entry)[0] for entry in value]
        try:
            line = spell(replace(command, **changes), self._names(self._view.at(at)))
        except NotImplementedError:
            raise Refusal("No command records such an entry.") from None
        if isinstance(command, Add) and command.reminder:
            return f"{line} --reminder {spelled(command.reminder)}"
        if isinstance(command, SetCharacter) and command.holds_secret():
            return line.replace(" reminder …", f" reminder {spelled(str(command.value))}")
        return line


def _steps(command: Command, newcomer: CharacterId) -> Iterator[Command]:
    """The commands that can each be typed, and together do as much."""
    if isinstance(command, Auto):
        yield from (replace(step, why=command.why) for step in command.steps)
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

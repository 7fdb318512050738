"""The latest entries as a script that records them again, with the dice that they rolled."""

from collections.abc import Iterator
from copy import deepcopy

from msgspec.structs import replace

from tracker.domain.entry import Entry
from tracker.domain.events.corrections import EntriesRedone, EntriesUndone, EntryFixed
from tracker.domain.ids import NOBODY, CharacterId
from tracker.domain.rules import disclosures, register
from tracker.domain.rules.attacks import Hit
from tracker.domain.rules.auto import Auto
from tracker.domain.rules.characters import Add
from tracker.domain.rules.checks import Checked, RollDice
from tracker.domain.rules.debate import Backlash
from tracker.domain.rules.draft import Command
from tracker.domain.rules.importing import AddUnderWay, AddUnseenUnderWay, UpdateCast
from tracker.domain.rules.referee import SetCharacter
from tracker.domain.rules.stored import read_command
from tracker.presentation.narration.names import Names
from tracker.presentation.narration.spelling import spell
from tracker.presentation.text import one_line
from tracker.reading.view import View

_ON_AN_ENTRY = (
    *(register.Ruling, register.Challenge, register.Uphold, register.Overturn),
    *(disclosures.Reveal, disclosures.Conceal),
)


def as_script(view: View, after: int) -> list[str]:
    """`view` is the referee's. The script is for the campaign as it stood at entry `after`."""
    return _Script(view, after).lines


class _Script:
    """An `auto` or an import takes several lines, so later entries get other numbers."""

    def __init__(self, view: View, after: int) -> None:
        self._view = view
        self._taken: dict[int, range] = {}
        self.lines: list[str] = []
        for entry in view.recorded(after + 1, view.last):
            first = after + len(self.lines) + 1
            self.lines += map(one_line, self._lines(entry))
            self._taken[entry.number] = range(first, after + len(self.lines) + 1)

    def _now_at(self, number: int) -> range:
        return self._taken.get(number) or range(number, number + 1)

    def _lines(self, entry: Entry) -> list[str]:
        before = self._view.at(entry.number - 1)
        if entry.head.command:
            command = read_command(entry.head.command)
            first, *rest = _steps(command, CharacterId(entry.number))
            after = Names(self._view.at(entry.number))
            return [self._line(first, Names(before)), *(self._line(step, after) for step in rest)]
        match entry.events[0]:
            case EntriesUndone(entries=[only]) if len(self._now_at(only)) == 1:
                return ["undo"]
            case EntriesUndone() as undone:
                return [f"undo --to {self._now_at(undone.entries[0])[0] - 1}"]
            case EntriesRedone():
                return ["redo"]
            case EntryFixed() if entry.head.line.startswith("merge"):
                return [f"{entry.head.line.replace(' --yes', '')} --yes"]
            case EntryFixed() as fixed:
                return [self._fix(entry.number, fixed, Names(before))]
        return []

    def _fix(self, number: int, fixed: EntryFixed, names: Names) -> str:
        reason = f" --reason {_quoted(fixed.text)}" * bool(fixed.text)
        line = f"fix {self._now_at(fixed.on)[0]} --yes{reason}"
        if fixed.action == "strike":
            return f"{line} --strike"
        wording = read_command(next(self._view.revised_by(number)).head.command)
        return f"{line}{' --insert' * (fixed.action == 'insert')} {self._line(wording, names)}"

    def _line(self, command: Command, names: Names) -> str:
        command = deepcopy(command)
        if isinstance(command, Checked | RollDice | Backlash) and command.roll:
            command.roll = replace(command.roll, by_tool=False)
        elif isinstance(command, Hit) and command.effect:
            command.effect = replace(command.effect, by_tool=False)
        elif isinstance(command, _ON_AN_ENTRY) and command.on:
            command.on = self._now_at(command.on)[0]
        line = spell(command, names)
        if isinstance(command, Add) and command.reminder:
            return f"{line} --reminder {_quoted(command.reminder)}"
        if isinstance(command, SetCharacter) and command.holds_secret():
            return line.replace(" reminder …", f" reminder {_quoted(str(command.value))}")
        return line


def _steps(command: Command, newcomer: CharacterId) -> Iterator[Command]:
    """The commands that can each be typed, and together do as much."""
    if isinstance(command, Auto):
        yield from command.steps
    elif isinstance(command, UpdateCast):
        yield from (replace(change, force=command.force) for change in command.changes)
    else:
        yield command
    if isinstance(command, AddUnderWay | AddUnseenUnderWay):
        for change in command.changes:
            yield replace(change.recast(NOBODY, newcomer), force=command.force)
        if isinstance(command, AddUnderWay) and command.scores_hidden:
            yield disclosures.HideScores(True, newcomer)
        if isinstance(command, AddUnseenUnderWay) and command.scores_shown:
            yield disclosures.HideScores(False, newcomer)


def _quoted(text: str) -> str:
    return '"' + "".join(letter * (2 if letter in '"“”„‟' else 1) for letter in text) + '"'

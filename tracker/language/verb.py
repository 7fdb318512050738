"""A recording verb: the one declaration from which a command is both parsed and spelled."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import asdict, astuple, replace

from tracker.domain.ids import defaults
from tracker.domain.names import DASHES
from tracker.domain.rules.compound import Together
from tracker.domain.rules.draft import Command
from tracker.language.arguments import FORCE, WHY, Context, NameLookup
from tracker.language.binding import LONGEST_NAME
from tracker.language.params import Argument, Option, Param
from tracker.language.words import AS_TYPED, spelled

Given = dict[str, Any]
"""The values of a verb's parameters, by key."""

_OPTION_LIKE = rf"(?<!\w)[{DASHES}]+[^\W\d]|(?<!\S)[{DASHES}]{{2}}"


class Verb:
    """A recording verb. It makes a command from parsed words, and a line from a command.

    The first word of `example` names the verb, and each of `params` is a field of `command`.
    `fixed` holds the fields that the verb itself decides. With `several`, the first argument is a
    list, and the verb gives one command for each item, all in one entry.

    An irregular verb lists every command that it can give. `build(context, **given)` makes one.
    `unbuild(command, names)` gives the parameters that are not simply the command's fields, or None
    if another verb spells that command.
    """

    def __init__(
        self,
        example: str,
        help: str,
        command: type[Command] | tuple[type[Command], ...],
        *params: Param,
        fixed: Given | None = None,
        several: bool = False,
        build: Callable[..., Command] | None = None,
        unbuild: Callable[[Any, NameLookup], Given | None] = lambda command, names: {},
    ) -> None:
        self.name = example.split()[0]
        self.example = example
        self.help = help
        self.commands = command if isinstance(command, tuple) else (command,)
        self.params = (*params, FORCE) if _says_why(params) else (*params, WHY, FORCE)
        self.fixed = fixed or {}
        self._arguments = [param for param in params if isinstance(param, Argument)]
        self._several = several
        self._build = build
        self._unbuild = unbuild

    def command(self, context: Context, given: Given) -> Command:
        """The command that a parsed line means."""
        for argument in self._arguments:
            if argument.default and argument.key not in given:
                given[argument.key] = argument.default(context)
        common = {key: given.pop(key) for key in Command.__struct_fields__ if key in given}
        each = [given]
        if self._several:
            key = self._arguments[0].key
            each = [given | {key: item} for item in given[key]]
        steps: list[Any] = [self._one(context, one) for one in each]
        command: Command = Together(steps) if steps[1:] else steps[0]
        return replace(command, **common)

    def _one(self, context: Context, given: Given) -> Command:
        if self._build:
            return self._build(context, **given)
        return self.commands[0](**given, **self.fixed)

    def line(self, command: Command, names: NameLookup) -> str | None:
        """The line that gives a command, or None if another verb spells it."""
        steps: Sequence[Command] = command.steps if isinstance(command, Together) else [command]
        if not isinstance(steps[0], self.commands):
            return None
        given = asdict(steps[0]) | {"force": command.force, "why": command.why}
        command = steps[0]
        if steps[1:]:
            given[self._arguments[0].key] = [astuple(step)[0] for step in steps]
        if any(given[key] != value for key, value in self.fixed.items()):
            return None
        if (irregular := self._unbuild(command, names)) is None:
            return None
        given |= irregular
        words = [self.name, *self._argument_words(given, names)]
        for option in self.params:
            if isinstance(option, Option) and not option.secret:
                value = given.get(option.key)
                default = defaults(type(command)).get(option.key, NODEFAULT)
                is_given = bool(value) if default is NODEFAULT else value != default
                if is_given:
                    words += _option_words(option, value, names)
        for argument in self._arguments:
            if argument.takes == "text" and (text := given.get(argument.key)):
                words += [AS_TYPED, text] if re.search(_OPTION_LIKE, text) else [text]
        return " ".join(words)

    def _argument_words(self, given: Given, names: NameLookup) -> list[str]:
        written = []
        for argument in self._arguments:
            if argument.takes == "text" or not (argument.required or given.get(argument.key)):
                continue
            for value in _listed(given[argument.key]):
                text = argument.value.write(names, value)
                if text or argument.required:
                    written.append((argument, text))
        texts = [text for _, text in written]
        return [
            spelled(text, always=bool(argument.value.offer) and _would_join(texts[at:], names))
            for at, (argument, text) in enumerate(written)
        ]


def _says_why(params: Sequence[Param]) -> bool:
    """Whether a verb has closing text, or a `--reason` of its own."""
    return any(
        param.takes == "text" if isinstance(param, Argument) else param.name == WHY.name
        for param in params
    )


def _would_join(words: list[str], names: NameLookup) -> bool:
    """Whether the first word needs quotes, as `Guard` does before `2` if there is a Guard 2."""
    counts = names.view.resolver.whole_names(words[:LONGEST_NAME]) if words[1:] else []
    return max(counts, default=1) > 1


def _option_words(option: Option, given: Any, names: NameLookup) -> list[str]:
    if not option.value:
        return [option.name]
    return [f"{option.name} {spelled(option.value.write(names, one))}" for one in _listed(given)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]

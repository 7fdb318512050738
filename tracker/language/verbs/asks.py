"""`--ask`: a verb for a roll can ask for that roll in place of making it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tracker.domain.errors import BadInput
from tracker.domain.rules.asks import Ask, Askable, as_asked
from tracker.domain.rules.draft import Command
from tracker.language.arguments import CHARACTERS, PLAYERS, Context, NameLookup, expand_players
from tracker.language.params import Option, Param
from tracker.language.verb import Given, Verb

ASK = Option("--ask", None, "Roll nothing: they owe this roll. NAME may then be `players`.")
ROLLER = replace(CHARACTERS, write=lambda names, who: who if who == PLAYERS else names(who))
"""Who makes a roll, or `players` if it is asked for."""


class AskableVerb(Verb):
    """A verb for a roll, which also takes --ask. Its first argument is a `ROLLER`."""

    def __init__(
        self,
        example: str,
        help: str,
        command: type[Askable],
        *params: Param,
        build: Callable[..., Command] | None = None,
    ) -> None:
        super().__init__(example, help, (command, Ask), *params, ASK, build=build)

    def _one(self, context: Context, given: Given) -> Command:
        asking = given.pop(ASK.key, False)
        roll: Any = super()._one(context, given)
        if roll.who == PLAYERS and not asking:
            raise BadInput("Each player makes their own roll.", "Name one, or add --ask.")
        if not asking:
            command: Command = roll
            return command
        rollers = expand_players(context, [roll.who])
        # Nobody among `players` is asked to roll against themselves.
        others = [who for who in rollers if who != as_asked(roll).other]
        return Ask([replace(roll, who=who) for who in others or rollers])

    def line(self, command: Command, names: NameLookup) -> str | None:
        if not isinstance(command, Ask):
            return super().line(command, names)
        first, *others = command.rolls
        who = PLAYERS if others else first.who
        line = super().line(replace(first, who=who, force=command.force, why=command.why), names)
        return line and f"{line} {ASK.name}"

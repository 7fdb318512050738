"""What only the prompt understands: the start of a verb, and a bare roll."""

import re
from itertools import islice

from tracker.cli import catalogue
from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.language.words import BARE_ROLL, Word, read_line
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.hints import owed_rolls
from tracker.reading.view import View

COMMONEST = (
    *("convince", "taunt", "threaten", "hit", "retort", "insight", "defend", "pass", "scorn"),
    *("check", "note", "trouble", "status", "sheet", "undo", "round", "order", "why"),
)
"""When a prefix fits several verbs, it means the first of these that it fits."""

_MOST_LOOKED_AT = 20

OWN = {"help": "help", "?": "help", "--help": "help", "quit": "quit", "exit": "quit"}
OWN |= {"clear": "clear"}
"""Words that only the prompt has, and their synonyms."""


def verbs_for(typed: str) -> list[str]:
    """The one verb that a word means, or else all that it might."""
    start = typed.lower()
    if start in OWN or start in catalogue.MODULES:
        return [OWN.get(start, start)]
    usable = (v for v in catalogue.MODULES if "prompt" in catalogue.find(v).places)
    fitting = [verb for verb in (*usable, "quit", "clear") if verb.startswith(start)]
    return [verb for verb in COMMONEST if verb in fitting][:1] or fitting


def is_bare_roll(words: list[Word]) -> bool:
    """Alone, `r` is a red die. In `r Mara 9` it is the start of `retort`."""
    first = words[0]
    if not re.fullmatch(BARE_ROLL, first.text):
        return False
    return bool(re.fullmatch(BARE_ROLL, first.rest)) or not verbs_for(first.text)


def written_out(line: str, view: View) -> list[Word]:
    """The words of a line as a script would have them."""
    if not (words := read_line(line)):
        return []
    first = words[0]
    if is_bare_roll(words):
        return read_line(f"{_owed_command(view, first.rest)} {first.rest}")
    if len(verbs := verbs_for(first.text)) > 1:
        choices = ", ".join(f"`{verb}`" for verb in verbs[:8])
        raise BadInput(f"{quoted(first.text)} could be {choices}.", "Type more of it.")
    if verbs and verbs != [first.text]:
        return read_line(f"{verbs[0]} {words[1].rest if words[1:] else ''}")
    return words


def _owed_command(view: View, roll: str) -> str:
    """The command that a bare roll answers. Colours mean a hit; held disputes are skipped."""
    owed = list(islice(owed_rolls(view.state, Names(view)), _MOST_LOOKED_AT))
    if view.state.scene.attack and not re.search(r"\d", roll):
        owed = owed[:1]
    owed = ([row for row in owed if not str(row["command"]).startswith("resume")] or owed)[:2]
    if not owed:
        raise Refusal("No roll is owed.", "Say what it is for, as in `check Pete command 9`.")
    if len(owed) > 1 or not (command := owed[0]["before_roll"]):
        commands = " or ".join(f"`{row['command']}`" for row in owed)
        raise BadInput("A bare roll is not enough here.", f"Give {commands}.")
    return str(command)

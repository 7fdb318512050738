"""What only the prompt understands: the start of a verb, a bare roll, and `//` for a reason."""

import re
from itertools import islice

from tracker.cli import catalogue
from tracker.domain.errors import BadInput, Refusal, quoted
from tracker.language.arguments import WHY
from tracker.language.signature import REASON_MARK
from tracker.language.words import BARE_ROLL, Word, dashed_words, read_line, spelled
from tracker.presentation.narration.names import Names
from tracker.presentation.reports.hints import owed_rolls
from tracker.reading.view import View

COMMONEST = (
    "convince",
    "taunt",
    "threaten",
    "hit",
    "retort",
    "insight",
    "defend",
    "pass",
    "scorn",
    "check",
    "note",
    "trouble",
    "status",
    "sheet",
    "undo",
    "round",
    "order",
    "why",
)
"""When a prefix fits several verbs, it means the first of these that it fits."""


_MOST_LOOKED_AT = 20

OWN = {
    "help": "help",
    "?": "help",
    "--help": "help",
    "quit": "quit",
    "exit": "quit",
    "clear": "clear",
}
"""Words that only the prompt has, and their synonyms."""


def verbs_for(typed: str) -> list[str]:
    """The one verb that a word means, or else all that it might."""
    start = typed.lower()
    if start == REASON_MARK:
        return ["note"]
    if start in OWN or start in catalogue.MODULES:
        return [OWN.get(start, start)]
    usable = (verb for verb in catalogue.MODULES if "prompt" in catalogue.find(verb).places)
    fitting = [verb for verb in (*usable, "quit", "clear") if verb.startswith(start)]
    return [verb for verb in COMMONEST if verb in fitting][:1] or fitting


def is_bare_roll(words: list[Word]) -> bool:
    """Whether a line is only dice. Alone, `r` is a red die. In `r Mara 9` it means `retort`."""
    first = words[0]
    if not re.fullmatch(BARE_ROLL, first.text):
        return False
    return bool(re.fullmatch(BARE_ROLL, first.rest)) or not verbs_for(first.text)


def split_reason(words: list[Word]) -> tuple[list[Word], str]:
    """The words before `//`, and the text after it. In a verb's own closing text it is text."""
    marks = (at for at, word in enumerate(words) if word.text == REASON_MARK and not word.quoted)
    if not (at := next(marks, 0)):
        return words, ""
    verbs = [verb for verb in verbs_for(words[0].text) if verb in catalogue.MODULES]
    takes_reason = all(WHY.name in catalogue.find(verb).signature.options for verb in verbs)
    if not (takes_reason or is_bare_roll(words)):
        return words, ""
    return words[:at], words[at].rest.removeprefix(REASON_MARK).strip()


def as_note_on_last(mark: Word) -> list[Word]:
    """The `note` that a line stands for if it begins with `//`."""
    return read_line("note --on last" + mark.rest.removeprefix(REASON_MARK))


def written_out(line: str, view: View) -> list[Word]:
    """The words of a line as a script would have them."""
    if not (typed := read_line(line)):
        return []
    if typed[0].text == REASON_MARK:
        return as_note_on_last(typed[0])
    command, reason = split_reason(typed)
    if command == typed:
        return _with_whole_verb(typed, view)
    mark = typed[len(command)]
    words = _with_whole_verb(read_line(mark.source[typed[0].start : mark.start]), view)
    return _with_reason(words, reason) if reason else words


def _with_reason(words: list[Word], reason: str) -> list[Word]:
    signature = catalogue.find(words[0].text).signature
    for word in dashed_words(reason):
        if option := signature.resembled(word):
            error = signature.stray(word, option)
            error.hint = f"Put options before {REASON_MARK}."
            raise error
    line = words[0].rest
    given = f"{WHY.name} {spelled(reason)}"
    if signature.closes_at is None or len(words[1:]) <= signature.closes_at:
        return read_line(f"{line} {given}")
    # The options of `fix` come before its command.
    return read_line(f"{words[0].text} {given}{line.removeprefix(words[0].text)}")


def _with_whole_verb(words: list[Word], view: View) -> list[Word]:
    """The words with the verb in full, where it was shortened or a bare roll left it out."""
    first = words[0]
    if is_bare_roll(words):
        return read_line(f"{owed_command(view, first.rest)} {first.rest}")
    if len(verbs := verbs_for(first.text)) > 1:
        choices = ", ".join(f"`{verb}`" for verb in verbs[:8])
        raise BadInput(f"{quoted(first.text)} could be {choices}.", "Type more of it.")
    if verbs and verbs != [first.text]:
        return read_line(f"{verbs[0]} {words[1].rest if words[1:] else ''}")
    return words


def owed_command(view: View, roll: str) -> str:
    """The command that a bare roll answers. Colours mean a hit; held disputes are skipped."""
    owed = list(islice(owed_rolls(view.state, Names(view)), _MOST_LOOKED_AT))
    if view.state.scene.attack and not re.search(r"\d", roll):
        owed = owed[:1]
    payable = [row for row in owed if not str(row["command"]).startswith("resume")]
    owed = (payable or owed)[:2]
    if not owed:
        raise Refusal("No roll is owed.", "Say what it is for, as in `check Pete command 9`.")
    if len(owed) > 1 or not (command := owed[0]["before_roll"]):
        commands = " or ".join(f"`{row['command']}`" for row in owed)
        raise BadInput("A bare roll is not enough here.", f"Give {commands}.")
    return str(command)

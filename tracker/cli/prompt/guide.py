"""`help` at the prompt: one screen of what is useful now."""

from itertools import islice

from tracker.cli import catalogue
from tracker.cli.prompt.completion import Completer
from tracker.cli.prompt.shorthand import shortest
from tracker.language.declaration import Declaration

_MOST = 12
_WIDTH = 79
_WHEN_OWED = (
    *("hit", "retort", "insight", "trouble", "resolve", "backlash", "choose", "auto"),
    *("convince", "taunt", "threaten", "deceive", "defend", "argue", "speaker", "clue", "pass"),
)
"""Those that the rules allow only at certain moments, when they are the likely ones."""

_IN_A_DISPUTE = ("platform", "order", "join", "round", "tension", "scorn", "note", "close")
_BETWEEN = ("add", "session", "check", "scorn", "ap", "roll", "dispute", "note", "court", "import")
_ALWAYS = """\
Look: status, sheet NAME, cast, log, why ENTRY, odds COMMAND, search WORDS
Mend: undo, redo, fix ENTRY ROLL, uphold ENTRY, overturn ENTRY, conceal ENTRY
Starts of verbs and names will do: `co cr 9`. A bare roll answers what is owed.
More: help VERB, help all. Tab completes, `clear` wipes, `quit` leaves.
"""


def useful_now(completer: Completer) -> str:
    state = completer.state
    timely = _WHEN_OWED if state.current else _WHEN_OWED[: _WHEN_OWED.index("convince")]
    allowed = (name for name in timely if completer.allows(catalogue.find(name)))
    names = [*allowed, *(_IN_A_DISPUTE if state.current else _BETWEEN)]
    return "".join(_row(catalogue.find(name)) for name in islice(names, _MOST)) + _ALWAYS


def every_verb() -> str:
    rows = (
        (title, " ".join(verb.verb for verb in verbs if "prompt" in verb.places))
        for title, verbs in catalogue.families()
    )
    return "".join(f"{title}: {verbs}\n" for title, verbs in rows if verbs)


def _row(verb: Declaration) -> str:
    start = f"{shortest(verb.verb):<5}{verb.signature.usage:<36} "
    return f"{start}{verb.get_short_help_str(_WIDTH - len(start))}\n"

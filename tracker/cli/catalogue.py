"""Which verbs there are, by task. A command imports only the module that holds it."""

from importlib import import_module
from typing import TYPE_CHECKING

from tracker.domain.errors import BadInput, quoted

if TYPE_CHECKING:
    from tracker.cli.verb import Verb

FAMILIES = {
    "starting": ("Starting", "init demo play run import"),
    "sessions": ("Sessions and notes", "session note"),
    "secrets": ("Who knows what", "reveal conceal"),
    "characters": ("Characters", "add set rename promote learn modifier infamy counter retire"),
    "rolls": ("Rolls and scorn", "scorn trouble ap loyalty focus court impress check roll auto"),
    "disputes": (
        "Disputes",
        "dispute platform join leave steal round exchange interference tension target close resume",
    ),
    "turns": ("Turns", "order pass"),
    "attacks": ("Attacks", "convince taunt threaten deceive defend retort insight hit drop"),
    "special": ("Arguments, debates and trials", "argue speaker backlash clue fraud"),
    "aftermath": ("After a win", "resolve choose damage bind complete"),
    "reading": ("Reading", "status cast sheet disputes"),
    "chronicle": ("The campaign's story", "history sessions log replay recap search"),
    "wiki": ("The campaign's wiki", "wiki"),
    "story": ("Looking back and ahead", "stats diff odds"),
    "serving": ("The players' page", "serve"),
    "rulings": ("Rulings", "rule ruling challenge uphold overturn"),
    "corrections": ("Correcting", "undo redo fix merge"),
    "explaining": ("Checking a number", "why expect"),
    "auditing": ("Auditing", "rulings rules audit"),
    "files": ("Keeping it safe", "backup export restore verify rebuild"),
}
"""For each module of `tracker.cli.commands`, its title in `--help` and its verbs."""

MODULES = {verb: module for module, (_, verbs) in FAMILIES.items() for verb in verbs.split()}

VERBS: dict[str, "Verb"] = {}
"""The verbs of the modules that have been imported. Each enters itself."""


def find(typed: str) -> "Verb":
    name = typed.lower()
    if name not in VERBS:
        if name not in MODULES:
            raise _unknown(typed)
        import_module(f"tracker.cli.commands.{MODULES[name]}")
    return VERBS[name]


def _unknown(typed: str) -> BadInput:
    from difflib import get_close_matches

    near = " or ".join(f"`{verb}`" for verb in get_close_matches(typed.lower(), MODULES, n=2))
    hint = f"Did you mean {near}?" if near else "`tracker --help` lists the commands."
    return BadInput(f"There is no command {quoted(typed)}.", hint)

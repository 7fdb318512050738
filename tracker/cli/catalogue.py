"""Finding a verb. Each is declared in a module of `commands`, and only that one is imported."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from tracker.domain.errors import BadInput, quoted
from tracker.language.declaration import Declaration

_TITLES = {
    "starting": "Starting",
    "sessions": "Sessions and notes",
    "characters": "Characters",
    "reveal_conceal": "Who knows what",
    "rolls": "Rolls and scorn",
    "disputes": "Disputes",
    "turns": "Turns",
    "attacks": "Attacks",
    "special": "Arguments, debates and trials",
    "aftermath": "After a win",
    "status": "Where things stand",
    "history": "Looking back",
    "replay": "Telling the story",
    "wiki": "The campaign's wiki",
    "serving": "The players' page",
    "rulings": "Rulings",
    "corrections": "Correcting",
    "why": "Checking a number",
    "audit": "Auditing",
    "files": "Keeping it safe",
}
"""The headings of `--help`. A module that is not here comes last, under its docstring."""

_PACKAGE = f"{__package__}.commands"
_FOLDER = Path(__file__).with_name("commands")
_declared: dict[str, Declaration] = {}
_homes: dict[str, str] = {}


def declare(verb: Declaration, module: str) -> None:
    _declared[verb.verb], _homes[verb.verb] = verb, module.rpartition(".")[2]


def find(typed: str) -> Declaration:
    name = typed.lower()
    if name not in _declared and (module := likely_home(name)):
        import_module(f"{_PACKAGE}.{module}")
    if name not in _declared and name not in MODULES:
        raise _unknown(typed)
    return _declared[name]


def likely_home(verb: str) -> str:
    """The module whose text seems to declare a verb. Reading is far quicker than importing.

    A wrong guess costs only time, since `find` then imports them all.
    """
    declares = re.compile(
        rf"""\n[@\w][\w =]*(?<!Argument)\(\s*(\w+,\s*)?["']{re.escape(verb)}[ "']"""
    )
    sources = ((name, (_FOLDER / f"{name}.py").read_text("utf-8")) for name in _modules())
    return next((name for name, text in sources if verb in text and declares.search(text)), "")


def _modules() -> list[str]:
    present = {file.stem for file in _FOLDER.iterdir() if file.suffix == ".py"} - {"__init__"}
    return [*(name for name in _TITLES if name in present), *sorted(present - _TITLES.keys())]


def families() -> Iterator[tuple[str, list[Declaration]]]:
    """Every verb, under the headings of `--help`."""
    for name in _modules():
        module = import_module(f"{_PACKAGE}.{name}")
        if verbs := [verb for verb in _declared.values() if _homes[verb.verb] == name]:
            yield _TITLES.get(name) or str(module.__doc__).partition("\n")[0].rstrip("."), verbs


class _Modules(Mapping[str, str]):
    def __init__(self) -> None:
        self._all: dict[str, str] = {}

    def _loaded(self) -> dict[str, str]:
        self._all = self._all or {v.verb: _homes[v.verb] for _, some in families() for v in some}
        return self._all

    def __getitem__(self, verb: str) -> str:
        return self._loaded()[verb]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded())

    def __len__(self) -> int:
        return len(self._loaded())


MODULES: Mapping[str, str] = _Modules()
"""The module of every verb. To look in it is to import them all."""


def _unknown(typed: str) -> BadInput:
    from difflib import get_close_matches

    near = " or ".join(f"`{verb}`" for verb in get_close_matches(typed.lower(), MODULES, n=2))
    hint = f"Did you mean {near}?" if near else "`tracker --help` lists the commands."
    return BadInput(f"There is no command {quoted(typed)}.", hint)

"""Whether a command that is still being typed, or was refused, may hold a secret.

There is no entry to ask yet, so its words are matched to the verb's parameters as far as they go.
"""

import re
from collections.abc import Callable

from tracker.cli import catalogue
from tracker.language.arguments import COURSE_OR_NOTE, ENTRY, TO, WHY
from tracker.language.binding import Binding
from tracker.language.params import Argument, Param
from tracker.language.signature import REASON_MARK, Signature
from tracker.language.words import Word, looks_secret
from tracker.reading.view import View


def may_hold_secret(words: list[Word], table: Callable[[], View] | None) -> bool:
    """Whether an error or an echo must leave these words out. In doubt, it must."""
    if not words:
        return False
    if looks_secret(words[0].source) or _is_for_some_players(words):
        return True
    if _gives_secret_reason(words):
        return True
    named = _entries_named(words) if table else []
    if not (table and named):
        return False
    # A note or ruling on a secret entry is secret, even without --secret.
    view = table()
    numbers = (view.last if word == "last" else int(word) for word in named)
    return any(0 < number <= view.last and not view.sees(number) for number in numbers)


def _signature(verb: Word) -> Signature:
    is_known = verb.text.lower() in catalogue.MODULES
    return catalogue.find(verb.text).signature if is_known else Signature("", ())


def _is_for_some_players(words: list[Word]) -> bool:
    """Whether they give a mask or, with --to, the players who are told."""
    options = [given[0] for word in words if (given := word.option())]
    to_is_a_player = _signature(words[0]).options.get(TO.name, TO) is TO
    return any(name.startswith("--kn") or (name == TO.name and to_is_a_player) for name in options)


def _gives_secret_reason(words: list[Word]) -> bool:
    """Whether they give a reason to a verb that keeps it for the referee."""
    option = _signature(words[0]).options.get(WHY.name)
    return bool(option and option.secret and re.search(f"{REASON_MARK}|{WHY.name}", words[0].rest))


def _takes_entry(param: Param) -> bool:
    return param.value is ENTRY or param.value is COURSE_OR_NOTE


def _entries_named(words: list[Word]) -> list[str]:
    """The words that name an entry, as digits or "last". Past a mistake, any number may."""
    signature = _signature(words[0])
    params: list[Param] = [*signature.arguments, *signature.options.values()]
    if not any(map(_takes_entry, params)):
        return []
    named = []
    for param, word in Binding.so_far(signature, words[1:], lambda words: []):
        text = word.text.lower().rpartition("=")[2].lstrip("#")
        if isinstance(param, Argument) and param.takes == "command":
            named += _entries_named([one for one in words if one.start >= word.start])
        elif (not param or _takes_entry(param)) and (text == "last" or text.isdecimal()):
            named.append(text[:12])
    return named

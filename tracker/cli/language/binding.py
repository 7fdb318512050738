"""Matching a command's words to its parameters.

Click's own parser would take `-2` for an option, and cannot leave a closing TEXT as typed.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from tracker.cli.language.params import Argument, Option, Param
from tracker.cli.language.words import QUOTES, Word, looks_secret, spelled
from tracker.domain import limits
from tracker.domain.errors import BadInput, quoted
from tracker.domain.names import normalise

HIDDEN = "…"
_MOST_SWAPPED = 4
_UNSTORED = ("author", "referee")
_CAMPAIGN = ("--c", "--campaign")
_CAMPAIGN_FIRST = "Put -c before the command: `tracker -c NAME status`."


class Signature:
    """`lenient` hands unknown options on to an inner command."""

    def __init__(self, verb: str, params: Sequence[Param], lenient: bool = False) -> None:
        self.verb = verb
        self.lenient = lenient
        self.arguments = [param for param in params if isinstance(param, Argument)]
        self.options = {name: p for p in params if isinstance(p, Option) for name in p.opts}
        closing = [argument.takes in ("text", "command") for argument in self.arguments]
        self.closes_at = closing.index(True) if any(closing) else None

    def misuse(self, cause: str, hint: str = "") -> BadInput:
        usage = " ".join([self.verb, *(str(argument.metavar) for argument in self.arguments)])
        return BadInput(cause, hint or f"Usage: {usage}. See `{self.verb} --help`.")


class Binding:
    """`typed` holds what was given for each parameter, and `line` the command as it is stored."""

    def __init__(self, signature: Signature, words: list[Word]) -> None:
        self.signature = signature
        self._words = words
        self.typed: dict[Param, Any] = {}
        self.loose: list[Word] = []
        self.awaited: Option | None = None
        self._pieces = [signature.verb]
        for at, word in enumerate(words):
            if self.awaited:
                self._take_value(self.awaited, word)
            elif self._take_option(word):
                continue
            elif len(self.loose) == signature.closes_at and not signature.lenient:
                self._close(signature.arguments[-1], words[at:])
                break
            else:
                self.loose.append(word)
                self._pieces.append(spelled(word.text))

    @property
    def line(self) -> str:
        return " ".join(self._pieces)

    def reorderings(self) -> Iterator[list[Word]]:
        """The words of a short command in each order, in case they were swapped."""
        if len(self.loose) <= _MOST_SWAPPED:
            options = [word for word in self._words if word not in self.loose]
            yield from ([*order, *options] for order in permutations(self.loose))

    def _take_option(self, word: Word) -> bool:
        if not (given := word.option()):
            return False
        name, value = given
        signature = self.signature
        option = signature.options.get("--help" if word.text == "-h" else name)
        if not option:
            opens_text = len(self.loose) == signature.closes_at and word.text[:2] != "--"
            if signature.lenient or (opens_text and not looks_secret(word.text)):
                return False
            raise self._unknown(name)
        if option in self.typed and option.value and not option.multiple:
            raise signature.misuse(f"{name} is given twice.", "Give it once.")
        if option.key not in _UNSTORED:
            self._pieces.append(name)
        if not option.value:
            if value is not None:
                raise signature.misuse(f"{name} takes no value.")
            self.typed[option] = True
        elif value is None:
            self.awaited = option
        else:
            self._take_value(option, word._replace(text=value, quoted=True))
        return True

    def _unknown(self, name: str) -> BadInput:
        from difflib import get_close_matches

        if name == "--secret":
            hint = "Only `note`, `ruling`, `check` and `roll` can, and a character's reminder is."
            return BadInput(f"`{self.signature.verb}` cannot be secret.", hint)
        near = get_close_matches(name, self.signature.options, n=1, cutoff=0.75)
        hint = f"Did you mean {near[0]}?" if near else f"See `{self.signature.verb} --help`."
        if name in _CAMPAIGN:
            hint = _CAMPAIGN_FIRST
        return BadInput(f"`{self.signature.verb}` has no option {quoted(name)}.", hint)

    def _take_value(self, option: Option, word: Word) -> None:
        given = word.option()
        if given and (word.text.startswith("--") or given[0] in self.signature.options):
            raise self._valueless(option)
        self.awaited, value = None, word.value()
        self.typed[option] = [*self.typed.get(option, ()), value] if option.multiple else value
        if option.key not in _UNSTORED:
            self._pieces.append(HIDDEN if option.secret else spelled(value))

    def _valueless(self, option: Option) -> BadInput:
        name = option.opts[0]
        return BadInput(f"{name} needs a value.", f"Write {name} {option.metavar}.")

    def _close(self, argument: Argument, words: list[Word]) -> None:
        if argument.takes == "command":
            self.typed[argument] = words
            return
        text = words[0].rest
        if any(param.key == "help" for param in self.typed):
            raise BadInput("The text follows --help, so nothing was recorded.", "Reword it.")
        for part in normalise(text).split():
            given = Word(part.strip(f"{QUOTES}'()[].,;:!?*")).option()
            if given and given[0] in _CAMPAIGN:
                raise BadInput("The text holds -c, so nothing was recorded.", _CAMPAIGN_FIRST)
            if given and given[0] in self.signature.options:
                cause = f"The text holds the option {given[0]}, so nothing was recorded."
                raise BadInput(cause, "Put options before the text.")
            if given and given[0] == "--secret":
                raise self._unknown(given[0])
        self.typed[argument] = text
        self._pieces.append(text)

    def complete(self) -> None:
        """Share the loose words among the arguments, and refuse too few or too many."""
        signature, loose = self.signature, list(self.loose)
        if self.awaited:
            raise self._valueless(self.awaited)
        if len(loose) > limits.WORDS:
            raise BadInput(f"A command may have at most {limits.WORDS:,} words.", "Split it up.")
        for at, argument in enumerate(signature.arguments, 1):
            spare = len(loose) - (len(signature.arguments) - at)
            count = 1 if argument.takes == "one" else max(1, spare)
            taken, loose = loose[:count], loose[count:]
            if taken:
                self.typed[argument] = _gathered(argument, taken)
            elif argument.required and argument not in self.typed:
                raise signature.misuse(f"{argument.label} is missing.")
        if loose:
            cause = f"{quoted(loose[0].text)} is one word too many."
            raise signature.misuse(f"{cause} Words that belong together need double quotes.")


def _gathered(argument: Argument, words: list[Word]) -> Any:
    if argument.takes == "command":
        return words
    texts = [word.value() for word in words]
    return texts if argument.takes == "many" else " ".join(texts)

"""A verb's parameters, and the errors for words that do not fit them."""

import re
from collections.abc import Sequence
from itertools import takewhile

from tracker.domain.errors import BadInput, quoted
from tracker.language.params import Argument, Option, Param
from tracker.language.words import AS_TYPED, Word, resembled

REASON_MARK = "//"
"""At the prompt, what follows is a reason or, with no command, a note on the last entry."""

_NUMBERS = re.compile(r"[\d\s,.+-]+")
SECRET_OPTION = "--secret"
_CAMPAIGN = "--campaign"
_REASON = "--reason"
_MEANT_AS_REASON = "--for", "--because", "--why", "--note"
_WHAT_CAN = "Only `note`, `ruling`, `check`, `roll` and `add` can."
_CAMPAIGN_FIRST = "Put -c before the command: `tracker -c NAME status`."


class Signature:
    """A verb's arguments and options, and the errors for words that do not fit them.

    `lenient` hands unknown options on to an inner command. `closes_at` is the position of the
    argument that takes the rest of the line, if there is one.
    """

    def __init__(self, verb: str, params: Sequence[Param], lenient: bool = False) -> None:
        self.verb = verb
        self.lenient = lenient
        self.arguments = [param for param in params if isinstance(param, Argument)]
        self.options = {param.name: param for param in params if isinstance(param, Option)}
        closing = [argument.takes in ("text", "command") for argument in self.arguments]
        self.closes_at = closing.index(True) if any(closing) else None

    @property
    def usage(self) -> str:
        labels = (one.label if one.required else f"[{one.label}]" for one in self.arguments)
        return " ".join([self.verb, *labels])

    @property
    def may_skip_first(self) -> bool:
        """Whether an optional name comes before other arguments, as in `[ACTOR] TARGET`."""
        first = self.arguments[0] if self.arguments[1:] else None
        return bool(first and first.value.offer and not first.required)

    @property
    def may_begin_with_dice(self) -> bool:
        """Whether the first word may be a name or dice, as in `roll [NAME] NdS`."""
        return self.may_skip_first and not self.arguments[1].value.offer

    def arguments_for(self, words: list[Word]) -> list[Argument]:
        """The arguments that these positional words are for.

        An optional first one is skipped if the words before any roll only fill the required ones.
        """
        if self.may_skip_first:
            before_roll = list(takewhile(lambda word: not _NUMBERS.fullmatch(word.text), words))
            if len(before_roll) <= sum(argument.required for argument in self.arguments):
                return self.arguments[1:]
        return self.arguments

    def misuse(self, cause: str, hint: str = "") -> BadInput:
        """An error whose hint, unless one is given, is the verb's usage."""
        return BadInput(cause, hint or f"Usage: {self.usage}. See `{self.verb} --help`.")

    def argument_at(self, position: int) -> Argument | None:
        """The argument that the word in this position is for. A list takes all that follow."""
        for at, argument in enumerate(self.arguments):
            if at == position or argument.takes != "one":
                return argument
        return None

    def resembled(self, word: str) -> str:
        """The option that a word is or nearly is, counting --secret and --campaign. Or else ""."""
        return resembled(word, (*self.options, SECRET_OPTION, _CAMPAIGN))

    def stray(self, word: str, option: str) -> BadInput:
        """The error for closing text that holds an option, or a near miss of one."""
        what = f"the option {option}" if word == option else f"{word[:20]}, which is like {option}"
        if option in self.options:
            way = f"Put {option} before the text."
        elif option == _CAMPAIGN:
            way = _CAMPAIGN_FIRST
        else:
            way = f"`{self.verb}` cannot be secret."
        hint = f"{way} To keep the words as typed, put {AS_TYPED} before the text."
        error = BadInput(f"The text holds {what}, so nothing was recorded.", hint)
        error.secret = option in (SECRET_OPTION, "--to")
        return error

    def refuse_reason_mark(self, word: Word) -> None:
        """Refuse the prompt's `//` where it reaches a verb: in a shell or a script."""
        if word.text == REASON_MARK and not word.quoted and _REASON in self.options:
            cause = f"`{REASON_MARK}` gives a reason only at the prompt."
            raise BadInput(cause, f'Here, give {_REASON} "TEXT".')

    def unknown(self, name: str) -> BadInput:
        """The error for an option that this verb lacks, with what may have been meant."""
        near = self.resembled(name)
        if near == SECRET_OPTION and near not in self.options:
            return BadInput(f"`{self.verb}` cannot be secret.", _WHAT_CAN)
        hint = f"Did you mean {near}?" if near else f"See `{self.verb} --help`."
        if name in _MEANT_AS_REASON and _REASON in self.options:
            hint = f"Give {_REASON}, to say why it happened."
        if near == _CAMPAIGN or name == "--c":
            hint = _CAMPAIGN_FIRST
        elif self.closes_at is not None and self.arguments[-1].takes == "text":
            hint += f" To keep the words as typed, put {AS_TYPED} before the text."
        return BadInput(f"`{self.verb}` has no option {quoted(name)}.", hint)

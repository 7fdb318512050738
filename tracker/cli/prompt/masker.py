"""How much of a line may show with players looking on: while it is typed, and in its error.

The dots go only by what is public, so they cannot point at a secret.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain, takewhile

from msgspec.structs import replace

from tracker.cli import catalogue
from tracker.cli.prompt.shorthand import (
    OWN,
    as_note_on_last,
    is_bare_roll,
    split_reason,
    verbs_for,
)
from tracker.cli.secret_input import may_hold_secret
from tracker.domain.caching import cached_property
from tracker.domain.errors import TrackerError, in_command
from tracker.domain.names import begins
from tracker.domain.state import State
from tracker.domain.turns import turns
from tracker.language import arguments
from tracker.language.binding import HIDDEN, Binding
from tracker.language.params import Argument, Option, Param
from tracker.language.signature import REASON_MARK, Signature
from tracker.language.verbs.asks import ROLLER
from tracker.language.words import BARE_ROLL, QUOTES, Word, read_line
from tracker.reading.view import View

DOT = "•"

_NOT_TEXT = re.compile("N|ROLL|DICE|ENTRY.*")
_NO_NAME = re.compile(r"[\d\s,.+#-]*|(\d+d|d\d)[\d+-]*|last|session:\d*", re.IGNORECASE)
_PIECE = re.compile(r"\w+")
_NEAR_MISS = 0.75
_OTHER_SKILLS = (
    "acrobatics agility athletics awareness charisma climb constitution dexterity dodge endurance "
    "fight intelligence lore medicine perception reflex stealth strength survival swim wisdom"
)
"""Skills from other games that referees often check. Typed as a score, they are shown."""


class PromptMasker:
    """Hides, in typed lines and their errors, what the table may not read.

    It holds the table's view, so make a new one after each entry.
    """

    def __init__(self, table: View) -> None:
        self._view = table
        self._offered: dict[object, list[str]] = {}

    def commands(self, pasted: str) -> list[str]:
        """Split pasted text into lines. Secret text takes all the lines that follow it."""
        lines = pasted.split("\n")
        for at, line in enumerate(lines):
            if self._opens_secret_text(line):
                return [*lines[:at], "\n".join(lines[at:])]
        return lines

    def shown(self, typed: str) -> str:
        """The same text, with a dot for each letter that players may not read."""
        return "\n".join(map(self._shown, self.commands(typed)))

    def censor(self, error: TrackerError, line: str) -> None:
        """Change an error so that it says "(word 3)" in place of each word that is not public."""
        secret = self._is_secret(line)
        # Before any secret is recorded, a name or a number is no risk.
        has_dots = self._view.has_secrets() and self.shown(line) != line
        if error.where or not (secret or error.secret or has_dots):
            return
        shown = _PIECE.findall(self.shown(line))
        typed = list(map(_PIECE.findall, line.split()))

        def told(quote: re.Match[str]) -> str:
            for piece in _PIECE.findall(quote[1]) or [""]:
                if piece not in shown and (secret or not _is_misspelt_keyword(piece)):
                    if in_command(quote):
                        return HIDDEN
                    places = (f"(word {n})" for n, word in enumerate(typed, 1) if piece in word)
                    return next(places, "(hidden)")
            return quote[0]

        error.cause = re.sub("‹(.*?)›", told, error.cause)
        error.hint = re.sub("‹(.*?)›", told, error.hint)
        if error.cause.startswith("No character") and "‹" not in error.cause:
            error.hint += " A true name must be typed whole, and no view takes one."
        error.secret = False

    def refused(self, line: str, error: TrackerError) -> str:
        """A refused line as it is echoed: in dots, but for options and what the error quotes."""
        shown = self.shown(line)
        if error.secret or error.where or self._is_secret(line):
            return shown
        params = (param for verb in catalogue.MODULES for param in catalogue.find(verb).params)
        told = {param.name for param in params if isinstance(param, Option)}
        told.update(re.findall("‹(.*?)›", error.cause))

        def echoed(word: re.Match[str]) -> str:
            return word[0] if word[0] in told else shown[word.start() : word.end()]

        return re.sub(r"\S+", echoed, line)

    def _shown(self, command: str) -> str:
        try:
            words = read_line(command)
        except TrackerError:
            return _dots(command)
        if not words:
            return command
        first = words[0]
        source = first.source
        shown = source[: self._hidden_from(words)]
        if not (verbs_for(first.text) or is_bare_roll(words)):
            # The mistyped verb may be a true name, but the public names after it may show.
            names = takewhile(self._is_public_name, words[1:])
            shown += _dots(source[first.start : first.end])
            shown += source[first.end : max((name.end for name in names), default=0)]
        if self._is_secret(source):
            # Words typed before a late --secret are hidden too. The option itself may show.
            ends = [word.start for word in words[1:] if not word.option()]
            ends += [word.end for word in words if self._is_secret(source[: word.end])]
            shown = "".join(shown[: min(ends, default=None)].partition("=")[:2])
        return command.replace(source, shown + _dots(source[len(shown) :]), 1)

    def _is_secret(self, command: str) -> bool:
        try:
            words = read_line(command)
        except TrackerError:
            return True
        if words and words[0].text == REASON_MARK:
            words = as_note_on_last(words[0])
        elif words and (verbs := verbs_for(words[0].text)):
            words[0] = replace(words[0], text=verbs[0])
        return may_hold_secret(words, lambda: self._view)

    def _opens_secret_text(self, line: str) -> bool:
        with suppress(TrackerError):
            if (words := read_line(line)) and self._is_secret(line):
                ends_in_text = _signature(words[0]).closes_at is not None
                return ends_in_text or "reminder" in line.lower().split()[:5]
        return False

    def _hidden_from(self, words: list[Word]) -> int:
        """The offset of the first word that may be a true name or a hidden number."""
        words, _ = split_reason(words)
        first = words[0]
        end = len(first.source)
        if is_bare_roll(words):
            return first.start if self._roll_is_hidden() else end
        if not verbs_for(first.text):
            return first.start
        signature = _signature(first)
        names = list[int]()
        # An `add` may yet end in --secret, and a verb that is in doubt may take a hidden roll.
        hidden = signature.verb in ("add", "")
        after_name = False
        for param, word in Binding.so_far(signature, words[1:], self._view.resolver.whole_names):
            takes = param.takes if isinstance(param, Argument) else "one"
            is_name = not param or _is_for_a_name(param)
            # With an actor left out, a word belongs to a later argument than it seems to.
            meant = [param, *signature.arguments] if signature.may_skip_first else [param]
            if takes == "command" and not word.text[:1].isdigit():
                return self._hidden_from([later for later in words if later.start >= word.start])
            if takes == "text":
                break
            if is_name and not _NO_NAME.fullmatch(word.text):
                if signature.verb == "add" or not self._is_public(word.text, meant):
                    return word.start
                # A roll belongs to the first name, but an award belongs to every name in a list.
                names.append(self._character(word.text))
                hidden |= (takes == "many" or len(names) == 1) and self._is_hidden(names[-1])
            elif (
                hidden
                or self._is_rolled_unseen(signature, names)
                or not (_is_free_text(param, after_name) or self._is_public(word.text, meant))
            ):
                return word.start
            elif param and param.value is arguments.ENTRY:
                hidden = signature.verb == "fix" and self._holds_hidden_scores(word.text)
            after_name = is_name
        return end

    @cached_property
    def _names(self) -> list[str]:
        state = self._view.state
        cast = state.cast.scan().values()
        disputes = state.disputes.scan().values()
        return [who.name for who in cast] + [dispute.name for dispute in disputes] + ["table"]

    def _offers(self, param: Param | None) -> list[str]:
        """What completion would offer. Where there is no parameter, that is a verb."""
        if not param:
            return list(catalogue.MODULES)
        if param.value and param.value.name in ("ENTRY", "ENTRY|session:N"):
            return ["last", "session:"]
        offer = param.value.offer if param.value else None
        if offer and offer not in self._offered:
            self._offered[offer] = list(offer(self._view.state))
        return self._offered.get(offer, [])

    def _is_public(self, typed: str, params: Sequence[Param | None]) -> bool:
        """Whether it is a number, or the start of a public name or of a choice for these."""
        if any(param and param.value is arguments.EFFECT for param in params):
            return bool(re.fullmatch(BARE_ROLL, typed))
        start = typed.strip(QUOTES).partition("/")[0]
        is_score = any(param and param.key == "score" for param in params)
        skills = _OTHER_SKILLS.split() if is_score else []
        words = chain(self._names, *map(self._offers, params), skills)
        return bool(_NO_NAME.fullmatch(start)) or any(begins(start, word) for word in words)

    def _is_public_name(self, word: Word) -> bool:
        return not _NO_NAME.fullmatch(word.text) and any(begins(word.text, n) for n in self._names)

    def _character(self, typed: str) -> int:
        try:
            return self._view.resolver.look_up(typed.strip(QUOTES))
        except TrackerError:
            return 0

    def _is_hidden(self, who: int) -> bool:
        return bool(self._view.state.cast.find(who) and self._view.scores_hidden(who))

    def _is_rolled_unseen(self, signature: Signature, names: list[int]) -> bool:
        """Whether the actor is left out, and whoever is up has hidden scores."""
        values = [argument.value for argument in signature.arguments]
        if signature.verb == "roll" or not (signature.may_skip_first and arguments.ROLL in values):
            return False
        left_out = sum(map(bool, names)) < values.count(arguments.CHARACTER) + values.count(ROLLER)
        return left_out and self._is_hidden(turns(self._view.state).up)

    def _roll_is_hidden(self) -> bool:
        """Whether a bare roll may be that of a character whose scores are hidden.

        That is so if one owes a roll, or if the table knows of no roll that is owed and no attack.
        """
        state = self._view.state
        owing = [owed.character for owed in state.owing()]
        return any(map(self._is_hidden, owing)) or not (owing or state.scene.attack)

    def _holds_hidden_scores(self, typed: str) -> bool:
        digits = typed.lstrip("#")
        last = self._view.last
        number = int(digits[:12]) if digits.isdecimal() else last
        return 0 < number <= last and any(map(self._is_hidden, self._view.entry(number).head.about))


def _signature(word: Word) -> Signature:
    """The signature of the verb that a word means, or an empty one if it could mean several."""
    verbs = verbs_for(word.text)
    if len(verbs) == 1 and verbs[0] not in OWN:
        return catalogue.find(verbs[0]).signature
    return Signature("", ())


def _is_for_a_name(param: Param) -> bool:
    value = param.value
    is_offered = value and value.offer and re.search("NAME|DISPUTE|PLATFORM", value.name)
    return bool(is_offered) or param.key == "player"


def _is_free_text(param: Param | None, after_name: bool) -> bool:
    """Whether a word for this parameter is free text, which may show.

    An argument straight after a name is not, since it may be the rest of a longer, true name.
    """
    if not param or not param.value or (after_name and isinstance(param, Argument)):
        return False
    return not (param.value.offer or _NOT_TEXT.fullmatch(param.value.name))


def _is_misspelt_keyword(typed: str) -> bool:
    """Whether a word is a near miss of a verb, or of a choice that every campaign has.

    A near miss of a public name does not count, since a true name may be one.
    """
    values = (param.value for verb in catalogue.MODULES for param in catalogue.find(verb).params)
    blank = State()
    choices = (word for value in values if value and value.offer for word in value.offer(blank))
    keywords = {*catalogue.MODULES, *choices}
    return typed.isalpha() and bool(get_close_matches(typed, keywords, cutoff=_NEAR_MISS))


def _dots(text: str) -> str:
    return re.sub(r"\S", DOT, text)

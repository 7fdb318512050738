"""The line reader: a typed line, or a shell's arguments, as words."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from difflib import get_close_matches
from itertools import dropwhile

from msgspec import Struct

from tracker.domain import limits, values
from tracker.domain.errors import BadInput
from tracker.domain.names import DASHES, invisible, visible

QUOTES = '"“”„‟'

BARE_ROLL = r"(?i)[\d\s,]+|([gbr\s,]|green|blue|red)+"

AS_TYPED = "--"
"""After this word, nothing is an option."""

_IN_QUOTES = f"(?:[^{QUOTES}]++|" + "|".join(quote * 2 for quote in QUOTES) + ")*+"
_WORD = rf"([{DASHES}]++[\w-]+=)?[{QUOTES}]({_IN_QUOTES})[{QUOTES}](?!\S)|\S+"
_BARE_WORD = re.compile(r"\S+")
_QUOTE = re.compile(f"[{QUOTES}]")
_OPTION = rf"(?is)[{DASHES}]+([a-z][a-z-]*)(?:=(.*))?"
_MINUS = rf"[{DASHES}](?=\d+$)"
_SECRETIVE = rf"(?i)(?:(?<!\w)|-)[{DASHES}](?:sec|rem(?!em))"
_PROSE = r"(?i)\s*(tracker\s+)?(note|ruling|challenge|uphold|overturn|session|tension|search)\s"


class Word(Struct, frozen=True, gc=False):
    """One word of a line, without its quotes. It begins at `start` in the line `source`.

    `unclosed` says that it opens a quote which is never closed.
    """

    text: str
    source: str = ""
    start: int = 0
    quoted: bool = False
    unclosed: bool = False

    @property
    def rest(self) -> str:
        """The line from this word on, exactly as typed."""
        return self.source[self.start :]

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def option(self) -> tuple[str, str | None] | None:
        """Its name and any `=value`, if it is an option. Any dash counts: editors replace --."""
        if (
            self.quoted
            or self.text[:1] not in DASHES
            or not (match := re.fullmatch(_OPTION, self.text))
        ):
            return None
        return f"--{match[1].lower()}", match[2]

    def value(self) -> str:
        """Its text, with any dash before a number as a minus. Refuses an unclosed quote."""
        if self.unclosed:
            raise BadInput("A double quote is not closed.", "Close it, with a space after.")
        text = self.text
        return "-" + text[1:] if text[:1] in DASHES and re.match(_MINUS, text) else text


def read_line(line: str) -> list[Word]:
    """The words of a script's or the prompt's line. A comment has none."""
    _check(line)
    line = line.strip()
    if not line[:1].isascii():
        line = "".join(dropwhile(lambda letter: letter.isspace() or invisible(letter), line))
    if line.startswith("#"):
        return []
    words = _split(line)
    return words[1:] if len(words) > 1 and words[0].text.lower() == "tracker" else words


def _split(line: str) -> list[Word]:
    if not _QUOTE.search(line):
        return [Word(match[0], line, match.start()) for match in _BARE_WORD.finditer(line)]
    words = []
    for match in re.finditer(_WORD, line):
        option, in_quotes = match.groups()
        if in_quotes is None:
            words.append(Word(match[0], line, match.start(), unclosed=_opens_quote(match[0])))
        else:
            text = (option or "") + _unquoted(in_quotes)
            words.append(Word(text, line, match.start(), quoted=not option))
    return words


def shell_words(arguments: Sequence[str]) -> list[Word]:
    """The arguments that a shell has already split, as words."""
    line = " ".join(arguments)
    start = 0
    words = []
    _check(line)
    for argument in arguments:
        words.append(Word(argument, line, start))
        start += len(argument) + 1
    return words


def spelled(text: str, always: bool = False) -> str:
    """A value as one word, quoted if needed to read back the same."""
    plain = text.isalnum() or not (
        re.search(r"^$|\s", text) or _opens_quote(text) or text == AS_TYPED or Word(text).option()
    )
    if plain and not always:
        return text
    return '"' + re.sub(f"[{QUOTES}]", r"\g<0>\g<0>", text) + '"'


def _unquoted(text: str) -> str:
    return re.sub(rf"([{QUOTES}])\1", r"\1", text)


def resembled(word: str, options: Collection[str]) -> str:
    """The option that a word is, or nearly is: its start, its initial or a misspelling."""
    if not (given := Word(word).option()):
        return ""
    name = given[0]
    if name in options:
        return name
    suspects = sorted(options, key=lambda option: option != "--secret")
    if word[0] != "-":
        # A long dash usually begins prose, as in "—a friend", so only --secret is matched there.
        suspects = [option for option in suspects if option == "--secret"]
    for option in suspects:
        if option.startswith(name):
            return option
    near = get_close_matches(name[2:], [option[2:] for option in suspects], n=1, cutoff=0.75)
    return f"--{near[0]}" if near else ""


def dashed_words(text: str) -> list[str]:
    """The words of a text that begin with a dash, without the punctuation around them."""
    if text.isascii() and "-" not in text:
        return []
    seen = visible(unicodedata.normalize("NFKC", text))
    words = (word.strip(f"{QUOTES}'‘’`()[].,;:!?*") for word in seen.split())
    return [word for word in words if word and word[0] in DASHES]


def looks_secret(line: str) -> bool:
    """Whether a line may hold a secret. It errs towards yes, since the line may be mistyped."""
    names_reminder = "remind" in line.lower() and not re.match(_PROSE, line)
    if names_reminder or re.search(_SECRETIVE, line):
        return True
    return any(resembled(word, ("--secret",)) for word in dashed_words(line))


def _opens_quote(text: str) -> bool:
    before, equals, after = text.partition("=")
    value = after if equals and before[:1] in DASHES else text
    return bool(value) and value[0] in QUOTES


def _check(line: str) -> None:
    if len(line) > limits.LINE:
        raise BadInput(f"A line may have at most {limits.LINE:,} characters.", "Split it up.")
    values.require_text(line)

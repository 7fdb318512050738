"""Completion in a shell, with fixes for Click's bash, zsh and PowerShell scripts."""

import os
import re
from contextlib import closing

import click
from click.shell_completion import (
    BashComplete,
    CompletionItem,
    PowerShellComplete,
    ZshComplete,
    add_completion_class,
)

from tracker.cli import catalogue
from tracker.cli.console import Console
from tracker.cli.prompt.completion import Completer
from tracker.domain.errors import TrackerError
from tracker.domain.names import bare, begins
from tracker.language.words import shell_words


def suggestions(ctx: click.Context, words: list[str], begun: str) -> list[CompletionItem[str]]:
    if _takes_a_file(words, begun):
        return [CompletionItem(begun, type="file")]
    with closing(Console(ctx.find_root().params.get("campaign"), "completion")) as console:
        try:
            found = list(Completer(console).suggest(shell_words(words), begun))
        except TrackerError:
            return []
    return [
        CompletionItem(_completion_of(begun, text), help=remark or None) for text, remark in found
    ]


def _takes_a_file(words: list[str], begun: str) -> bool:
    """Whether the word being typed is a file's name, which the shell completes by itself."""
    signature = catalogue.find(words[0]).signature
    if begun.startswith("-"):
        return False
    option = signature.options.get(words[-1])
    params = [option] if option and option.value else signature.arguments[:1]
    return any(param.value and param.value.name == "FILE" for param in params)


def _completion_of(begun: str, name: str) -> str:
    """The text that completes `begun`: the name, or that later word of it which `begun` starts.

    A shell keeps what was typed, so it cannot be given a name that starts otherwise.
    """
    if bare(name).startswith(bare(begun)):
        return name
    return next((word for word in name.split() if begins(begun, word)), name)


@add_completion_class
class Bash(BashComplete):
    """Escapes each completion. Bash inserts it as it is given, so O'Brien would open a quote."""

    def format_completion(self, item: CompletionItem[str]) -> str:
        begun = os.environ["COMP_WORDS"].split("\n")[-1]
        if item.type != "plain" or begun.startswith(('"', "'")):
            return super().format_completion(item)
        # Click's script reads the line without -r, which takes one backslash of two.
        return "plain," + re.sub(r"[^\w@%+=:,./\x80-\U0010ffff-]", r"\\\\\g<0>", item.value)


@add_completion_class
class Zsh(ZshComplete):
    """Loads zsh's completion system first, since a zsh that nobody has set up lacks `compdef`."""

    source_template = ZshComplete.source_template.replace(
        "\n", "\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }\n", 1
    )


@add_completion_class
class PowerShell(PowerShellComplete):
    """Quotes each completion that needs it, since PowerShell replaces any opening quote too."""

    def format_completion(self, item: CompletionItem[str]) -> str:
        if item.type != "plain" or re.fullmatch(r"[\w%+=:./-]+", item.value):
            return super().format_completion(item)
        # Click reads the line back by POSIX rules, which would lose the apostrophe of 'O''Brien'.
        escaped = re.sub('[`$"“”„]', r"`\g<0>", item.value)
        return super().format_completion(CompletionItem(f'"{escaped}"', help=item.help))

"""What Click's completion leaves undone in bash and zsh."""

import os
import re

from click.shell_completion import BashComplete, CompletionItem, ZshComplete, add_completion_class


@add_completion_class
class Bash(BashComplete):
    """Bash inserts a word as it is given, so O'Brien would open a quote."""

    def format_completion(self, item: CompletionItem[str]) -> str:
        begun = os.environ["COMP_WORDS"].split("\n")[-1]
        if item.type != "plain" or begun.startswith(('"', "'")):
            return super().format_completion(item)
        # Click's script reads the line without -r, which takes one backslash of two.
        return "plain," + re.sub(r"[^\w@%+=:,./\x80-\U0010ffff-]", r"\\\\\g<0>", item.value)


@add_completion_class
class Zsh(ZshComplete):
    """A zsh that nobody has set up has no `compdef`."""

    source_template = ZshComplete.source_template.replace(
        "\n", "\n(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }\n", 1
    )

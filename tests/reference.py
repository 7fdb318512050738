"""The command reference: `python -m tests.reference` writes docs/commands.md from the CLI."""

from tests.referee import PROJECT
from tracker.cli import catalogue
from tracker.cli.recording import Recording
from tracker.cli.verb import Viewing
from tracker.language.params import Option

PAGE = PROJECT / "docs" / "commands.md"

_OPENING = """# Commands

This page is generated from the program by `python -m tests.reference`. A command is the same after
`tracker` in a shell, at the `play` prompt and in a script. [Typing commands](scripts.md) explains
names, dice and quotes.

| option | for | meaning |
| --- | --- | --- |
| `-c NAME\\|PATH\\|URL` | `tracker`, before the command | The campaign. Else `TRACKER_CAMPAIGN`, else the only one in `./campaigns/`. |
| `--author NAME` | every command | Who records. Else `TRACKER_AUTHOR`, else your user name. |
| `--referee` | every command | Show secrets. |
| `--reason TEXT` | commands marked *records* that do not end in TEXT | Why it happened. It is told with the entry. |
| `--force REASON` | commands marked *records* | Go ahead against the rules, as a ruling. |
| `--format table\\|markdown\\|csv\\|json` | commands marked *view* | How to print it. |
| `--at ENTRY\\|session:N` | commands marked *view* | As the table saw it at that point. |
| `--player NAME` | commands marked *view* | As that player sees it. |
| `--output FILE` | commands marked *view* | Write it to a file. The ending (`.csv`, `.md`, `.json`, `.txt`) gives the format, and an existing file needs `--overwrite`. |
"""  # noqa: E501
_MARKS = {"Recording": " *(records)*", "Viewing": " *(view)*"}
_COMMON = {
    "Recording": ("force", "why"),
    "Viewing": ("format", "at", "player", "output", "overwrite"),
}


def _verb(verb):
    sort = next((s.__name__ for s in (Recording, Viewing) if isinstance(verb, s)), "")
    usage = verb.signature.usage
    summary, more = verb.summary, verb.help.removeprefix(verb.summary)
    text = " ".join(f"{summary}{_MARKS.get(sort, '')} {more}".split())
    common = ("help", "referee", "author", *_COMMON.get(sort, ()))
    options = [
        f"- `{param.usage}`: {param.help}"
        for param in verb.params
        if isinstance(param, Option) and param.key not in common
    ]
    parts = f"### `{usage}`", text, "\n".join(options), f"    tracker {verb.example}"
    return "\n\n".join(filter(None, parts))


def reference():
    parts = [_OPENING.rstrip()]
    for title, verbs in catalogue.families():
        parts += [f"## {title}", *map(_verb, verbs)]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")

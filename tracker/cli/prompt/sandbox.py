"""`play --sandbox`: a throwaway copy, and the offer to keep what was played."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from tracker import REFEREE, copies
from tracker.cli.console import Console
from tracker.cli.output.failure import report
from tracker.domain.errors import BadInput, TrackerError
from tracker.language.words import Word, spelled
from tracker.presentation.narration.script import as_script
from tracker.presentation.page import Line, entries

_ABOUT_THE_CAMPAIGN = ("serve", "backup", "export", "restore", "rebuild", "wiki")
_SCRIPT = "sandbox.txt"


def refuse_outside_effects(words: list[Word]) -> None:
    """Refuse to copy or serve a sandbox, or to overwrite what may be the real campaign."""
    overwrites = any((word.option() or ("",))[0] == "--overwrite" for word in words)
    if overwrites or words[0].text in _ABOUT_THE_CAMPAIGN:
        what = "--overwrite" if overwrites else f"`{words[0].text}`"
        raise BadInput(f"{what} cannot be used in a sandbox.", "Leave it first, with `quit`.")


@contextmanager
def sandboxed(console: Console) -> Iterator[None]:
    real = console.locate()
    console.close()
    with copies.sandbox(real) as copy:
        try:
            console.location = copy
            start = console.campaign.last
            yield
            view = console.campaign.view(audience=REFEREE)
            script = "".join(f"{line}\n" for line in as_script(view, start))
            has_masks = bool(view.unknown_names())
        finally:
            console.close()
            console.location = real
    console.say([Line("The sandbox is gone, and the campaign is as it was.")])
    if script:
        with suppress(click.Abort):
            _offer(console, real, script, view.last - start, has_masks)


def _offer(console: Console, location: str, script: str, played: int, has_masks: bool) -> None:
    question = f"Save its {entries(played)} as a script? Give a file name, or Enter for no"
    while name := click.prompt(question, "", show_default=False).strip():
        if name.lower() in ("n", "no"):
            return
        if name.lower() in ("y", "yes"):
            name = click.prompt("File", _SCRIPT)
        try:
            with copies.output_file(location, copies.at_home(name)) as draft:
                draft.write_text(script, encoding="utf-8")
        except (TrackerError, OSError) as error:
            if isinstance(error, TrackerError):
                error.hint = "Give another name."
            report(error)
            continue
        # The script has true names, which may mean someone else to the table.
        run = f"run {spelled(name)} --referee" if has_masks else f"run {spelled(name)}"
        saved = f"Saved, with its dice and any secrets. `{run}` records it."
        console.say([Line(saved)])
        return

"""The campaign's wiki."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tracker.cli.arguments import FILE
from tracker.cli.output.outfile import output_file
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.copies import is_url
from tracker.domain.errors import BadInput
from tracker.language.params import Argument, Option, literal
from tracker.presentation.page import Line, count
from tracker.presentation.wiki.folder import KEPT, Folder
from tracker.presentation.wiki.gathering import Gathered
from tracker.presentation.wiki.pages import Pages


@action(
    "wiki notes/kittiwake",
    Argument("path", FILE, "FOLDER"),
    Option("--player", literal("NAME", str), "With the secrets that this player was told."),
    places=("shell", "prompt"),
)
def wiki(request: Request, path: Path) -> None:
    """Write the story as linked Markdown, for Obsidian or a Git host.

    Run it again to bring the folder up to date. It keeps your own files, and what you write below
    the marked line of a page.
    """
    if is_url(str(path)):
        raise BadInput("That is an address, and a folder is needed.", "Give a path.")
    console, view = request.console, request.view
    new_file = partial(output_file, console, overwrite=True)
    folder = Folder(path, view.campaign, view.audience, new_file)
    pages = Pages(Gathered(view, console.progress), folder.names)

    def texts() -> Iterator[tuple[str, str]]:
        for done, page in enumerate(pages):
            console.progress(done, len(pages.paths))
            yield page.key, str(page)

    done = folder.update(pages.paths, texts())
    said = f"Wrote {count(done['written'], 'page')} in {path}."
    said += "".join(f" {done[how]:,} {how}." for how in ("unchanged", "removed") if done[how])
    lines = [Line(said + " It holds secrets." * bool(view.referee or view.audience.player))]
    if done["kept"]:
        gone = count(done["kept"], "page")
        lines.append(Line(f"What you wrote on {gone} now gone is in {path / KEPT}.", tone="alert"))
    console.say(lines)

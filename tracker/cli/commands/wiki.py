"""The campaign's wiki."""

from pathlib import Path

from tracker import copies
from tracker.cli.arguments import FILE
from tracker.cli.request import Request
from tracker.cli.verb import action
from tracker.domain.errors import BadInput
from tracker.language.params import Argument, Option, literal
from tracker.presentation.page import Line, count
from tracker.presentation.wiki.folder import KEPT, Folder
from tracker.presentation.wiki.gathering import Gathered
from tracker.presentation.wiki.marked import digest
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
    if copies.is_url(str(path)):
        raise BadInput("That is an address, and a folder is needed.", "Give a path.")
    console = request.console
    view = request.view
    location = console.locate()
    folder = Folder(path, view, copies.folder_writer(location, path))
    pages = Pages(Gathered(view, console.progress), folder.names)
    lines = []
    if unhashed := [page.top for page in folder.found if not page.mark.lines]:
        # Without hashes, the user's edits cannot be told from text that has since been concealed.
        # So these pages are saved in a private file, and not in the wiki.
        saved = copies.private_path(location, f"wiki-{digest(str(unhashed))}.md")
        with copies.private_file(saved) as draft:
            draft.write_text("\n\n".join(unhashed), encoding="utf-8", errors="surrogateescape")
        lines.append(Line(f"In case you had edited them, the last release's pages are in {saved}."))
    done = folder.update(pages, console.progress)
    said = f"Wrote {count(done['written'], 'page')} in {path}."
    said += "".join(f" {done[how]:,} {how}." for how in ("unchanged", "removed") if done[how])
    said += request.edition()
    if done["kept"]:
        moved = f"What you wrote on {count(done['kept'], 'page')} has moved to {path / KEPT}."
        lines.append(Line(moved, tone="alert"))
    console.say([Line(said), *lines])

"""The wiki's folder: bringing its pages up to date, and never losing what the user wrote."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tracker.domain.errors import Refusal
from tracker.presentation.wiki.marked import (
    Found,
    PageMark,
    digest,
    page_top,
    read_page,
    title_hash,
)
from tracker.presentation.wiki.pages import FOLDERS, Pages
from tracker.presentation.wiki.writing import FileNames
from tracker.reading.view import View

KEPT = "kept"
"""The folder that takes the user's text when its page is removed.

Its files are named by key, since the page's name may itself be a secret now.
"""

_GONE = "The page that this was written on is no longer in the wiki.\n"
_EDITED = "This was written above the marked line of a page, where `tracker wiki` writes.\n"


class Folder:
    """The files of a wiki on disk. Refuses a folder that holds another campaign's wiki.

    It also refuses to add secrets to an edition that lacks them. A file without a marked line is
    the user's own. `save` writes a file whole or not at all.
    """

    def __init__(self, root: Path, view: View, save: Callable[[Path, bytes], None]) -> None:
        self._root = root
        self._save = save
        self._campaign = view.seal(0)[:16]
        player = f"player-{view.audience.player}" if view.audience.player else "table"
        self._edition = "referee" if view.referee else player
        self._done = Counter[str]()
        files = {path: read_page(root, path) for path in self._files()}
        self.found = [page for page in files.values() if page]
        self.names = FileNames(path for path, page in files.items() if not page or _is_kept(page))
        hint = "Pick another folder."
        for mark in (page.mark for page in self.found):
            # Releases before 3 knew a campaign only by its name.
            if mark.campaign not in (self._campaign, digest(view.campaign)):
                raise Refusal(f"{root} holds the wiki of another campaign.", hint)
            if self._edition != "table" and mark.edition not in (self._edition, "referee"):
                whose = "the table's" if mark.edition == "table" else "a player's"
                cause = f"{root} holds {whose} edition, and this one would add secrets to it."
                raise Refusal(cause, hint)

    def _files(self) -> Iterator[str]:
        for name in ("", *FOLDERS, KEPT):
            folder = self._root / name
            if (name and folder.is_symlink()) or (folder.exists() and not folder.is_dir()):
                raise Refusal(f"{folder} is a file or a link.", "Move it, or pick another folder.")
            if folder.exists():
                yield from sorted(f"{name}/{file.name}".lstrip("/") for file in folder.iterdir())

    def update(self, pages: Pages, progress: Callable[[int, int], None]) -> Counter[str]:
        """Write the pages that changed, and remove those that are gone.

        Returns how many were written, unchanged and removed, and how many files are new in `kept`.
        """
        staying: dict[str, Found] = {}
        returning: dict[str, list[Found]] = {}
        # The user's text is always on disk: it is set aside first, and that file is deleted last.
        for page in self.found:
            key = page.mark.key
            is_current = _is_current(page, pages)
            if is_current and pages.paths[key] == page.path:
                staying[key] = page
            elif kept := self._set_aside(page):
                if is_current:
                    returning.setdefault(key, []).append(kept)
                elif not _is_kept(page):
                    self._done["kept"] += 1
            if not (is_current or _is_kept(page)):
                self._done["removed"] += 1
        for done, new in enumerate(pages):
            progress(done, len(pages.paths))
            path = pages.paths[new.key]
            asides = returning.get(new.key, [])
            # It is read again, since the user may have been writing meanwhile.
            old = read_page(self._root, path) if new.key in staying else None
            written = self._write(path, new.key, title_hash(new.title), str(new), old, *asides)
            self._done["written" if written else "unchanged"] += 1
            for aside in asides:
                (self._root / aside.path).unlink()
        if returning:
            with suppress(OSError):  # It stays if anything is left in it.
                (self._root / KEPT).rmdir()
        return self._done

    def _set_aside(self, page: Found) -> Found | None:
        """Remove a page. Gives the one in `kept` that has the user's text, if there was any."""
        key = page.mark.key
        path = page.path
        if page.below.strip() or page.properties or _is_kept(page):
            path = path if _is_kept(page) else self.names.new(KEPT, key)
            self._write(path, key, page.mark.title or "-", _GONE, page)
        else:
            self._keep_edits(key, page.edits)
        if not _is_kept(page):
            (self._root / page.path).unlink()
        return read_page(self._root, path)

    def _write(self, path: str, key: str, title: str, text: str, *old: Found | None) -> bool:
        """Write a page with what the user had on the `old` ones.

        Returns False if it is up to date.
        """
        sources = [page for page in old if page]
        mark = PageMark(key, self._edition, self._campaign, digest(path), title)
        top, clashing = page_top(text, mark, [one for page in sources for one in page.properties])
        if [(page.path, page.top) for page in sources] == [(path, top)]:
            return False
        self._keep_edits(key, [*clashing, *(line for page in sources for line in page.edits)])
        # A run that was cut short may have left the same text in two places.
        below = b"".join(dict.fromkeys(page.below for page in sources if page.below.strip()))
        self._save(self._root / path, top.encode(errors="surrogateescape") + (below or b"\n"))
        return True

    def _keep_edits(self, key: str, lines: list[str]) -> None:
        if lines:
            text = "\n".join([_EDITED, *lines, ""]).encode(errors="surrogateescape")
            self._save(self._root / self.names.new(KEPT, f"{key} edits"), text)
            self._done["kept"] += 1


def _is_kept(page: Found) -> bool:
    return page.path.startswith(f"{KEPT}/")


def _is_current(page: Found, pages: Pages) -> bool:
    """Whether a page on disk is about something that the wiki still has a page for.

    Titles are compared too, since in a diverged copy of the campaign a key may mean someone else.
    """
    key = page.mark.key
    title = page.mark.title
    if key in pages.titles and title not in ("", "-"):
        return title in map(title_hash, pages.titles[key])
    return key in pages.paths

"""The wiki's folder: which files are its pages, and bringing those up to date.

A page ends in a marked line, which says what it is and where it was put. So any other file, a
copy of a page too, is the user's own, and no list of pages can fall out of step.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tracker.domain.errors import Refusal
from tracker.presentation.wiki.filenames import FileNames
from tracker.presentation.wiki.pages import FOLDERS
from tracker.secrecy.audience import Audience

KEPT = "kept"
"""Where the user's text goes when its page does. The page's name may itself be a secret now."""

_GONE = "The page that this was written on is no longer in the wiki.\n"
_MARK = "<!-- Write below this line, and `tracker wiki` keeps it. {} {} {} {} -->"
_MARKED = re.compile(
    b"^" + re.escape(_MARK).replace(r"\{\}", r"([\w-]+)").encode(), flags=re.MULTILINE
)


class Found(NamedTuple):
    """A page as it is on disk. `below` is what follows its marked line."""

    path: str
    key: str
    edition: str
    campaign: str
    above: str
    below: bytes


def _digest(text: str | bytes) -> str:
    data = unicodedata.normalize("NFC", text).encode() if isinstance(text, str) else text
    return sha256(data).hexdigest()


class Folder:
    """`new_file` yields a draft that takes the place of a path."""

    def __init__(
        self,
        root: Path,
        campaign: str,
        audience: Audience,
        new_file: Callable[[Path], AbstractContextManager[Path]],
    ) -> None:
        self._root = root
        self._campaign = _digest(campaign)[:6]
        player = f"player-{audience.player}" if audience.player else "table"
        self._edition = "referee" if audience.referee else player
        self._new_file = new_file
        self._found: list[Found] = []
        own = []
        for path in self._files():
            if page := self._read(path):
                self._found.append(page)
            else:
                own.append(path)
        self.names = FileNames(own)
        self._check()

    def _files(self) -> Iterator[str]:
        for name in ("", *FOLDERS, KEPT):
            folder = self._root / name
            if (name and folder.is_symlink()) or (folder.exists() and not folder.is_dir()):
                raise Refusal(f"{folder} is a file or a link.", "Move it, or pick another folder.")
            if folder.exists():
                yield from sorted(f"{name}/{file.name}".lstrip("/") for file in folder.iterdir())

    def _read(self, path: str) -> Found | None:
        file = self._root / path
        if file.suffix != ".md" or file.is_symlink() or not file.is_file():
            return None
        data = file.read_bytes()
        if not (mark := _MARKED.search(data)):
            return None
        key, edition, campaign, place = (group.decode() for group in mark.groups())
        if place != _digest(path)[:6]:
            return None
        # Git may have changed the line ends.
        above = _digest(data[: mark.end()].replace(b"\r\n", b"\n"))
        return Found(path, key, edition, campaign, above, data[mark.end() :])

    def _check(self) -> None:
        hint = "Pick another folder."
        for page in self._found:
            if page.campaign != self._campaign:
                raise Refusal(f"{self._root} holds the wiki of another campaign.", hint)
            if self._edition != "table" and page.edition not in (self._edition, "referee"):
                whose = "the table's" if page.edition == "table" else "a player's"
                cause = f"{self._root} holds {whose} edition, and this one would add secrets to it."
                raise Refusal(cause, hint)

    def update(self, paths: Mapping[str, str], pages: Iterable[tuple[str, str]]) -> Counter[str]:
        """Counts the pages written, unchanged and removed, and those whose user's text is kept."""
        done = Counter[str]()
        staying = {page.key: page for page in self._found if paths.get(page.key) == page.path}
        kept = {page.key: page for page in self._found if page.path.startswith(f"{KEPT}/")}
        # The user's text is always on disk: set aside first, and let go of last.
        for page in self._found:
            if page not in (staying.get(page.key), kept.get(page.key)):
                if page.below.strip():
                    earlier = kept.get(page.key)
                    path = earlier.path if earlier else self.names.new(KEPT, page.key)
                    kept[page.key] = self._write(path, page.key, _GONE, _below(earlier, page))
                (self._root / page.path).unlink()
                done["removed"] += page.key not in paths
        came_back = bool(kept.keys() & paths.keys())
        for key, text in pages:
            old, aside = staying.get(key), kept.pop(key, None)
            if old and not aside and old.above == _digest(self._above(old.path, key, text)):
                done["unchanged"] += 1
                continue
            # It is read again, since the user may have been writing meanwhile.
            self._write(paths[key], key, text, _below(old and self._read(old.path), aside))
            done["written"] += 1
            if aside:
                (self._root / aside.path).unlink()
        for page in kept.values():
            if page.edition != self._edition:
                self._write(page.path, page.key, _GONE, page.below)
        if came_back:
            with suppress(OSError):  # It stays if anything is left in it.
                (self._root / KEPT).rmdir()
        done["kept"] = len(kept)
        return done

    def _above(self, path: str, key: str, text: str) -> bytes:
        mark = _MARK.format(key, self._edition, self._campaign, _digest(path)[:6])
        return f"{text}\n---\n\n{mark}".encode()

    def _write(self, path: str, key: str, text: str, below: bytes) -> Found:
        file, above = self._root / path, self._above(path, key, text)
        made = [folder for folder in (self._root, file.parent) if _make(folder)]
        with self._new_file(file) as draft:
            draft.write_bytes(above + below)
        mode = file.stat().st_mode & 0o666
        for folder in made:
            # Names tell as much as pages do, so only the pages' readers may list them.
            with suppress(PermissionError):  # A memory stick's file system has no modes.
                folder.chmod(mode | (mode & 0o444) >> 2)
        return Found(path, key, self._edition, self._campaign, _digest(above), below)


def _make(folder: Path) -> bool:
    if missing := not folder.exists():
        folder.mkdir(0o700, parents=True)
    return missing


def _below(*pages: Found | None) -> bytes:
    """A run that was cut short may have left the same text in two places."""
    texts = dict.fromkeys(page.below for page in pages if page and page.below.strip())
    return b"".join(texts) or b"\n"

"""The wiki's pages, and what running it again does to a folder."""

import re
import shutil
import stat
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.referee import Referee, tracker

WIKI = Path("wiki")


def files(folder=WIKI):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def everything(folder=WIKI):
    return "\n".join(f"{path}\n{data.decode()}" for path, data in sorted(files(folder).items()))


def links(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8").split("\n---\n", 1)[1])
    parts = (part for token in tokens for part in token.children or ())
    return [unquote(part.attrs["href"]) for part in parts if part.type == "link_open"]


def assert_all_linked():
    pages = {page.resolve() for page in WIKI.rglob("*.md")}
    assert {(page.parent / link).resolve() for page in pages for link in links(page)} == pages


def write_on(page, text="my own words"):
    with (WIKI / page).open("ab") as file:
        file.write(f"{text}\r\n".encode())


def test_the_sample_has_linked_pages_with_front_matter(sample):
    sample.does("wiki wiki")
    assert_all_linked()
    pages = files()
    assert all(page.startswith(b"---\ntitle: ") for page in pages.values())
    assert sum(path.startswith("sessions/") for path in pages) == 5
    assert b"exposed as a fraud" in pages["disputes/theft.md"]
    assert b"is rolled again" in pages["rulings.md"]
    assert b"Ines holds the ledger" in pages["characters/Ines.md"]


def test_no_link_or_file_name_lifts_a_mask_early(sample):
    sample.does("wiki wiki")
    for page in "sessions/Session 04 The verdict.md", "characters/Grey Pilot.md":
        assert b"Tobias" not in files()[page]
    assert "Grey Pilot.md" in links(WIKI / "characters/Tobias Vane.md")


def test_each_edition_has_its_own_secrets(sample):
    for folder, option in ("table", ""), ("pete", "--player Pete"), ("all", "--referee"):
        sample.does(f"wiki {folder} {option}")
    told = [everything(Path(folder)) for folder in ("table", "pete", "all")]
    assert ["(secret) Under the nets" in text for text in told] == [False, True, True]
    assert ["forged the ledger" in text for text in told] == [False, False, True]


@pytest.mark.parametrize(
    ("first", "then", "allowed"),
    [
        ("", "--referee", False),
        ("", "--player Pete", False),
        ("--player Mara", "--player Pete", False),
        ("--player Pete", "--referee", False),
        ("--referee", "--player Pete", True),
        ("--player Pete", "", True),
    ],
)
def test_a_wider_edition_never_replaces_a_narrower(sample, first, then, allowed):
    sample.does(f"wiki wiki {first}")
    expected = files()
    if allowed:
        sample.does(f"wiki fresh {then}")
        expected = files(Path("fresh"))
    assert sample.tries(f"wiki wiki {then}").status == (0 if allowed else 1)
    assert files() == expected


def test_another_campaigns_wiki_is_left_alone(sample, referee):
    sample.does("wiki wiki")
    assert "another campaign" in referee.is_refused("wiki wiki")


def test_campaigns_that_differ_in_secrets_give_the_same_story(tmp_path):
    script = """
        session start --date 2024-01-01
        add Al --as player
        add {0} {1} --known-as Stranger
        add {2} {1} --secret
        note --secret {0} hires {2}
        scorn {0} 3
        note Al meets the Stranger
        dispute row Al {0} --argument
        platform x Al
        platform y {0}
        argue Al 3
        session end
    """
    told = []
    for folder, secrets in ("a", ("Duke", 14, "Aaron")), ("b", ("Baron", 9, "Zed")):
        (tmp_path / folder).mkdir()
        referee = Referee.begin(tmp_path / folder / "same.db")
        referee.runs(script.format(*secrets))
        referee.does(f"wiki {folder}/wiki")
        views = "recap", "recap --format json", "history Stranger", "history Stranger --format json"
        shown = re.sub("[0-9a-f]{16,}", "", "".join(map(referee.does, views)))
        told.append((re.sub("[0-9a-f]{16}", "", everything(Path(folder, "wiki"))), shown))
    assert told[0] == told[1]


def test_only_pages_that_changed_are_written(referee):
    referee.runs("session start\nadd Al\nadd Bo")
    referee.does("wiki wiki")
    before = {path: path.stat().st_ino for path in WIKI.rglob("*.md")}
    referee.does("note Bo sings")
    assert "Wrote 2 pages" in referee.does("wiki wiki")
    assert {path.name for path in before if path.stat().st_ino != before[path]} == {
        "Bo.md",
        "Session 01.md",
    }


def test_the_users_text_follows_a_page_through_renames(referee):
    referee.runs("add Al\nadd Bo")
    referee.does("wiki wiki")
    write_on("characters/Al.md", "first")
    write_on("characters/Bo.md", "second")
    referee.runs("rename Al Cy\nrename Bo Al\nrename Cy Bo")
    referee.does("wiki wiki")
    assert files()["characters/Bo.md"].endswith(b"-->\nfirst\r\n")
    assert files()["characters/Al.md"].endswith(b"-->\nsecond\r\n")
    assert not (WIKI / "kept").exists()


def test_what_is_concealed_goes_and_the_users_text_stays(referee):
    referee.runs("session start\nadd Duke --impression xyzzy\nnote plugh")
    referee.does("wiki wiki")
    write_on("characters/Duke.md")
    referee.runs("conceal Duke\nconceal 3")
    assert "kept" in referee.does("wiki wiki")
    assert not re.search("Duke|xyzzy|plugh", everything())
    assert everything().count("my own words") == 1
    referee.does("undo --to 3")
    referee.does("wiki wiki")
    assert everything().count("my own words") == 1


def test_the_users_text_comes_back_with_its_page(referee):
    referee.runs("add Duke")
    referee.does("wiki wiki")
    write_on("characters/Duke.md")
    before = files()
    for step in "undo", "redo":
        referee.does(step)
        referee.does("wiki wiki")
    assert files() == before


def test_another_campaign_of_the_same_name_is_refused(referee):
    referee.does("wiki wiki")
    Path("elsewhere").mkdir()
    tracker("--author", "Bea", "init", "elsewhere/test.db")
    assert "another campaign" in Referee("elsewhere/test.db").is_refused("wiki wiki")


def as_release_2_wrote_them():
    for page in WIKI.rglob("*.md"):
        name = sha256(b"test").hexdigest()[:6].encode()
        old = re.sub(rb"\w{16}( \w{6}) \S+ \S+ -->", name + rb"\1 -->", page.read_bytes())
        page.write_bytes(old)


@pytest.mark.parametrize("age", [lambda: None, as_release_2_wrote_them])
def test_text_never_passes_to_whoever_has_that_number_in_a_copy_that_parted(referee, age):
    referee.does("add Al")
    copy = Referee(shutil.copy(referee.location, "copy.db"))
    referee.runs("add Mara\ndispute row Al Mara")
    copy.runs("add Orrin\ndispute feud Al Orrin\nrename Al Alan")
    referee.does("wiki wiki")
    age()
    for page in "characters/Al", "characters/Mara", "disputes/row":
        write_on(f"{page}.md", f"on {page}")
    assert "2 pages has moved" in copy.does("wiki wiki")
    copy.does("wiki wiki")
    holding = {path for path, data in files().items() if b"\non " in data}
    assert holding == {"characters/Alan.md", "kept/character-2.md", "kept/dispute-3.md"}
    referee.does("wiki wiki")
    assert files()["characters/Mara.md"].endswith(b"on characters/Mara\r\n")


def edit(page, old, new):
    text = (WIKI / page).read_text("utf-8")
    assert old in text
    (WIKI / page).write_text(text.replace(old, new, 1), "utf-8")


TAGS = "tags:\n  - crew\n- owes\ndate: 2026-10-02\n"


def test_the_users_properties_stay_and_other_edits_are_kept_without_what_is_concealed(referee):
    referee.runs("session start\nadd Al\nnote Al knows plugh")
    referee.does("wiki wiki")
    edit("characters/Al.md", 'title: "Al"\ntype: "character"\n', f"{TAGS}title: Al\ntype: spy\n")
    edit("characters/Al.md", "# Al\n", "# Al\nA line of mine\n")
    referee.runs("conceal 3\nrename Al Alan")
    assert "has moved" in referee.does("wiki wiki")
    assert TAGS in files()["characters/Alan.md"].decode().split("---")[1]
    kept = everything(WIKI / "kept")
    assert "A line of mine" in kept and "type: spy" in kept and "Al" not in kept
    assert "plugh" not in everything()
    assert "Wrote 0 pages" in referee.does("wiki wiki")


def test_edits_to_the_last_releases_pages_are_saved_outside_the_wiki(referee):
    referee.runs("session start\nadd Al\nnote Al knows plugh")
    referee.does("wiki wiki")
    as_release_2_wrote_them()
    edit("characters/Al.md", "---\n\n# Al\n", f"{TAGS}---\n\n# Al\nA line of mine\n")
    referee.does("conceal 3")
    referee.does("wiki wiki")
    [saved] = Path().glob("test.db.wiki-*.md")
    assert "A line of mine" in saved.read_text("utf-8") and "plugh" not in everything()
    assert b"tags:" in files()["characters/Al.md"]


def test_text_stays_text_in_obsidian_and_discord(referee):
    referee.runs("session start\nnote <Keep Out> &amp; %%so%% ==it== is #cursed, see #12 ^end")
    referee.does("wiki wiki")
    escaped = r"\<Keep Out> \&amp; \%\%so\%\% \=\=it\=\= is \#cursed, see #12 \^end"
    assert escaped in everything() and escaped in referee.does("recap")


def test_the_users_own_files_are_never_touched(referee):
    referee.runs("add Al\nadd Bo")
    (WIKI / "characters").mkdir(parents=True)
    for own in "Index.md", "characters/al.md":
        (WIKI / own).write_text("mine")
    referee.does("wiki wiki")
    shutil.copy(WIKI / "characters/Bo.md", WIKI / "characters/Bo 1.md")
    own = {path: files()[path] for path in ("Index.md", "characters/al.md", "characters/Bo 1.md")}
    referee.does("undo --to 1")
    referee.does("wiki wiki")
    assert set(files()) - set(own) == {
        "index (2).md",
        "rulings.md",
        "characters/Al (2).md",
        "sessions/Prologue.md",
    }
    assert own.items() <= files().items()


def test_any_name_makes_a_safe_file_and_a_working_link(referee):
    names = (
        "CON",
        "nul.txt",
        "a:b",
        "A?b",
        "..a.",
        "x\\y",
        "[x](y)",
        "a#b %20 &amp;",
        "李" * 60,
        "a*b",
    )
    referee.does(["session", "start", "../../up: <b>"])
    for name in names:
        referee.does(["add", name])
        referee.does(["note", f"!{name} and {name}"])
    referee.does("wiki wiki")
    assert_all_linked()
    written = [Path(path).name for path in files() if path.startswith("characters/")]
    assert len({name.casefold() for name in written}) == len(names)
    assert not [n for n in written if re.search(r'(?i)[<>:"\\|?*]|^(con|nul)\.|^\.|[. ]\.md', n)]
    assert max(len(name.encode()) for name in written) < 128
    assert "![" not in everything()


@pytest.mark.posix
def test_links_out_of_the_folder_are_not_followed(referee):
    referee.runs("session start\nadd Al")
    referee.does("wiki outside")
    before = files(Path("outside"))
    referee.does("note Al moves")
    (WIKI / "characters").mkdir(parents=True)
    (WIKI / "characters/Al.md").symlink_to(Path("outside/characters/Al.md").resolve())
    (WIKI / "sessions").symlink_to(Path("outside/sessions").resolve())
    assert "link" in referee.is_refused("wiki wiki")
    (WIKI / "sessions").unlink()
    referee.does("wiki wiki")
    assert files(Path("outside")) == before


@pytest.mark.posix
def test_it_is_open_to_no_more_people_than_the_campaign(referee):
    referee.does("add Al")
    referee.location.chmod(0o600)
    referee.does("wiki wiki")
    assert {stat.S_IMODE(path.stat().st_mode) for path in [WIKI, *WIKI.rglob("*")]} == {
        0o600,
        0o700,
    }

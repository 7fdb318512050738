"""The manual says what the program does."""

import re
import shlex
import subprocess
import tomllib
from datetime import date
from pathlib import Path

import pytest

from tests import reference
from tests.referee import PROGRAM, PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted(PROJECT.glob("docs/*.md"))]
SHELL_FUNCTION = f'tracker() {{ {shlex.join(PROGRAM)} "$@"; }}; '


def read(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall("^#+ (.*)", read(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def transcript(page):
    """Each `$` command of a page, with the output shown for it."""
    for block in re.findall(r"^```console\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE):
        for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            yield command, shown.strip()


@pytest.mark.parametrize("page", [p for p in PAGES if any(transcript(p))], ids=lambda p: p.name)
def test_transcripts_are_real(page, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", "1")  # A busy machine would add a progress bar.
    for command, shown in transcript(page):
        file = Path(command.removeprefix("cat "))
        if command.startswith("cat ") and not file.exists():
            file.write_text(shown + "\n", encoding="utf-8")
            continue
        shell = ["bash", "-c", SHELL_FUNCTION + command]
        done = subprocess.run(shell, input="", capture_output=True, encoding="utf-8")
        printed = (done.stdout + done.stderr).strip()
        pattern = ".*".join(map(re.escape, shown.split("...")))
        pattern = re.sub(r"\d{4}\\-\d\d\\-\d\d", rf"(\g<0>|{date.today()})", pattern)
        assert re.fullmatch(pattern, printed, re.DOTALL), f"$ {command}\n{printed}"


def test_the_python_examples_run():
    examples = re.findall(r"^```python\n(.*?)^```", read(PROJECT / "docs/python.md"), re.S | re.M)
    assert len(examples) >= 4
    exec("\n".join(examples), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", read(page)):
        target = page.parent / (file or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_command_reference_is_current():
    assert read(reference.PAGE) == reference.reference(), "run `python -m tests.reference`"


@pytest.mark.parametrize("job", ["bin/tracker demo", "bin/pytest"])
def test_ci_runs_the_readmes_command(job):
    [command] = [line for line in read(PROJECT / "README.md").splitlines() if job in line]
    assert f"{command} || exit" in read(PROJECT / ".ci" / "run").splitlines()


def test_the_changelog_begins_with_this_release():
    version = tomllib.loads(read(PROJECT / "pyproject.toml"))["project"]["version"]
    assert re.search("^## (.*)", read(PROJECT / "CHANGELOG.md"), re.MULTILINE)[1] == version

"""What users write stays text in every view and format."""

import csv
import io
import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.referee import Referee
from tracker.cli.output.formats import as_markdown
from tracker.presentation.page import Heading, Line, Page, Table

NAME = "=<b>*Al*|[x](y)"
TEXT = "@cmd|<img src=x> **b** `c` [l](u) &lt; \x1b[2J\x1b]0;t\x07\x9b1m\u202e\r# h\n- i\n\n> q"
VIEWS = [
    *(["status"], ["cast"], ["sheet", NAME], ["disputes"], ["history", "+row"], ["sessions"]),
    *(["log", "--all"], ["search", "cmd"], ["replay"], ["recap"], ["diff", "0"], ["stats"]),
    *(["rulings"], ["rules"], ["why", "2"], ["why", NAME, "sway"], ["audit"]),
    ["odds", "check", NAME, "command", "--bonus", TEXT],
]
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture(scope="module")
def scrawled(tmp_path_factory):
    """A campaign with markup and control codes in every text, and what recording it printed."""
    referee = Referee.begin(tmp_path_factory.mktemp("formats") / "scrawled.db")
    commands = [
        ["session", "start", TEXT],
        ["add", NAME, "17", "--impression", TEXT, "--reminder", TEXT, "--force", TEXT],
        ["add", "Bo", "--speaks", "=*Cant*"],
        ["modifier", NAME, "bonus", TEXT],
        ["counter", NAME, "=*coin*", "-2"],
        ["scorn", NAME, "2"],
        ["check", NAME, "command", "9", "--for", TEXT, "--penalty", TEXT],
        ["dispute", "+row", NAME, "Bo", "--spectacle", "--reward", TEXT],
        ["platform", "@*home*", NAME, "--intent", TEXT],
        *(["note", TEXT], ["ruling", TEXT], ["challenge", "6", TEXT], ["uphold", "6", TEXT]),
        ["fix", "6", "--yes", "--reason", TEXT, "scorn", NAME, "3"],
    ]
    answers = [referee.does(["--author", "=*Ada*", *command]) for command in commands]
    return referee, "".join(answers)


def test_answers_and_errors_hold_no_control_code(scrawled):
    referee, answers = scrawled
    error = referee.tries("run -", stdin="sheet \x1b[2J\x07").err
    assert "\\x1b[2J" in answers
    assert "\\x1b[2J" in error
    assert not CONTROL.search(answers + error)


@pytest.mark.parametrize("view", VIEWS, ids=lambda view: view[0])
def test_no_format_lets_text_become_markup(scrawled, view):
    shown = {
        form: scrawled[0].does([view[0], "--referee", "--format", form, *view[1:]])
        for form in ("table", "markdown", "csv", "json")
    }
    assert not CONTROL.search("".join(shown.values()))
    assert json.loads(shown["json"])

    rows = list(csv.reader(io.StringIO(shown["csv"])))
    assert len(set(map(len, rows))) == 1
    assert not [cell for row in rows for cell in row if re.match(r"\s*([=+@]|-(?![\d.]+$))", cell)]

    html = MARKDOWN.render(shown["markdown"])
    assert not re.search("<(b|img|a|em|blockquote|code)[ >]|<strong>b<|<li>i<|>h</h", html)


def test_json_gives_the_text_back_exactly(scrawled):
    assert scrawled[0].reads("cast")[0]["impression"] == TEXT


@pytest.mark.parametrize(
    "text",
    [
        *("# a", "a #", "1. a", "2) a", "- a", "+ a", "---", "===", "> a", "~~a~~", "_a_", "a|b"),
        *("a\\|b\\", "<a@b.c>", "![a](b)", "[a]: b", "&amp; &#35; fish & chips", "```", "1.10"),
    ],
)
def test_markdown_shows_the_text_that_was_written(text):
    blocks = [Heading(text), Line(text), Line(text, "-"), Table(["column"], [[text]])]
    tokens = MARKDOWN.parse(as_markdown(Page(None, blocks, [])))
    shown = [
        [(part.type, part.content) for part in token.children] for token in tokens if token.children
    ]
    assert shown == [[("text", written)] for written in (text, text, text, "column", text)]


@pytest.mark.parametrize("form", ["table", "markdown", "csv"])
def test_text_that_looks_like_a_number_is_not_reformatted(referee, form):
    referee.does("session start 1.10")
    assert "1.10" in referee.does(f"sessions --format {form}")


def markdown(*blocks):
    return as_markdown(Page(None, list(blocks), []))


@pytest.mark.parametrize(
    "url",
    ["https://x.org/a_b_/_c?d=1&e=*2#f", "http://x.org/wiki/Skua_(bird)", "https://x.org/~al"],
)
def test_a_link_still_works_in_markdown(url):
    text = markdown(Line(f"See ({url}), or {url}.", "-"))
    assert text.count(url) == 2
    links = re.findall('href="(.*?)"', MARKDOWN.render(text).replace("&amp;", "&"))
    assert links == [url, url]


def test_markdown_is_readable_in_a_chat_and_calls_nobody():
    assert markdown(Line("3 < 5 > 4, snake_case")) == "3 < 5 > 4, snake_case\n"
    text = markdown(Line("@everyone a@here <@12> @al https://x.org/@everyone"))
    assert not re.search(r"@\w", text)


def test_a_note_keeps_its_lines(referee):
    referee.does("session start")
    referee.does(["note", "first\n# second\r\n\n- third"])
    for view in "recap --format table", "replay", "log":
        lines = [line.strip() for line in referee.does(view).splitlines()]
        assert any(line.startswith("# second") for line in lines), view
        assert any(line.startswith("- third") for line in lines), view
    html = MARKDOWN.render(referee.does("recap --format markdown"))
    assert "first<br />\n# second</p>\n<p>- third" in html

"""The one HTML document that is both the file and the live page."""

from base64 import b64encode
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import NamedTuple

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from tracker.presentation.html.stretches import Stretch
from tracker.presentation.page import Row

_STYLES = "theme parts feed stage seat cast charts controls dialogs layout"
_SCRIPTS = "dom story feed chart dispute cast why finding moving {} controls"
_LIVE_SCRIPTS = "live memory taps writes challenge pad moves calls missed seat"

# The plain story shows unless the browser has the newest features that the scripts need.
_FIRST_SCRIPT = Markup(
    'if ([].findLast && window.HTMLDialogElement) document.documentElement.className = "runs"'
)


class Code(NamedTuple):
    """A page's style and script, and the security policy that allows them and nothing else."""

    style: Markup
    script: Markup
    policy: str


@cache
def code(live: bool) -> Code:
    scripts = _SCRIPTS.format(_LIVE_SCRIPTS if live else "file")
    style = _joined("styles", _STYLES, "css")
    script = _joined("scripts", scripts, "js")
    script = Markup("if (document.documentElement.className) {{\n{}\n}}").format(script)
    policy = [
        "default-src 'none'",
        f"script-src {_hash(_FIRST_SCRIPT)} {_hash(script)}",
        f"style-src {_hash(style)}",
        "img-src data:",
        "connect-src 'self'" if live else "connect-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
        "require-trusted-types-for 'script'",
    ]
    return Code(style, script, "; ".join(policy))


def document(
    title: str, eyebrow: str, plain: str, data: Row, warning: str = "", live: bool = False
) -> str:
    """The whole page as HTML. `data` is for its scripts, and `plain` is shown without them."""
    encoded = msgspec.json.encode(data)
    return _template("page.html").render(
        code(live)._asdict(),
        title=title,
        eyebrow=eyebrow,
        live=live,
        warning=warning,
        player=data.get("seat"),
        referee=data.get("referee"),
        longest_challenge=data.get("longest_challenge"),
        first_script=_FIRST_SCRIPT,
        plain_story=Markup(plain),
        # Nothing but "<" can end a script element or begin a comment in it.
        data=Markup(encoded.replace(b"<", b"\\u003c").decode()),
    )


def refusal_page(reason: str) -> str:
    """What a link that opens nothing shows."""
    return _template("refused.html").render(style=code(live=True).style, reason=reason)


def plain_story(stretch: Stretch) -> str:
    """The story as HTML that shows without scripts. It is joined here, as a template is slower."""
    return "".join(_paragraphs(stretch))


def _paragraphs(stretch: Stretch) -> Iterator[str]:
    for frame in stretch.frames:
        text = frame.what
        for landmark in frame.landmarks:
            if landmark.kind == "session":
                yield f"<h2>{escape(landmark.text)} <time>{escape(landmark.date)}</time></h2>\n"
        for mark in frame.marks:
            text += f" [{mark.text}]"
        yield f'<p id="{frame.entry}"><b>{frame.entry}</b> {escape(text, quote=False)}</p>\n'


@cache
def _template(name: str) -> Template:
    return Environment(
        loader=PackageLoader("tracker.presentation.html", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    ).get_template(name)


def _joined(folder: str, names: str, suffix: str) -> Markup:
    sources = (files(__package__) / folder / f"{name}.{suffix}" for name in names.split())
    return Markup("\n".join(source.read_text(encoding="utf-8") for source in sources))


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"

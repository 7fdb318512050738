"""The replay as one self-contained web page.

`reel` computes all that the page shows. The scripts only look it up and draw it.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from projections.html.reel import reel
from projections.page import entries
from projections.reports.replay import Scope
from tracker.reading.view import View

_STYLES = ("theme", "layout", "feed", "stage", "dialogs")
_SCRIPTS = ("dom", "reel", "feed", "chart", "dispute", "cast", "why", "player")
"""Joined in this order into one module, so each may use what the earlier ones define."""


def replay_page(view: View, scope: Scope) -> str:
    templates = Environment(
        loader=PackageLoader(__name__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    style, script = _joined("styles", _STYLES, "css"), _joined("scripts", _SCRIPTS, "js")
    data = reel(view, scope)
    return templates.get_template("page.html").render(
        title=scope.title,
        campaign=view.campaign,
        length=entries(len(data["numbers"])),
        holds_secrets=view.referee,
        reel=data,
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _joined(folder: str, names: tuple[str, ...], suffix: str) -> Markup:
    sources = (files(__name__) / folder / f"{name}.{suffix}" for name in names)
    return Markup("\n".join(source.read_text(encoding="utf-8") for source in sources))


def _hash(source: str) -> str:
    """How the page's security policy names the one script, or style, that it allows."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"

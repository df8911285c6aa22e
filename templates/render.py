"""A record and a Jinja template become a post. Whatever a template prints from the record stays text."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
import markupsafe
from jinja2.sandbox import ImmutableSandboxedEnvironment

from votecount.templates.dialects import TAGS, Dialect
from votecount.templates.plain import printable
from votecount.templates.views import Markup, Url

BUNDLED = Path(__file__).parent / "posts"
TAG = re.compile(rf"\[(/?)({'|'.join(TAGS)})(?:=([^\]\n]*))?\]", re.IGNORECASE)
# While a template's own tags are translated, the brackets in values stand aside as control characters.
HIDE, SHOW = str.maketrans("[]", "\x01\x02"), str.maketrans("\x01\x02", "[]")


class TemplateError(Exception):
    """A moderator's own template is at fault. The message has the file and the line."""


def render(name: str, variables: Mapping[str, Any], dialect: Dialect, own: Path | None = None) -> str:
    """Render `name`.j2: the one in the folder `own` if it is there, and else the bundled one."""
    environment = ImmutableSandboxedEnvironment(
        loader=_Loader([own, BUNDLED] if own else [BUNDLED]),
        autoescape=True,  # so that a macro's output is known from a value, and not escaped twice
        finalize=lambda value: _value(value, dialect),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["listed"] = _listed
    try:
        text = environment.get_template(f"{name}.j2").render(variables)
    except Exception as error:
        if where := _where(error, own):
            raise TemplateError(f"{where}: {error}. Mend it, or delete it to use the bundled template.") from None
        raise
    text = re.sub(r"[ \t]+\n", "\n", _translate(text, dialect).translate(SHOW))
    return dialect.finish(re.sub(r"\n{3,}", "\n\n", text).strip()) + "\n"


class _Loader(jinja2.FileSystemLoader):
    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        source, path, fresh = super().get_source(environment, template)
        return printable(source.removeprefix("\ufeff")), path, fresh


def _value(value: Any, dialect: Dialect) -> markupsafe.Markup:
    if isinstance(value, markupsafe.Markup):
        return value
    text = printable("" if value is None else str(value))
    if isinstance(value, Url):
        text = quote(text, safe="%/:?=&#;,+@!$~")
    elif not isinstance(value, Markup):
        text = dialect.escape(text).translate(HIDE)
    elif dialect.format == "html":
        text = dialect.escape(text)
    return markupsafe.Markup(text)


def _listed(names: Iterable[str], last: str = "and") -> str:
    *most, final = [*names] or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def _translate(text: str, dialect: Dialect) -> str:
    """Rewrite each pair of known tags. A tag with no partner stays as typed."""
    stack: list[tuple[re.Match[str] | None, list[str]]] = [(None, [])]
    done = 0
    for tag in TAG.finditer(text):
        opening, parts = stack[-1]
        parts.append(text[done : tag.start()])
        done = tag.end()
        if not tag[1]:
            stack.append((tag, []))
        elif opening and opening[2].lower() == tag[2].lower():
            stack.pop()
            write = dialect.tags.get(tag[2].lower())
            stack[-1][1].append(write(opening[3] or "", "".join(parts)) if write else "".join(parts))
        else:
            parts.append(tag[0])
    return "".join((opening[0] if opening else "") + "".join(parts) for opening, parts in stack) + text[done:]


def _where(error: Exception, own: Path | None) -> str | None:
    """The file and line of the moderator's template in which the error arose, if it did in one."""
    from traceback import extract_tb

    frames = [frame for frame in extract_tb(error.__traceback__) if own and Path(frame.filename).parent == own]
    if frames:
        return f"{frames[-1].filename}, line {frames[-1].lineno}"
    return f"A template in {own} is not saved as UTF-8" if isinstance(error, UnicodeDecodeError) else None

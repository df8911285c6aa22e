"""How each forum writes a tag, and how text is kept from becoming one.

Templates are written in one BBCode. A dialect translates the tags below, and passes any other through as typed.
"""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

TAGS = ("b", "i", "u", "s", "color", "size", "url", "quote", "spoiler")
Tag = Callable[[str, str], str]  # (the value after "=", the text inside) -> markup

# A forum does not see a tag, a smiley, a mention or an address that has this invisible character in it.
JOINER = "\u2060"
LIVE_ON_A_FORUM = re.compile(
    r"\[|@(?=\w)|&(?=#?\w+;)|:(?=[^\s\d])|;(?=[-()DdPp])|=(?=[()DP])|(?<![\w(#])[8B](?=-?\))|(?i:www)(?=\.)|<(?=[\w/])"
)


def _as_is(value: str, text: str) -> str:
    return text


def _tag(name: str) -> Tag:
    return lambda value, text: f"[{name}{'=' + value if value else ''}]{text}[/{name}]"


def _around(mark: str) -> Tag:
    return lambda value, text: "\n".join(f"{mark}{line}{mark}" if line.strip() else line for line in text.split("\n"))


def _quoted(value: str, text: str) -> str:
    return "\n".join(f"> {line}" for line in text.strip("\n").split("\n"))


def _titled(value: str, text: str) -> str:
    return f"{value}:\n{text.strip()}" if value else text


def _element(name: str) -> Tag:
    return lambda value, text: f"<{name}>{text}</{name}>"


def _break_up(text: str) -> str:
    return LIVE_ON_A_FORUM.sub(lambda found: found[0] + JOINER, text)


def _escape_markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>~|#]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", r"\\\g<0>", text, flags=re.MULTILINE)
    return _break_up(text)


@dataclass(frozen=True)
class Dialect:
    format: str
    escape: Callable[[str], str]
    tags: Mapping[str, Tag] = field(default_factory=dict)  # a tag left out leaves only its text
    finish: Callable[[str], str] = str


def _bbcode(large: str, small: str, *, strike: bool = False, spoiler: bool = False) -> Dialect:
    def size(value: str, text: str) -> str:
        value = {"large": large, "small": small}.get(value, value)
        return _tag("size")(value, text) if value else text

    tags: dict[str, Tag] = {name: _tag(name) for name in ("b", "i", "u", "color", "url", "quote")}
    tags |= {"size": size, "s": _tag("s") if strike else _as_is, "spoiler": _tag("spoiler") if spoiler else _titled}
    return Dialect("bbcode", _break_up, tags)


MARKDOWN = Dialect(
    "markdown",
    _escape_markdown,
    {
        "b": _around("**"),
        "i": _around("*"),
        "s": _around("~~"),
        "url": lambda value, text: f"[{text}]({value or text})",
        "quote": lambda value, text: f"\n{_quoted(value, text)}\n",
        "spoiler": _titled,
    },
    # Two spaces keep a line's end, which Markdown would otherwise join to the next line.
    finish=lambda text: re.sub(r"(?<=\S)\n(?=\S)", "  \n", text),
)
TEXT = Dialect("text", str, {"quote": _quoted, "spoiler": _titled})
HTML = Dialect(  # the desk's preview
    "html",
    html.escape,
    {
        **{name: _element(name) for name in ("b", "i", "u", "s")},
        "quote": lambda value, text: f"<blockquote>{text.strip()}</blockquote>",
        "spoiler": _titled,
        "size": lambda value, text: _element("small" if value == "small" else "big")(value, text),
        "color": lambda value, text: f'<font color="{value}">{text}</font>' if re.fullmatch(r"#?\w+", value) else text,
        "url": lambda value, text: (
            f'<a href="{value}" rel="noreferrer">{text}</a>' if re.fullmatch(r'https?://[^"<> ]+', value) else text
        ),
    },
)

# By the name of the engine's module in the scraper. Sizes differ everywhere, so the plain dialect uses none.
DIALECTS: Mapping[str, Dialect] = {
    "plain": _bbcode("", ""),
    "phpbb2": _bbcode("18", "10"),
    "phpbb3": _bbcode("150", "85"),
    "vbulletin3": _bbcode("4", "1"),
    "vbulletin4": _bbcode("4", "1"),
    "vbulletin5": _bbcode("18px", "11px"),
    "xenforo1": _bbcode("5", "2", strike=True, spoiler=True),
    "xenforo2": _bbcode("6", "3", strike=True, spoiler=True),
    "smf": _bbcode("14pt", "8pt", strike=True),
    "mybb": _bbcode("large", "x-small", strike=True),
    "invision": _bbcode("", "", strike=True),
    "discourse": MARKDOWN,
    "nodebb": MARKDOWN,
    "markdown": MARKDOWN,
}


def dialect_for(engine: str, format: str | None = None) -> Dialect:
    """The forum's own dialect, unless another format is asked for."""
    own = DIALECTS.get(engine, DIALECTS["plain"])
    if format in (None, own.format):
        return own
    return {"bbcode": DIALECTS["plain"], "markdown": MARKDOWN, "text": TEXT, "html": HTML}[str(format)]

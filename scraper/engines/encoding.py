"""A page's bytes as UTF-8."""

import codecs
import re


def _as_windows_wrote_it(error: UnicodeError) -> tuple[str, int]:
    """Old forums that moved to UTF-8 still serve posts in the Windows code page, on the same page as new ones."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("votecount.cp1252", _as_windows_wrote_it)
_AS_BROWSERS_DO = {"ascii": "cp1252", "iso8859-1": "cp1252", "iso8859-9": "cp1254", "gb2312": "gb18030"}


def as_utf8(content: bytes, content_type: str) -> bytes:
    """What is valid UTF-8 is UTF-8, whatever it declares: a saved page keeps the declaration that it came with."""
    try:
        content.decode()
    except UnicodeDecodeError:
        return _decode(content, content_type).encode(errors="replace")
    return content.removeprefix(codecs.BOM_UTF8)


def _decode(content: bytes, content_type: str) -> str:
    from bs4.dammit import EncodingDetector

    served = re.search(r"(?i)charset=\W?([\w-]+)", content_type)
    content, marked = EncodingDetector.strip_byte_order_mark(content)
    label = marked or (served and served[1]) or EncodingDetector.find_declared_encoding(content, is_html=True)
    try:
        name = codecs.lookup(label or "utf-8").name
        return content.decode(_AS_BROWSERS_DO.get(name, name), "votecount.cp1252")
    except (LookupError, ValueError):
        return content.decode("utf-8", "votecount.cp1252")

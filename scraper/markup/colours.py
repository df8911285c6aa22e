"""A colour, however it is written, as "#rrggbb"."""

import re

# The names in forums' palettes, and every green: a green line is a question for the moderator in some games.
_NAMES = """
aqua 00ffff  black 000000  blue 0000ff  brown a52a2a  chartreuse 7fff00  crimson dc143c  cyan 00ffff
darkblue 00008b  darkgray a9a9a9  darkgreen 006400  darkolivegreen 556b2f  darkorange ff8c00  darkorchid 9932cc
darkred 8b0000  darkseagreen 8fbc8f  darkslateblue 483d8b  darkslategray 2f4f4f  deepskyblue 00bfff  dimgray 696969
firebrick b22222  forestgreen 228b22  fuchsia ff00ff  gold ffd700  gray 808080  green 008000  greenyellow adff2f
grey 808080  indigo 4b0082  lawngreen 7cfc00  lemonchiffon fffacd  lightblue add8e6  lightgreen 90ee90
lightseagreen 20b2aa  lime 00ff00  limegreen 32cd32  magenta ff00ff  maroon 800000  mediumseagreen 3cb371
mediumspringgreen 00fa9a  mediumturquoise 48d1cc  navy 000080  olive 808000  olivedrab 6b8e23  orange ffa500
palegreen 98fb98  paleturquoise afeeee  pink ffc0cb  plum dda0dd  purple 800080  red ff0000  royalblue 4169e1
sandybrown f4a460  seagreen 2e8b57  sienna a0522d  silver c0c0c0  slategray 708090  springgreen 00ff7f  teal 008080
violet ee82ee  wheat f5deb3  white ffffff  yellow ffff00  yellowgreen 9acd32
"""
_BY_NAME = dict(re.findall(r"(\w+) (\w+)", _NAMES))


def colour(written: str) -> str:
    """Empty where it names no colour that is known here."""
    written = written.strip("\"' ").lower()
    if found := re.fullmatch(r"#?([0-9a-f]{6})(?:[0-9a-f]{2})?", _BY_NAME.get(written, written)):
        return f"#{found[1]}"
    if re.fullmatch(r"#[0-9a-f]{3}", written):
        return "#" + "".join(digit * 2 for digit in written[1:])
    if found := re.match(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})", written):
        return "#" + "".join(f"{min(int(part), 255):02x}" for part in found.groups())
    return ""

"""A message names its cure as a command. On the desk, the cure is a page or a button."""

import re
from collections.abc import Callable, Sequence

PAGES = {
    "review": "Review",
    "close-day": "Day",
    "day-open": "Day",
    "add-thread": "Game",
    "deal": "Roles",
    "night": "Night",
    "kill": "Players",
    "turn": "Table",
    "postgame": "Postgame",
}
COMMAND = rf"`?votecount ({'|'.join(PAGES)})\b(?:[^`.]*`)?"
REWORDINGS: Sequence[tuple[str, str | Callable[[re.Match[str]], str]]] = (
    (
        r"Settle it with `votecount review`.*",
        "Settle it on the Review page, close it as counted, or overrule the vote.",
    ),
    (r"use --tie-break NAME", "name who loses the tie"),
    (r"overrule the vote with --lynch NAME or --no-lynch", "overrule the vote"),
    (r"Add them to thresholds under \S+ in secrets.toml", "Give them under “Vote terms” on the Day page"),
    (r"name each winner with --winner NAME, or give --force", "tick the winners, or reveal everything all the same"),
    (r"give --by-hand to pass them over", "pass over the orders"),
    (r"--fresh looks for", "“Read every page again” looks for"),
    (r"^--(deadline|died): ", ""),
    (r'Add timezone = "\.\.\." to (game\.toml|be sure)', "Give the time zone on the Game page"),
    (r"[Gg]ive its first_post in game.toml", "say which post opened it on the Day page"),
    (r"; `day-open --day \d+` prints its opening", ""),
    (r", type their votes under \[draft\], then run: votecount deal", ", then enter their votes on the Roles page."),
    (r"Write each player's choice under \[characters\].*?\. Still", "Enter each player's character below. Still"),
    (r"Check \[start\] in secrets.toml, then run", "Check the starting figures, then run"),
    (r"Post what `votecount turn` prints\. `votecount turn --mod`", "Post the table. The Hands page"),
    (r"`votecount turn --mod`", "the Hands page"),
    (r"(?:\b[Rr]un )?`votecount undo`", "Undo"),
    (rf"\b([Rr])un:? {COMMAND}", lambda found: f"{'U' if found[1] == 'R' else 'u'}se the {PAGES[found[2]]} page"),
    (COMMAND, lambda found: f"the {PAGES[found[1]]} page"),
    (r"(?:^|(?<=\. ))the (?=\w+ page)", "The "),
    (r"(?:(?<=\s)|^)\S*[/\\](?=(?:game|secrets)\.toml\b)", ""),  # the folder is known
)


def in_desk_words(message: str) -> str:
    for pattern, words in REWORDINGS:
        message = re.sub(pattern, words, message, flags=re.MULTILINE)
    return message

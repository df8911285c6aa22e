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
    # Closing and opening a day
    (r"Settle it with `votecount review`", "Settle it on the Review page"),
    (r"Add candidates = .* under \S+\]", "Name the run-off's candidates below"),
    (r"(with --force|with --lynch NAME or --no-lynch)", "here"),
    (r"use --tie-break NAME", "name who loses the tie"),
    (r"--lynch NAME, or --force to close as counted", "overrule the vote, or close it as counted"),
    (r"Add them to thresholds under \S+ in secrets.toml", "Give them under “Vote terms” below"),
    (r"; `day-open --day \d+` prints its opening", ""),
    (r"Run `votecount close-day[^`]*` first", "Close it first, on the Day page"),
    (r"give --by-hand to pass them over", "pass over the orders"),
    (r": `votecount day-open --hours 24`", ""),
    (r"^--(deadline|died): ", ""),
    (r"name each winner with --winner NAME, or give --force", "tick the winners, or reveal everything all the same"),
    # Reading the thread
    (r"--fresh looks for", "“Read every page again” looks for"),
    (r'Add timezone = "\.\.\." to (game\.toml|be sure)', "Give the time zone on the Game page"),
    (r"give its first_post in game.toml", "mark the post that opened it"),
    # The deal and the night
    (r"Write each player's choice under \[characters\].*?\. Still", "Enter each player's character below. Still"),
    (r"Check \[start\] in secrets.toml", "Check the starting figures"),
    (r"\[start\] in secrets.toml leaves these out, so they are", "The starting figures left empty are"),
    (r"There is no \[night.0.orders\] in secrets.toml, so", "Night 0 is optional. With no orders,"),
    (r", or add them under \[roles\]", ""),
    (r"run `votecount undo`, then `votecount night --night 0`", "press Undo"),
    # Bang!
    (r"Post what `votecount turn` prints\.", "Post the table."),
    (r"`votecount turn --mod`", "the Hands page"),
    (r", with --after", ""),
    # Any other command
    (r"`votecount undo`", "Undo"),
    (rf"\b([Rr])un:? {COMMAND}", lambda found: f"{'U' if found[1] == 'R' else 'u'}se the {PAGES[found[2]]} page"),
    (COMMAND, lambda found: f"the {PAGES[found[1]]} page"),
    (r"(?:^|(?<=\. ))the (?=\w+ page)", "The "),
    (r"(?:(?<=\s)|^)\S*[/\\](?=(?:game|secrets)\.toml\b)", ""),  # the folder is known
)


def in_desk_words(message: str) -> str:
    for pattern, words in REWORDINGS:
        message = re.sub(pattern, words, message, flags=re.MULTILINE)
    return message

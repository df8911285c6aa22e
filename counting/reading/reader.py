"""A day's posts become intents."""

import re
from collections.abc import Collection, Mapping, Sequence

from votecount.counting.intent import Intent
from votecount.counting.reading.names import find_player
from votecount.counting.roster import Roster
from votecount.counting.rules import Rules
from votecount.scraper.post import BOLD, NOT_OWN, UNVOTE, VOTE, Post


class Reader:
    def __init__(
        self,
        posts: Sequence[Post],
        roster: Roster,
        rules: Rules,
        moderators: Sequence[str],
        start: int,
        nicknames: Mapping[str, str],
    ) -> None:
        self._posts, self._roster, self._rules = posts, roster, rules
        self.nicknames = dict(nicknames)

    def read(self, at: int, voter: str | None, living: Collection[str]) -> Sequence[Intent]:
        body = self._posts[at].body
        if not body.marks & (BOLD | VOTE | UNVOTE):
            return ()
        intents = []
        for run in body.runs:
            if run.marks & NOT_OWN or not run.marks & (BOLD | VOTE | UNVOTE):
                continue
            if run.marks & UNVOTE or "unvote" in run.text.lower():
                intents.append(Intent("unvote", run.text))
            found = re.search(r"(?i)\bvote\b\W*(.*)", run.text)
            typed = found[1] if found else run.text if run.marks & VOTE else ""
            if typed.lower() in ("no lynch", "no elimination"):
                intents.append(Intent("no-lynch", run.text))
            elif typed and typed.lower() != "unvote":
                match = find_player(typed, self._roster, living, at)
                intents.append(Intent("vote", run.text, match.slot, match.certainty, match.reason, match.candidates))
        return intents

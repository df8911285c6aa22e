"""A day's doubts as they arise, and which of them a later vote has made moot."""

from collections.abc import Collection

from votecount.counting.count import Doubt


class Docket:
    def __init__(self) -> None:
        self._doubts: list[Doubt] = []
        self._live: dict[str, list[int]] = {}  # each voter's doubts that a later vote would overtake
        self._hammers: dict[int, Collection[str | None]] = {}

    def add(self, doubt: Doubt, would_lynch: Collection[str | None] = ()) -> None:
        """`would_lynch` are those whom the doubt, read as a vote for them, would have lynched on the spot."""
        if self._doubts[-1:] == [doubt]:
            return
        if doubt.kind not in ("declaration", "run-off"):
            self._live.setdefault(doubt.voter, []).append(len(self._doubts))
        if would_lynch:
            self._hammers[len(self._doubts)] = would_lynch
        self._doubts.append(doubt)

    def overtake(self, voter: str | None) -> None:
        """Make this voter's doubts moot; with None, everybody's."""
        for one in list(self._live) if voter is None else [voter]:
            for index in self._live.pop(one, ()):
                self._doubts[index] = self._doubts[index]._replace(moot=True)

    def doubts(self, eliminated: Collection[str]) -> list[Doubt]:
        """No later vote overtakes a doubt that may have ended the day already, and with another result."""
        unsettled = {index for index, victims in self._hammers.items() if set(victims).isdisjoint(eliminated)}
        return [doubt._replace(moot=False) if index in unsettled else doubt for index, doubt in enumerate(self._doubts)]

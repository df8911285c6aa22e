"""The lynch rules at work: a day's script is played, step by step, against the ballot box."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from votecount.counting.box import Box
from votecount.counting.clock import Clock, too_close
from votecount.counting.count import Ballot, Doubt, Event, Outcome, Standing
from votecount.counting.game import Day, Death, Game, Reset, Revival
from votecount.counting.intent import Intent
from votecount.counting.life import living_before
from votecount.counting.script import Said, Script
from votecount.counting.terms import Terms
from votecount.scraper.post import Post


@dataclass(frozen=True)
class Setting:
    """Everything about a day but its script."""

    game: Game
    day: Day
    posts: Sequence[Post]
    places: range
    terms: Terms
    clock: Clock
    standing: Standing
    blind: bool = False  # the totals are secret, and the secrets were not given


class Floor:
    def __init__(self, setting: Setting, script: Script) -> None:
        self.setting, self.rules = setting, setting.game.rules
        self.box = Box(self.rules, setting.terms, living_before(setting.game, setting.day.number))
        self.outcome = Outcome()
        self.events: list[Event] = []
        self.doubts: list[Doubt] = []
        self.abstaining: dict[str, None] = {}
        self.run_off: tuple[str, ...] = ()
        self.extended = False  # the deadline found a tie, and the day goes on with its votes unlocked
        self.frozen_before: int | None = None  # votes from this place on come too late
        self._live: dict[str, list[int]] = {}  # each voter's doubts that a later vote would overtake
        self._hammers: dict[int, set[str | None]] = {}  # whom a doubt would have lynched on the spot
        for _, _, step in sorted(self._steps(script), key=lambda step: step[:2]):
            step()
        for index, victims in self._hammers.items():
            if victims.isdisjoint(self.outcome.eliminated):
                self.doubts[index] = replace(self.doubts[index], moot=False)

    def _steps(self, script: Script) -> list[tuple[int, int, Callable[[], None]]]:
        """(place, rank, step). Bells ring before their post, and the moderator's acts come before its votes."""
        day, clock, places = self.setting.day, self.setting.clock, self.setting.places
        deadline = clock.deadline.before
        steps: list[tuple[int, int, Callable[[], None]]] = []
        if (ballots_at := max(day.ballots_at or 0, places.start)) in places or day.ballots_at is None:
            steps.append((ballots_at, -1, partial(self._stuff, ballots_at)))
        if clock.run_off.before is not None:
            steps.append((clock.run_off.before, 1, self._start_run_off))
        if deadline is not None:
            steps.append((deadline, 0, self._ring_deadline))
        steps += [(at, 2, partial(self._change, at, change)) for at, change in script.changes]
        for said in script.said:
            pardoned = said.ruled and deadline is not None and said.at >= deadline and self.rules.tie != "extend"
            place, rank = (deadline or 0, -1) if pardoned else (said.at, 3)
            steps.append((place, rank, partial(self._hear, said)))
        return steps

    def may_vote(self, voter: str) -> bool:
        return voter in self.box.living or voter in self.setting.game.ghosts

    def final(self) -> Outcome:
        """The outcome if the day ends here."""
        if self.frozen_before is not None:
            return replace(self.outcome, state="decided")
        if self.setting.blind:
            return Outcome("decided", cause="secret")
        return self.box.at_deadline(self.run_off, self.setting.day.tie_break)

    # The clock and the moderator

    def _stuff(self, at: int) -> None:
        if self.frozen_before is None and self.setting.terms.ballots:
            self.box.ballots += [
                Ballot(None, one, None) for one in self.setting.terms.ballots if one in self.box.living
            ]
            self._check_majority(at)

    def _start_run_off(self) -> None:
        if self.frozen_before is not None or self.extended:
            return
        at = min(self.setting.clock.run_off.before or 0, self.setting.places.stop - 1)
        self.run_off = tuple(one for one in self.setting.day.candidates if one in self.box.living) or self.box.top_two()
        if not self.run_off:
            reason = "the run-off is due, but fewer than two players have votes: name its candidates, or close the day"
            self.doubts.append(Doubt(at, self.setting.posts[at].author, "run-off", reason, decisive=True))
            return
        self.outcome = Outcome("run-off", candidates=self.run_off)
        self._clear(at, "run-off", lambda ballot: ballot.target not in self.run_off)

    def _ring_deadline(self) -> None:
        if self.frozen_before is not None or any(doubt.kind == "run-off" for doubt in self.doubts):
            return
        self.outcome = self.final()
        if self.outcome.state == "decided":
            self.frozen_before = self.setting.clock.deadline.before
        else:
            self.extended = True
            self.outcome = replace(self.outcome, state="run-off" if self.run_off else "open")

    def _change(self, at: int, change: Death | Revival | Reset) -> None:
        if self.frozen_before is not None:
            return
        player = change.player
        if isinstance(change, Reset):
            self._clear(at, "reset", lambda ballot: ballot.voter is not None and player in (None, ballot.voter))
            self.abstaining = {voter: None for voter in self.abstaining if player not in (None, voter)}
            for voter in [voter for voter in self._live if player in (None, voter)]:
                self._overtake(voter)
        elif isinstance(change, Revival):
            living = self.box.living
            self.box.living = {one: None for one in self.setting.game.players if one in living or one == player}
        else:
            self._bury(at, change.player)

    def _bury(self, at: int, player: str) -> None:
        self.box.living.pop(player, None)
        silenced = not self.may_vote(player)
        self._clear(at, "death", lambda ballot: ballot.target == player or (silenced and ballot.voter == player))
        if silenced:
            self.abstaining.pop(player, None)
            self._overtake(player)
        if player in self.run_off:
            self.run_off = tuple(one for one in self.run_off if one != player)
            self.outcome = Outcome("run-off", candidates=self.run_off) if self.run_off else Outcome()
        self._check_majority(at)

    def _clear(
        self, at: int, cause: Literal["", "reset", "death", "run-off"], chosen: Callable[[Ballot], bool]
    ) -> None:
        taken = self.box.take(chosen)
        self.events += [Event(at, voter, "unvote", target, cause) for voter, target, _ in taken if voter is not None]

    def _check_majority(self, at: int) -> None:
        if not self.setting.blind and (top := self.box.at_majority()):
            state: Literal["locked", "decided"] = "locked" if self.rules.at_majority == "lock" else "decided"
            outcome = self.box.settle(top, self.setting.day.tie_break, Outcome(state, at=at, cause="majority"))
            if outcome.state == state:
                self.outcome, self.frozen_before = outcome, at + 1

    # The players

    def _hear(self, said: Said) -> None:
        for intent in said.intents:
            if intent.action == "declare":
                whom = (intent.target,) if intent.target else intent.candidates
                reason = "a Vigilante's declaration: if it is true, record the death with `votecount kill`"
                self._doubt(said, intent, "declaration", reason, candidates=whom)
            elif self.frozen_before is not None:
                self._hear_late(said, intent)
            elif not said.ruled and not (said.seated and self.may_vote(said.voter)):
                who = "is dead" if said.seated else "is not a player here (a replacement?)"
                if intent.action in ("vote", "no-lynch") or not said.seated:
                    self._doubt(said, intent, "outsider", f"{self.setting.posts[said.at].author} {who}")
            elif intent.certainty == "unclear":
                self._doubt(said, intent, "reading", intent.reason)
            elif refusal := self._refusal(said, intent):
                self._doubt(said, intent, "refused", refusal)
            else:
                self._apply(said, intent)

    def _hear_late(self, said: Said, intent: Intent) -> None:
        if intent.action not in ("vote", "no-lynch") or intent.certainty == "unclear" or not self.may_vote(said.voter):
            return
        if all(ballot.target != intent.target for ballot in self.box.held_by(said.voter)) or self.rules.several_ballots:
            when = "the deadline" if self.outcome.at is None else "the majority was reached"
            self._doubt(said, intent, "refused", f"it came after {when}")

    def _refusal(self, said: Said, intent: Intent) -> str:
        def name(slot: str | None) -> str:
            return self.setting.game.roster.holder(slot, said.at) if slot else f"no {self.rules.word_noun}"

        held = self.box.held_by(said.voter)
        if intent.action == "vote" and intent.target not in self.box.living:
            return f"{name(intent.target)} is dead"
        if said.ruled:
            return ""
        casting = intent.action in ("vote", "no-lynch")
        if casting and any(ballot.target == intent.target for ballot in held) and self.box.allowance(said.voter) == 1:
            return ""  # saying it again changes nothing
        if self.run_off and held and not self.extended:
            return f"their vote on {name(held[0].target)} is locked in the run-off"
        if (
            intent.action == "abstain"
            and self.setting.standing.abstentions.get(said.voter, 0) >= self.rules.abstentions
        ):
            return "they have no abstention left, so this is a missed vote unless they vote"
        if not casting:
            return ""
        if intent.action == "no-lynch" and not self.rules.no_lynch and self.rules.null_vote != "no-lynch":
            return f"these rules have no vote for {name(None)}"
        if self.run_off and intent.target not in self.run_off:
            return f"{name(intent.target)} is not in the run-off"
        if self.box.allowance(said.voter) < 1:
            return "they have no vote today"
        if self.rules.unvote_first and len(held) >= self.box.allowance(said.voter):
            return f"they must unvote {name(held[0].target)} first"
        return ""

    def _apply(self, said: Said, intent: Intent) -> None:
        at, voter = said.at, said.voter
        action = intent.action
        if action == "no-lynch" and not self.rules.no_lynch and not said.ruled:
            action = "abstain"  # where the null vote is the only way to lynch nobody, it costs an abstention
        reason = intent.reason if intent.certainty == "likely" else self._caveat(said, intent)
        if action in ("unvote", "retract"):
            if action == "retract" and not self.box.held_by(voter):
                return
            self._withdraw(said, intent)
        elif action == "abstain":
            self._abstain(at, voter)
        else:
            self.abstaining.pop(voter, None)
            self._cast(at, voter, intent.target, intent.ballots)
        held = self.box.held_by(voter)
        allowance = self.box.allowance(voter)
        if allowance <= 1 or not held or (len(held) == allowance and all(ballot.at == at for ballot in held)):
            self._overtake(voter)
        if reason:
            self._doubt(said, intent, "reading", reason, counted=True)
        self._check_majority(at)

    def _caveat(self, said: Said, intent: Intent) -> str:
        """Why a command that is sure in itself still wants a look."""
        post, clock = self.setting.posts[said.at], self.setting.clock
        if too_close(post, clock.deadline) and not self.extended:
            return "the forum's time stamp cannot show whether it beat the deadline"
        if too_close(post, clock.run_off) and self.setting.day.run_off is None and not self.run_off:
            return "the forum's time stamp cannot show whether it came before the run-off"
        earlier = [ballot for ballot in self.box.held_by(said.voter) if ballot.at != said.at]
        if self.rules.retract_by_edit and earlier and intent.action != "unvote" and earlier[0].target != intent.target:
            return f"their vote in post {self.setting.posts[earlier[0].at or 0].number} was not retracted"
        return ""

    def _cast(self, at: int, voter: str, target: str | None, times: int) -> None:
        allowance = max(self.box.allowance(voter), 1)
        for _ in range(min(times, allowance)):
            held = self.box.held_by(voter)
            if len(held) >= allowance:
                if all(ballot.target == target for ballot in held):
                    return
                self.box.ballots.remove(held[0])
                if allowance > 1:
                    self.events.append(Event(at, voter, "unvote", held[0].target))
            self.box.ballots.append(Ballot(voter, target, at))
            self.events.append(Event(at, voter, "vote" if target else "no-lynch", target))

    def _withdraw(self, said: Said, intent: Intent) -> None:
        if self.box.allowance(said.voter) > 1 and intent.target is not None:
            named = [ballot for ballot in self.box.held_by(said.voter) if ballot.target == intent.target]
            for ballot in named[: intent.ballots]:
                self.box.ballots.remove(ballot)
                self.events.append(Event(said.at, said.voter, "unvote", ballot.target))
            return
        if said.voter in self.abstaining and not self.box.held_by(said.voter):
            self.events.append(Event(said.at, said.voter, "unvote"))
        self.abstaining.pop(said.voter, None)
        self._clear(said.at, "", lambda ballot: ballot.voter == said.voter)

    def _abstain(self, at: int, voter: str) -> None:
        if self.rules.null_vote == "no-lynch" and not self.run_off:
            self._cast(at, voter, None, 1)
        elif voter not in self.abstaining:
            self.box.take(lambda ballot: ballot.voter == voter)
            self.events.append(Event(at, voter, "abstain"))
        self.abstaining[voter] = None

    # Doubts

    def _doubt(self, said: Said, intent: Intent, kind: Any, reason: str, **details: Any) -> None:
        if said.reviewed and not (said.ruled and kind == "refused"):
            return
        meant = (intent.target,) if intent.target or intent.action == "no-lynch" else ()
        details.setdefault("candidates", tuple(dict.fromkeys((*meant, *intent.candidates))))
        nickname = intent.nickname if kind == "reading" else ""
        doubt = Doubt(said.at, said.voter, kind, reason, intent.text, nickname=nickname, **details)
        if self.doubts and self.doubts[-1] == doubt:
            return
        if kind != "declaration":
            self._live.setdefault(said.voter, []).append(len(self.doubts))
        if kind == "reading" and not doubt.counted and intent.action == "vote" and self.rules.at_majority != "nothing":
            totals, weight = self.box.totals(), self.setting.terms.weights.get(said.voter, 1)
            others = set(doubt.candidates) - {ballot.target for ballot in self.box.held_by(said.voter)}
            if victims := {one for one in others if totals.get(one, 0) + weight >= self.box.threshold(one)}:
                self._hammers[len(self.doubts)] = victims
        self.doubts.append(doubt)

    def _overtake(self, voter: str) -> None:
        for index in self._live.pop(voter, ()):
            self.doubts[index] = replace(self.doubts[index], moot=True)

"""Lines are checked against the books and the hands. An illegal line voids only itself."""

from collections import Counter
from dataclasses import dataclass, field

from votecount.resolvers.ether_crests.books import CURRENCIES, FUND, LABELS, written
from votecount.resolvers.ether_crests.lines import Line, Typed
from votecount.resolvers.ether_crests.nightfall import CARDS, Nightfall
from votecount.resolvers.ether_crests.rituals import TOKENS_PER_EXTRA_CARD
from votecount.resolvers.ether_crests.scene import Move, Play, Scene
from votecount.resolvers.ether_crests.talents import BLOCK, BUY_MEDALLIONS, KILL, MAFIA_TALENTS, TALENTS, level, price
from votecount.resolvers.orders import Illegal

LIMITS = {"feat": "athleticism", "ritual": "studiousness"}


@dataclass
class Plan:
    """What is legal of one player's order."""

    spends: Counter[str] = field(default_factory=Counter)  # crests, markers, credits and medallions
    plays: list[Play] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return sum(play.tokens for play in self.plays)

    def paid_for(self, move: Move) -> int:
        return sum(play.tokens for play in self.plays if play.move is move)


def make_plans(scene: Scene, opening: Nightfall, typed: Typed) -> dict[str, Plan]:
    """The fund is divided and the trades are made on the spot, so that tonight's orders can use what they bring."""
    clerk = _Clerk(scene, opening)
    first = {"fund": 0, "trade": 1}
    for line in sorted(typed.lines, key=lambda line: first.get(line.key, len(first))):
        try:
            clerk.checks[line.key](line)
        except Illegal as error:
            typed.refuse(scene.table, line.player, line.path, error)
    return clerk.plans


class _Clerk:
    def __init__(self, scene: Scene, opening: Nightfall) -> None:
        self.scene, self.books, self.hands = scene, scene.books, opening.hands
        self.plans = {player: Plan() for player in scene.table.living}
        self.trades = 0
        self.checks = {
            **dict.fromkeys(("crests", "markers", "credits", "medallions"), self.spend),
            "fund": self.take_from_fund,
            "trade": self.trade,
            "buy_medallions": self.buy_medallions,
            "talents": self.talent,
            "mafia_talents": self.mafia_talent,
            "kill": self.kill,
            "block": self.block,
            "card": self.card,
        }

    def spend(self, line: Line) -> None:
        self._must_hold(line.player, line.key, line.value)
        self.plans[line.player].spends[line.key] = line.value

    def take_from_fund(self, line: Line) -> None:
        if line.value > self.books.fund["tokens"]:
            raise Illegal(f"{FUND} has {self.books.fund['tokens']} Power Tokens left, not {line.value}")
        self.books.fund["tokens"] -= line.value
        self.books.accounts[line.player]["tokens"] += line.value
        self.scene.tell(line.player, f"Power Tokens taken from {FUND}: {line.value}.")

    def trade(self, line: Line) -> None:
        allowed = level(self.books.fund, "trading")
        if self.trades >= allowed:
            raise Illegal(f"this trade is one too many for Trading level {allowed}")
        taker, given, amount = line.targets[0], line.fields.get("give", ""), line.fields.get("amount")
        if given in CURRENCIES and amount:
            self._must_hold(line.player, given, amount)
            self.books.move(line.player, taker, given, amount)
            goods = f"{CURRENCIES[given]} ({written(amount)})"
        elif given in CARDS:
            self._must_have_card(line.player, given)
            self.hands[line.player].remove(given)
            self.hands[taker].append(given)
            goods = f"the card {CARDS[given].title}"
        else:
            raise Illegal('a trade needs give = "a card", or give = "a currency" and an amount')
        self.trades += 1
        self.scene.tell(line.player, f"You traded {goods} to {self.scene.table.name(taker)}.")
        self.scene.tell(taker, f"{self.scene.table.name(line.player)} traded {goods} to you.")

    def buy_medallions(self, line: Line) -> None:
        self._add(Play(line.player, BUY_MEDALLIONS, line.value))

    def talent(self, line: Line) -> None:
        talent = TALENTS[line.value]
        if self.plans[line.player].paid_for(talent):
            raise Illegal(f"the {line.value} Talent may be upgraded only once a night")
        self._add(Play(line.player, talent, price(self.books.accounts[line.player], line.value)))

    def mafia_talent(self, line: Line) -> None:
        talent = MAFIA_TALENTS[line.value]
        if buyers := self._ordered_by(talent):
            raise Illegal(f"{self.scene.names(buyers)} already upgrades the Mafia's {line.value} Talent tonight")
        self._add(Play(line.player, talent, price(self.books.fund, line.value)))

    def kill(self, line: Line) -> None:
        if killers := self._ordered_by(KILL):
            raise Illegal(f"the Mafia have one kill a night, and {self.scene.names(killers)} makes it")
        if not level(self.books.fund, "kill"):
            self.scene.warnings.append("The Mafia ordered a kill, but at Kill Strength 0 it does nothing.")
        self._add(Play(line.player, KILL, named=(line.value,)))

    def block(self, line: Line) -> None:
        allowed = level(self.books.fund, "blocks")
        if len(self._ordered_by(BLOCK)) >= allowed:
            raise Illegal(f"this block is one too many for Blocks level {allowed}")
        self._add(Play(line.player, BLOCK, named=(line.value,)))

    def card(self, line: Line) -> None:
        card = CARDS[line.value]
        self._must_have_card(line.player, card.name)
        if card.kind == "ritual" and not line.fields.get("x"):
            raise Illegal(f"{card.name} needs x, the tokens paid for it: 1 or more")
        if card.name == "message" and not line.fields.get("text"):
            raise Illegal('message needs its words, as text = "..."')
        self._must_have_room(line.player, card)
        self._add(Play(line.player, card, line.fields.get("x", card.cost), line.targets, line.fields.get("text", "")))
        self.hands[line.player].remove(card.name)

    def _add(self, play: Play) -> None:
        plan = self.plans[play.player]
        left = self.books.usable(play.player, "tokens") - plan.tokens
        if play.tokens > left:
            raise Illegal(f"{play.move.title} costs {play.tokens} Power Tokens, and they have {left} left for it")
        plan.plays.append(play)

    def _ordered_by(self, move: Move) -> list[str]:
        return [player for player, plan in self.plans.items() if any(play.move is move for play in plan.plays)]

    def _must_hold(self, player: str, currency: str, amount: int) -> None:
        held = self.books.usable(player, currency)
        if amount > held:
            raise Illegal(f"{currency} = {amount} is more than the {written(held)} that they hold")

    def _must_have_card(self, player: str, card: str) -> None:
        if card not in self.hands[player]:
            raise Illegal(f"{card} is not in their hand, which has {', '.join(self.hands[player]) or 'nothing'} left")

    def _must_have_room(self, player: str, card: Move) -> None:
        plan = self.plans[player]
        played = Counter(str(move.kind) for move in (card, *(play.move for play in plan.plays)))
        beyond = sum(max(0, played[kind] - self.books.usable(player, rating)) for kind, rating in LIMITS.items())
        if beyond > plan.paid_for(CARDS["extra-cards"]) // TOKENS_PER_EXTRA_CARD:
            rating = LIMITS[card.kind]
            limit = f"{LABELS[rating]} {self.books.usable(player, rating)}"
            raise Illegal(f"{card.name} is one {card.kind.title()} too many for {limit} and any extra-cards before it")

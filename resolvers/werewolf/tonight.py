"""A night while it is being worked out: the shared effects through which the roles meet."""

from dataclasses import dataclass, field

from votecount.resolvers.dice import Dice
from votecount.resolvers.orders import Order, Orders
from votecount.resolvers.werewolf.deaths import KILLED, Body
from votecount.resolvers.werewolf.memory import Memory
from votecount.resolvers.werewolf.village import Village


@dataclass(frozen=True)
class Attack:
    side: str
    target: str
    by: str | None = None  # None where the whole pack attacks
    power: str = "kill"

    def draw(self, what: str) -> str:
        """The name of one of this attack's draws."""
        return f"{self.power} by {self.by or self.side}: {what}"


@dataclass(frozen=True)
class Fate:
    how: str = KILLED
    body: Body = "plain"


@dataclass
class Night:
    village: Village  # as night fell: it is what every vision sees
    dice: Dice
    orders: Orders
    memory: Memory
    attacks: list[Attack] = field(default_factory=list)  # those that nothing has stopped yet
    doomed: dict[str, Fate] = field(default_factory=dict)
    messages: dict[str, list[str]] = field(default_factory=dict)
    log: list[str] = field(default_factory=list)
    chores: list[str] = field(default_factory=list)

    @property
    def now(self) -> Village:
        """With tonight's conversions and divorces so far."""
        return self.village.after(self.memory)

    def ordered(self, *powers: str) -> list[Order]:
        return [order for order in self.orders.legal if order.action in powers]

    def spend(self, order: Order) -> None:
        self.memory = self.memory.spend(order.player, order.action)

    def tell(self, player: str, message: str) -> None:
        self.messages.setdefault(player, []).append(message)

    def name(self, player: str) -> str:
        return self.village.name(player)

    def who(self, player: str) -> str:
        """For the log."""
        return f"{self.name(player)} ({self.village.role(player).name})"

"""The Feat Deck, in the rules' order. A card's function runs once it is paid for, unblocked and aimed."""

from collections.abc import Iterable

from votecount.resolvers.ether_crests.books import RATINGS, TOWN, written
from votecount.resolvers.ether_crests.scene import Effect, Kind, Move, Play, Scene


def message(scene: Scene, play: Play) -> None:
    scene.tell(play.target, f"You received a message: {play.text}")
    scene.report(play, "sent.")


def fruit(scene: Scene, play: Play) -> None:
    scene.tell(play.target, "You were given a piece of fruit.")
    scene.report(play, "given.")


def steal_tokens(scene: Scene, play: Play) -> None:
    loot = scene.books.usable(play.target, "tokens") if play.target != play.player else 0
    scene.books.move(play.target, play.player, "tokens", loot)
    scene.report(play, f"Power Tokens stolen: {loot}.")
    if loot:
        scene.tell(play.target, f"Your remaining Power Tokens ({loot}) were stolen.")


def feat_check(scene: Scene, play: Play) -> None:
    scene.questions.append((play, lambda: _used(scene, play.target, "feat")))


def ritual_check(scene: Scene, play: Play) -> None:
    scene.questions.append((play, lambda: _used(scene, play.target, "ritual")))


def _used(scene: Scene, player: str, kind: Kind) -> str:
    used = any(other.player == player and other.move.kind == kind for other in scene.done)
    return f"they used {'a' if used else 'no'} {kind.title()}."


def neighborize(scene: Scene, play: Play) -> None:
    if play.target == play.player:
        scene.fail(play, "it was turned on its own player")
        return
    scene.report(play, f"you and {scene.table.name(play.target)} are now neighbors, and may talk in private.")
    scene.tell(play.target, f"You and {scene.table.name(play.player)} are now neighbors, and may talk in private.")
    scene.checklist.append(f"Open a neighbors' chat for {scene.names((play.player, play.target))}.")


def priority_check(scene: Scene, play: Play) -> None:
    order = scene.books.order
    scene.report(play, f"they are number {order.index(play.target) + 1} of {len(order)} in tonight's turn order.")


def track(scene: Scene, play: Play) -> None:
    def visited() -> Iterable[str]:
        return (target for other in scene.done if other.player == play.target for target in _visits(other))

    scene.questions.append((play, lambda: f"they targeted {_listed(scene, visited())}."))


def block(scene: Scene, play: Play) -> None:
    scene.blocked.add(play.target)
    scene.report(play, "done.")


def bus(scene: Scene, play: Play) -> None:
    one, other = play.reached
    scene.buses.append({one: other, other: one})
    scene.report(play, "done.")


def watch(scene: Scene, play: Play) -> None:
    def visitors() -> Iterable[str]:
        later = (other for other in scene.done if scene.acts_after(other.player, play.player))
        return (other.player for other in later if play.player in _visits(other))

    scene.questions.append((play, lambda: f"you saw {_listed(scene, visitors())} target you."))


def _visits(play: Play) -> tuple[str, ...]:
    """A Redirect names two players, but calls only on the first."""
    return play.reached[:1] if play.move.effect is redirect else play.reached


def _listed(scene: Scene, players: Iterable[str]) -> str:
    """In the order of the player list, so as not to give away the turn order."""
    found = set(players)
    return scene.names([player for player in scene.table.living if player in found]) or "nobody"


def alignment_check(scene: Scene, play: Play) -> None:
    apples = scene.table.roles.get(play.target, TOWN) == scene.books.apples
    scene.report(play, f"their alignment is {'Apples' if apples else 'Oranges'}.")


def ratings_check(scene: Scene, play: Play) -> None:
    account = scene.books.accounts[play.target]
    scene.report(play, ", ".join(f"{label} {written(account[key])}" for key, label in RATINGS.items()) + ".")


def give_sigil(scene: Scene, play: Play) -> None:
    scene.books.accounts[play.target]["sigils"] += 1
    scene.tell(play.target, "You were given a Constitution Sigil.")
    scene.report(play, "given.")


def get_sigil(scene: Scene, play: Play) -> None:
    scene.books.accounts[play.player]["sigils"] += 1
    scene.report(play, "you gained a Constitution Sigil.")


def redirect(scene: Scene, play: Play) -> None:
    scene.redirects[play.target] = play.reached[1]
    scene.report(play, "done.")


def steal_sigil(scene: Scene, play: Play) -> None:
    if play.target == play.player or not scene.books.usable(play.target, "sigils"):
        scene.fail(play, "there is no whole Sigil to take from another player")
        return
    scene.books.move(play.target, play.player, "sigils", 1)
    scene.tell(play.target, "One of your Constitution Sigils was stolen.")
    scene.report(play, "you stole a Constitution Sigil.")


def poison(scene: Scene, play: Play) -> None:
    scene.books.poisoned.append(play.target)
    scene.report(play, "done.")


NOBODY: tuple[str, ...] = ()
ONE, TWO, ONTO = ("target",), ("first player", "second player"), ("target", "new target")
FIRST, ANY = True, False  # whether the card's player must act before its target


def _feat(name: str, effect: Effect, cost: int, copies: int, targets: tuple[str, ...], first: bool, text: str) -> Move:
    return Move(name, name.replace("-", " ").title(), "feat", text, effect, cost, copies, targets, first)


# The name that orders use, the effect, the cost, the copies, the targets and the priority needed.
FEATS = (
    _feat("message", message, 1, 2, ONE, ANY, "Send a player an unsigned message."),
    _feat("fruit", fruit, 2, 3, ONE, ANY, "Give a player a piece of fruit."),
    _feat("steal-tokens", steal_tokens, 2, 1, ONE, ANY, "Take all the Power Tokens that a player has left."),
    _feat("feat-check", feat_check, 3, 2, ONE, FIRST, "Find out whether a player uses a Feat."),
    _feat("ritual-check", ritual_check, 3, 2, ONE, FIRST, "Find out whether a player uses a Ritual."),
    _feat("neighborize", neighborize, 4, 2, ONE, ANY, "Open a private chat with a player."),
    _feat("priority-check", priority_check, 4, 1, ONE, ANY, "Find out where a player stands in the turn order."),
    _feat("track", track, 5, 2, ONE, FIRST, "Find out whom a player targets."),
    _feat("block", block, 7, 3, ONE, FIRST, "Stop a player's actions."),
    _feat("bus", bus, 6, 2, TWO, ANY, "Swap two players as targets, for the rest of the night."),
    _feat("watch", watch, 6, 3, NOBODY, ANY, "Find out who targets you after your turn."),
    _feat("alignment-check", alignment_check, 8, 2, ONE, ANY, "Find out whether a player is Apples or Oranges."),
    _feat("ratings-check", ratings_check, 9, 2, ONE, ANY, "Find out a player's four ratings."),
    _feat("give-sigil", give_sigil, 14, 2, ONE, ANY, "Another player gains a Constitution Sigil."),
    _feat("get-sigil", get_sigil, 15, 1, NOBODY, ANY, "You gain a Constitution Sigil."),
    _feat("redirect", redirect, 10, 3, ONTO, FIRST, "Turn a player's actions on another player."),
    _feat("steal-sigil", steal_sigil, 18, 1, ONE, ANY, "Take one of a player's Constitution Sigils."),
    _feat("poison", poison, 25, 1, ONE, ANY, "A player dies when the next day ends, unless a Sigil saves them."),
)

"""What needs no card: Talents, the purchase of medallions, and the Mafia's own actions."""

from collections.abc import Mapping

from votecount.resolvers.ether_crests import feats
from votecount.resolvers.ether_crests.books import Account, written
from votecount.resolvers.ether_crests.scene import Move, Play, Scene

MEDALLIONS_PER_TOKEN = 10_000


def level(account: Account, talent: str) -> int:
    return int(account[f"{talent}_talent"])


def price(account: Account, talent: str) -> int:
    """10 * (L + 1), where L is the level being bought."""
    return 10 * (level(account, talent) + 2)


def _talent(name: str, title: str, raises: Mapping[str, int] | None = None, factional: bool = False) -> Move:
    """A Talent that raises no rating works through its level alone."""

    def upgrade(scene: Scene, play: Play) -> None:
        account = scene.books.fund if factional else scene.books.accounts[play.player]
        gains = scene.fund_gains if factional else scene.gains[play.player]
        for key, amount in {f"{name}_talent": 1, **(raises or {})}.items():
            gains[key] += amount
        scene.report(play, f"level {level(account, name) + 1} from the next night.")

    return Move(name, title, "purchase", "", upgrade)


TALENTS = {
    "crests": _talent("crests", "Nightly Ether Crest Income +1"),
    "markers": _talent("markers", "Nightly Influence Marker Income +1"),
    "income": _talent("income", "Income Rating +6", {"income": 6}),
    "skill": _talent("skill", "Skill Gauge +1", {"skill": 1}),
}
MAFIA_TALENTS = {
    "kill": _talent("kill", "Kill Strength +1", factional=True),
    "trading": _talent("trading", "Trading +1", factional=True),
    "blocks": _talent("blocks", "Blocks +1", factional=True),
    "income": _talent("income", "Factional Income Rating +5", {"income": 5}, factional=True),
}


def buy_medallions(scene: Scene, play: Play) -> None:
    bought = play.tokens * MEDALLIONS_PER_TOKEN
    scene.gains[play.player]["medallions"] += bought
    scene.report(play, f"Priority Medallions +{written(bought)}.")


def kill(scene: Scene, play: Play) -> None:
    """As many Sigils as the kill's strength stop it and are used up. Fewer do nothing."""
    strength = level(scene.books.fund, "kill")
    if not strength:
        scene.fail(play, "Kill Strength is 0")
    elif scene.books.usable(play.target, "sigils") >= strength:
        scene.books.accounts[play.target]["sigils"] -= strength
        scene.tell(play.target, f"You were attacked, and saved by your Constitution Sigils ({strength} used up).")
        scene.fail(play, "Sigils stop it")
    else:
        scene.killed.append(play.target)
        scene.log.append(f"  {scene.table.name(play.target)} dies at dawn, with fewer Sigils than {strength}.")
        scene.report(play, "done.")


BUY_MEDALLIONS = Move("buy_medallions", "Buy Medallions", "purchase", "", buy_medallions)
KILL = Move("kill", "Mafia Kill", "mafia", "", kill, targets=feats.ONE)
BLOCK = Move("block", "Mafia Block", "mafia", "", feats.block, targets=feats.ONE, needs_priority=True)

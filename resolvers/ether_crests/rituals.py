"""The Ritual Deck, in the rules' order. A Ritual's x is the number of tokens paid for it."""

from fractions import Fraction

from votecount.resolvers.ether_crests.books import LABELS, written
from votecount.resolvers.ether_crests.scene import Effect, Move, Play, Scene

TOKENS_PER_EXTRA_CARD = 6
TOKENS_PER_BLANK = 5
TOKENS_PER_SIGIL = 18


def gain(key: str, per_token: Fraction) -> Effect:
    def effect(scene: Scene, play: Play) -> None:
        scene.gains[play.player][key] += play.tokens * per_token
        scene.report(play, f"{LABELS[key]} +{written(play.tokens * per_token)}.")

    return effect


def blanks(deck: str) -> Effect:
    def effect(scene: Scene, play: Play) -> None:
        added = Fraction(play.tokens, TOKENS_PER_BLANK)
        scene.gains[play.player][f"{deck}_blanks"] += added
        scene.report(play, f"blank cards in the {deck.title()} Deck +{written(added)}.")

    return effect


def extra_cards(scene: Scene, play: Play) -> None:
    """The further cards were let through when the order was checked."""
    scene.report(play, f"cards that you may play tonight +{play.tokens // TOKENS_PER_EXTRA_CARD}.")


def sigils(scene: Scene, play: Play) -> None:
    """Unlike other gains, Sigils protect at once."""
    gained = Fraction(play.tokens, TOKENS_PER_SIGIL)
    scene.books.accounts[play.player]["sigils"] += gained
    scene.report(play, f"{LABELS['sigils']} +{written(gained)}.")


def _ritual(name: str, effect: Effect, copies: int, text: str) -> Move:
    return Move(name, name.replace("-", " ").title(), "ritual", text, effect, copies=copies)


RITUALS = (
    _ritual("gain-medallions", gain("medallions", Fraction(15_000)), 4, "Priority Medallions +15,000 for each token."),
    _ritual("raise-income", gain("income", Fraction(1, 4)), 4, "Income Rating +x/4."),
    _ritual("feat-blanks", blanks("feat"), 2, "x/5 blanks join the Feat Deck, for everyone but you."),
    _ritual("ritual-blanks", blanks("ritual"), 2, "x/5 blanks join the Ritual Deck, for everyone but you."),
    _ritual("extra-cards", extra_cards, 2, "Tonight you may play x/6 more cards, listed after this one."),
    _ritual("gain-credits", gain("credits", Fraction(1, 7)), 5, "Solar Credits +x/7."),
    _ritual("raise-athleticism", gain("athleticism", Fraction(1, 12)), 5, "Athleticism +x/12."),
    _ritual("raise-studiousness", gain("studiousness", Fraction(1, 12)), 5, "Studiousness +x/12."),
    _ritual("gain-sigils", sigils, 2, "Constitution Sigils +x/18."),
    _ritual("gain-crests", gain("crests", Fraction(1, 50)), 2, "Ether Crests +x/50."),
    _ritual("gain-markers", gain("markers", Fraction(1, 50)), 2, "Influence Markers +x/50."),
)

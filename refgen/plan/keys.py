"""Which moves have their diagrams' common signs explained once for a whole sheet."""

from refgen.model.cards import Card, MapKey
from refgen.model.game import GameModel
from refgen.model.sheets import Sheet


def keyed_moves(game: GameModel, card: Card, sheet: Sheet | None) -> set[str]:
    """A card of a deck, like a card on the site, must be understood with no other beside it."""
    holders = [game.cards[id] for id in sheet.card_ids] if sheet and not sheet.deck else [card]
    return {block.rule.name for each in holders for block in each.body if isinstance(block, MapKey)}

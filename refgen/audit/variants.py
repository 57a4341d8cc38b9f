"""A variant or a translation as its readers get it: with its kin, and with what it changes."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from refgen.audit.diff import diff_games
from refgen.audit.errata import MOST_LINES, Erratum, errata
from refgen.audit.marks import find_marks, is_marked
from refgen.loader.family import Member
from refgen.loader.kin import kin_of
from refgen.model.family import Marks
from refgen.model.game import GameModel


def as_published(member: Member) -> GameModel:
    game, family = member.load(), member.family
    if not (family.variants or family.languages):
        return game
    kin = kin_of(member, member.translator(), game.language)
    if member.variant and member.line[-1].marked:
        game = member.loaded_with(
            member.translator(), replace(_marks(member.source), base=kin.base)
        )
    versions = (member.base.load(), member.load()) if member.base else None
    return replace(game, kin=kin, versions=versions)


@lru_cache(maxsize=2)
def _marks(member: Member) -> Marks:
    assert member.base
    return find_marks(member.base.load(), member.load())


class Differences(NamedTuple):
    """What the page "What changes" tells."""

    errata: list[Erratum]
    # The ids of the cards that differ or are new, and the titles of those that are gone.
    cards: list[str]
    gone: list[str]


@lru_cache(maxsize=2)
def differences(base: GameModel, variant: GameModel) -> Differences:
    changes = diff_games(base, variant, variant.language)
    marks = find_marks(base.source or base, variant.source or variant)
    written = variant.source or variant
    cards = [id for id, card in written.cards.items() if is_marked(written, card, marks)]
    gone = [card.title for id, card in base.cards.items() if id not in variant.cards]
    return Differences(errata(changes, MOST_LINES, variant.language), cards, gone)

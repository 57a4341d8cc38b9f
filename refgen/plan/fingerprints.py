"""Short hashes of the rule data behind a card, a sheet or a game.

They follow the loaded model, so comments, layout and the split into files do not change them.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from refgen.expressions.syntax import Expression, called
from refgen.model.cards import (
    Block,
    Calculator,
    Card,
    Diagram,
    OddsTable,
    Sheet,
    WorkedExample,
    block_texts,
)
from refgen.model.game import GameModel
from refgen.model.prose import Prose
from refgen.model.rules import Procedure, Rule
from refgen.model.steps import Throw, walk
from refgen.output.hashes import digest
from refgen.plan.notes import CardNotes
from refgen.problems import Place

LENGTH = 7


def _values_in(texts: Iterable[Prose]) -> list[Expression]:
    return [mark for text in texts for mark in text.marks if isinstance(mark, Expression)]


class Fingerprints:
    def __init__(self, game: GameModel) -> None:
        self._game = game
        self._rules: dict[tuple[str, bool], str] = {}
        self._cards: dict[Card, str] = {}

    def card(self, card: Card) -> str:
        return self.whole_card(card)[:LENGTH]

    def sheet(self, sheet: Sheet) -> str:
        return digest(*(self.whole_card(self._game.cards[id]) for id in sheet.card_ids))[:LENGTH]

    @cached_property
    def game(self) -> str:
        game = self._game
        return digest(
            [self.rule(rule) for rule in game.rules.values()],
            [(self.whole_card(c), c.id, c.colour, c.wide) for c in game.cards.values()],
            [(name, ruling.text) for name, ruling in game.rulings.items()],
            *(game.about, game.constants, game.sheets, game.pages, game.terms, game.sections),
        )[: 2 * LENGTH]

    def whole_card(self, card: Card) -> str:
        """At full length: it changes whenever anything that the card says may."""
        if card not in self._cards:
            notes = CardNotes(self._game, card).cited
            texts = [prose for block in card.body for prose in block_texts(block)]
            told = [prose for block in card.body for prose in self._told(block)]
            asked = _values_in([*texts, *told, *(note.text for note in notes)])
            asked += [b.chance for b in card.body if isinstance(b, OddsTable) and b.chance]
            self._cards[card] = digest(
                *(card.titles, card.revision, [self._block(block) for block in card.body]),
                *([note.text for note in notes], texts, self._behind(asked)),
            )
        return self._cards[card]

    def _block(self, block: Block) -> object:
        fields = {
            name: self.rule(value) if isinstance(value, Rule) else value
            for name, value in vars(block).items()
            if not isinstance(value, Place)
        }
        if isinstance(block, WorkedExample):
            fields["example"] = repr(block.example)
        return type(block).__name__, fields

    def _told(self, block: Block) -> list[Prose]:
        """The lines, steps and clauses that a block may quote in giving its reasons."""
        if not isinstance(block, WorkedExample | Diagram | Calculator):
            return []
        rules = self._game.reach([block.rule.name])
        return [text for rule in rules for text in rule.texts() if text is not rule.text]

    def rule(self, rule: Rule, saying: bool = True) -> str:
        """At full length, with the values and rules that it uses, and that its steps say."""
        if (rule.name, saying) not in self._rules:
            steps = list(walk(rule.body.steps)) if isinstance(rule.body, Procedure) else []
            thrown = (line.value for step in steps for line in step.lines)
            types = [*rule.inputs.values(), *(t.die for t in thrown if isinstance(t, Throw))]
            faces = [die.ways for type in types if (die := getattr(type, "die", None))]
            said = _values_in(step.say for step in steps if step.say and saying)
            # Words may call any rule, even this one, but they take only its answer.
            behind = self._behind(rule.expressions + said, rule.calls if saying else ())
            self._rules[rule.name, saying] = digest(rule, faces, behind)
        return self._rules[rule.name, saying]

    def _behind(self, expressions: list[Expression], saying: Collection[str] = ()) -> object:
        """The values that these read, and the rules that they call."""
        game = self._game
        names = sorted({name for each in expressions for name in each.reads} & game.values.keys())
        calls = sorted({called(call) for each in expressions for call in each.calls})
        rules = [self.rule(game.rules[name], name in saying) for name in calls]
        return [game.values[name] for name in names], rules


@lru_cache(maxsize=2)
def fingerprints(game: GameModel) -> Fingerprints:
    return Fingerprints(game)

"""The author's prose as plain text, with its {{ values }} worked out in the game's language."""

from collections.abc import Callable
from typing import assert_never

from refgen.engine.rolls import NO_DICE
from refgen.engine.run import Run
from refgen.expressions.closures import RUN, Variables
from refgen.expressions.syntax import Expression
from refgen.language.spelling import Speller, ref_words
from refgen.model.prose import Icon, Mark, Note, Prose, Section, Term
from refgen.values.runtime import Value

Evaluate = Callable[[Run, Variables], Value]


class Wording:
    def __init__(self, spell: Speller, evaluator: Callable[[Expression], Evaluate]) -> None:
        self.spell, self._evaluator = spell, evaluator
        self._words: dict[Prose, str] = {}

    def words(self, prose: Prose) -> str:
        if prose not in self._words:
            self._words[prose] = self._spelt(prose, dict(prose.given), Run(NO_DICE))
        return self._words[prose]

    def said(self, prose: Prose, variables: Variables) -> str:
        """A `say`, which may read the rule's variables. The rules that it calls leave no trace."""
        work = variables[RUN].left
        aside = Run(NO_DICE, work)
        words = self._spelt(prose, variables, aside)
        variables[RUN].spend(work - aside.left)
        return words

    def _spelt(self, prose: Prose, variables: Variables, run: Run) -> str:
        def spelt(mark: Mark) -> str:
            match mark:
                case Expression():
                    return self.spell.in_prose(self._evaluator(mark)(run, variables), mark.type)
                case Term():
                    return mark.shown
                case Section():
                    return ref_words(mark.ref)
                case Icon():
                    return mark.name
                case Note():
                    return ""
            assert_never(mark)

        return " ".join(" ".join(prose.lines(spelt)).split())

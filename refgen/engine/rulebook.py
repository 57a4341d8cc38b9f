"""A game's rules, each compiled when it is first called."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from refgen.engine.account import Passage
from refgen.engine.fitting import Fitting
from refgen.engine.modifiers import Tally
from refgen.engine.narrator import brief_words
from refgen.engine.program import Op, Program, follow
from refgen.engine.rolls import NO_DICE
from refgen.engine.run import Run
from refgen.engine.tables import Lookup
from refgen.engine.throws import Single, Toss, Ways, compile_throw
from refgen.expressions.closures import RUN, Compiled, Compiler, Variables
from refgen.expressions.syntax import Expression, called
from refgen.language.spelling import english, field_label, ref_words
from refgen.model.game import GameModel
from refgen.model.prose import Icon, Mark, Prose, Section, Term
from refgen.model.rules import Modifiers, Move, Procedure, Rule, Table
from refgen.model.steps import Line, Throw, walk
from refgen.problems import RuleError, did_you_mean, listed, located
from refgen.values.runtime import Record, Value, quoted

if TYPE_CHECKING:
    from refgen.engine.odds import Oddsmaker

Body = Callable[[Variables], Variables]


class CompiledRule:
    def __init__(self, rule: Rule, book: Rulebook) -> None:
        self.rule, self.book, self.fitting = rule, book, Fitting(rule)
        self.dice = {
            name: Single(type, field_label(name, type) if rule.dice[1:] else "")
            for name, type in rule.inputs.items()
            if name in rule.dice
        }
        steps = walk(rule.body.steps) if isinstance(rule.body, Procedure) else ()
        self.has_roll_step = any(step.action == "roll" for step in steps)
        self._only_output = next(iter(rule.outputs)) if len(rule.outputs) == 1 else ""
        self._lists = [name for name, type in rule.inputs.items() if type.item]

    def run(self, run: Run, inputs: Variables) -> Variables:
        """The outputs for inputs that `fitting` has completed."""
        variables = {**inputs, RUN: run}
        if run.account:
            run.account.open(ref=self.rule.ref).rule = self.rule.name
        for name, die in self.dice.items():
            if name not in variables:
                variables[name] = die.play(run, name)
        outputs = self.body(variables)
        if run.account:
            self._tell(run, outputs)
        return outputs

    def call(self, run: Run, named: Variables) -> Value:
        """What a call in an expression gives."""
        return self.result(self.run(run, self.inputs(run, named)))

    def inputs(self, run: Run, named: Variables) -> Variables:
        inputs = self.fitting.inputs(named)
        run.spend(1 + sum(len(inputs[name]) for name in self._lists) if self._lists else 1)
        return inputs

    def result(self, outputs: Variables) -> Value:
        return outputs[self._only_output] if self._only_output else Record(outputs)

    @cached_property
    def body(self) -> Body:
        rule, body = self.rule, self.rule.body
        if isinstance(body, Table):
            return Lookup(rule, body, self.book.exercised)
        if isinstance(body, Modifiers):
            tally = Tally(rule, body, self.book)
            return lambda variables: self.outputs(tally(variables))
        return self._move() if isinstance(body, Move) else self._procedure(body)

    def outputs(self, variables: Variables) -> Variables:
        try:
            return self.fitting.outputs(variables)
        except RuleError as error:
            raise located(error, self.rule.place) from None

    def _procedure(self, procedure: Procedure) -> Body:
        starts: dict[bool, Op] = {}

        def steps(variables: Variables) -> Variables:
            traced = variables[RUN].account is not None
            if traced not in starts:
                starts[traced] = Program(self.rule, self.book, traced).lower(procedure.steps)
            follow(starts[traced], variables)
            return self.outputs(variables)

        return steps

    def _move(self) -> Body:
        from refgen.engine.moves import compile_move

        book = self.book
        find = compile_move(self.rule, book.compiler, book.words, book.exercised)

        def move(variables: Variables) -> Variables:
            run: Run = variables[RUN]
            # The search tries many paths; the rules that it calls on the way are not the story.
            account, run.account = run.account, None
            run.search = search = find(run, {name: variables[name] for name in self.rule.inputs})
            run.account = account
            if account:
                account.outline(search.entries())
            return {self._only_output: search.options}

        return move

    def _tell(self, run: Run, outputs: Variables) -> None:
        """Head the rule's passage, unless what is under it says it all."""
        assert run.account
        rule, passage = self.rule, run.account.close()
        outermost = not run.account.depth
        if isinstance(rule.body, Move):
            passage.text = "" if outermost else rule.title
        elif not isinstance(rule.body, Table) and not (outermost and self._tells_itself(passage)):
            passage.text = f"{rule.title} → {brief_words(outputs, rule.outputs)}"

    def _tells_itself(self, passage: Passage) -> bool:
        body = self.rule.body
        if not isinstance(body, Procedure) or not passage.is_told:
            return False
        return any(step.text or step.say for step in walk(body.steps))


class Call(NamedTuple):
    """A `roll` line's call of a rule, with its inputs in order and None for a die to roll."""

    rule: CompiledRule
    values: tuple[Value, ...]

    @property
    def inputs(self) -> Variables:
        named = zip(self.rule.rule.inputs, self.values, strict=True)
        return {name: value for name, value in named if value is not None}

    def play(self, run: Run, name: str) -> Value:
        return self.rule.result(self.rule.run(run, self.inputs))

    def ways(self, run: Run) -> Ways:
        rule = self.rule
        return {
            rule.result(dict(zip(rule.rule.outputs, values, strict=True))): ways
            for values, ways in rule.book.oddsmaker.ways(self, run).items()
        }


class Rulebook:
    def __init__(self, game: GameModel, exercised: set[int] | None) -> None:
        self.game, self.exercised = game, exercised
        self.compiler = Compiler(game.constants, self._caller, taken=exercised)
        self._rules: dict[str, CompiledRule] = {}
        self._expressions: dict[Expression, Compiled] = {}
        self._words: dict[Prose, str] = {}

    def rule(self, name: str) -> CompiledRule:
        if not isinstance(name, str) or name not in self.game.rules:
            known = self.game.rules
            advice = did_you_mean(str(name), known) or f" It has {listed(known) or 'none'}."
            raise RuleError(f"'{self.game.id}' has no rule {quoted(name)}.{advice}")
        if name not in self._rules:
            self._rules[name] = CompiledRule(self.game.rules[name], self)
        return self._rules[name]

    def _caller(self, name: str) -> Callable[[Run, Variables], Value]:
        return self.rule(name).call

    @cached_property
    def quiet(self) -> Rulebook:
        """The same rules, for working out what does not count as exercising them."""
        return self if self.exercised is None else Rulebook(self.game, None)

    @cached_property
    def oddsmaker(self) -> Oddsmaker:
        from refgen.engine.odds import Oddsmaker

        return Oddsmaker()

    def toss(self, line: Line) -> Callable[[Variables], Toss]:
        if isinstance(line.value, Throw):
            return compile_throw(line.value, self.compiler)
        call = line.value.tree
        assert isinstance(call, ast.Call)
        rule = self.rule(called(call))
        named = [(k.arg or "", self.compiler.compile(line.value, k.value)) for k in call.keywords]

        def toss(variables: Variables) -> Toss:
            inputs = rule.inputs(variables[RUN], {name: part(variables) for name, part in named})
            return Call(rule, tuple(map(inputs.get, rule.rule.inputs)))

        return toss

    def value(self, expression: Expression, variables: Mapping[str, Value], run: Run) -> Value:
        if expression not in self._expressions:
            self._expressions[expression] = self.compiler.compile(expression)
        return self._expressions[expression]({**variables, RUN: run})

    def words(self, prose: Prose) -> str:
        """Prose as plain text."""
        if prose not in self._words:
            self._words[prose] = self._spelt(prose, {}, Run(NO_DICE))
        return self._words[prose]

    def said(self, prose: Prose, variables: Variables) -> str:
        """A `say` as plain text. The rules that it calls leave no trace."""
        work = variables[RUN].left
        aside = Run(NO_DICE, work)
        words = self._spelt(prose, variables, aside)
        variables[RUN].spend(work - aside.left)
        return words

    def _spelt(self, prose: Prose, variables: Variables, run: Run) -> str:
        def spell(mark: Mark) -> str:
            if isinstance(mark, Expression):
                return english.in_prose(self.quiet.value(mark, variables, run), mark.type)
            if isinstance(mark, Term):
                return mark.shown
            if isinstance(mark, Section):
                return ref_words(mark.ref)
            return mark.name if isinstance(mark, Icon) else ""

        return " ".join(" ".join(prose.lines(spell)).split())

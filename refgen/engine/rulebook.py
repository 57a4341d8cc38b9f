"""A game's rules, each compiled when it is first called."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, assert_never

from refgen.engine.account import LineText, Passage
from refgen.engine.fitting import Fitting
from refgen.engine.flows import lower_flow
from refgen.engine.modifiers import ModifierSum
from refgen.engine.narrator import Narrator, result_words
from refgen.engine.program import Op, Program, follow
from refgen.engine.run import Run
from refgen.engine.tables import RowFinder
from refgen.engine.throws import MakeToss, Single, Toss, compile_throw
from refgen.engine.wording import Evaluate, Wording
from refgen.expressions.closures import RUN, Compiler, Variables
from refgen.expressions.syntax import Expression, called
from refgen.language.spelling import Speller
from refgen.model.game import GameModel
from refgen.model.rules import Flowchart, Modifiers, Move, Procedure, Rule, Table
from refgen.model.steps import Line, Throw, walk
from refgen.problems import RuleError, did_you_mean, listed, located
from refgen.values.runtime import Record, Value, quoted

Decide = Callable[[Variables], Variables]


class CompiledRule:
    def __init__(self, rule: Rule, book: Rulebook) -> None:
        self.rule, self.book, self.fitting = rule, book, Fitting(rule)
        self.dice = {
            name: Single(type, type.full_label(name) if rule.dice[1:] else "")
            for name, type in rule.inputs.items()
            if name in rule.dice
        }
        self.steps = rule.steps
        self.has_roll_step = any(step.action == "roll" for step in walk(self.steps))
        self._only_output = next(iter(rule.outputs)) if len(rule.outputs) == 1 else ""
        self._lists = [name for name, type in rule.inputs.items() if type.item]

    def run(self, run: Run, inputs: Variables) -> Variables:
        """The outputs for inputs that `fitting` has completed."""
        variables = {**inputs, RUN: run}
        if run.account:
            run.account.open(ref=self.rule.ref).rule = self.rule.name
        for name in self.dice:
            if name not in variables:
                variables[name] = self.dice[name].play(run, name)
        outputs = self.body(variables)
        if run.account:
            passage = run.account.close()
            passage.text = self._heading(passage, outputs, outermost=not run.account.depth)
        return outputs

    def call(self, run: Run, named: Variables) -> Value:
        """What a call in an expression gives."""
        return self.result(self.run(run, self.inputs(run, named)))

    def inputs(self, run: Run, named: Variables) -> Variables:
        inputs = self.fitting.inputs(named)
        run.spend(1 + sum(len(inputs[name]) for name in self._lists) if self._lists else 1)
        return inputs

    def asked(self, inputs: Mapping[str, Value]) -> Call:
        return Call(self, tuple(map(self.fitting.inputs(inputs).get, self.rule.inputs)))

    @cached_property
    def may_explode(self) -> bool:
        thrown = (line.value for step in walk(self.steps) for line in step.lines)
        own = any(isinstance(each, Throw) and each.kind == "explode" for each in thrown)
        return own or any(self.book.rule(name).may_explode for name in self.rule.calls)

    def result(self, outputs: Variables) -> Value:
        return outputs[self._only_output] if self._only_output else Record(outputs)

    @cached_property
    def finder(self) -> RowFinder:
        assert isinstance(self.rule.body, Table)
        return RowFinder(self.rule, self.rule.body, self.book.compiler.exercised)

    @cached_property
    def body(self) -> Decide:
        rule, body, book = self.rule, self.rule.body, self.book
        match body:
            case Table():
                return self.finder.find
            case Modifiers():
                total = ModifierSum(rule, body, book.compiler, book.wording)
                return lambda variables: self.outputs(total(variables))
            case Procedure() | Flowchart():
                return self._procedure()
            case Move():
                return self._move(body)
        assert_never(body)

    def outputs(self, variables: Variables) -> Variables:
        try:
            return self.fitting.outputs(variables)
        except RuleError as error:
            raise located(error, self.rule.place) from None

    def program(self, traced: bool = False) -> Program:
        narrator = Narrator(self.rule, self.steps, self.book.wording) if traced else None
        return Program(self.rule, self.book.compiler, self.book.toss, narrator)

    def lower(self, program: Program) -> Op:
        """The first operation of a procedure or flowchart."""
        body = self.rule.body
        return (
            lower_flow(program, body) if isinstance(body, Flowchart) else program.lower(self.steps)
        )

    def _procedure(self) -> Decide:
        starts: dict[bool, Op] = {}

        def steps(variables: Variables) -> Variables:
            traced = variables[RUN].account is not None
            if traced not in starts:
                starts[traced] = self.lower(self.program(traced))
            follow(starts[traced], variables)
            return self.outputs(variables)

        return steps

    def _move(self, body: Move) -> Decide:
        from refgen.engine.moves import compile_move

        wording = self.book.wording
        find = compile_move(self.rule, body, self.book.compiler, wording.words, wording.spell)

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

    def _heading(self, passage: Passage, outputs: Variables, outermost: bool) -> LineText:
        """The line above the rule's part of a trace; empty where that part says it all."""
        rule, spell = self.rule, self.book.wording.spell
        match rule.body:
            case Table():
                return ""
            case Move() | Flowchart():
                return "" if outermost else rule.title
            case Modifiers() | Procedure():
                if outermost and passage.is_told and isinstance(rule.body, Procedure):
                    return ""
                label = spell.language.label
                return lambda: f"{label(rule.title)} {result_words(spell, outputs, rule.outputs)}"
        assert_never(rule.body)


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


class Rulebook:
    def __init__(self, game: GameModel, exercised: set[int] | None) -> None:
        self.game = game
        self.compiler = Compiler(game.constants, self._caller, exercised=exercised)
        self._rules: dict[str, CompiledRule] = {}
        self._expressions: dict[Expression, Evaluate] = {}

    def rule(self, name: str) -> CompiledRule:
        if isinstance(name, str) and name in self._rules:
            return self._rules[name]
        if not isinstance(name, str) or name not in self.game.rules:
            known = self.game.rules
            advice = did_you_mean(str(name), known) or f" It has {listed(known) or 'none'}."
            raise RuleError(f"'{self.game.id}' has no rule {quoted(name)}.{advice}")
        self._rules[name] = CompiledRule(self.game.rules[name], self)
        return self._rules[name]

    def _caller(self, name: str) -> Callable[[Run, Variables], Value]:
        return self.rule(name).call

    @cached_property
    def quiet(self) -> Rulebook:
        """The same rules, for working out what does not count as exercising them."""
        return self if self.compiler.exercised is None else Rulebook(self.game, None)

    @cached_property
    def wording(self) -> Wording:
        return Wording(Speller(self.game.language), self.quiet.evaluator)

    def toss(self, line: Line) -> MakeToss:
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

    def evaluator(self, expression: Expression) -> Evaluate:
        if expression not in self._expressions:
            value = self.compiler.compile(expression)
            self._expressions[expression] = lambda run, variables: value({**variables, RUN: run})
        return self._expressions[expression]

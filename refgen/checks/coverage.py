"""What the examples leave untested, and prose that is not tied to the rules."""

import ast
from collections.abc import Iterable, Sequence
from typing import assert_never

from refgen.checks.boxes import box_text, merged
from refgen.checks.examples import check_examples
from refgen.checks.flows import arrow_name
from refgen.checks.typed_numbers import find_typed_numbers
from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.model.game import GameModel
from refgen.model.rules import Flowchart, Modifiers, Move, Procedure, Rule, Table
from refgen.model.steps import Step, step_expressions, walk, with_text
from refgen.problems import Place, Problem, Problems, listed


def coverage(game: GameModel) -> list[Problem]:
    """All of these are warnings."""
    problems, exercised = Problems(), set[int]()
    engine = Engine(game, exercised)
    for rule in game.rules.values():
        check_examples(engine, rule, Problems())
    for rule in game.rules.values():
        _Uncovered(rule, exercised, engine, problems).report()
        _find_unprinted_conditions(rule, problems)
    find_typed_numbers(game, problems)
    _find_unused_values(game, problems)
    return list(problems)


def _find_unprinted_conditions(rule: Rule, problems: Problems) -> None:
    for step in walk(rule.body.steps) if isinstance(rule.body, Procedure) else ():
        if step.action == "if" and not step.text and any(with_text([step])):
            message = "Steps under this 'if' are printed, but it is not. Give it a 'text'."
            problems.warn(step.place, "unprinted-condition", message)


class _Uncovered:
    def __init__(self, rule: Rule, exercised: set[int], engine: Engine, problems: Problems) -> None:
        self.rule, self.exercised, self.problems = rule, exercised, problems
        self.words = engine.words

    def _warn(self, place: Place, kind: str, what: str) -> None:
        message = f"No example of '{self.rule.name}' {what}."
        self.problems.warn(place, f"uncovered-{kind}", message)

    def report(self) -> None:
        match body := self.rule.body:
            case Table():
                self._rows(body)
            case Modifiers():
                for line in body.lines:
                    if id(line) in self.exercised:
                        self._choices(line.expressions)
                    else:
                        self._warn(line.place, "modifier", f"counts '{self.words(line.text)}'")
            case Move():
                self._choices(body.lets.values())
                for clause in body.clauses:
                    if id(clause) in self.exercised:
                        self._choices(filter(None, (clause.test, clause.when, clause.off)))
                    elif clause.effect != "text":
                        text = self.words(clause.text).rstrip(".:")
                        self._warn(clause.place, "clause", f"turns on the clause '{text}'")
            case Procedure():
                self._steps(body.steps)
            case Flowchart():
                self._arrows(body)
            case _:
                assert_never(body)

    def _arrows(self, chart: Flowchart) -> None:
        for box in chart.reached:
            if id(box) in self.exercised:
                self._choices(each for step in box.steps for each in step_expressions(step))
            for arrow in (arrow for arrow in box.arrows if id(arrow) not in self.exercised):
                self._warn(arrow.place, "arrow", f"takes {arrow_name(box, arrow)}")

    def _rows(self, table: Table) -> None:
        inputs = self.rule.inputs
        for line in table.grid_lines if table.grid_width else [(row,) for row in table.rows]:
            if missed := [row for row in line if id(row) not in self.exercised]:
                boxes = merged(list(inputs.values()), (row.matches for row in missed))
                texts = listed(box_text(inputs, box) for box in boxes)
                self._warn(missed[0].place, "row", f"reads {texts}")
        if table.otherwise is not None and id(table.otherwise) not in self.exercised:
            self._warn(self.rule.place, "row", "reads 'otherwise'")

    def _steps(self, steps: Sequence[Step]) -> None:
        for step in (step for step in steps if step.action != "text"):
            held, passed = id(step) in self.exercised, -id(step) in self.exercised
            if not (held or passed):
                # Whatever follows it is out of reach for the same reason.
                self._warn(step.place, "branch", "runs this step")
                return
            self._choices(step_expressions(step))
            test = step.subject if step.action in ("if", "break_if", "stop_if") else None
            # `stop_if: yes` has only one way to go.
            if test and held != passed and not isinstance(test.tree, ast.Constant):
                case = "does not hold" if held else "holds"
                self._warn(step.place, "branch", f"has a case where '{_text(test)}' {case}")
            self._steps(step.steps if held else ())
            self._steps(step.otherwise if passed else ())

    def _choices(self, expressions: Iterable[Expression]) -> None:
        """Each side of `a if c else b` that is never taken, but not what lies inside it."""
        for expression in expressions:
            nodes: list[ast.AST] = [expression.tree]
            for node in nodes:
                if not isinstance(node, ast.IfExp):
                    nodes += ast.iter_child_nodes(node)
                    continue
                nodes.append(node.test)
                for side, case in ((node.body, "holds"), (node.orelse, "does not hold")):
                    if id(side) in self.exercised:
                        nodes.append(side)
                    else:
                        what = f"has a case where '{_text(expression, node.test)}' {case}"
                        self._warn(expression.place_of(side), "branch", what)


def _text(expression: Expression, node: ast.expr | None = None) -> str:
    return " ".join((expression.text_of(node) if node else expression.source).split())


def _find_unused_values(game: GameModel, problems: Problems) -> None:
    used = {name for rule in game.rules for name in game.filled.get(rule, ())}
    printed = {name for owner in ("(prose)", "(cards)") for name in game.filled.get(owner, ())}
    for name, constant in game.values.items():
        if name in used or constant.prose_only:
            continue
        if name not in printed:
            problems.warn(constant.place, "unused-value", f"Nothing uses the value '{name}'.")
        # One that is worked out from other values stands or falls with them.
        elif not game.filled.get(name):
            message = (
                f"Prose prints the value '{name}', but no rule uses it. "
                "Use it in a rule, or mark it 'prose_only: yes'."
            )
            problems.warn(constant.place, "unused-value", message)

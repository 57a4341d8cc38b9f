"""A game's rules as plain JSON, with every value filled in and every cell parsed."""

from dataclasses import asdict
from typing import Any, assert_never

from refgen.engine import Engine
from refgen.expressions.syntax import Expression
from refgen.model.flows import FlowBox
from refgen.model.prose import Note, Prose
from refgen.model.rules import (
    Clause,
    Flowchart,
    Modifier,
    Modifiers,
    Move,
    Procedure,
    Row,
    Rule,
    Table,
)
from refgen.model.steps import Line, Step
from refgen.values.ranges import Match, Span
from refgen.values.rich import as_typed
from refgen.values.runtime import for_json, typed
from refgen.values.types import Type

Json = dict[str, Any]


def _present(**entries: Any) -> Json:
    """The entries that say something. A 0 does."""
    return {
        key: as_typed(value)
        for key, value in entries.items()
        if value is not None and value is not False and value not in ("", [], {})
    }


def _source(expression: Expression | None) -> str | None:
    return " ".join(expression.source.split("\n")) if expression else None


def _number(number: Any) -> Any:
    return None if number is None else for_json(number)


def _type(type: Type) -> Json:
    die = type.die and {
        "name": type.die.name,
        "faces": [{"face": for_json(face), "ways": ways} for face, ways in type.die.ways.items()],
    }
    written = _present(
        kind=type.kind,
        min=_number(type.low),
        max=_number(type.high),
        choices=list(type.choices),
        numbers=for_json(type.numbers),
        die=die,
        fields=_types(type.fields),
        item=type.item and _type(type.item),
        hex_tags=list(type.hex_tags),
        side_tags=list(type.side_tags),
        also={code: as_typed(label) for code, label in type.also.items()},
        label=type.label,
        labels={typed(value): as_typed(label) for value, label in type.labels.items()},
        colours={typed(value): colour or "none" for value, colour in type.colours.items()},
        unit=type.unit and type.unit[1],
    )
    return written if type.default is None else written | {"default": for_json(type.default)}


def _types(types: dict[str, Type]) -> Json:
    return {name: _type(type) for name, type in types.items()}


def _span(span: Span) -> Json:
    low, high = "above" if span.low_open else "min", "below" if span.high_open else "max"
    return _present(**{low: _number(span.low), high: _number(span.high)})


def _match(match: Match) -> Json:
    ranges = [_span(span) for span in match.spans]
    return _present(any=match.anything, ranges=ranges, values=for_json(match.words))


def _row(rule: Rule, row: Row) -> Json:
    return {
        "when": dict(zip(rule.inputs, map(_match, row.matches), strict=True)),
        "then": dict(zip(rule.outputs, for_json(row.outputs), strict=True)),
    } | _present(ref=row.ref, notes=[note.name for cell in row.notes for note in cell])


def _line(line: Line) -> Json:
    throw = line.value
    if isinstance(throw, Expression):
        return {"name": line.name, "value": _source(throw)}
    sides = throw.die
    die = _type(sides)["die"] if isinstance(sides, Type) else sides and {"sides": _source(sides)}
    numbers = [_source(number) for number in throw.numbers]
    return _present(name=line.name, throw=throw.kind, die=die, arguments=numbers)


class _Writer:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def words(self, prose: Prose | None) -> str | None:
        return self.engine.words(prose) if prose else None

    def notes(self, notes: dict[str, Note]) -> Json:
        return {name: self.words(note.text) for name, note in notes.items()}

    def rule(self, rule: Rule) -> Json:
        return _present(
            title=rule.title, ref=rule.ref, text=self.words(rule.text), notes=self.notes(rule.notes)
        ) | {"inputs": _types(rule.inputs), "outputs": _types(rule.outputs), **self._body(rule)}

    def _body(self, rule: Rule) -> Json:
        match body := rule.body:
            case Table():
                return _present(
                    table=[_row(rule, row) for row in body.rows],
                    match="first" if body.first_wins else "one",
                    otherwise=body.otherwise and for_json(body.otherwise),
                    refuses=body.refuses,
                    remarks=[{"text": self.words(r.text), "after": r.after} for r in body.remarks],
                )
            case Modifiers():
                lines = [self._modifier(line) for line in body.lines]
                return {"modifiers": lines} | _present(limit=body.limit and _span(body.limit))
            case Move():
                lets = {name: _source(expression) for name, expression in body.lets.items()}
                clauses = [self._clause(clause) for clause in body.clauses]
                move = _present(board=body.board, toward=body.toward, let=lets, clauses=clauses)
                return {"move": {"from": body.start} | move}
            case Procedure():
                return {"steps": [self._step(step) for step in body.steps]}
            case Flowchart():
                return {"flow": [self._box(box) for box in body.boxes.values()]}
        assert_never(body)

    def _box(self, box: FlowBox) -> Json:
        arrows = [
            _present(when=arrow.answers and _match(arrow.answers), to=arrow.to, back=arrow.back)
            for arrow in box.arrows
        ]
        return _present(
            name=box.name,
            kind=box.kind,
            text=self.words(box.text),
            ref=box.ref,
            steps=[self._step(step) for step in box.steps],
            **{"if" if box.is_condition else "on": _source(box.subject)},
            input=box.name if box.answer_type and not box.subject else None,
            arrows=arrows,
        )

    def _modifier(self, line: Modifier) -> Json:
        return _present(
            add=None if line.table else for_json(line.amount),
            table=line.table,
            when=_source(line.when),
            per=_source(line.per),
            text=self.words(line.text),
            group=line.group,
            ref=line.ref,
        )

    def _clause(self, clause: Clause) -> Json:
        return _present(
            effect=clause.effect,
            name=clause.name,
            test=_source(clause.test),
            when=_source(clause.when),
            off=_source(clause.off),
            once=clause.once,
            text=self.words(clause.text),
            ref=clause.ref,
        )

    def _step(self, step: Step) -> Json:
        return _present(
            action=step.action,
            text=self.words(step.text),
            ref=step.ref,
            lines=[_line(line) for line in step.lines],
            names=list(step.names),
            subject=_source(step.subject),
            **{"until" if step.action == "roll" else "while": _source(step.guard)},
            steps=[self._step(inner) for inner in step.steps],
            otherwise=[self._step(inner) for inner in step.otherwise],
        )


def rules_json(engine: Engine) -> Json:
    game, writer = engine.game, _Writer(engine)
    return {
        "format": 1,
        "game": game.id,
        **_present(**asdict(game.about)),
        "types": _types(game.types),
        "values": for_json(game.constants),
        "rules": {name: writer.rule(rule) for name, rule in game.rules.items()},
        "rulings": writer.notes(game.rulings),
    }
